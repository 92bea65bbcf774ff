"""Weighs which card each face may be, wherever it lies."""

from dataclasses import dataclass

import numpy as np

from scoring.cards import CARDS, GIANTS, twin_of
from scoring.spaces import EMPTY, FACEDOWN, SPACES, contents_for
from vision.arrays import Floats, softmax
from vision.attributes import GIANT_COLORS, VALUES, attributes_of
from vision.decode.geometry import Geometry
from vision.decode.weights import Weights
from vision.evidence import SeenCard

CONTENTS = (*CARDS, *GIANTS, FACEDOWN, EMPTY)
#: Spaces × contents: what may lie where.
ALLOWED = np.array([np.isin(CONTENTS, contents_for(space)) for space in SPACES], np.float64)
_NUMBERS = ALLOWED[:9, : len(CARDS)].T
#: Colours × Giants. Twins share their colour's chance.
_GIANTS = np.array([[(g.colors == c) / (2 if twin_of(g.id) else 1) for g in GIANTS.values()] for c in GIANT_COLORS])
#: The reader is trusted this little when it guesses at a face that is not what it seems.
_GUESSING = 0.3
#: The reader keeps this share of its trust if a neighbour lies on the symbols, as a white corner can pass for one.
_OVERLAPPED = 0.6
#: A chance of the reader's that is well below this is no sign at all.
_NO_SIGN = 0.002
#: The detector's logits between which an outline becomes clear.
_CLEARLY_OUTLINED = (0, 1)
#: A Giant is plainly not of a colour that the reader gives less than this chance.
_PLAINLY_ANOTHER_COLOR = 0.05
#: The odds of the photo's colour against My deck's, where they disagree. They are low enough to raise a question.
_FOR_THE_PHOTO = 3


def _alike_but_for(*hidden: str) -> Floats:
    """Says which cards could pass for which if these symbols are partly hidden. Hiding only takes symbols away."""

    described = [attributes_of(card) for card in CARDS.values()]
    heads, values = [*described[0]], np.array([[*attributes.values()] for attributes in described])
    is_count = np.array(
        [[isinstance(VALUES[head][n], int) for head, n in attributes.items()] for attributes in described]
    )
    has_more = np.where(is_count == is_count[:, None], values > values[:, None], values > 0)
    return np.asarray(((values[:, None] == values) | (has_more & np.isin(heads, hidden))).all(2) - np.eye(len(CARDS)))


_LOOKALIKES = {
    (True, False): _alike_but_for("spirals"),
    (False, True): _alike_but_for("crosses"),
    (True, True): _alike_but_for("spirals", "crosses"),
}


@dataclass(frozen=True)
class Faces:
    """For each card: the chance that it is one, of each number, and how well it would pass for each of `CONTENTS`."""

    is_card: Floats
    numbers: Floats
    contents: Floats
    #: Whether My deck gives it another colour than the photo plainly shows.
    is_disputed: Floats


def weigh_faces(geometry: Geometry, weights: Weights) -> Faces:
    kinds = weights.look_trust * geometry.kinds
    shaped = weights.detector_trust * geometry.detected + weights.misshapen * 10 * geometry.shape_errors
    shaped += weights.covered * geometry.covered + weights.lesson * geometry.likeness.any(1)
    logits = kinds + shaped[:, None]
    logits += (weights.numbered, weights.back, weights.plain_back, weights.giant, weights.unknown_face)
    no_card = np.logaddexp(np.logaddexp(kinds[:, 2], kinds[:, 4]), weights.no_card_at_all)  # bare table looks plain too
    numbered, back, plain, giant, unknown, nothing = softmax(np.column_stack([logits, no_card])).T[..., None]

    card_trust = weights.card_trust * np.where(geometry.hidden_symbols.any(1) & geometry.is_overlapped, _OVERLAPPED, 1)
    cards = softmax(card_trust[:, None] * geometry.cards)
    for index in np.flatnonzero(geometry.hidden_symbols.any(1)):
        spirals, crosses = geometry.hidden_symbols[index].tolist()
        cards[index] += np.exp(weights.lookalike) * cards[index] @ _LOOKALIKES[spirals, crosses]
    guess = softmax(_GUESSING * geometry.cards)
    guess /= guess @ _NUMBERS @ _NUMBERS.T
    misread = np.exp(weights.misread) * (1 - nothing)
    reads_numbered, _, reads_plain = np.exp(geometry.kinds[:, :3]).T[..., None]
    # A stray card shows its space's number only one time in nine. A face with no number gets no such credit.
    as_cards = numbered * (9 * reads_numbered * cards + (1 - reads_numbered) * guess)
    as_cards += np.exp(weights.unknown_is_numbered) * (unknown + giant) * guess
    # A numbered card looks plain only under glare, or under a thing, which also blurs its outline.
    in_view = ~geometry.hidden_symbols.any(1) * np.interp(geometry.detected, _CLEARLY_OUTLINED, (0, 1))
    as_cards = as_cards * (1 - in_view[:, None] * reads_plain / (reads_plain + _NO_SIGN)) + misread * guess

    colors, color_guess = (softmax(trust * geometry.giant_colors) for trust in (weights.color_trust, _GUESSING))
    # No real Giant has been seen, so in a Giant's place an unknown face counts for much.
    as_giants = (giant * colors + (misread + np.exp(weights.unknown_is_giant) * unknown) * color_guess) @ _GIANTS
    is_disputed = np.array([*map(_is_disputed, geometry.evidence.cards, colors)], bool)
    by_its_color = _FOR_THE_PHOTO * is_disputed[:, None] * colors @ _GIANTS
    as_giants = as_giants + np.exp(weights.lesson) * (geometry.likeness + by_its_color)
    as_facedown = back + plain + misread + np.exp(weights.unknown_is_facedown) * unknown
    contents = np.hstack([as_cards, as_giants, as_facedown, 0 * nothing])
    return Faces(1 - nothing[:, 0], numbered * cards @ _NUMBERS, contents, is_disputed)


def _is_disputed(card: SeenCard, colors: Floats) -> bool:
    """One slip of a finger can give a picture a wrong name. A name that was given twice overrules the reader."""
    if not card.likeness or any(like.is_confirmed for like in card.likeness):
        return False
    best = max(card.likeness, key=lambda like: like.odds)
    return bool(colors[GIANT_COLORS.index(GIANTS[best.giant].colors)] < _PLAINLY_ANOTHER_COLOR)
