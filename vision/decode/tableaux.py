"""Decodes a round's evidence, with whatever the players have answered, into boards and questions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoring.board import Board
from scoring.checks import Notice
from scoring.spaces import EMPTY, GRID_SPACES, SPACES
from vision.arrays import Floats
from vision.decode.contents import IN_THE_SPACE, Answers, likeliest, weigh_contents
from vision.decode.faces import ALLOWED, CONTENTS
from vision.decode.notices import beyond_the_frame, photo_notices
from vision.decode.questions import ask, suspects
from vision.decode.sighting import Sighting
from vision.decode.stacks import Claims, Stacks, weigh_stacks
from vision.decode.together import STACK_COUNTS, Holding, Leaning, leanings
from vision.reading import Question

#: The least chance that a card lying in a space is given of belonging there, which is enough for a question.
_BENEFIT_OF_THE_DOUBT = 0.1
#: A card with this chance of lying on a space is shown with it.
_SHOWN = 0.02
#: A lesson settles which twin a Giant is only if it leaves it this sure.
_TAUGHT = 0.97
#: For counting, the chance of a card on a space that the photo leaves out. People frame the cards that they have.
_UNSEEN_CARD = np.where(np.isin(SPACES, GRID_SPACES), 0.5, 0.02)


@dataclass(frozen=True)
class Tableau:
    """By space: the chances of its `contents`, likeliest first, and of a stack, and which of the sighting's `cards`.

    `taught` lists the spaces that a lesson named. `alone` is the board as it reads without the other players'.
    """

    board: Board
    questions: tuple[Question, ...]
    warnings: tuple[Notice, ...]
    contents: Mapping[str, Mapping[str, float]]
    validated: Mapping[str, float]
    cards: Mapping[str, int]
    taught: tuple[str, ...]
    alone: Board


@dataclass(frozen=True)
class _Belief:
    board: Board
    chances: Floats
    contents: Mapping[str, Mapping[str, float]]
    cards: Mapping[str, int]
    taught: tuple[str, ...]
    left_out: tuple[str, ...]
    claims: Claims
    stacks: Stacks


def decode(
    sightings: Sequence[Sighting],
    answers: Sequence[Answers] = (),
    boards: Sequence[Board] = (),
    equal_counts: bool = True,
) -> list[Tableau]:
    """The sightings, each with its answers, and the known `boards` are the players of one round."""
    players = list(zip(sightings, answers or [Answers()] * len(sightings), strict=True))
    beliefs = alone = [_believe(sighting, said, Leaning(), ()) for sighting, said in players]
    known = {content for board in boards for content in board.contents.values()}
    known.update(content for _, said in players for content in said.contents.values())
    if players and len(players) + len(boards) > 1:
        holdings = [_holding(*player, belief) for player, belief in zip(players, alone, strict=True)]
        leaning = leanings([*holdings, *map(Holding.of, boards)], sightings[0].weights, equal_counts)
        beliefs, shown = [], set(known)
        for player, lean in zip(players, leaning, strict=False):
            beliefs.append(_believe(*player, lean, shown))
            shown.update(beliefs[-1].board.contents.values())
        known.update(belief.board[space] for belief in beliefs for space in belief.taught)
    return [
        _tableau(*player, belief, own.board, known) for player, belief, own in zip(players, beliefs, alone, strict=True)
    ]


def _believe(sighting: Sighting, answers: Answers, leaning: Leaning, elsewhere: Collection[str]) -> _Belief:
    scene, faces, lattice, weights = sighting.scene, sighting.faces, sighting.lattice, sighting.weights
    (weighed,) = weigh_contents(scene, faces, [lattice], weights, [answers], sighting.unclaimed, leaning.contents)
    loose = (faces.is_card > 0.5) & (weighed.lies_on.sum(1) < 0.5) & (sighting.unclaimed > 0.5)
    occupied = (np.abs(scene.centers[loose, None] - lattice.places) < IN_THE_SPACE).any(0)
    contents, cards, left_out = {}, {}, []
    for index, (space, chances) in enumerate(zip(SPACES, weighed.chances, strict=True)):
        if dropped := occupied[index] and chances[-1] > 0.5 and space not in answers.contents:
            left_out.append(space)
            chances[:-1] *= max(1, _BENEFIT_OF_THE_DOUBT / chances[:-1].sum())
            chances[-1] = 1 - chances[:-1].sum()
        ranked = np.argsort(-chances.astype(np.float32), kind="stable")  # twins tie, but for the last digit
        contents[space] = {CONTENTS[n]: float(chances[n]) for n in ranked[ALLOWED[index, ranked] > 0]}
        if dropped or weighed.lies_on[:, index].max() > _SHOWN:
            cards[space] = int(weighed.lies_on[:, index].argmax())
    board = Board(likeliest(contents, elsewhere))
    taught = tuple(
        space
        for space, index in cards.items()
        if contents[space][board[space]] > _TAUGHT and board[space] in scene.table.cards[index].lessons
    )
    claims = Claims.of(scene, board, cards)
    stacks = weigh_stacks(claims, weights, answers.validated, leaning.stacks)
    stacked = [space for space, is_stacked in zip(claims.spaces, stacks.likeliest(), strict=True) if is_stacked]
    board = Board(board.contents, stacked)
    return _Belief(board, weighed.chances, contents, cards, taught, tuple(left_out), claims, stacks)


def _holding(sighting: Sighting, answers: Answers, belief: _Belief) -> Holding:
    unseen = beyond_the_frame(sighting) & ~np.isin(SPACES, list(answers.contents))
    occupied = np.maximum(1 - belief.chances[:, -1], _UNSEEN_CARD * unseen)
    counts = np.bincount(belief.stacks.ways.sum(1).astype(int), belief.stacks.chances.sum(1), STACK_COUNTS)
    return Holding(belief.chances, occupied, counts)


def _tableau(sighting: Sighting, answers: Answers, belief: _Belief, alone: Board, known: Collection[str]) -> Tableau:
    board, cards = belief.board, belief.cards
    validated = {space: float(sighting.scene.stacked[index]) for space, index in cards.items() if space in GRID_SPACES}
    validated.update(zip(belief.claims.spaces, belief.stacks.validated.clip(0, 1).tolist(), strict=True))
    outlines_xy = {space: sighting.table.cards[n].corners_xy for space, n in cards.items() if board[space] != EMPTY}
    warnings = photo_notices(sighting, outlines_xy, belief.left_out)
    suspected = suspects(board, belief.claims, belief.stacks, answers)
    questions = ask(board, belief.contents, validated, belief.taught, suspected, answers, known)
    return Tableau(board, questions, warnings, belief.contents, validated, cards, belief.taught, alone)
