"""What to tell the owner of a table whose trial has failed, or whose deck was not learnt."""

from typing import TYPE_CHECKING

from croupier.game.text import Text
from vision.sighting import UNREAD
from vision.trial.causes import Cause, causes, is_rather_soft
from vision.trial.gauge import Measures
from vision.trial.marks import PACK, Marks

if TYPE_CHECKING:
    from vision.learn.pack import Outcome

_MOST_NAMED = 8
"""Slips of one kind."""


def advise(view: str, marks: Marks, doubts: int, measured: Measures) -> list[Text]:
    """The likeliest mend first. There is always one."""
    if marks.is_out_of_order:
        order = Text(
            "Order: the cards were read, but they came in another order. Sort one pack of 52, and deal ace to king of "
            "spades, then hearts, diamonds and clubs."
        )
        return [order]
    picture = [_mend(cause, measured, view == "sabot") for cause in causes(view, measured)]
    misread = any(due and read for due, read in marks.slips)
    is_reading_badly = misread or marks.right < len(PACK) / 2
    if not picture and is_reading_badly and marks.counted != marks.right and is_rather_soft(view, measured):
        advice = [Text("Focus: the print is a little soft. Focus on a card, and wipe the lens.")]
    else:
        advice = picture.copy()
    if not marks.counted:
        advice.append(
            Text(
                "No card was counted. Check that this camera sees the cards' faces, and that the view is the right one."
            )
        )
    elif marks.missed or marks.extra or doubts:
        advice.append(_count(view, marks, doubts))
    if misread and not picture:
        advice.append(Text("Deck: if the picture is good and the pack is right, let the table learn this deck."))
    return advice


def name_the_slips(marks: Marks) -> list[Text]:
    def some(cards: list[str]) -> str:
        return ", ".join(cards[:_MOST_NAMED] + ["…"] * (len(cards) > _MOST_NAMED))

    missed = some([due for due, read in marks.slips if due and not read])
    extra = some([read for due, read in marks.slips if read and not due])
    unread = some([due for due, read in marks.slips if due and read == UNREAD])
    wrong = some([f"{due} → {read}" for due, read in marks.slips if due and read and read != UNREAD])
    lines = (
        (missed, Text("Missed: {cards}", cards=missed)),
        (extra, Text("One too many: {cards}", cards=extra)),
        (unread, Text("Not read: {cards}", cards=unread)),
        (wrong, Text("Read as another card: {cards}", cards=wrong)),
    )
    return [line for cards, line in lines if cards and marks.counted and not marks.is_shuffled]


def _count(view: str, marks: Marks, doubts: int) -> Text:
    counts = Text(
        "Count: {missed} missed, {extra} too many, {doubts} in doubt. Deal all 52, without jokers.",
        missed=marks.missed,
        extra=marks.extra,
        doubts=doubts,
    )
    if view == "sabot":
        return counts + Text("Let each card clear the lip before the next.")
    return counts + Text("Lay each on bare cloth, and take your hand away for half a second.")


def _mend(cause: Cause, found: Measures, at_sabot: bool) -> Text:
    match cause:
        case "dropped":
            return Text(
                "Dropped frames: {share}% were lost. Close other programs, or give the camera a USB port of its own.",
                share=round(100 * max(found.lost or 0, found.repeated or 0)),
            )
        case "slow":
            return Text(
                "Rate: only {rate} frames a second came. Ask the camera for more, or deal more slowly.",
                rate=round(found.rate or 0),
            )
        case "hasty":
            return Text(
                "Pace: a card passes in {frames} frames. Pull more slowly, or ask the camera for a higher frame rate.",
                frames=round(found.frames or 0),
            )
        case "bands":
            return Text(
                "Bands: the lamps flicker across the picture. Light the cards with a lamp that does not flicker, "
                "such as one on USB."
            )
        case "dark":
            return Text(
                "Light: the picture is dark, with paper at {level} of 255. Add light, or set more gain.",
                level=round(found.paper or 0),
            )
        case "glare":
            return Text("Glare: the print is washed out. Move the lamp aside, soften it, or set less gain.")
        case "small" if at_sabot:
            return Text(
                "Size: the window takes only {pixels} pixels. Ask the camera for a larger picture, or move it closer.",
                pixels=round(found.pixels or 0),
            )
        case "small":
            return Text(
                "Size: a card takes only {pixels} pixels. Move the camera closer, or ask it for a larger picture.",
                pixels=round(found.pixels or 0),
            )
        case "focus":
            return Text("Focus: the print is blurred in every direction. Focus on a card, and wipe the lens.")
        case "smear" if at_sabot:
            return Text(
                "Smear: the print is drawn out along the card's way. Set a shorter shutter, "
                "such as 1/1000, or pull more slowly."
            )
        case "smear":
            return Text("Smear: the print is drawn out in one direction. Steady the camera, or set a shorter shutter.")


def why_not_kept(outcome: "Outcome") -> Text:
    if outcome.riskier:
        return Text("More would be read wrongly, so nothing is kept. Show the pack again, slowly and in good light.")
    return Text("That is no better, so nothing is kept.")
