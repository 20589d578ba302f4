"""Counts and reads the cards that leave a sabot.

A camera under the lip is a few centimetres from the card, so one frame shows only a corner or a strip of it. But the
card slides past, and nothing else in view does: the window's rim, the dirt on the glass, the ceiling and the next
card in the sabot all stand still. So the reader follows what slides, in five stages.

1. `window` and `survey`: the first card to pass shows where the window is, which way cards go, and the lens's bulge.
2. `travel`: each frame is matched with the one before, by its moving edges, to tell how far the card has gone.
3. `tape` and `count`: those edges are laid out by distance, as on a tape. A card is a stretch of tape between two
   straight edges. Brightness plays no part, so a white ceiling or a switched light changes nothing.
4. `stitch`: the frames of that stretch are joined into one picture of the card.
5. `naming`: the detector names that picture, stitched in two ways that must not disagree.

`watcher` holds the states that drive these. `backdrop` tells it when the window is empty again, and `stillness` when
anything has moved at all. A card that is laid on a large window does not slide, so `single` seeks it in the still
picture. Where edges fail altogether, `paper` notices that something pale went by, so that no card passes in silence.
"""
