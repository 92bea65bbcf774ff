"""A correction changes only what the player meant, and Undo takes it back."""

import json

import pytest

from pixies.play.game import Game
from pixies.service.actions import new_id, now
from pixies.service.games import begin
from pixies.service.tables import seat_players
from pixies.storage import deleted, tables
from pixies.storage.folder import DataFolder
from tests.helpers import SHARED, board, board_bytes, encoded, photo_bytes, sample_image
from tests.pixies.page.routes.playing import ELEVEN, TEN, button, finish, look, place, start, tap, totals, words
from tests.pixies.stored import (
    game,
    keeping_score,
    photographed,
    photographed_table,
    result,
    target,
    through_the_camera,
    written,
)
from tests.vision.factories import MUG, seen_board

GIANT, OTHER = "giant-row-blue-color", "giant-row-red-color"
THIRD = board("green-1-s5*", "green-5", "green-6-x1", facedown="234789")


@pytest.mark.parametrize("source", [lambda cards: photographed(seen_board(cards)), written], ids=["photo", "file"])
@pytest.mark.parametrize(("space", "content"), [("left1", "empty"), ("left1", OTHER), ("left3", GIANT)])
def test_a_moved_giant_does_not_come_back(visitor, source, space, content):
    board_id = source(TEN.place("left2", GIANT))
    visitor.do("set_card", **target(board_id), space="left1", content=GIANT)
    visitor.do("set_card", **target(board_id), space=space, content=content)
    assert result(board_id).board == TEN.place(space, content)


def held(game_id, number):
    return [(seat.result.contents, seat.result.typed) for seat in game(game_id).round(number).values()]


def seat_in(visitor, game_id, table, number):
    seated = {n: seat.id for n, seat in enumerate([*game(game_id).round(number).values()][:2])}
    visitor.do("seat_table", table=table, seated=seated, seen=game(game_id).revisions)


def seated_table(visitor, *names, boards=(TEN, ELEVEN), number=2):
    game_id = start(visitor, *names)
    seat_in(visitor, game_id, table := photographed_table(game_id, number, map(seen_board, boards)), number)
    return game_id, table


@pytest.mark.parametrize(
    "change",
    [
        lambda visitor, at: visitor.do("type_total", **at, total="77"),
        lambda visitor, at: photographed(seen_board(THIRD), at["board"]),
        lambda visitor, at: (visitor.do("clear_board", **at), photographed(seen_board(THIRD), at["board"])),
        lambda visitor, at: visitor.do("clear_board", **at),
        lambda visitor, at: visitor.do(
            "swap_boards", **target(written(THIRD)), other=at["board"], other_seen=at["seen"]
        ),
    ],
    ids=["typed", "retaken", "cleared and retaken", "cleared", "brought in"],
)
def test_what_took_a_boards_place_follows_the_seats_and_the_round(visitor, change):
    game_id, table = seated_table(visitor, "A", "B", "C")
    change(visitor, place(game_id, "A", 2))
    visitor.do("type_total", **place(game_id, "C", 2), total="5")
    first, second, third = held(game_id, 2)
    seat_in(visitor, game_id, table, 1)
    assert (held(game_id, 1), totals(game_id, 2)) == ([first, second, third], [None] * 3)
    swapped = {n: place(game_id, player)["board"] for n, player in enumerate("BA")}
    visitor.do("seat_table", table=table, seated=swapped, seen=game(game_id).revisions)
    assert held(game_id, 1) == [second, first, third]


def test_a_misplay_stays_answered_in_another_round(visitor):
    game_id, table = seated_table(visitor, "A", "B")
    for seat in game(game_id).round(2).values():
        look(visitor, seat.id)
    (check,) = game(game_id).checks
    visitor.do("dismiss_check", game=game_id, key=check.key)
    seat_in(visitor, game_id, table, 1)
    assert (game(game_id).dismissed, game(game_id).checks) == (("1:counts",), [])


def test_undo_says_what_it_takes_back_and_asks_if_that_is_more_than_this_board(visitor):
    game_id, _ = seated_table(visitor, "A", "B")
    at = place(game_id, "A", 2)
    assert 'data-confirm="Undo takes back: seating the table, 2 boards"' in visitor.screen(f"?board={at['board']}")
    visitor.do("set_card", **at, space="5", content="facedown")
    for address in (f"?board={at['board']}", f"?game={game_id}&round=2"):
        assert ("Undo takes back: space 5" in words(visitor, address), "data-confirm" in visitor.screen(address)) == (
            True,
            False,
        )


