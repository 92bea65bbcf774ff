"""Decodes a round's evidence, with whatever the players have answered, into boards and questions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from scoring.board import Board
from scoring.cards import CARDS
from scoring.spaces import EMPTY, GRID_SPACES, SPACES
from vision.arrays import Floats, sigmoid
from vision.decode.contents import IN_THE_SPACE, Contents, likeliest
from vision.decode.faces import ALLOWED, CONTENTS
from vision.decode.notices import photo_notices
from vision.decode.questions import ask, most_useful_first
from vision.decode.retakes import agreed_beneath, agreed_contents, is_cut_off
from vision.decode.sighting import Sighting
from vision.decode.stacks import Claims, Stacks, weigh_stacks
from vision.decode.together import STACK_COUNTS, Holding, Leaning, leanings
from vision.decode.unseen import is_vouched_for, unseen_spaces, witnesses
from vision.decoded import Answers, Question, Tableau
from vision.evidence import Beneath, Likeness, SeenCard

#: A card with this chance of lying on a space is shown with it.
_SHOWN = 0.02
#: A picture counts as having named a Giant only if it makes that name this sure.
_MATCHED = 0.97
#: Where more of a space is hidden than this, the photo says nothing of a stack there, unless the card shows plainly.
_TOO_HIDDEN, _PLAINLY_NUMBERED = 0.6, 0.9
#: A number of stacks with this chance is worth saying to a player, who has the cards in front of them.
_COUNT_KNOWN = 0.9


@dataclass(frozen=True)
class Belief:
    """`validated` covers all nine spaces.

    Where no faceup card was read, it is the chance of a stack if there is one.
    """

    board: Board
    chances: Floats
    contents: Mapping[str, Mapping[str, float]]
    cards: Mapping[str, int]
    left_out: tuple[str, ...]
    claims: Claims
    stacks: Stacks
    validated: Mapping[str, float]


def decode(
    sightings: Sequence[Sighting],
    answers: Sequence[Answers] = (),
    boards: Sequence[Board] = (),
    equal_counts: bool = True,
) -> list[Tableau]:
    """Decodes one round. Its players are the `sightings`, each with its `answers`, and the known `boards`."""
    if not sightings:
        return []
    players = list(zip(sightings, answers or [Answers()] * len(sightings), strict=True))
    weights = sightings[0].weights
    unswayed = [_unanswered(sighting) if said == Answers() else believe(sighting, said) for sighting, said in players]
    holdings = [_holding(belief) for belief in unswayed]
    beliefs = alone = [
        believe(*player, leanings([holding], weights, False)[0]) if holding.may_be_too_few else belief
        for player, holding, belief in zip(players, holdings, unswayed, strict=True)
    ]
    if len(players) + len(boards) > 1:
        beliefs, shown = [], {content for board in boards for content in board.contents.values()}
        shown.update(content for _, said in players for content in said.contents.values())
        leaning = leanings([*holdings, *map(Holding.of, boards)], weights, equal_counts)
        for player, lean in zip(players, leaning, strict=False):
            beliefs.append(believe(*player, lean, shown))
            shown.update(beliefs[-1].board.contents.values())
    # Each player is compared with the others as they read alone, since together their counts lean towards each other.
    others = [[*(other.board for other in alone if other is not this), *boards] for this in alone]
    tableaux = [_tableau(*player, beliefs[n], alone[n], others[n], equal_counts) for n, player in enumerate(players)]
    ranked = most_useful_first([tableau.questions for tableau in tableaux])
    return [replace(tableau, questions=questions) for tableau, questions in zip(tableaux, ranked, strict=True)]


def believe(
    sighting: Sighting, answers: Answers, leaning: Leaning | None = None, elsewhere: Collection[str] = ()
) -> Belief:
    """Gives one tableau's chances, and its likeliest board."""
    leaning, views = leaning or Leaning(), (sighting, *sighting.others)
    weighed = [view.weigh(answers, leaning.contents) for view in views]
    found = [_cards_on_spaces(of_a_view) for of_a_view in weighed]
    chances = agreed_contents([of_a_view.chances for of_a_view in weighed], [view.hidden for view in views])
    ranked = np.argsort(-chances.astype(np.float32), kind="stable")  # twins tie, but for the last digit
    contents = {
        space: {CONTENTS[n]: float(chances[index, n]) for n in ranked[index, ALLOWED[index, ranked[index]] > 0]}
        for index, space in enumerate(SPACES)
    }
    outlined = np.array(SPACES)[np.any([of_a_view.lies_on.sum(0) > 0.5 for of_a_view in weighed], 0)].tolist()
    board = Board(likeliest(contents, outlined, elsewhere))
    beneath = _beneath(views, found)
    claims = Claims.of(sighting, board, found[0], beneath)
    stacks = weigh_stacks(claims, sighting.weights, answers.validated, leaning.stacks)
    board = Board(board.contents, np.array(claims.spaces)[stacks.likeliest()].tolist())
    validated = {space: float(sigmoid(beneath[space].logit)) if space in beneath else 0.5 for space in GRID_SPACES}
    validated.update(zip(claims.spaces, stacks.validated.clip(0, 1).tolist(), strict=True))
    strays = {s: n for s, n in _strays(sighting, weighed[0]).items() if board[s] == EMPTY and s not in answers.contents}
    return Belief(board, chances, contents, found[0] | strays, tuple(strays), claims, stacks, validated)


