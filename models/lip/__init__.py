"""Ray-traces what a camera under a sabot's lip sees, and trains the network that follows cards across its window.

`rigs` invents a window and a camera, `pulls` plans a run of cards through them, and `trace` draws that plan with the
pictures in `stock`. `network` and `train` learn from such runs, and `film` gives whole frames for measuring.

Places are in millimetres on the window's glass: x runs across the lip, y the way that cards leave, and z up. Time is in
frames. A picture has u from -1 to 1 across its width, and v down it in the same unit.
"""
