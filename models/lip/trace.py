"""Ray-traces a plan. Every number is kept a 32-bit float, which a GPU works with far faster."""

import math
from typing import Any

from numpy import float32 as f4

from models.lip import columns as c
from models.lip import lens
from models.lip.compiled import for_each_pixel, inline
from vision.crops import Floats

Number = Any
Colour = tuple[Number, Number, Number]
"""Blue, green and red light."""
_RAYS = 4
"""For each pixel, spread over its area, the lens and the shutter's time."""
_on_glass = inline(lens.on_glass)


@inline
def _clip(x: Number, low: float, high: float) -> Number:
    return min(max(f4(x), f4(low)), f4(high))


@inline
def _mix(under: Colour, over: Colour, share: Number) -> Colour:
    rest = f4(1) - share
    return under[0] * rest + over[0] * share, under[1] * rest + over[1] * share, under[2] * rest + over[2] * share


@inline
def _lit(colour: Colour, light: Number, added: Number) -> Colour:
    return colour[0] * light + added, colour[1] * light + added, colour[2] * light + added


@inline
def _turned(x: Number, y: Number, angle: Number) -> tuple[Number, Number]:
    cos, sin = f4(math.cos(angle)), f4(math.sin(angle))
    return cos * x + sin * y, cos * y - sin * x


@inline
def _outside(x: Number, y: Number, half_x: Number, half_y: Number, radius: Number) -> Number:
    """The distance outside a rectangle with round corners."""
    a, b = f4(abs(x) - half_x + radius), f4(abs(y) - half_y + radius)
    beyond_a, beyond_b = max(a, f4(0)), max(b, f4(0))
    return f4(math.sqrt(beyond_a * beyond_a + beyond_b * beyond_b)) + min(max(a, b), f4(0)) - f4(radius)


@inline
def _pattern(patterns: Floats, number: int, x: Number, y: Number) -> Number:
    """A smooth look-up in one of the patterns, which repeat every 64 pixels."""
    x, y = f4(x + f4(6400)), f4(y + f4(6400))
    i, j = int(x), int(y)
    a, b = x - f4(i), y - f4(j)
    top = patterns[number, j & 63, i & 63] * (f4(1) - a) + patterns[number, j & 63, (i + 1) & 63] * a
    foot = patterns[number, (j + 1) & 63, i & 63] * (f4(1) - a) + patterns[number, (j + 1) & 63, (i + 1) & 63] * a
    return top * (f4(1) - b) + foot * b


@inline
def _unpacked(pixel: int) -> Colour:
    return f4(pixel & 255), f4(pixel >> 8 & 255), f4(pixel >> 16 & 255)


@inline
def _reflects(level: Number, ink: Number) -> Number:
    pale = max(f4(1) - (f4(1) - level * f4(1 / 255)) * ink, f4(0))
    return pale * pale


@inline
def _print(faces: Floats, card: Floats, across: Number, down: Number) -> Colour:
    """What the card reflects, at these shares of its width and length."""
    x, y = _clip(across, 0, 0.9999) * f4(faces.shape[2] - 1), _clip(down, 0, 0.9999) * f4(faces.shape[1] - 1)
    i, j, face = int(x), int(y), int(card[c.FACE])
    top = _mix(_unpacked(faces[face, j, i]), _unpacked(faces[face, j, i + 1]), x - f4(i))
    foot = _mix(_unpacked(faces[face, j + 1, i]), _unpacked(faces[face, j + 1, i + 1]), x - f4(i))
    blue, green, red = _mix(top, foot, y - f4(j))
    return _reflects(blue, card[c.INK]), _reflects(green, card[c.INK]), _reflects(red, card[c.INK])


@inline
def _lamps(rig: Floats, x: Number, y: Number, z: Number) -> tuple[Number, Number]:
    """The light of the plinth's own lamps at a point, and how nearly a card there mirrors one."""
    square = rig[c.LAMP_Z] * rig[c.LAMP_Z]
    a, b, other_a, other_b = x - rig[c.LAMP_X], y - rig[c.LAMP_Y], x + rig[c.LAMP_X], y + rig[c.LAMP_Y]
    one, two = square / (square + a * a + b * b), square / (square + other_a * other_a + other_b * other_b)
    points = (one * one + two * two) * f4(0.8) if rig[c.TWO_LAMPS] > 0 else one * one * f4(1.3)
    near, sheen = rig[c.LAMP_Z] / (rig[c.LAMP_Z] + z), one * one * one * one
    return (rig[c.EVEN_LIGHT] + (f4(1) - rig[c.EVEN_LIGHT]) * points) * near * near, sheen * sheen