@pytest.mark.parametrize("photo", [None, "dealt/16.jpg", "mishaps/cut-space-1.jpg"])
def test_a_saved_board_is_asked_the_same(visitor, photo):
    def asked(board_id):
        shown = result(board_id)
        return (
            shown.total,
            shown.provisional,
            shown.notices,
            [(question, question.cause) for question in shown.questions],
        )

    if photo and not SHARED.is_dir():
        pytest.skip("needs ../shared")
    covered = seen_board(TEN.place("9", "empty"))
    board_id = (
        visitor.upload((SHARED / "photos" / photo).read_bytes()) if photo else photographed(covered, spaces={"9": MUG})
    )
    while True:
        loaded = visitor.upload(visitor.client.get(f"/files/board/{board_id}.json").content, "a.json")
        assert asked(loaded) == asked(board_id)
        if questions := result(board_id).card_questions:
            visitor.do("set_card", **target(board_id), space=questions[0].space, content=questions[0].options[0])
        elif "The board is right" in words(visitor, f"?board={board_id}"):
            tap(visitor, f"?board={board_id}", "The board is right")
        else:
            break
    assert photo == "mishaps/cut-space-1.jpg" or "playing with Flower Power" in words(visitor, f"?board={loaded}")


def test_a_game_that_names_no_expansion_asks_about_flower_power(visitor):
    """The workbench of release 0.4 stored such games."""
    table = through_the_camera(None, seen_board(TEN), seen_board(THIRD))["table"]
    with keeping_score() as keeper:
        begun = begin(keeper, Game(new_id(), now(), ("A", "B"), flower_power=None))
        game_id = seat_players(keeper, tables.get(keeper.db, table), begun, [*begun.first_seats.values()], {}).go[
            "game"
        ]
    before = totals(game_id)
    assert [notice.code for notice in game(game_id).expansion_notices] == ["flower_power_guessed"]
    tap(visitor, f"?game={game_id}&round=1", "Yes")
    assert (totals(game_id), game(game_id).expansion_notices) == ([total + 30 for total in before], [])


@pytest.mark.parametrize("top", [330, 400, 450])
def test_a_closer_photo_without_the_giants_leaves_them(visitor, top):
    before = result(board_id := visitor.upload(photo_bytes())).board
    closer = encoded(sample_image().crop((0, top, *sample_image().size)))
    visitor.do("photograph", closer, closer=True, name="b.jpg", **target(board_id))
    assert (len(result(board_id).photos), result(board_id).board.giants.keys()) == (2, before.giants.keys())


def test_removing_a_player_goes_by_who_was_shown(visitor, new_visitor):
    game_id = start(visitor, "A", "B", "C")
    finish(visitor, game_id, A=(1,), B=(2,), C=(3,))
    removal = button(visitor, f"?game={game_id}&show=players", "Remove A") | {"names": {"A": "A", "C": "Cy"}}
    new_visitor().do("rename_players", game=game_id, names={"A": "B", "B": "A"})
    told = visitor.send(**removal).json()
    assert (told["error"], told["mine"], told["rest"]["arguments"]["names"]) == (
        "Another phone renamed A to B meanwhile.",
        "Remove B",
        {"C": "Cy"},
    )
    visitor.do(**removal, overrule=True)
    assert {row.player: row.total for row in game(game_id).standings} == {"A": 2, "Cy": 3}
    visitor.do("undo", game=game_id)
    assert {row.player: row.total for row in game(game_id).standings} == {"B": 1, "A": 2, "C": 3}


def test_keeping_their_name_keeps_the_other_fields(visitor, new_visitor):
    game_id = start(visitor, "A", "B")
    new_visitor().do("rename_players", game=game_id, names={"A": "Ann"})
    seats = dict(zip("AB", game(game_id).first_seats.values(), strict=True))
    rest = visitor.send(
        "rename_players", game=game_id, names={"A": "Al", "B": "Bo"}, added="Cy", seats_of=seats
    ).json()["rest"]
    visitor.do(rest["action"], **rest["arguments"])
    assert game(game_id).players == ("Ann", "Bo", "Cy")


