import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pixies.service import boards, games
from pixies.storage.files import GoneError, StorageError, write_safely
from pixies.storage.folder import data_folder
from tests.helpers import ROOT, board
from tests.pixies.stored import game, keeping_score, result, written

FIRST = board("red-5")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")
PRELUDE = """
import os, sys
from pixies.storage import files
from pixies.storage.folder import DataFolder

def save(size, then=lambda: None):
    with DataFolder(files.home()).change() as db:
        db.execute("UPDATE seats SET seat = ? WHERE id = ?", ("p" * size, sys.argv[1]))
        then()
"""


def python(code, *arguments):
    return subprocess.run(
        [sys.executable, "-B", "-c", PRELUDE + code, *arguments], cwd=ROOT, capture_output=True, text=True
    )


def new_game(players):
    with keeping_score() as keeper:
        game_id = games.start_game(keeper, {name: name for name in players}, False, False).go["game"]
    return game(game_id)


def test_six_phones_save_at_once():
    started = new_game("ABCDEF")

    def score_player(index):
        with keeping_score(f"phone{index}.tab") as keeper:
            boards.type_total(keeper, started.seats[index].id, 0, str(index))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(score_player, range(6)))
    assert [row.total for row in game(started.id).standings] == [5, 4, 3, 2, 1, 0]


def test_deleting_a_game_deletes_its_boards_only():
    single, started = written(FIRST), new_game("AB")
    with keeping_score() as keeper:
        games.delete_game(keeper, started.id)
    with pytest.raises(GoneError):
        result(started.seats[0].id)
    assert result(single).board == FIRST


@posix_only
def test_a_kill_in_the_middle_of_a_save(home):
    seat_id = written(FIRST)
    spills_to_the_file = "save(9_000_000, lambda: os.kill(os.getpid(), 9))"
    assert python(spills_to_the_file, seat_id).returncode == -signal.SIGKILL
    assert (home / "games.sqlite3-journal").exists()
    assert result(seat_id).board == FIRST


@posix_only
def test_a_kill_in_the_middle_of_writing_a_file(home):
    write_safely(home / "file", b"earlier")
    run = python("os.fsync = lambda _: os.kill(os.getpid(), 9); files.write_safely(files.home() / 'file', b'later')")
    assert (run.returncode, (home / "file").read_bytes()) == (-signal.SIGKILL, b"earlier")


FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000,) * 2)"
# Root may write anywhere, so it first steps down to a user who owns nothing.
READ_ONLY = """
os.chdir(files.home()); os.environ["PIXIES_HOME"] = "."; os.chmod(".", 0o555)
if os.geteuid() == 0: os.seteuid(65534)
"""


@posix_only
@pytest.mark.parametrize("fault", [FULL, READ_ONLY], ids=["full", "read-only"])
@pytest.mark.parametrize(
    "save",
    [
        "save(500_000)",
        "files.write_safely(files.home() / 'file', bytes(500_000))",
    ],
    ids=["database", "file"],
)
def test_a_folder_that_takes_no_more(home, fault, save):
    seat_id = written(FIRST)
    write_safely(home / "file", b"earlier")
    run = python(f"{fault}\n{save}", seat_id)
    home.chmod(0o755)
    assert "StorageError: Could not save" in run.stderr
    assert (result(seat_id).board, (home / "file").read_bytes()) == (FIRST, b"earlier")
    assert sorted(path.name for path in home.iterdir()) == ["file", "games.sqlite3", "spare-room"]


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"no database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096] + b"x" * 4096 + path.read_bytes()[8192:]), "damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 0"), "damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer version"),
    ],
    ids=["junk", "cut", "page overwritten", "another program's", "newer"],
)
def test_a_damaged_or_newer_database_is_left_untouched(home, spoil, message):
    written(FIRST)
    spoil(home / "games.sqlite3")
    before = (home / "games.sqlite3").read_bytes()
    data_folder.cache_clear()  # as at the next start
    with pytest.raises(StorageError, match=message):
        written(FIRST)
    assert (home / "games.sqlite3").read_bytes() == before


def test_a_damaged_row(home):
    seat_id = written(FIRST)
    execute(home / "games.sqlite3", "UPDATE seats SET seat = '{'")
    with pytest.raises(StorageError, match="damaged"):
        result(seat_id)
