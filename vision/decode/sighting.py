"""What a photo shows of one tableau. It can be stored, and decoded again with any other boards."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

import numpy as np

from scoring.spaces import GRID_SPACES, SPACES
from vision.arrays import Floats, project, rotation
from vision.decode.contents import Contents, weigh_contents
from vision.decode.faces import CONTENTS, Faces, weigh_faces
from vision.decode.geometry import Geometry
from vision.decode.lattice import IS_FOR_A_GIANT, Lattice
from vision.decode.weights import Weights
from vision.decoded import Answers, Cause
from vision.evidence import Evidence, SeenCard, SeenSpace
from vision.rectify import CARD_XY

#: In card widths from a space's middle, a card within the first lies on it, and within the second may belong to it.
_ON_THE_SPACE, _NEAR_THE_GRID = 0.65, 0.85
#: Once the first share of a space is hidden, a card there is harder to detect. From the second on, it is missed.
_HARD_TO_DETECT = (0.1, 0.6)
#: Between these hidden shares, a space gradually stops showing that it is bare.
_NO_TELLING = (0.6, 0.95)
#: A question names a `Cause` that hides this share of its space. The map of things errs towards too little.
_WORTH_NAMING = np.array([0.05, 0.25, 0.25])
#: The log-odds against an outline with no number, times the share of its space that a thing covers.
_PASSES_FOR_A_CARD = -14
#: With this share of its place out of the frame, a Giant may not show at all, as it can lie further out.
_LEFT_OUT = 0.4
#: With this logit, something surely lies on a space.
_NOT_BARE = 4
#: With this logit, a stack shows plainly.
_A_STACK = 2
#: Players leave spare cards above and beside the grid. So a card whose number is this sure, in a Giant's place,
#: gives these log-odds that no Giant lies there.
_PLAINLY_NUMBERED, _SPARE_CARD = 0.99, 5
#: A space's logit is clipped to this.
_SUREST = 12


@dataclass(frozen=True, eq=False)
class Sighting:
    """The cards near one tableau. `unclaimed` lowers the odds of each card that another tableau wants too.

    `spaces` is what the spaces finder saw, and is neutral until that has run. `others` are more photos of this tableau.
    """

    evidence: Evidence
    weights: Weights
    lattice: Lattice
    unclaimed: Floats
    spaces: tuple[SeenSpace, ...] = (SeenSpace(0),) * len(SPACES)
    others: tuple["Sighting", ...] = ()
    #: This is False for a stored board that was final without a look, so that it stays final.
    wants_a_look: bool = True

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry.of(self.evidence)

    @cached_property
    def faces(self) -> Faces:
        return weigh_faces(self.geometry, self.weights)

    @cached_property
    def places_xy(self) -> Floats:
        """Where in the photo a card on each space would lie, as 15×4×2."""
        middles = np.column_stack([self.lattice.places.real, self.lattice.places.imag])[:, None]
        upright_xy = CARD_XY @ rotation(float(np.angle(self.lattice.heading)))
        return project(np.linalg.inv(self.evidence.plane), middles + upright_xy)

    @property
    def middles_xy(self) -> Floats:
        return self.in_the_photo(self.lattice.places)

    def in_the_photo(self, places: Floats) -> Floats:
        return project(np.linalg.inv(self.evidence.plane), np.column_stack([places.real, places.imag]))

    @property
    def own_cards(self) -> list[SeenCard]:
        """The cards that could lie on one of its spaces."""
        outlines_xy = np.array([card.corners_xy for card in self.evidence.cards])
        centers = project(self.evidence.plane, outlines_xy).mean(1) @ (1, 1j)
        near = (np.abs(centers[:, None] - self.lattice.places) < _NEAR_THE_GRID).any(1)
        return [card for card, is_near in zip(self.evidence.cards, near, strict=True) if is_near]

    @property
    def habit(self) -> tuple[float, float]:
        """The shares of its plain stacks that are fanned out, and dropped. Squared ones give nought for both."""
        seen = [card.beneath.fanned > 0 for card in self.own_cards if card.beneath and card.beneath.logit > _A_STACK]
        return (seen.count(True) / len(seen), seen.count(False) / len(seen)) if seen else (0, 0)

    @cached_property
    def _hidden_by(self) -> Floats:
        """The share of each space that each `Cause` hides."""
        beyond = np.array([1 - self.evidence.share_in_frame(corners_xy) for corners_xy in self.places_xy])
        inside = np.array([(seen.thing, seen.glare) for seen in self.spaces])
        return np.column_stack([inside * (1 - beyond[:, None]), beyond]).clip(0, 1)

    @cached_property
    def hidden(self) -> Floats:
        """The share of each space that the photo does not show."""
        return np.asarray(self._hidden_by.sum(1).clip(0, 1))

    @property
    def giants_left_out(self) -> list[str]:
        """The Giants' places that are out of the frame in every photo."""
        beyond = np.min([photo._hidden_by[:, -1] for photo in (self, *self.others)], 0)
        return [s for s, share in zip(SPACES, beyond, strict=True) if share > _LEFT_OUT and s not in GRID_SPACES]

    @cached_property
    def causes(self) -> dict[str, Cause]:
        """Why each space is in doubt. If something lies there and no card was found, any trace of a thing is blamed."""
        causes: dict[str, Cause] = dict.fromkeys(self.lattice.astray, "astray")
        for space, seen, shares, place in zip(SPACES, self.spaces, self._hidden_by, self.lattice.places, strict=True):
            is_there = np.abs(self.geometry.centers - place) < _ON_THE_SPACE
            if self.faces.is_disputed[is_there].any() and space not in GRID_SPACES:
                causes[space] = "disputed"
            elif (shares > _WORTH_NAMING).any():
                causes[space] = get_args(Cause)[shares.argmax()]
            elif seen.logit > _NOT_BARE and seen.thing and not (self.faces.is_card[is_there] > 0.5).any():
                causes[space] = "covered"
        return causes

    def with_weights(self, weights: Weights) -> "Sighting":
        """Shares the geometry that has been worked out, since a fit tries many."""
        other = replace(self, weights=weights)
        vars(other).update({name: getattr(self, name) for name in ("geometry", "places_xy", "_hidden_by")})
        return other

    @property
    def relies_on(self) -> frozenset[str]:
        """The pictures that its cards are like."""
        cards = (card for photo in (self, *self.others) for card in photo.evidence.cards)
        return frozenset(like.picture for card in cards for like in card.likeness if like.picture)

    def weigh(self, answers: Answers, leaning: Floats | float = 1) -> Contents:
        """Weighs the contents by this one photo."""
        weights, beyond = self.weights, self._hidden_by[:, -1] * IS_FOR_A_GIANT
        by_the_space = np.ones((len(SPACES), len(CONTENTS)))
        # A card that lies there explains why a space is not bare, even if it belongs to another space.
        inside = np.abs(self.geometry.centers[:, None] - self.lattice.places) < _ON_THE_SPACE
        unexplained = 1 - (inside * self.faces.is_card[:, None]).max(0)
        logits = np.clip([seen.logit for seen in self.spaces], -_SUREST, _SUREST)
        # A hidden space never counts as bare, whatever the network has learnt about where people put things.
        in_sight = np.interp(self.hidden - beyond, _NO_TELLING, (1, 0))
        trust = np.where(logits > 0, weights.space_trust * unexplained, weights.bare_trust * in_sight)
        has_a_spare_card = (inside * self.faces.numbers.max(1, keepdims=True)).max(
            0
        ) * IS_FOR_A_GIANT > _PLAINLY_NUMBERED
        by_the_space[:, -1] = np.exp(_SPARE_CARD * has_a_spare_card - trust * logits)
        undetected = np.interp(self.hidden, _HARD_TO_DETECT, (weights.undetected, weights.hidden_card))
        undetected += weights.giant_beyond_frame * beyond
        # A thing can pass for a plain sleeve back or a Giant, though not for a numbered card.
        is_a_thing = (inside * self._hidden_by[:, 0]).max(1) * (1 - self.faces.numbers.sum(1))
        unclaimed = self.unclaimed * np.exp(_PASSES_FOR_A_CARD * is_a_thing)
        return weigh_contents(
            self.geometry, self.faces, [self.lattice], weights, [answers], unclaimed, by_the_space * leaning, undetected
        )[0]
