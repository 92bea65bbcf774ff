"""What must hold after a round. People misplay too, so these warn and never block."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import multimode

from scoring.board import Board
from scoring.cards import CARDS, DECK
from scoring.names import card_name
from scoring.round_score import shows_flower_power
from scoring.spaces import GRID_SPACES, LEFT_SPACES, TOP_SPACES
from scoring.text import Plural, Text, listed

#: Each card exists once, so two readings that share this part of the smaller one's numbered cards are of one tableau.
_SAME_TABLEAU = 0.6
MIN_CARDS = 9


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


def _unvalidated(board: Board) -> tuple[str, ...]:
    return tuple(space for space in board.faceup if space not in board.validated)


def same_tableau(board: Board, other: Board) -> bool:
    cards, others = (CARDS.keys() & seen.contents.values() for seen in (board, other))
    return len(cards & others) >= max(2, _SAME_TABLEAU * min(len(cards), len(others)))


def check_tableau(board: Board) -> list[Notice]:
    notices = []
    if board.card_count < MIN_CARDS:
        message = Text(
            "A finished board holds at least {least} cards and this one has {count}; "
            "look for a hidden lower card or a missing card.",
            least=MIN_CARDS,
            count=board.card_count,
        )
        notices.append(Notice("too_few_cards", message, _unvalidated(board)))
    if not board.validated and facedown_needs_validated(board):
        message = Text(
            "A facedown card needs a validated card somewhere, and none shows; look for a hidden lower card."
        )
        notices.append(Notice("facedown_without_validated", message, _unvalidated(board)))
    return notices


def check_expansions(board: Board, flower_power: bool | None, little_giants: bool) -> list[Notice]:
    notices = []
    if flower_power is None and board.facedown and not shows_flower_power(board):
        message = Text(
            "Scored without Flower Power, as none of its cards shows; with it each facedown card gives 5 more."
        )
        notices.append(Notice("flower_power_guessed", message, tuple(board.facedown)))
    if flower_power is False and shows_flower_power(board):
        spaces = tuple(space for space, card in board.faceup.items() if card.set == "flower_power")
        notices.append(Notice("flower_power_off", Text("Flower Power is off, but one of its cards shows."), spaces))
    if not little_giants and board.giants:
        message = Text("Little Giants is off, but a Giant shows, and it was scored.")
        notices.append(Notice("little_giants_off", message, tuple(board.giants)))
    return notices


def check_table(
    boards: Mapping[str, Board], player_count: int, flower_power: bool = False, little_giants: bool = False
) -> list[TableNotice]:
    """`boards` maps names to tableaux. Players who typed a total have none."""
    if not boards:
        return []
    notices = _unequal_counts(boards) + _cards_twice(boards)
    in_play = {
        "base": True,
        "flower_power": flower_power or any(map(shows_flower_power, boards.values())),
        "little_giants": little_giants or any(board.giants for board in boards.values()),
    }
    whole_deck_each = sum(in_play[card.set] for card in DECK.values()) // player_count
    deck_ran_out = max(board.card_count for board in boards.values()) == whole_deck_each
    gaps = {name: tuple(s for s in GRID_SPACES if s not in board.contents) for name, board in boards.items()}
    if len(boards) == player_count and all(gaps.values()) and not deck_ran_out:
        message = Text("Nobody's nine spaces are full, though that is what ends a round; a card may be missing.")
        fewest = min(map(len, gaps.values()))
        notices.append(TableNotice("nobody_full", message, {n: gap for n, gap in gaps.items() if len(gap) == fewest}))
    return notices


def _unequal_counts(boards: Mapping[str, Board]) -> list[TableNotice]:
    """The commonest count is taken for the right one. Where several are as common, each side may be wrong."""
    usual, notices = multimode(board.card_count for board in boards.values()), []
    holders = {count: tuple(name for name, board in boards.items() if board.card_count == count) for count in usual}
    for name, board in boards.items():
        if (missing := max(usual) - board.card_count) > 0:
            message = Plural(
                "{player} holds a card fewer than {others}; a lower card may be hidden.",
                "{player} holds {n} cards fewer than {others}; a lower card may be hidden.",
                n=missing,
                player=name,
                others=listed(holders[max(usual)]),
            )
            notices.append(TableNotice("fewer_cards", message, {name: _unvalidated(board)}))
        if (extra := board.card_count - min(usual)) > 0:
            message = Plural(
                "{player} holds a card more than {others}; there may be a stack too many.",
                "{player} holds {n} cards more than {others}; there may be a stack too many.",
                n=extra,
                player=name,
                others=listed(holders[min(usual)]),
            )
            notices.append(TableNotice("more_cards", message, {name: tuple(sorted(board.validated))}))
    return notices


def _cards_twice(boards: Mapping[str, Board]) -> list[TableNotice]:
    holders: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for name, board in boards.items():
        for space, content in board.contents.items():
            if content in DECK:
                holders[content][name] = (space,)
    return [
        TableNotice(
            "same_card",
            Text(
                "{players} show the same card ({card}), and the deck has only one.",
                players=listed(at),
                card=card_name(id_),
            ),
            at,
        )
        for id_, at in holders.items()
        if len(at) > 1
    ]
