"""Weighs several photos of one tableau together. Their mistakes are much alike, so what they agree on counts once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.spaces import GRID_SPACES
from vision.arrays import Floats
from vision.decode.sighting import Sighting
from vision.evidence import Beneath, SeenCard

#: The cards may have been moved between photos, so no other photo puts a content's odds below this.
_MOVED = 1e-4
#: A closer photo often shows the grid alone, so a Giant that it lacks stays on the board. If that photo shows its
#: place, the Giant keeps only these odds, which raises a question.
_GIANT_LEFT_OUT, _GIANTS = 3, slice(len(GRID_SPACES), None)
#: A lower card whose logit is above the first is plain to see. It may show in that photo alone, so no other photo
#: counts more than the second against it.
_PLAIN, _AGAINST_THE_PLAIN = 5, -2
#: A photo that hides this much of a space, and is less sure of a card there, leaves that space to the others.
_PARTLY_HIDDEN, _SURE = 0.2, 0.9
#: A card and its fanned lower card may cover this many card sizes.
_FANNED_REACH = 1.6
_IN_FRAME = 0.99
#: At most this many other photos are kept, since each is decoded again at every answer.
_MOST_OTHERS = 3


def joined(sighting: Sighting, other: Sighting) -> Sighting:
    """Joins two photos of one tableau. The first is the one to show."""
    others = (*sighting.others, replace(other, others=()), *other.others)
    return replace(sighting, others=others[:_MOST_OTHERS])


def agreed_contents(chances: Sequence[Floats], hidden: Sequence[Floats]) -> Floats:
    """Combines each photo's `chances` of spaces × contents. `hidden` is the share of each space that it lacks."""
    odds = np.array([of_a_photo / of_a_photo.max(1, keepdims=True) for of_a_photo in chances])
    possible = odds[0] > 0
    odds[1:] = np.maximum(odds[1:], _MOVED)
    giants, empty = odds[:, _GIANTS], odds[:, _GIANTS, -1:]  # the last content is empty
    shows_a_giant = empty < 1 - _SURE
    odds[:, _GIANTS] = np.maximum(giants, _GIANT_LEFT_OUT * (giants * empty * shows_a_giant).max(0) * (empty == 1))
    blind = (np.array(hidden) > _PARTLY_HIDDEN) & (np.array(chances)[..., :-1].max(2) < _SURE)
    blind[:, _GIANTS] &= ~shows_a_giant[..., 0]  # twins share their chance
    odds[blind & (~blind.all(0) | (hidden > np.min(hidden, 0)))] = 1
    agreed = odds.min(0) * possible
    return np.asarray(agreed / agreed.sum(1, keepdims=True))


def is_cut_off(sighting: Sighting, card: SeenCard, beneath: Beneath) -> bool:
    """Says whether the frame passes so near a card that this photo cannot rule out its stack."""
    middle_xy, reach = card.corners_xy.mean(0), _FANNED_REACH if beneath.logit < 0 else 1
    return sighting.evidence.share_in_frame(middle_xy + (card.corners_xy - middle_xy) * reach) < _IN_FRAME


def agreed_beneath(seen: Sequence[Beneath]) -> Beneath:
    most, least = max(seen, key=lambda beneath: beneath.logit), min(beneath.logit for beneath in seen)
    against = max(least, _AGAINST_THE_PLAIN) if most.logit > _PLAIN else least
    return replace(most, logit=max(most.logit, 0) + min(against, 0))
