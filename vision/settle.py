"""Settles the evidence against the deck and the rules: one board, and questions where doubt is left."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scoring.board import Board
from scoring.cards import CARDS, DECK, Giant, twin_of
from scoring.checks import check_tableau
from scoring.spaces import EMPTY, FACEDOWN, GRID_SPACES, SPACES, cards_for, contents_for
from vision.arrays import sigmoid
from vision.attributes import GIANT_COLORS, attributes_of
from vision.grid import Grid
from vision.read import SeenCard
from vision.reading import Question

MAX_OPTIONS = 4
#: Doubt above these is worth a tap. They were chosen on the validation scenes.
_ASK_CARD = 0.03
_ASK_VALIDATED = 0.02
#: Options less likely than this are not offered, once there are two.
_WORTH_OFFERING = 0.001
_CARD_INDEX = {card_id: index for index, card_id in enumerate(CARDS)}

Chances = dict[str, float]


@dataclass(frozen=True)
class Settled:
    board: Board
    questions: tuple[Question, ...]
    contents: dict[str, Chances]
    validated: Chances


def settle(grid: Grid, stack_log_odds: Mapping[str, float], taught: Mapping[str, str]) -> Settled:
    """`taught` names the Giants that matched a lesson, by space."""
    contents = {space: _chances(grid, space, taught.get(space)) for space in SPACES}
    chosen = _choose(contents)
    validated = {space: float(sigmoid(log_odds)) for space, log_odds in stack_log_odds.items()}
    stacks = [space for space, chance in validated.items() if chance > 0.5 and chosen[space] in CARDS]
    board = Board(chosen, stacks)
    doubted = {space for space, chance in validated.items() if _ASK_VALIDATED < chance < 1 - _ASK_VALIDATED}
    doubted |= _hidden_stack_suspects(board, validated)
    questions = []
    for space in SPACES:
        options = _options(contents[space], chosen[space], space in taught)
        if len(options) > 1:
            questions.append(Question(space, "card", options))
        if space in doubted and space in board.faceup:
            questions.append(Question(space, "validated", (space in stacks, space not in stacks)))
    return Settled(board, tuple(questions), contents, validated)


def _face_chances(space: str, card: SeenCard) -> Chances:
    """What a card's face says of each content, before normalising."""
    if space in GRID_SPACES:
        numbered = card.kind["numbered"] + 0.15 * card.kind["giant"]
        chances = {c.id: numbered * float(card.cards[_CARD_INDEX[c.id]]) for c in cards_for(space)}
        empty = card.kind["other"] * (1 - card.confidence) + 0.02 * card.kind["giant"]
        return {**chances, FACEDOWN: card.kind["facedown"], EMPTY: empty}
    giants = [giant for giant in cards_for(space) if isinstance(giant, Giant)]
    # The detector is rarely unsure of a real card, and rarely sure of a pattern on the cloth.
    unknown = card.kind["other"] * float(np.interp(card.confidence, (0.55, 0.95), (0.1, 0.95)))
    # An unknown face makes the colour less sure as well.
    colors = card.kind["giant"] * card.giant_colors + unknown * (0.8 * card.giant_colors + 0.04)
    chances = {g.id: float(colors[GIANT_COLORS.index(g.colors)]) / (2 if twin_of(g.id) else 1) for g in giants}
    return {**chances, EMPTY: card.kind["other"] - 0.8 * unknown + card.kind["facedown"] + 0.1 * card.kind["numbered"]}


def _chances(grid: Grid, space: str, taught: str | None) -> Chances:
    chances = dict.fromkeys(contents_for(space), 1e-9)
    if taught:
        chances[taught] = 1
    elif card := grid.cards.get(space):
        chances.update({content: chance + 1e-9 for content, chance in _face_chances(space, card).items()})
        if space in GRID_SPACES and (best := max(chances, key=chances.__getitem__)) in CARDS:
            for other in _lookalikes(best, grid.hidden_symbols[space]):
                chances[other] = max(chances[other], 0.1 * chances[best])
        if card.kind["numbered"] < 0.5:  # with no number to vouch for it, it may be a stray
            chances[EMPTY] += 0.3 * (grid.offsets[space] > 2.8 or card in grid.misfits.values()) + (
                0.1 + 2 * card.kind["other"]
            ) * (card.confidence < 0.5)
    else:
        if misfit := grid.misfits.get(space):
            # A card in the grid that shows another number was misread, or else misplaced.
            floor = 0.01 if space in GRID_SPACES else 1e-9
            chances.update({content: 0.3 * chance + floor for content, chance in _face_chances(space, misfit).items()})
        chances[EMPTY] = 1
    total = sum(chances.values())
    return {content: chances[content] / total for content in sorted(chances, key=lambda c: -chances[c])}


def _lookalikes(card_id: str, hidden: frozenset[str]) -> list[str]:
    """The cards that differ from this one only in symbols which cannot be seen."""
    own = attributes_of(CARDS[card_id])
    return [
        other.id
        for other in cards_for(str(CARDS[card_id].number))
        if hidden
        and all(value == own[head] or head in hidden for head, value in attributes_of(CARDS[other.id]).items())
    ]


def _choose(contents: Mapping[str, Chances]) -> dict[str, str]:
    """The likeliest contents, with no card twice: the surest space picks first."""
    chosen: dict[str, str] = {}
    for space in sorted(SPACES, key=lambda space: -max(contents[space].values())):
        free = [c for c in contents[space] if c != EMPTY and (c not in DECK or c not in chosen.values())]
        # Whether a card lies there comes first, as its chance may be spread over many ids.
        chosen[space] = EMPTY if contents[space][EMPTY] > 0.5 else free[0]
    return chosen


def _options(chances: Chances, best: str, is_taught: bool) -> tuple[str, ...]:
    twin = None if is_taught else twin_of(best)
    offered = [best, twin] if twin else [best]
    rest = [content for content in chances if content not in offered]
    if sum(chances[content] for content in rest) > _ASK_CARD:
        offered += [content for n, content in enumerate(rest) if n == 0 or chances[content] > _WORTH_OFFERING]
    return tuple(offered[:MAX_OPTIONS])


def _hidden_stack_suspects(board: Board, validated: Chances) -> set[str]:
    """A tableau that the rules forbid probably hides a lower card: ask about the likeliest places."""
    suspects = {space for notice in check_tableau(board) for space in notice.spaces}
    return set(sorted(suspects, key=lambda space: (-validated.get(space, 0), space))[:2])
