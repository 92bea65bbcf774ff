"""Decodes a table of evidence, with whatever the players have answered, into boards and questions."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scoring.board import Board
from scoring.checks import Notice
from scoring.spaces import EMPTY, GRID_SPACES, SPACES
from vision.arrays import Floats
from vision.decode.contents import IN_THE_SPACE, Answers, Contents, likeliest, weigh_contents
from vision.decode.faces import ALLOWED, CONTENTS, weigh_faces
from vision.decode.lattice import Lattice, find_lattices
from vision.decode.notices import photo_notices
from vision.decode.questions import ask
from vision.decode.scene import Scene
from vision.decode.stacks import PLAINLY_FANNED, Claims, weigh_stacks
from vision.decode.weights import Weights
from vision.errors import NoTableauError
from vision.evidence import Table
from vision.reading import Question

#: With this chance of some hidden stack, every card that could hide one is asked about.
_HIDDEN_STACKS_LIKELY = 0.3
#: Whose a fanned card is, is where the networks are most often wrongly sure. So less doubt earns a question there.
_MAY_OWN_A_SLIVER = 0.02
#: The least chance that such a card is given of belonging there, which is enough for a question.
_BENEFIT_OF_THE_DOUBT = 0.1
#: A card with this chance of lying on a space is shown with it.
_SHOWN = 0.02
#: A lesson settles which twin a Giant is only if it leaves it this sure.
_TAUGHT = 0.97
_NO_TABLEAU = "There is no Pixies tableau in this photo; take it from above, with all of one player's cards in view."


@dataclass(frozen=True)
class Tableau:
    """By space: the chances of its `contents`, likeliest first, and of a stack, and which of the table's `cards`."""

    board: Board
    questions: tuple[Question, ...]
    warnings: tuple[Notice, ...]
    contents: Mapping[str, Mapping[str, float]]
    validated: Mapping[str, float]
    cards: Mapping[str, int]


def decode(table: Table, weights: Weights, answers: Mapping[int, Answers] | None = None) -> list[Tableau]:
    """Every tableau, the central one first. `answers` go by that order, which they never change."""
    scene = Scene.of(table)
    faces = weigh_faces(scene, weights)
    lattices = find_lattices(scene, faces, weights)
    if not lattices:
        raise NoTableauError(_NO_TABLEAU)
    said = [(answers or {}).get(index, Answers()) for index in range(len(lattices))]
    weighed = weigh_contents(scene, faces, lattices, weights, said)
    loose = (faces.is_card > 0.5) & (sum(own.lies_on.sum(1) for own in weighed) < 0.5)
    return [
        _tableau(scene, weights, lattice, own, answered, loose, len(lattices) > 1)
        for lattice, own, answered in zip(lattices, weighed, said, strict=True)
    ]


def _tableau(
    scene: Scene, weights: Weights, lattice: Lattice, weighed: Contents, answers: Answers, loose: Floats, several: bool
) -> Tableau:
    """`loose` marks the cards that no tableau took."""
    occupied = (np.abs(scene.centers[loose, None] - lattice.places) < IN_THE_SPACE).any(0)
    contents, cards, left_out = {}, {}, []
    for index, space in enumerate(SPACES):
        chances = weighed.chances[index].copy()
        if dropped := occupied[index] and chances[-1] > 0.5 and space not in answers.contents:
            left_out.append(space)
            chances[:-1] *= max(1, _BENEFIT_OF_THE_DOUBT / chances[:-1].sum())
            chances[-1] = 1 - chances[:-1].sum()
        ranked = np.argsort(-chances.round(15), kind="stable")
        contents[space] = {CONTENTS[n]: float(chances[n]) for n in ranked[ALLOWED[index, ranked] > 0]}
        if dropped or weighed.lies_on[:, index].max() > _SHOWN:
            cards[space] = int(weighed.lies_on[:, index].argmax())
    board, validated, suspects = _with_stacks(scene, weights, Board(likeliest(contents)), cards, answers)
    seen = {space: scene.table.cards[index] for space, index in cards.items()}
    taught = [
        space
        for space, card in seen.items()
        if contents[space][board[space]] > _TAUGHT and board[space] in card.lessons
    ]
    outlines_xy = {space: card.corners_xy for space, card in seen.items() if board[space] != EMPTY}
    warnings = photo_notices(scene.table, lattice, outlines_xy, tuple(left_out), several)
    questions = ask(board, contents, validated, taught, suspects, answers)
    return Tableau(board, questions, warnings, contents, validated, cards)


def _with_stacks(
    scene: Scene, weights: Weights, board: Board, cards: Mapping[str, int], answers: Answers
) -> tuple[Board, dict[str, float], list[str]]:
    """The board with its stacks, their chances, and the spaces to ask about in any case."""
    claims = Claims.of(scene, board, cards)
    stacks = weigh_stacks(claims, weights, answers.validated)
    stacked = dict(zip(claims.spaces, stacks.likeliest().tolist(), strict=True))
    open_to_doubt = [not stacked[space] and space not in answers.validated for space in claims.spaces]
    suspects = [space for space, is_open in zip(claims.spaces, open_to_doubt, strict=True) if is_open]
    if stacks.any_hidden(np.array(open_to_doubt)) < _HIDDEN_STACKS_LIKELY:
        suspects = []
    disputed = (claims.fanned > PLAINLY_FANNED) & (stacks.validated > _MAY_OWN_A_SLIVER) & (stacks.validated < 0.5)
    disputed |= claims.contested(np.array([space not in answers.validated for space in claims.spaces], bool))
    suspects += [space for space, is_disputed in zip(claims.spaces, disputed, strict=True) if is_disputed]
    if claims.floor > 0:  # with no single card to compare with, an odd rim passes for a lower card
        suspects += [space for space, fanned in zip(claims.spaces, claims.fanned, strict=True) if fanned < 0]
    chances = {space: float(scene.stacked[index]) for space, index in cards.items() if space in GRID_SPACES}
    chances.update(zip(claims.spaces, stacks.validated.clip(0, 1).tolist(), strict=True))
    return Board(board.contents, [space for space in stacked if stacked[space]]), chances, suspects
