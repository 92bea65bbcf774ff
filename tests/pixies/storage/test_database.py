import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pixies.play.sheet import Sheet
from pixies.storage import games
from pixies.storage.files import GoneError, StorageError, write_safely
from tests.helpers import ROOT, board
from tests.pixies.stored import at_desk, entry, game, new_entry

FIRST = Sheet(board("red-5"))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")
PRELUDE = """
import os, sys
from pixies.play.sheet import Sheet
from pixies.storage import entries, files
from pixies.storage.folder import DataFolder

def save(size, then=lambda: None):
    with DataFolder(files.home()).database.transaction(write=True) as db:
        entries.write(db, sys.argv[1], Sheet(photo_id="p" * size))
        then()
"""


def python(code, *arguments):
    return subprocess.run(
        [sys.executable, "-B", "-c", PRELUDE + code, *arguments], cwd=ROOT, capture_output=True, text=True
    )


def new_game(players):
    with at_desk() as desk:
        return games.get(desk.db, games.create(desk.db, players, False, False))


def test_six_phones_save_at_once():
    started = new_game("ABCDEF")

    def score_player(index):
        with at_desk(f"phone{index}") as desk:
            desk.start({started.entries[index].id: (0, Sheet(typed_total=index))})

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(score_player, range(6)))
    assert [row.total for row in game(started.id).standings] == [5, 4, 3, 2, 1, 0]


def test_deleting_a_game_deletes_its_boards_only():
    single, started = new_entry(FIRST), new_game("AB")
    with at_desk() as desk:
        games.delete(desk.db, started.id)
    with pytest.raises(GoneError):
        entry(started.entries[0].id)
    assert entry(single).sheet == FIRST


@posix_only
def test_a_kill_in_the_middle_of_a_save(home):
    entry_id = new_entry(FIRST)
    spills_to_the_file = "save(9_000_000, lambda: os.kill(os.getpid(), 9))"
    assert python(spills_to_the_file, entry_id).returncode == -signal.SIGKILL
    assert (home / "games.sqlite3-journal").exists()
    assert entry(entry_id).sheet == FIRST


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
    entry_id = new_entry(FIRST)
    write_safely(home / "file", b"earlier")
    run = python(f"{fault}\n{save}", entry_id)
    home.chmod(0o755)
    assert "StorageError: Could not save" in run.stderr
    assert (entry(entry_id).sheet, (home / "file").read_bytes()) == (FIRST, b"earlier")
    assert sorted(path.name for path in home.iterdir()) == ["file", "games.sqlite3"]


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
        (lambda path: execute(path, "PRAGMA user_version = 4"), "newer version"),
    ],
    ids=["junk", "cut", "page overwritten", "another program's", "newer"],
)
def test_a_damaged_or_newer_database_is_left_untouched(home, spoil, message):
    new_entry(FIRST)
    spoil(home / "games.sqlite3")
    before = (home / "games.sqlite3").read_bytes()
    with pytest.raises(StorageError, match=message):
        new_entry(FIRST)
    assert (home / "games.sqlite3").read_bytes() == before


def test_a_damaged_row(home):
    entry_id = new_entry(FIRST)
    execute(home / "games.sqlite3", "UPDATE entries SET sheet = '{'")
    with pytest.raises(StorageError, match="damaged"):
        entry(entry_id)