@inline
def _in_picture(rig: Floats, column: Number, row: Number) -> tuple[Number, Number]:
    """From a point of what is drawn, given from -1 to 1 each way."""
    u = rig[c.U_BY_COLUMN] * column + rig[c.U_BY_ROW] * row + rig[c.MIDDLE_U]
    return u, rig[c.V_BY_COLUMN] * column + rig[c.V_BY_ROW] * row + rig[c.MIDDLE_V]


@inline
def _clear(rig: Floats, x: Number, y: Number) -> Number:
    """1 in the window, and 0 on the plinth."""
    return _clip(f4(0.5) - _outside(x, y, rig[c.HALF_WIDE], rig[c.HALF_DEEP], f4(1.5)) / rig[c.RIM], 0, 1)


@inline
def _on_card(rig: Floats, card: Floats, x: Number, y: Number, time: Number) -> tuple[Number, Number, Number]:
    """Where the ray through this place on the glass meets the card: from the card's middle, and above the glass."""
    middle_x, middle_y = card[c.X], card[c.Y] + card[c.SPEED] * time
    z = card[c.Z] + card[c.SLOPE_X] * (x - middle_x) + card[c.SLOPE_Y] * (y - middle_y)
    z /= max(f4(1) - (card[c.SLOPE_X] * x + card[c.SLOPE_Y] * y) / rig[c.LENS_DEPTH], f4(0.3))
    z = max(z, f4(0)) + card[c.BOW] * min((x - middle_x) * (x - middle_x) * f4(1 / 1900), f4(1.5))
    further = f4(1) + z / rig[c.LENS_DEPTH]
    return x * further - middle_x, y * further - middle_y, z


@inline
def _thing(rig: Floats, frame: Floats, patterns: Floats, x: Number, y: Number, lamp: Number) -> tuple[Colour, Number]:
    """The colour of whatever is over the window, and how much of the ceiling it hides."""
    z, relief = frame[c.THING_Z] * rig[c.RELIEF], rig[c.RELIEF]
    further = f4(1) + z / rig[c.LENS_DEPTH]
    a, b = _turned(x * further - frame[c.THING_X], y * further - frame[c.THING_Y], frame[c.THING_TURN])
    edge = _outside(a, b, frame[c.THING_WIDTH], frame[c.THING_LENGTH], frame[c.THING_ROUND])
    shape = _clip(f4(0.6) - edge * f4(0.08), 0.6, 1) * (f4(0.7) + f4(0.3) * _pattern(patterns, 7, a / f4(2), b / f4(2)))
    light = (_lamps(rig, x, y, z)[0] * lamp + f4(0.3) * frame[c.ROOM]) * (f4(1) + relief * (shape - f4(1)))
    colour = frame[c.THING_BLUE], frame[c.THING_GREEN], frame[c.THING_RED]
    return _lit(colour, light, f4(0)), _clip(f4(0.5) - edge / (f4(0.16) * z + f4(0.5)), 0, 1)


@inline
def _finger(rig: Floats, frame: Floats, x: Number, y: Number, lamp: Number) -> tuple[Colour, Number]:
    """Likewise for the finger, which is 90 mm long and rises away from the card."""
    a, b = _turned(x - frame[c.FINGER_X], y - frame[c.FINGER_Y], frame[c.FINGER_TURN])
    radius, relief = frame[c.FINGER_RADIUS], rig[c.RELIEF]
    edge, z = _outside(a, b - f4(45), radius, f4(45), min(radius, f4(14))), max(b, f4(0)) * relief * f4(0.5) + f4(2)
    shape = f4(1) + relief * (_clip(f4(0.5) - edge * f4(0.12), 0.5, 1) - f4(1))
    light = (_lamps(rig, x, y, z)[0] * lamp + f4(0.25) * frame[c.ROOM]) * shape
    colour = rig[c.SKIN_BLUE], rig[c.SKIN_GREEN], rig[c.SKIN_RED]
    return _lit(colour, light, f4(0)), _clip(f4(0.5) - edge / (f4(0.1) * z + f4(0.3)), 0, 1)


