"""Names a card by comparing it with a portrait of every card of its pack.

Each portrait that could be the card is first laid exactly over it, since one that is out of place is refuted too
easily. The likest is only a candidate, since the cards of some decks differ in one small sign. Wherever the card is
unlike the candidate, something may be covering it, so that part is set aside. In what is left, each rival portrait must
differ from the candidate somewhere, and there the card must side with the candidate. A rival that is not refuted leaves
the suit unknown, or the whole card. So does setting aside too much of the candidate's own ink.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.learn import sliding
from vision.learn.likeness import Print, Shown, unit
from vision.sighting import UNREAD

_ROUGHLY_ALIKE = 0.3
"""The correlation, with each quarter free to slide, below which no fit is tried."""
_FITS = 3
"""How many portraits a card is fitted to before the likest is chosen."""
_OF_THE_PACK, _ALIKE = 0.42, 0.62
"""The correlations above which a card is one of the pack though a chip lie on it, and above which it may be named."""
_SLACK = 0.1
"""The correlation that sliding, by whole pixels and with no turn, may gain or lose beside an exact fit."""
_HOPEFUL = 3
"""How many times the likest portrait's misfit (1 less its correlation) another may have, slid, and be worth a fit."""
_CLOSE = 0.9
"""The correlation of a card that nothing covers. A portrait that was fitted to the card is only a rival below it."""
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
_SIDES_AGAINST = 0.4
"""How near to a rival (0), from the candidate (1), the card must lie in one place to bear the rival's mark there."""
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


@dataclass(frozen=True, eq=False)
class _Contender:
    label: str
    print: Print
    design: int | None
    """None if the portrait was fitted to the card, and so no longer lies over its twins."""


def _products(one: Floats, other: Floats) -> Floats:
    """At each pixel, summed over its three numbers."""
    return cv2.transform(one * other, np.ones((1, 3), np.float32))


def _energy(ink: Floats) -> Floats:
    return cv2.blur(_products(ink, ink), _PATCH)


def _soft(ink: Floats, blur: float) -> Floats:
    return cv2.GaussianBlur(ink, (0, 0), blur) if blur > 0 else ink


