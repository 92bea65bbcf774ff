"""Finds every tableau's grid in a photo, and a space for each card that lies astray near one."""

from dataclasses import replace

import numpy as np

from scoring.spaces import GRID_SPACES
from vision.decode.faces import ALLOWED, Faces
from vision.decode.geometry import Geometry
from vision.decode.grid_fit import Cards, Fit, fit_grid
from vision.decode.lattice import IS_FOR_A_GIANT, STEPS, Lattice
from vision.decode.weights import Weights

#: An anchor is a card whose number is this sure. A tableau needs this many anchors, and this many cards.
_ANCHOR, _MIN_ANCHORS, _MIN_CARDS = 0.8, 2, 3
#: A finished tableau shows about this many cards at least.
WHOLE = 6
#: A card lies upright if the cosine of its turn is above this.
_UPRIGHT = 0.8
#: How well a card must suit a space to be asked about there, and to be put there.
_MAY_SUIT, _SUITS = 0.1, 0.5
#: In card widths: a card this near to a space's middle, or to a Giant's row or column, is in line with it.
_IN_LINE = 0.6
#: In card widths: further than this from a space's middle, or from a Giant's row or column, a card is out of play.
_OUT_OF_LINE = 1.4
#: In card widths beyond its usual place, a Giant is plainly the player's up to the first, and out of play past the
#: second.
_A_LITTLE_OUT, _TOO_FAR_OUT = 1.3, 3
#: The chance that a card astray belongs to the space, if it is in line with it and if it is not. Both raise a question.
_PROPOSED, _DOUBTED = 0.8, 0.3


def find_lattices(geometry: Geometry, faces: Faces, weights: Weights) -> list[Lattice]:
    """Gives every grid. The most central one that is about whole comes first, as the photographer aimed at it."""
    suits = np.minimum(faces.contents @ ALLOWED.T, len(GRID_SPACES))  # a picture says which Giant, not where
    cards = Cards(geometry.centers, geometry.headings, suits, faces.numbers.sum(1))
    anchors = faces.numbers.max(1, initial=0) > _ANCHOR
    middles = np.array([card.corners_xy.mean(0) for card in geometry.evidence.cards]).reshape(-1, 2)
    off_center = middles / geometry.evidence.size_wh - 0.5
    central = 1 - np.linalg.norm(off_center, axis=1)
    fits: list[Fit] = []
    for anchor in np.flatnonzero(anchors).tolist():
        if not any(anchor in fit.gains for fit in fits):
            fits.append(fit_grid(cards, anchor, weights))
    fits.sort(key=lambda fit: -sum(gain * central[card] for card, gain in fit.gains.items()))
    aimed_at: dict[Fit, float] = {}
    placed = set[int]()
    for fit in fits:
        unplaced = list(fit.gains.keys() - placed)
        # Spare cards fit some grid by chance if they may lie any way up, so a turned card counts half.
        is_upright = (cards.headings[unplaced] / fit.lattice.heading).real > _UPRIGHT
        count = np.where(anchors[unplaced] & ~is_upright, 0.5, 1).sum()
        if count >= _MIN_CARDS and anchors[unplaced].sum() >= _MIN_ANCHORS:
            aimed_at[fit] = (1 - np.linalg.norm(off_center[unplaced].mean(0))) * min(1, len(unplaced) / WHOLE)
            placed.update(unplaced)
    loose = [card for card in range(len(suits)) if card not in placed]
    return _with_cards_astray(sorted(aimed_at, key=lambda fit: -aimed_at[fit]), cards, loose)


def _with_cards_astray(fits: list[Fit], cards: Cards, loose: list[int]) -> list[Lattice]:
    """Moves an empty space's middle to each loose card that may be meant for it, nearest first."""
    lattices = [fit.lattice for fit in fits]
    claims = [
        (distance, card, seat, space, belongs)
        for seat, fit in enumerate(fits)
        for card in loose
        for space in np.flatnonzero((cards.suits[card] > _MAY_SUIT) & fit.is_free).tolist()
        for distance, belongs in [_claim(fit.lattice, space, cards, card)]
        if belongs
    ]
    settled_cards, settled_spaces = set[int](), set[tuple[int, int]]()
    for _, card, seat, space, chance in sorted(claims):
        if card not in settled_cards and (seat, space) not in settled_spaces:
            settled_cards.add(card)
            settled_spaces.add((seat, space))
            places, belongs = lattices[seat].places.copy(), list(lattices[seat].belongs)
            places[space], belongs[space] = cards.centers[card], chance
            lattices[seat] = replace(lattices[seat], places=places, belongs=tuple(belongs))
    return lattices


def _claim(lattice: Lattice, space: int, cards: Cards, card: int) -> tuple[float, float]:
    """Gives how far a card lies from where that space's card may lie, and the chance that it belongs there."""
    offsets = (cards.centers[card] - lattice.places) / lattice.heading
    aside, out, is_usual = abs(offsets[space]), 0.0, False
    if IS_FOR_A_GIANT[space]:
        axis = int(STEPS[space].argmin())
        far_end = np.flatnonzero((STEPS[:, axis] == 2) & (STEPS[:, 1 - axis] == STEPS[space, 1 - axis]))[0]
        here, there = (np.roll([offset.real, offset.imag], axis) for offset in offsets[[space, far_end]])
        usual_gap = (here[0] - there[0]) / 3
        aside, out = abs((here if here[0] < -there[0] else there)[1]), max(-here[0], there[0] - usual_gap, 0)
        is_usual = -_A_LITTLE_OUT < here[0] < _IN_LINE and (cards.headings[card] / lattice.heading).real > -_UPRIGHT
    elif np.abs(offsets[: len(GRID_SPACES)]).min() < _IN_LINE < aside:
        return aside, 0  # it lies on another space, which gets a warning
    if aside > _OUT_OF_LINE or out > _TOO_FAR_OUT:
        return aside, 0
    is_likely = aside < _IN_LINE and cards.suits[card, space] > _SUITS
    return aside + out / _TOO_FAR_OUT, (1 if is_usual else _PROPOSED) if is_likely else _DOUBTED
