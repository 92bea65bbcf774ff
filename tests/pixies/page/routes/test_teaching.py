"""Answers on boards, as they reach the gallery and come back to other boards."""

import pytest

from benchmarks import teaching
from pixies import recognize
from scoring.cards import GIANTS
from tests.decks import TWINS, deck_files, played, stored_gallery, zipped
from tests.helpers import SAMPLE, needs_shared
from tests.pixies.page.routes.playing import look, place, start, tap, words
from tests.pixies.stored import game, lessons, result, target

A, B = TWINS
RENAMED = "My deck now names this Giant otherwise"


def name(visitor, board_id, giant):
    visitor.do("set_card", **target(board_id), space="top2", content=giant)
    return board_id


def top2(board_id):
    """None while it is asked about."""
    is_asked = "top2" in [question.space for question in result(board_id).questions]
    return None if is_asked else result(board_id).board["top2"]


def show_the_deck(visitor):
    visitor.do("show_cards", zipped(deck_files()), name="deck.zip")


def test_one_twins_picture_settles_nothing_and_both_settle_every_board(visitor):
    waiting = [visitor.upload(played(twin)) for twin in TWINS]
    name(visitor, visitor.upload(played(B)), B)
    assert [(top2(board), result(board).board["top2"]) for board in waiting] == [(None, B)] * 2
    last = name(visitor, visitor.upload(played(A)), A)
    assert [*map(top2, waiting)] == [recognize(played(twin)).board["top2"] for twin in TWINS] == [A, B]
    assert "from My deck" in visitor.screen(f"?board={waiting[0]}")
    visitor.do("undo", board=last)
    assert (top2(waiting[0]), lessons()) == (None, [B])
    visitor.do("redo", board=last)
    assert [*map(top2, waiting)] == [A, B]


def test_a_board_that_was_read_before_the_deck_was_shown_takes_the_right_twin(visitor):
    game_id = start(visitor, "North", "South", little_giants=True)
    boards = [visitor.upload(played(twin), **place(game_id, "North", number)) for number, twin in enumerate(TWINS, 1)]
    assert [*map(top2, boards)] == [None, None]
    show_the_deck(visitor)
    assert [*map(top2, boards)] == [A, B]


def test_an_answer_that_is_changed_or_taken_away_takes_its_picture_along(visitor, home):
    board = name(visitor, visitor.upload(played(B)), A)
    assert (lessons(), name(visitor, board, B) and lessons(), name(visitor, board, "empty") and lessons()) == (
        [A],
        [B],
        [],
    )
    for _ in range(3):
        visitor.do("undo", board=board)
    assert (lessons(), [*home.glob("deck/*")]) == ([], [])


def test_a_picture_outlives_its_board_and_a_forgotten_one_stays_forgotten(visitor):
    board = name(visitor, name(visitor, visitor.upload(played(B)), A), B)
    visitor.do("forget_giant", giant=B)
    assert lessons() == []
    visitor.do("forget_deck")
    visitor.do("undo", board=board)
    assert (result(board).board["top2"], lessons()) == (A, [])
    visitor.do("delete_board", board=name(visitor, board, B))
    assert lessons() == [B]


def test_undo_on_my_deck_leaves_an_answer_on_a_board_alone(visitor):
    show_the_deck(visitor)
    board = name(visitor, visitor.upload(played(B)), B)
    visitor.do("undo", deck=True)
    visitor.do("undo", deck=True)
    assert (top2(board), [*stored_gallery().gallery.known]) == (B, [B])


def test_the_sample_never_teaches(visitor):
    name(visitor, visitor.do("try_sample"), B)
    name(visitor, visitor.upload(SAMPLE.read_bytes()), B)
    assert lessons() == []


@pytest.fixture
def finished(visitor):
    """A game whose first round has a twin that the deck named."""
    show_the_deck(visitor)
    game_id = start(visitor, "North", "South", little_giants=True)
    board = look(visitor, visitor.upload(played(B), **place(game_id, "North")))
    for notice in result(board).notices:
        visitor.do("dismiss_notice", **target(board), code=notice.code)
    for seat in (seat for seat in game(game_id).seats if seat.id != board):
        visitor.do("type_total", **target(seat.id), total="10")
    for notice in game(game_id).expansion_notices:
        visitor.do("dismiss_check", game=game_id, key=notice.code)
    assert (game(game_id).is_final, top2(board)) == (True, B)
    return game_id, board


def test_a_finished_game_stays_finished_when_the_deck_is_forgotten_and_after_a_slip(visitor, finished):
    game_id, board = finished
    total = result(board).total
    visitor.do("forget_deck")
    assert game(game_id).is_final
    visitor.do("set_card", **target(board), space="5", content="facedown")
    visitor.do("undo", board=board)
    assert (game(game_id).is_final, result(board).total) == (True, total)


def test_only_a_correction_that_changes_its_total_reopens_a_finished_game(visitor, finished):
    game_id, board = finished
    total, known = result(board).total, stored_gallery().gallery.known
    visitor.do("name_card", picture=known["giant-column-green-validated"].id, giant="giant-column-green-no-spirals")
    assert game(game_id).is_final
    visitor.do("name_card", picture=known[B].id, giant=A)
    assert (game(game_id).is_final, result(board).total) == (False, total)
    assert RENAMED in words(visitor, f"?game={game_id}&round=1")
    visitor.do("undo", deck=True)
    assert game(game_id).is_final
    visitor.do("name_card", picture=known[B].id, giant=A)
    name(visitor, board, A)
    assert (game(game_id).is_final, result(board).total != total) == (True, True)


def test_a_correction_that_scores_the_same_leaves_a_finished_game_alone(visitor, finished):
    game_id, board = finished
    for space in "25":  # with no faceup card in the column, both twins give nothing
        visitor.do("set_card", **target(board), space=space, content="facedown")
    was_final = game(game_id).is_final
    visitor.do("name_card", picture=stored_gallery().gallery.known[B].id, giant=A)
    assert (top2(board), game(game_id).is_final, was_final) == (B, True, True)


def test_a_damaged_picture_is_reported_and_the_others_still_work(visitor, home):
    show_the_deck(visitor)
    stored = stored_gallery()
    stored.file_of(stored.gallery.known["giant-row-green-color"].id).write_bytes(b"rot")
    reading = recognize(played())
    assert (reading.board["top2"], [warning.code for warning in reading.warnings]) == (B, ["taught_card_unreadable"])
    assert "is damaged" in words(visitor, "?view=deck")
    tap(visitor, "?view=deck", "Forget the deck")
    assert recognize(played()).warnings == ()


@needs_shared
@pytest.mark.slow
def test_a_giant_that_was_named_is_not_asked_about_again_on_another_print():
    counts = teaching.played(*teaching.SETS["Another print"]())
    assert counts["wrong unasked"] == counts["one named: asked"] == counts["both named: asked"] == 0
    assert counts["both named: right"] > len(GIANTS)


@needs_shared
@pytest.mark.parametrize("evening", [1, 4, 7])
@pytest.mark.slow
def test_no_giant_is_named_from_another_that_shares_its_picture(evening):
    counts = teaching.played(teaching.SETS["Evenings"]()[evening])
    assert (counts["wrong unasked"], counts["Giants"] > 20) == (0, True)