@lru_cache(maxsize=64)  # a photo is decoded alone, and then in its round after each answer at any seat
def _unanswered(sighting: Sighting) -> Belief:
    return believe(sighting, Answers())


def _cards_on_spaces(weighed: Contents) -> dict[str, int]:
    return {space: int(on.argmax()) for space, on in zip(SPACES, weighed.lies_on.T, strict=True) if on.max() > _SHOWN}


def _strays(sighting: Sighting, weighed: Contents) -> dict[str, int]:
    """Gives the cards that lie right in a space, and belong on none."""
    loose = (sighting.faces.is_card > 0.5) & (weighed.lies_on.sum(1) < 0.5) & (sighting.unclaimed > 0.5)
    inside = (np.abs(sighting.geometry.centers[:, None] - sighting.lattice.places) < IN_THE_SPACE) & loose[:, None]
    inside &= [
        seen.logit >= 0 and space not in sighting.causes for space, seen in zip(SPACES, sighting.spaces, strict=True)
    ]
    return {SPACES[space]: int(card) for card, space in np.argwhere(inside)}


def _beneath(views: Sequence[Sighting], found: Sequence[Mapping[str, int]]) -> dict[str, Beneath]:
    seen: dict[str, list[Beneath]] = {}
    at_the_edge: dict[str, list[Beneath]] = {}
    for view, cards in zip(views, found, strict=True):
        for space, index in cards.items():
            card, hidden = view.evidence.cards[index], view.hidden[SPACES.index(space)]
            if card.beneath and (hidden < _TOO_HIDDEN or card.chance_of("numbered") > _PLAINLY_NUMBERED):
                is_unfair = len(views) > 1 and is_cut_off(view, card, card.beneath)
                (at_the_edge if is_unfair else seen).setdefault(space, []).append(card.beneath)
    return {space: agreed_beneath(sightings) for space, sightings in (at_the_edge | seen).items()}


def _holding(belief: Belief) -> Holding:
    numbered = belief.chances[: len(GRID_SPACES), : len(CARDS)].sum(1)
    unseen_stacks = [
        chance * belief.validated[space]
        for space, chance in zip(GRID_SPACES, numbered, strict=True)
        if space not in belief.claims.spaces
    ]
    return Holding(belief.chances, np.append(1 - belief.chances[:, -1], unseen_stacks).clip(0, 1), _counts(belief))


def _counts(belief: Belief) -> Floats:
    """Gives the chance of each number of stacks."""
    return np.asarray(
        np.bincount(belief.stacks.ways.sum(1).astype(int), belief.stacks.chances.sum(1), STACK_COUNTS), float
    )


def _share_of(like: Likeness, card: SeenCard) -> float:
    return float(np.exp(like.odds) / np.exp([other.odds for other in card.likeness]).sum())


def _tableau(
    sighting: Sighting, answers: Answers, belief: Belief, alone: Belief, others: Sequence[Board], equal_counts: bool
) -> Tableau:
    board, cards, seen = belief.board, belief.cards, sighting.evidence.cards
    questions, unseen = ask(board, belief.contents, belief.validated, sighting.causes, answers), tuple[Question, ...]()
    if sighting.wants_a_look and not is_vouched_for(board, others, equal_counts):
        # Where a sliver of a Giant shows, there is a question instead.
        shown = {*cards, *(space for space, place in zip(SPACES, sighting.spaces, strict=True) if place.logit > 0)}
        left_out = [space for space in sighting.giants_left_out if board[space] == EMPTY and space not in shown]
        questions = [question for question in questions if question.space not in left_out]
        unseen = unseen_spaces(board, belief.contents, belief.validated, sighting.giants_left_out, questions, answers)
    likes = [
        (s, like) for s, n in cards.items() for like in seen[n].likeness if like.giant == board[s] and like.picture
    ]
    matched = {
        space: like.picture
        for space, like in likes
        if min(belief.contents[space][like.giant], _share_of(like, seen[cards[space]])) > _MATCHED
    }
    validated = {s: chance for s, chance in belief.validated.items() if s in cards or s in board.faceup}
    outlines_xy = {space: seen[index].corners_xy for space, index in cards.items() if board[space] != EMPTY}
    warnings = photo_notices(sighting, outlines_xy, belief.left_out)
    counts = _counts(belief)
    is_known = counts.max() >= _COUNT_KNOWN and any(question.kind == "validated" for question in questions)
    stack_count = int(counts.argmax()) if is_known and witnesses(board, others) else None
    return Tableau(
        board,
        (*questions,),
        unseen,
        warnings,
        belief.contents,
        validated,
        cards,
        matched,
        sighting.relies_on,
        alone.board,
        stack_count,
    )
