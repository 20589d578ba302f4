"""Names a card by comparing it with a portrait of every card of its pack.

The likest portrait is only a candidate, since the cards of some decks differ in one small sign. Wherever the card is
unlike the candidate, something may be covering it, so that part is set aside. In what is left, each rival portrait must
differ from the candidate somewhere, and there the card must side with the candidate. A rival that is not refuted leaves
the suit unknown, or the whole card. So does setting aside too much of the candidate's own ink.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.learn.likeness import Print, Shown, unit
from vision.sighting import UNREAD

_SKETCH_ALIKE = 0.2
"""The correlation of sketches below which no fit is tried."""
_FITS = 3
"""How many portraits a card is fitted to before the likest is chosen."""
_OF_THE_PACK, _ALIKE = 0.42, 0.62
"""The correlations above which a card is one of the pack though a chip lie on it, and above which it may be named."""
_CLOSE = 0.93
"""The correlation below which the card is fitted to every likely portrait in turn, which is ten times the work."""
_TWINS = 0.8
"""The correlation above which two portraits share a design, and are laid exactly over each other."""
_RIVALS = 16
_SOFTNESS = (0.7, 1.2, 1.9)
"""Blurs in pixels, of which one brings a portrait to the focus of a card, or the card to the portrait's."""
_PATCH = (7, 7)
"""Pixels over which a difference is summed: about one stroke of an index."""
_FAINT = 0.05
"""The energy of a mark too faint to count, as a share of that of the pack's strong marks."""
_COVERED = 0.5
"""The mismatch of a patch, from 0 for the same print to 1 for an unrelated one, above which it is set aside."""
_COVER_GAP = np.ones((21, 21), np.uint8)
"""A finger or a chip shows only at its rim, so gaps this wide between patches are set aside with them."""
_LEAST_EXPLAINED = 0.8
"""The share of the candidate's ink that the card must show. With less, it may be a card whose portrait fits badly."""
_SIDES_WITH = 0.7
"""How far a card must lie from a rival (0) towards the candidate (1), where those two differ."""


@dataclass(frozen=True, eq=False)
class Match:
    card: str
    """The portrait's label, that label with the suit unknown, or `??` for a card of the pack that cannot be told."""
    confidence: float
    likest: str
    """The label of the likest portrait, whether or not its rivals were refuted."""
    likeness: float
    corners: Floats

    @property
    def is_faint(self) -> bool:
        return self.likeness < _ALIKE


def _energy(ink: Floats) -> Floats:
    squares: Floats = np.einsum("...c,...c", ink, ink)
    return cv2.blur(squares, _PATCH)


def _soft(ink: Floats, blur: float) -> Floats:
    return cv2.GaussianBlur(ink, (0, 0), blur) if blur > 0 else ink


