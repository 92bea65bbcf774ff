"""An evening as release 0.2 left it, half corrected by two phones. `shown.json` is what that release showed of it."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from pixies import load_board
from pixies.storage.files import StorageError
from tests.helpers import FIXTURES, ROOT
from tests.pixies.page.routes.playing import place, totals
from tests.pixies.stored import game, lessons, result, singles, target

EVENING = FIXTURES / "release-0.2" / "evening"
SHOWN = json.loads((EVENING / "shown.json").read_bytes())
GAME = SHOWN["game"]


@pytest.fixture(autouse=True)
def stored_home(home):
    shutil.copytree(EVENING, home)


@pytest.fixture
def phones(new_visitor):
    both = [new_visitor(), new_visitor()]
    for phone, name in zip(both, ("first", "second"), strict=True):
        phone.client.headers["Pixies-Author"] = f"{name}.tab"
    return both


def check_all_is_as_it_was():
    for board_id, shown in SHOWN["boards"].items():
        migrated = result(board_id)
        questions = [[question.space, question.kind, list(question.options)] for question in migrated.questions]
        now = (migrated.total, migrated.provisional, migrated.contents, list(migrated.validated), questions)
        assert now == tuple(shown[key] for key in ("total", "provisional", "contents", "validated", "questions"))
    assert lessons() == SHOWN["lessons"]


def test_every_total_question_and_lesson_is_as_it_was(visitor):
    check_all_is_as_it_was()
    assert (game(GAME).checks, game(GAME).table_of(1).round_number) == ([], 1)
    screen = visitor.screen(f"?game={GAME}&round=1")
    assert (screen.count('polygon class="asking"'), screen.count('class="whose-total"')) == (1, 2)


def test_each_phone_can_still_undo_and_redo(phones):
    first, second = phones
    north, south = (place(GAME, player)["board"] for player in ("North", "South"))
    second.do("redo", board=south)
    assert (result(south).board["9"], list(result(south).board.giants)) == ("blue-9-x6", ["top3"])
    for _ in range(2):
        second.do("undo", board=south)
    assert (result(south).board["9"], list(result(south).board.giants)) == ("facedown", ["top1"])
    assert (result(north).asks_about_stacks, "1" in result(north).validated) == (True, True)
    before = result(north).photo
    for _ in range(2):  # a tick, and a swap
        first.do("undo", board=north)
    assert result(south).photo == before
    second.do("redo", board=place(GAME, "North", 3)["board"])
    assert totals(GAME, 3) == [12, 20]  # its facedown points count no longer, as Flower Power is off


def test_a_request_that_waited_on_a_phone_is_done_or_shown_its_conflict(phones):
    south = place(GAME, "South")["board"]
    asked = {"board": south, "space": "top3", "content": "empty"}
    assert phones[0].send("set_card", **asked, seen=1).status_code == 409
    phones[0].do("set_card", **asked, seen=SHOWN["boards"][south]["seen"])
    assert result(south).board.giants == {}


def test_its_example_and_its_lesson_follow_their_board(phones, home):
    (single,), (label,) = singles(), home.glob("examples/*.json")
    phones[0].do("set_card", **target(single.id), space="top2", content="empty")
    assert (load_board(label), lessons(), result(single.id).rules) == (result(single.id).board, [], single.result.rules)


KILLED = """
import os, sqlite3, sys
from pixies.storage import database
from pixies.storage.files import home

statements, connect = iter(range(int(sys.argv[1]), -1, -1)), sqlite3.connect

def doomed(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that the file itself is half written
    connection.set_trace_callback(lambda sql: (sql == "VACUUM" or not next(statements)) and os.kill(os.getpid(), 9))
    return connection

sqlite3.connect = doomed
database.Database(home() / "games.sqlite3").change_count()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("statements", [12, 60, 150, 10**6])
def test_a_kill_during_the_migration_loses_nothing(statements):
    assert subprocess.run([sys.executable, "-c", KILLED, str(statements)], cwd=ROOT).returncode == -signal.SIGKILL
    check_all_is_as_it_was()


def test_a_damaged_board_spoils_only_its_own_game(home, visitor):
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE entries SET sheet = '{' WHERE player = 'North'")
    with pytest.raises(StorageError, match="damaged"):
        game(GAME)
    assert (len(singles()), "Single boards" in visitor.screen()) == (1, True)
