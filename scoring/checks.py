"""What must hold after a round. People misplay too, so these warn and never block."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from scoring.board import Board
from scoring.cards import DECK
from scoring.round_score import shows_flower_power
from scoring.spaces import GRID_SPACES, LEFT_SPACES, TOP_SPACES

MIN_CARDS = 9
#: What each player holds when the deck runs out, which it can only with 5 or 6 players.
_EXHAUSTED_HANDS = (14, 16)


@dataclass(frozen=True)
class Notice:
    """A warning about one tableau."""

    code: str
    message: str
    spaces: tuple[str, ...] = ()


@dataclass(frozen=True)
class TableNotice:
    """A warning across the tableaux of a round. `spaces` maps each player concerned to theirs."""

    code: str
    message: str
    spaces: Mapping[str, tuple[str, ...]]


def facedown_needs_validated(board: Board) -> bool:
    """Whether the board has a facedown card that no fourth Giant of one direction can explain."""
    full_side = any(all(space in board.giants for space in side) for side in (TOP_SPACES, LEFT_SPACES))
    return bool(board.facedown) and not full_side


def check_tableau(board: Board) -> list[Notice]:
    notices = []
    unvalidated = tuple(space for space in board.faceup if space not in board.validated)
    if board.card_count < MIN_CARDS:
        message = (
            f"A finished tableau holds at least {MIN_CARDS} cards and this one has {board.card_count}; "
            "look for a hidden lower card or a missing card."
        )
        notices.append(Notice("too_few_cards", message, unvalidated))
    if not board.validated and facedown_needs_validated(board):
        message = "A facedown card needs a validated card somewhere, and none shows; look for a hidden lower card."
        notices.append(Notice("facedown_without_validated", message, unvalidated))
    return notices


def check_expansions(board: Board, flower_power: bool | None, little_giants: bool) -> list[Notice]:
    notices = []
    if flower_power is None and board.facedown and not shows_flower_power(board):
        message = "Scored without Flower Power, as none of its cards shows; with it each facedown card gives 5 more."
        notices.append(Notice("flower_power_guessed", message, tuple(board.facedown)))
    if flower_power is False and shows_flower_power(board):
        spaces = tuple(space for space, card in board.faceup.items() if card.set == "flower_power")
        notices.append(Notice("flower_power_off", "Flower Power is off, but one of its cards shows.", spaces))
    if not little_giants and board.giants:
        message = "Little Giants is off, but a Giant shows, and it was scored."
        notices.append(Notice("little_giants_off", message, tuple(board.giants)))
    return notices


def check_table(boards: Mapping[str, Board], player_count: int) -> list[TableNotice]:
    """`boards` maps names to tableaux. Players who typed a total have none."""
    notices = []
    most = max((board.card_count for board in boards.values()), default=0)
    leaders = [name for name, board in boards.items() if board.card_count == most]
    for name, board in boards.items():
        if missing := most - board.card_count:
            fewer = "a card fewer" if missing == 1 else f"{missing} cards fewer"
            message = f"{name} holds {fewer} than {', '.join(leaders)}; a lower card may be hidden."
            unvalidated = tuple(space for space in board.faceup if space not in board.validated)
            notices.append(TableNotice("fewer_cards", message, {name: unvalidated}))
    holders: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for name, board in boards.items():
        for space, content in board.contents.items():
            if content in DECK:
                holders[content][name] = (space,)
    for card_id, spaces in holders.items():
        if len(spaces) > 1:
            space_list = " and ".join(f"{name} (space {space})" for name, (space,) in spaces.items())
            message = f"{space_list} show the same card, {card_id}, and the deck has only one."
            notices.append(TableNotice("same_card", message, spaces))
    someone_full = any(all(space in board.contents for space in GRID_SPACES) for board in boards.values())
    deck_ran_out = player_count >= 5 and most in _EXHAUSTED_HANDS
    if len(boards) == player_count and not someone_full and not deck_ran_out:
        message = "Nobody's nine spaces are full, though that is what ends a round; a card may be missing."
        notices.append(TableNotice("nobody_full", message, {}))
    return notices
