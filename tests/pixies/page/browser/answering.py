"""A player who sees the cards, on a test's phone."""

from benchmarks.rig.player import Player, true_boards
from tests.pixies.stored import game


def labels_by_seat(game_id, number, boards):
    return true_boards(game(game_id), number, boards)


def answer_all(phone, say, labels):
    """None of these taps is counted."""
    taps = phone.taps
    Player(phone.page, phone.tap, say, labels).settle()
    phone.taps = taps