class Gallery:
    def __init__(self, labels: Sequence[str], portraits: Sequence[Shown]) -> None:
        self._labels = [label for label in labels for _ in range(2)]
        self._portraits: list[Shown] = []
        self._designs: list[int] = []
        """One number for all the portraits that have been laid exactly over each other."""
        for card in (portrait.turned(quarters) for portrait in portraits for quarters in (0, 2)):
            self._register(card)
        self._prints = [each.print for each in self._portraits]
        self._quarters = sliding.quarters(np.array([each.half for each in self._prints]))
        self._halves = np.array([each.half.ravel() for each in self._prints])
        self._squares = np.square(self._halves)
        self._faint = _FAINT * float(np.median([np.percentile(_energy(each.ink), 98) for each in self._prints]))
        self._is_grey = all(each.is_grey for each in self._prints)

    def _register(self, card: Shown) -> None:
        """Adds a portrait, laid over an earlier one if the two share a design."""
        design = len(self._portraits)
        if self._portraits:
            likest = int(np.argmax([each.print.sketch @ card.print.sketch for each in self._portraits]))
            twin = self._portraits[likest].print
            fitted = card.fitted_to(twin).refined(twin)
            if unit(fitted.print.ink) @ unit(twin.ink) > _TWINS:
                card, design = fitted, self._designs[likest]
        self._portraits.append(card)
        self._designs.append(design)

    def _strengths(self, own: Print) -> Floats:
        """What turns the card's product with each portrait into a correlation over what was seen."""
        seen = own.seen[::2, ::2].ravel().astype(np.float32)
        strengths: Floats = np.linalg.norm(own.half) * np.sqrt(self._squares @ seen) + 1e-6
        return strengths

    def _as_laid(self, own: Print) -> Floats:
        """The correlation with each portrait, as the two lie."""
        likeness: Floats = self._halves @ own.half.ravel() / self._strengths(own)
        return likeness

    def _if_slid(self, own: Print) -> Floats:
        """The correlation with each portrait, if each quarter may slide."""
        likeness: Floats = sliding.agreement(self._quarters, own.half).max(axis=2).sum(axis=0) / self._strengths(own)
        return likeness

    def _contenders(self, own: Print) -> list[_Contender]:
        """The likest portraits. One that may be out of place comes twice: as it lies, and fitted."""
        laid, slid = self._as_laid(own), self._if_slid(own)
        likest, order = int(laid.argmax()), np.argsort(-slid)[:_RIVALS].tolist()
        hopeful = max(_OF_THE_PACK, 1 - _SLACK - _HOPEFUL * (1 - laid[likest]))
        contenders = [
            _Contender(self._labels[n], self._prints[n], self._designs[n]) for n in dict.fromkeys([likest, *order])
        ]
        for n in order:
            if slid[n] > hopeful and (self._designs[n] != self._designs[likest] or slid[n] > laid[n] + _SLACK):
                contenders.append(
                    _Contender(self._labels[n], self._portraits[n].fitted_to(own).refined(own).print, None)
                )
        return contenders

    def match(self, card: Shown) -> Match | None:
        """None if it is no card of this pack."""
        rough = self._if_slid(card.print)
        if rough.max() < _ROUGHLY_ALIKE:
            return None
        fits = [card.fitted_to(self._prints[n]) for n in np.argsort(-rough)[:_FITS]]
        card = max(fits, key=lambda fit: self._as_laid(fit.print).max())
        card = card.refined(self._prints[self._as_laid(card.print).argmax()])
        return self._judged(card, self._contenders(card.print))

    def _judged(self, card: Shown, contenders: list[_Contender]) -> Match | None:
        """Names the card as the likest contender, as far as the others are refuted."""
        own, others = self._in_focus(card.print, [each.print for each in contenders])
        flat = unit(own)
        alike = [float(flat @ unit(other)) for other in others]
        eligible = [n for n, each in enumerate(contenders) if each.design is not None or alike[n] > _CLOSE]
        best = max(eligible, key=alike.__getitem__)
        if alike[best] < _OF_THE_PACK:
            return None
        label, design = contenders[best].label, contenders[best].design
        own = own * np.linalg.norm(others[best]) / np.linalg.norm(own)
        clear = self._uncovered(own, others[best]) & card.print.seen & contenders[best].print.seen
        ink = _energy(others[best])
        explained = ink[clear].sum() > _LEAST_EXPLAINED * ink.sum()
        leads = []
        for rival, other in zip(contenders, others, strict=True):
            if rival.label != label:
                wary = alike[best] < _CLOSE and rival.design == design
                leads.append((self._lead(own, others[best], other, clear & rival.print.seen, wary), rival.label))
        least = min((lead for lead, rival in leads if rival[:-1] != label[:-1]), default=1.0)
        if least < _SIDES_WITH or alike[best] < _ALIKE or not explained:
            return Match(UNREAD, 0.0, label, alike[best], card.corners)
        stated = label if all(lead >= _SIDES_WITH for lead, _ in leads) else f"{label[:-1]}?"
        return Match(stated, _confidence(least), label, alike[best], card.corners)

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

    def _lead(self, own: Floats, candidate: Floats, rival: Floats, clear: Image, wary: bool) -> float:
        """1 if the card is the candidate and 0 if it is the rival; a half if they do not differ where it is clear.

        `wary` is for a partly covered card and two twins, whose every difference is print. One mark of the rival's
        then gives a half too, since a pip that seems to be missing may lie under a chip.
        """
        difference = candidate - rival
        apart, towards = (_products(difference, each) * clear for each in (difference, own - rival))
        energy = cv2.blur(apart, _PATCH)
        if energy.max() < self._faint or (
            wary and (energy - cv2.blur(towards, _PATCH) / _SIDES_AGAINST).max() > self._faint
        ):
            return 0.5
        weights = np.square(energy).ravel()
        return float(weights @ towards.ravel() / (weights @ apart.ravel()))


def _confidence(lead: float) -> float:
    """A half for no lead, and 0.99 for the least that is stated. It orders matches, and is not calibrated."""
    return float(1 / (1 + 99 ** ((0.5 - min(lead, 1)) / (_SIDES_WITH - 0.5))))