def test_each_change_to_a_game_is_undone_in_turn(visitor):
    game_id, _ = seated_table(visitor, "A", "B", "C")
    states = []
    for action, arguments, said in (
        ("set_game_expansion", {"expansion": "flower_power", "on": True}, "Flower Power on"),
        ("rename_players", {"names": {"A": "Ann"}}, "the player Ann"),
        ("delete_player", {"name": "B"}, "removing a player"),
        ("rename_players", {"names": {}, "added": "D"}, "the player D"),
    ):
        states.append((game(game_id).standings, said))
        visitor.do(action, game=game_id, **arguments)
    for standings, said in states[::-1]:
        assert f"Undo takes back: {said}" in words(visitor, f"?game={game_id}")
        tap(visitor, f"?game={game_id}", "Undo")
        assert game(game_id).standings == standings
    assert "Undo" not in visitor.screen(f"?game={game_id}")


def test_a_player_who_comes_back_does_not_share_a_tableau(visitor):
    game_id, table = seated_table(visitor, "A", "B", "C")
    before = totals(game_id, 2)
    visitor.do("delete_player", game=game_id, name="B")
    seat_in(visitor, game_id, table, 2)
    visitor.do("undo", game=game_id)
    assert totals(game_id, 2) == [before[0], None, before[1]]


@pytest.mark.parametrize("kind", ["game", "board"])
def test_what_is_deleted_comes_back_for_a_while_and_is_then_really_gone(visitor, home, monkeypatch, kind):
    subject = seated_table(visitor, "A", "B")[0] if kind == "game" else photographed(seen_board(TEN))
    shown = words(visitor), words(visitor, f"?{kind}={subject}")
    visitor.do(f"delete_{kind}", **{kind: subject})
    assert ("was deleted" in words(visitor), "is not here" in words(visitor, f"?{kind}={subject}")) == (True, True)
    tap(visitor, "", "Undo")
    assert (words(visitor), words(visitor, f"?{kind}={subject}")) == shown
    visitor.do(f"delete_{kind}", **{kind: subject})
    monkeypatch.setattr(deleted, "UNDO_SECONDS", 0)
    assert ("was deleted" in words(visitor), visitor.send("undo", deletion=subject).status_code) == (False, 404)
    with DataFolder(home).database.transaction() as db:
        for table in ("journal", "games", "seats", "tables", "photos", "looks", "deleted"):
            assert db.execute(f"SELECT * FROM {table}").fetchall() == []


def test_a_game_that_comes_back_has_its_colours(visitor):
    game_id = start(visitor, "A", "B")
    visitor.do("rename_players", game=game_id, names={"A": "B", "B": "A"})
    before = game(game_id).avatars
    visitor.do("delete_game", game=game_id)
    visitor.do("undo", deletion=game_id)
    assert game(game_id).avatars == before


def test_the_slower_of_two_photos_of_the_last_round_is_offered_as_a_retake(visitor):
    game_id = start(visitor, "A", "B")
    for player in "AB":
        for number in (1, 2):
            visitor.do("type_total", **place(game_id, player, number), total="5")
    slower, quicker = (through_the_camera(game_id, seen_board(TEN), seen_board(THIRD))["table"] for _ in range(2))
    seat_in(visitor, game_id, quicker, 3)
    assert game(game_id).is_final
    assert "These are the cards of round 3 again" in words(visitor, f"?table={slower}")
    assert "waiting for its seats" in words(visitor, f"?game={game_id}")


@pytest.mark.parametrize("chance", ["NaN", "Infinity", "-1"])
def test_a_chance_that_is_none_is_named(visitor, cli, tmp_path, chance):
    question = {"space": "5", "kind": "validated", "options": [False, True], "chances": ["?", 0.5]}
    text = json.dumps(json.loads(board_bytes(TEN)) | {"questions": [question]}).replace('"?"', chance)
    (tmp_path / "a.json").write_text(text)
    for said in (
        visitor.send("photograph", text.encode(), name="a.json").json(),
        *cli("score", "--json", tmp_path / "a.json").lines,
    ):
        assert '"chances" must hold numbers' in said["error"]


def test_a_file_that_cannot_be_loaded_is_named_with_what_to_load_instead(visitor):
    csv = visitor.client.get(f"/files/game/{start(visitor, 'A', 'B')}.csv").content
    for content in (csv, csv.replace(b",", b";"), csv.decode("utf-8-sig").replace(",", "\t").encode("utf-16")):
        assert (
            "(CSV), which cannot be loaded. A game loads from its JSON"
            in visitor.send("photograph", content, name="a.csv").text
        )
    assert "cut off or broken at line 1" in visitor.send("photograph", board_bytes(TEN)[:30], name="a.json").text