@inline
def _above_the_glass(
    rig: Floats, cards: Floats, frame: Floats, faces: Floats, patterns: Floats, ray: tuple[Number, ...]
) -> Colour:
    """Lays the ceiling, a hand, the finger and the cards over one another."""
    x, y, time, blur_x, blur_y, lamp, sky = ray
    seen = sky * rig[c.ROOM_BLUE], sky, sky * rig[c.ROOM_RED]
    if frame[c.THING_WIDTH] > 0:
        thing, hides = _thing(rig, frame, patterns, x, y, lamp)
        seen = _mix(seen, thing, hides)
    skin, finger = seen, f4(0)
    if frame[c.FINGER_RADIUS] > 0:
        skin, finger = _finger(rig, frame, x, y, lamp)
        seen = _mix(seen, skin, finger)
    for place in range(2, -1, -1):
        card = cards[place]
        if card[c.FACE] < 0:
            continue
        a, b, z = _on_card(rig, card, x, y, time)
        a, b = _turned(a + blur_x * z, b + blur_y * z, card[c.TURN])
        edge = _outside(a, b, rig[c.CARD_HALF_WIDTH], rig[c.CARD_HALF_LENGTH], rig[c.CARD_ROUND])
        if place < 2 and edge < f4(0.6):
            seen = _lit(seen, f4(1) - rig[c.CARD_SHADOW] * _clip(f4(1) - edge / f4(0.6), 0, 1), f4(0))
        if edge < f4(0.15):
            across, down = (a / rig[c.CARD_HALF_WIDTH] + f4(1)) / f4(2), (b / rig[c.CARD_HALF_LENGTH] + f4(1)) / f4(2)
            light, sheen = _lamps(rig, x, y, z)
            light = light * lamp + rig[c.SHOW_THROUGH] * sky * (f4(1) - finger)
            paper = _lit(_print(faces, card, across, down), light, sheen * rig[c.GLOSS] * lamp)
            seen = _mix(seen, paper, _clip(f4(0.5) - edge * f4(3.3), 0, 1))
    return _mix(seen, skin, finger * frame[c.FINGER_UNDER])


@inline
def _through_the_glass(rig: Floats, patterns: Floats, seen: Colour, x: Number, y: Number, lamp: Number) -> Colour:
    """Adds the dirt, the glare and the plinth round the window."""
    light, clear, beyond = _lamps(rig, x, y, f4(0))[0] * lamp, _clear(rig, x, y), y - rig[c.HALF_DEEP]
    is_marked = rig[c.WHITE_MARK] > 0 and f4(1) < beyond < f4(6) and abs(x) < rig[c.HALF_WIDE]
    wall = (rig[c.WHITE_MARK] if is_marked else rig[c.PLINTH]) * light
    if clear <= 0:
        return wall, wall, wall
    dirt = rig[c.DIRT] * _pattern(patterns, c.PATTERNS + int(rig[c.DIRT_PATTERN]), x * f4(1.3), y * f4(1.3))
    a, b = (x - rig[c.GLARE_X]) / rig[c.GLARE_RADIUS], (y - rig[c.GLARE_Y]) / rig[c.GLARE_RADIUS]
    glare = dirt * f4(0.3) * light + rig[c.GLARE] * f4(math.exp(-a * a * f4(0.4) - b * b)) * lamp
    return _mix((wall, wall, wall), _lit(seen, f4(1) - dirt, glare), clear)


@inline
def _noise(seed: int) -> Number:
    """Nearly normal, from a hash."""
    n = (seed ^ (seed >> 16)) * 0x45D9F3B & 0xFFFFFFFF
    n = (n ^ (n >> 16)) * 0x45D9F3B & 0xFFFFFFFF
    n ^= n >> 16
    return f4((n & 255) + (n >> 8 & 255) + (n >> 16 & 255) - 382) * f4(1 / 128)


@inline
def _level(rig: Floats, light: Number, noise: Number) -> Number:
    curved = f4(math.exp(f4(math.log(light)) * rig[c.GAMMA]))
    return _clip(f4(255) * (curved + rig[c.BLACK] * (f4(1) - curved)) + noise, 0, 255)


@inline
def _sensed(rig: Floats, frame: Floats, light: Colour, seed: int) -> Colour:
    """The grey levels that the sensor makes of this light."""
    tinted = light[0] * rig[c.TINT_BLUE], light[1], light[2] * rig[c.TINT_RED]
    blue, green, red = _lit(tinted, frame[c.GAIN], rig[c.VEIL] * frame[c.GAIN])
    noise, cast = _noise(seed) * rig[c.GRAIN], _noise(seed + 99991) * rig[c.GRAIN] * f4(0.4)
    if rig[c.MONOCHROME] > 0:
        grey = red * rig[c.RED_SHARE] + (f4(0.75) * green + f4(0.25) * blue) * (f4(1) - rig[c.RED_SHARE])
        blue, green, red, cast = grey, grey, grey, f4(0)
    return _level(rig, blue, noise + cast), _level(rig, green, noise), _level(rig, red, noise - cast)


