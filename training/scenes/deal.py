"""Deals boards by playing out the placement rules."""

from scoring.board import Board
from scoring.cards import CARDS, DECK, Card, Giant
from scoring.spaces import EMPTY, FACEDOWN, GRID_SPACES, LEFT_SPACES, TOP_SPACES, cards_for
from training.scenes.chance import Rng, pick


def deal_board(rng: Rng) -> Board:
    deck, board = _deck(rng), Board()
    turns = int(rng.integers(9, 21))  # another player may end the round first
    for index in rng.permutation(len(deck))[:turns]:
        if _is_full(board):
            break
        board = _played(rng, board, deck[index])
    return board


def deal_table(rng: Rng, player_count: int) -> list[Board]:
    """One round from one deck."""
    deck, boards = _deck(rng), [Board()] * player_count
    pile = [deck[index] for index in rng.permutation(len(deck))]
    while len(pile) >= player_count and not any(map(_is_full, boards)):
        boards = [_played(rng, board, pile.pop()) for board in boards]
    return boards


def deal_stacks(rng: Rng) -> Board:
    """No legal board, but many faceup cards, each as likely validated as not."""
    contents = {
        space: pick(rng, cards_for(space)).id if rng.random() < 0.87 else pick(rng, [FACEDOWN, FACEDOWN, EMPTY])
        for space in GRID_SPACES
    }
    return Board(contents, [space for space, content in contents.items() if content in CARDS and rng.random() < 0.5])


def _deck(rng: Rng) -> list[Card | Giant]:
    sets = {"base"} | {name for name in ("flower_power", "little_giants") if rng.random() < 0.65}
    return [card for card in DECK.values() if card.set in sets]


def _is_full(board: Board) -> bool:
    return all(board[space] != EMPTY for space in GRID_SPACES)


def _played(rng: Rng, board: Board, card: Card | Giant) -> Board:
    empty = [space for space in GRID_SPACES if board[space] == EMPTY]
    if not isinstance(card, Card):
        free = [space for space in (TOP_SPACES if card.direction == "column" else LEFT_SPACES) if board[space] == EMPTY]
        return board.place(pick(rng, free or empty), card.id if free else FACEDOWN)
    space = str(card.number)
    if space in board.validated:
        return board.place(pick(rng, empty), FACEDOWN)
    if space in empty:
        return board.place(space, card.id)
    on_top = board[space] == FACEDOWN or rng.random() < 0.5
    return (board.place(space, card.id) if on_top else board).validate(space)