class Gallery:
    def __init__(self, labels: Sequence[str], portraits: Sequence[Shown]) -> None:
        self._labels = [label for label in labels for _ in range(2)]
        self._prints: list[Print] = []
        for card in (portrait.turned(quarters) for portrait in portraits for quarters in (0, 2)):
            self._prints.append(self._registered(card))
        self._sketches = np.array([each.sketch for each in self._prints])
        self._halves = np.array([each.half.ravel() for each in self._prints])
        self._faint = _FAINT * float(np.median([np.percentile(_energy(each.ink), 98) for each in self._prints]))
        self._is_grey = all(each.is_grey for each in self._prints)

    def _registered(self, card: Shown) -> Print:
        twin = max(self._prints, key=lambda other: other.sketch @ card.print.sketch, default=None)
        if twin is None:
            return card.print
        fitted = card.fitted_to(twin).fitted_to(twin).print
        return fitted if unit(fitted.ink) @ unit(twin.ink) > _TWINS else card.print

    def _ranking(self, own: Print) -> Floats:
        """The correlation with each portrait, over what was seen."""
        seen = own.seen[::2, ::2].ravel().astype(np.float32)
        likeness: Floats = self._halves @ unit(own.half) / np.sqrt(np.square(self._halves) @ seen + 1e-6)
        return likeness

    def match(self, card: Shown) -> Match | None:
        """None if it is no card of this pack."""
        rough = self._sketches @ card.print.sketch
        if rough.max() < _SKETCH_ALIKE:
            return None
        fits = [card.fitted_to(self._prints[n]) for n in np.argsort(-rough)[:_FITS]]
        found, card = card, max(fits, key=lambda fit: self._ranking(fit.print).max())
        card = card.fitted_to(self._prints[self._ranking(card.print).argmax()])
        if _ALIKE < self._ranking(card.print).max() < _CLOSE:
            card = self._fitted_to_each(found, card, rough)
        order = np.argsort(-self._ranking(card.print))[:_RIVALS].tolist()
        own, others = self._in_focus(card.print, [self._prints[n] for n in order])
        alike = [float(unit(own) @ unit(other)) for other in others]
        best = int(np.argmax(alike))
        if alike[best] < _OF_THE_PACK:
            return None
        label = self._labels[order[best]]
        own = own * np.linalg.norm(others[best]) / np.linalg.norm(own)
        clear = self._uncovered(own, others[best]) & card.print.seen & self._prints[order[best]].seen
        ink = _energy(others[best])
        explained = ink[clear].sum() > _LEAST_EXPLAINED * ink.sum()
        leads = [
            (self._lead(own, others[best], other, clear & self._prints[n].seen), self._labels[n])
            for n, other in zip(order, others, strict=True)
            if self._labels[n] != label
        ]
        least = min((lead for lead, rival in leads if rival[:-1] != label[:-1]), default=1.0)
        if least < _SIDES_WITH or alike[best] < _ALIKE or not explained:
            return Match(UNREAD, 0.0, label, alike[best], card.corners)
        stated = label if all(lead >= _SIDES_WITH for lead, _ in leads) else f"{label[:-1]}?"
        return Match(stated, _confidence(least), label, alike[best], card.corners)

    def _fitted_to_each(self, found: Shown, card: Shown, rough: Floats) -> Shown:
        """Stitched portraits are each stretched a little, so a fit to the wrong one can hide the right one."""
        hopeful = {*np.argsort(-rough)[:_RIVALS], *np.argsort(-self._ranking(card.print))[:_RIVALS]}
        fits = [(self._ranking((fit := found.fitted_to(self._prints[n])).print)[n], n, fit) for n in hopeful]
        _, best, fit = max(fits, key=lambda each: each[0])
        return max(card, fit.fitted_to(self._prints[best]), key=lambda each: self._ranking(each.print).max())

    def _in_focus(self, own: Print, others: list[Print]) -> tuple[Floats, list[Floats]]:
        """The inks, with the sharper side blurred to match, and without colour if either side has none."""
        first = others[0].ink
        blurs = (0, *_SOFTNESS, -_SOFTNESS[1])
        blur = max(blurs, key=lambda blur: unit(_soft(own.ink, -blur)) @ unit(_soft(first, blur) * own.seen[..., None]))
        seen = own.seen & others[0].seen
        kept = seen[..., None] * np.array([1, 0, 0] if self._is_grey or own.is_grey else [1, 1, 1], np.float32)
        return _soft(own.ink, -blur) * kept, [_soft(other.ink, blur) * kept for other in others]

    def _uncovered(self, own: Floats, candidate: Floats) -> Image:
        mismatch = _energy(own - candidate) / (_energy(own) + _energy(candidate) + 2 * self._faint)
        covered = cv2.dilate((mismatch > _COVERED).astype(np.uint8), np.ones((5, 5), np.uint8))
        closed = cv2.morphologyEx(covered, cv2.MORPH_CLOSE, _COVER_GAP, borderType=cv2.BORDER_REPLICATE)
        uncovered: Image = closed == 0
        return uncovered

    def _lead(self, own: Floats, candidate: Floats, rival: Floats, clear: Image) -> float:
        """1 if the card is the candidate and 0 if it is the rival; a half if they do not differ where it is clear."""
        difference = (candidate - rival) * clear[..., None]
        energy = _energy(difference)
        if energy.max() < self._faint:
            return 0.5
        weighted = (difference * np.square(energy)[..., None]).ravel()
        return float(weighted @ (own - rival).ravel() / (weighted @ difference.ravel()))


def _confidence(lead: float) -> float:
    """A half for no lead, and 0.99 for the least that is stated. It orders matches, and is not calibrated."""
    return float(1 / (1 + 99 ** ((0.5 - min(lead, 1)) / (_SIDES_WITH - 0.5))))
