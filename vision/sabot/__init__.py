"""Counts and reads the cards that leave a sabot.

A camera under the lip is close to the card, so one frame may show only a corner or a slice of it.

1. `window`: the part of the picture that cards cross is cut out as a strip, and turned so that they go down it.
   `survey` finds that part from the first pull, and `aim` has it found again if the camera is moved.
2. `count`: a network says of each strip which sixth of a card lies over its middle line, and how far it has slid. A
   filter weighs every count that those answers allow. Where two both keep some probability, the table is asked.
3. `stitch`: the network also says where on the card each point of the strip is, which joins frames into one picture.
4. `read`: the detector names that picture.

`watcher` drives these, and `movement` spares them the frames in which nothing changed. A card that is laid on a large
window does not slide, so `whole` seeks it in the still picture.
"""
