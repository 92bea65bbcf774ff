import io
import re
from zipfile import ZipFile

import pytest

from scoring.cards import GIANTS
from tests.decks import ROWS, TWINS, answer_all, deck_files, laid_out, naming, photo_of, played, zipped
from tests.pixies.page.routes.playing import place, start, tap, words
from tests.pixies.stored import result, target
from vision.load import encode_jpeg

DECK = "?view=deck"
OFFER = "Show your 14 Giants once"


@pytest.fixture
def owner(visitor):
    visitor.do("show_cards", zipped(deck_files([*GIANTS, "red-5"])), name="deck.zip")
    return visitor


def asked(board):
    return [question.space for question in result(board).card_questions]


def test_the_giants_are_shown_once_even_to_the_games_own_camera(visitor):
    game = start(visitor, "A", "B", little_giants=True)
    assert OFFER in words(visitor, f"?game={game}")
    reply = visitor.send("photograph", photo_of(), name="a.jpg", game=game).json()
    assert reply == {"go": f"?view=deck&back={game}", "say": "14 cards were found."}
    assert "9 left" in words(visitor, DECK)
    assert answer_all(lambda picture, giant: visitor.do("name_card", picture=picture, giant=giant)) == 9
    assert {name: card.place for name, card in naming().known.items()} == {
        giant: (y, x) for y, row in enumerate(ROWS, 1) for x, giant in enumerate(row, 1)
    }
    assert "All 14 Giants are known" in words(visitor, DECK)
    assert OFFER not in words(visitor, f"?game={game}")
    visitor.do("show_cards", encode_jpeg(laid_out()[20:], 80), name="again.jpg")
    assert ([*map(len, naming().by_card.values())], naming().unnamed) == ([2] * len(GIANTS), [])


def test_it_is_offered_only_as_a_game_with_little_giants_starts(visitor):
    assert OFFER not in words(visitor, f"?game={start(visitor, 'A', 'B')}")
    game = start(visitor, "A", "B", little_giants=True)
    for player, number in (("A", 1), ("B", 1), ("A", 2)):
        visitor.do("type_total", **place(game, player, number), total="5")
    assert OFFER not in words(visitor, f"?game={game}")


def test_a_second_photo_of_cards_that_are_still_unnamed_does_not_double_them(visitor):
    for quality in (90, 80):
        visitor.do("show_cards", encode_jpeg(laid_out(ROWS[:1]), quality), name="a.jpg")
    assert len(naming().unnamed) == len(ROWS[0])


def test_a_board_follows_a_correction_of_the_deck_and_its_undo(owner):
    board = owner.upload(played())
    assert (result(board).board["top2"], asked(board)) == (TWINS[1], [])
    owner.do("name_card", picture=naming().known[TWINS[1]].id, giant=TWINS[0])
    assert (result(board).board["top2"], asked(board)) == (TWINS[0], [])
    assert result(owner.upload(played())).board["top2"] == TWINS[0]
    owner.do("undo", deck=True)
    assert (result(board).board["top2"], asked(board)) == (TWINS[1], [])
    tap(owner, DECK, "Forget the deck")
    assert sorted(asked(board)) == ["left2", "top2"]


def test_of_a_lesson_and_the_deck_the_later_one_counts(visitor):
    visitor.do("set_card", **target(visitor.upload(played())), space="top2", content=TWINS[0])
    visitor.do("show_cards", zipped(deck_files()), name="deck.zip")
    board = visitor.upload(played())
    assert (result(board).board["top2"], asked(board)) == (TWINS[1], [])
    visitor.do("set_card", **target(board), space="top2", content=TWINS[0])
    assert [result(visitor.upload(played(twin))).board["top2"] for twin in TWINS] == [*TWINS[::-1]]
    visitor.do("undo", board=board)
    assert result(visitor.upload(played())).board["top2"] == TWINS[1]


def test_the_pickers_show_the_players_own_cards(owner):
    board = owner.upload(played())
    for space, count in (("5", 1), ("top2", 7)):
        pictures = re.findall(r'src="(deck/[^"]+)"', owner.screen(f"?board={board}&pick={space}"))
        assert [owner.client.get(picture).status_code for picture in pictures] == [200] * count
    assert owner.client.get("/deck/learnt.jpg").status_code == 404


def test_a_refused_file_changes_nothing(owner):
    before = naming()
    reply = owner.send("show_cards", zipped(deck_files() | {"<b>.jpg": b""}), name="deck.zip")
    assert (reply.status_code, "no card's name" in reply.json()["error"]) == (400, True)
    assert "My deck" in owner.send("photograph", zipped(deck_files()), name="deck.zip").json()["error"]
    assert owner.send("name_card", picture=next(iter(before.pictures)), giant="red-99").status_code == 400
    assert naming() == before


def test_every_group_starts_with_the_hosts_deck_and_changes_only_its_own(public, tmp_path, monkeypatch):
    (tmp_path / "deck.zip").write_bytes(zipped(deck_files()))
    monkeypatch.setenv("PIXIES_DECK", str(tmp_path / "deck.zip"))
    ours, theirs = public(), public()

    def known(visitor):
        reply = visitor.client.get("/files/deck.zip")
        return len(ZipFile(io.BytesIO(reply.content)).namelist()) - 1 if reply.status_code == 200 else 0

    theirs.do("forget_deck")
    assert (known(ours), known(theirs)) == (14, 0)
    theirs.do("undo", deck=True)
    ours.do("show_cards", zipped(deck_files(["red-5"])), name="more.zip")
    assert (known(ours), known(theirs)) == (15, 14)
    monkeypatch.delenv("PIXIES_DECK")
    assert (known(ours), known(theirs)) == (15, 0)
    archived = ZipFile(io.BytesIO(ours.client.get("/files/everything.zip").content)).namelist()
    assert sum(name.startswith("deck/") for name in archived) == 15


def test_a_numbered_cards_name_is_corrected(owner):
    tap(owner, f"{DECK}&pick={naming().known['red-5'].id}", "Red 5, 1 cross")
    assert naming().known.keys() - GIANTS == {"red-5-x1"}


def test_a_request_of_an_earlier_release_that_waited_changes_nothing(owner):
    before = naming()
    assert (owner.send("confirm_deck").status_code, naming()) == (200, before)