@inline
def _pixel(
    rig: Floats, cards: Floats, frame: Floats, faces: Floats, patterns: Floats, out: Floats, row: int, column: int
) -> None:
    wide, high = f4(2) / f4(out.shape[1]), f4(2) / f4(out.shape[0])
    across, down = (f4(column) + f4(0.5)) * wide - f4(1), (f4(row) + f4(0.5)) * high - f4(1)
    u, v = _in_picture(rig, across, down)
    scanned = v * rig[c.ASPECT] / f4(2)
    if abs(u) > f4(1) or abs(scanned) > f4(0.5):
        out[row, column, 0] = out[row, column, 1] = out[row, column, 2] = 0
        return
    wave = f4(math.sin(frame[c.MAINS] + scanned * rig[c.BANDS] * f4(2 * math.pi)))
    lamp, room = f4(1) + rig[c.LAMP_FLICKER] * wave, frame[c.ROOM] * (f4(1) + rig[c.ROOM_FLICKER] * wave)
    scale, ceiling = rig[c.ROOM_SCALE], int(rig[c.ROOM_PATTERN])
    sky = room * _pattern(patterns, ceiling, u * scale + frame[c.ROOM_X], v * scale + frame[c.ROOM_Y])
    falloff, spread, defocus = rig[c.VIGNETTE] * (u * u + v * v) * f4(0.6), rig[c.PIXEL_SPREAD], f4(3) * rig[c.DEFOCUS]
    light = f4(0), f4(0), f4(0)
    for n in range(_RAYS):
        a, b = (f4(n) - f4(1.5)) / f4(_RAYS), (f4((n * 2 + n // 2 + 1) % _RAYS) - f4(1.5)) / f4(_RAYS)
        time = (f4((n * 3 + row + 2 * column) % _RAYS) - f4(1.5)) / f4(_RAYS) * rig[c.SHUTTER]
        u, v = _in_picture(rig, across + a * wide * spread, down + b * high * spread)
        x, y = _on_glass(rig, u + a * defocus, v + b * defocus)
        x, y, seen = x + frame[c.SHAKE_X], y + frame[c.SHAKE_Y], light
        if _clear(rig, x, y) > 0:
            ray = x, y, time + scanned * rig[c.READOUT], b * f4(0.12), -a * f4(0.12), lamp, sky
            seen = _above_the_glass(rig, cards, frame, faces, patterns, ray)
        light = _mix(light, _through_the_glass(rig, patterns, seen, x, y, lamp), f4(1) / f4(n + 1))
    seed = int(frame[c.SEED]) * 7919 + row * out.shape[1] + column
    blue, green, red = _sensed(rig, frame, _lit(light, f4(1) - falloff, f4(0)), seed)
    out[row, column, 0], out[row, column, 1], out[row, column, 2] = blue, green, red


@inline
def _place(
    rig: Floats, cards: Floats, frame: Floats, faces: Floats, patterns: Floats, out: Floats, row: int, column: int
) -> None:
    across, down = f4(2 * column + 1) / f4(out.shape[1]) - f4(1), f4(2 * row + 1) / f4(out.shape[0]) - f4(1)
    u, v = _in_picture(rig, across, down)
    x, y = _on_glass(rig, u, v)
    card, scanned = cards[max(0, int(frame[c.FOLLOWED]))], v * rig[c.ASPECT] / f4(2)
    a, b, _ = _on_card(rig, card, x, y, scanned * rig[c.READOUT])
    a, b = _turned(a, b, card[c.SKEW])
    out[row, column, 0], out[row, column, 1] = f4(0.5) + a / rig[c.ACROSS], f4(0.5) + b / rig[c.ALONG]
    is_in_picture = abs(u) < f4(1) and abs(scanned) < f4(0.5)
    out[row, column, 2] = _clear(rig, x, y) if is_in_picture and frame[c.FOLLOWED] >= 0 else f4(0)


draw = for_each_pixel(_pixel)
"""Takes the rigs, cards and frames of some runs, the faces and the patterns, and fills an array of 8-bit pictures."""
locate = for_each_pixel(_place)
"""Likewise fills coarse pictures with each point's two shares of the followed card, and whether it is in view."""
