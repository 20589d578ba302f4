"""Names the columns of the three tables that `trace` is given. A GPU kernel takes plain arrays, and no objects."""

from itertools import count, islice

_rig, _card, _frame = count(), count(), count()

# One rig.
ASPECT, BARREL, KEYSTONE_U, KEYSTONE_V = islice(_rig, 4)
"""The picture's width over its height, the lens's bulge, and the camera's tilt."""
X_BY_U, X_BY_V, Y_BY_U, Y_BY_V, MIDDLE_X, MIDDLE_Y, LENS_DEPTH = islice(_rig, 7)
"""From the picture to the glass, and how far below the glass the lens is."""
U_BY_COLUMN, U_BY_ROW, V_BY_COLUMN, V_BY_ROW, MIDDLE_U, MIDDLE_V, PIXEL_SPREAD = islice(_rig, 7)
"""From what is drawn, which may be only a strip, to the picture; and the share of a pixel that its rays cover."""
HALF_WIDE, HALF_DEEP, RIM, PLINTH, WHITE_MARK = islice(_rig, 5)
"""The window, the softness of its rim, and the shades of the plinth and of the mark beside the window."""
LAMP_X, LAMP_Y, LAMP_Z, TWO_LAMPS, EVEN_LIGHT, GLOSS = islice(_rig, 6)
"""The plinth's own lamps, the share of their light that is even, and how much a card mirrors them."""
GLARE, GLARE_X, GLARE_Y, GLARE_RADIUS, DIRT, DIRT_PATTERN = islice(_rig, 6)
ROOM_PATTERN, ROOM_SCALE, ROOM_BLUE, ROOM_RED, SHOW_THROUGH = islice(_rig, 5)
"""The ceiling, and how much of its light comes through a card."""
SHUTTER, READOUT, DEFOCUS, GRAIN, GAMMA, BLACK, VIGNETTE, VEIL = islice(_rig, 8)
"""The sensor. The first two are in frames."""
MONOCHROME, RED_SHARE, TINT_BLUE, TINT_RED = islice(_rig, 4)
BANDS, ROOM_FLICKER, LAMP_FLICKER = islice(_rig, 3)
"""The bands of mains flicker in one picture, and their depth in each light."""
CARD_HALF_WIDTH, CARD_HALF_LENGTH, CARD_ROUND, CARD_SHADOW = islice(_rig, 4)
ACROSS, ALONG = islice(_rig, 2)
"""A card's size across its way, which is negative if the strip shows it in a mirror; and along its way."""
SKIN_BLUE, SKIN_GREEN, SKIN_RED, RELIEF = islice(_rig, 4)
"""With no relief, hands are flat and sharp, as in a composited picture."""
RIG_COLUMNS = next(_rig)

# One card in one frame. A frame has three, the nearest to the lens first.
FACE, INK, X, Y, Z, SPEED = islice(_card, 6)
"""Its number in the stock, or -1 for no card; the strength of its ink; and its middle."""
TURN, SKEW, SLOPE_X, SLOPE_Y, BOW = islice(_card, 5)
"""The turn of its print, and the part of that which is not whole quarters; then how it tips and bends."""
CARD_COLUMNS = next(_card)

# The rest of a frame.
GAIN, ROOM, ROOM_X, ROOM_Y, MAINS, SEED, SHAKE_X, SHAKE_Y = islice(_frame, 8)
FINGER_X, FINGER_Y, FINGER_RADIUS, FINGER_TURN, FINGER_UNDER = islice(_frame, 5)
"""The finger that draws the card. It has no radius when there is none."""
THING_X, THING_Y, THING_WIDTH, THING_LENGTH, THING_TURN, THING_Z = islice(_frame, 6)
THING_BLUE, THING_GREEN, THING_RED, THING_ROUND = islice(_frame, 4)
"""A hand, a cuff or a palette over the window. It has no width when there is none."""
FOLLOWED = next(_frame)
"""Which of the three cards is nearest the middle line, or -1 if none is near."""
FRAME_COLUMNS = next(_frame)

PATTERNS = 512
"""Ceilings, and as many patterns of dirt."""
