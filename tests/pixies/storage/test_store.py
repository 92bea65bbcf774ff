import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from pixies.storage.store import GoneError, StaleError, Store

from pixies.play.sheet import Sheet
from pixies.storage.files import StorageError, write_safely
from tests.helpers import ROOT, board

FIRST, SECOND = Sheet(board("red-5")), Sheet(board("red-5*"), photo_id="p")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


def python(code, *arguments):
    prelude = "import os, sys; from pixies.play.sheet import Sheet; from pixies.storage import files, store\n"
    return subprocess.run(
        [sys.executable, "-B", "-c", prelude + code, *arguments], cwd=ROOT, capture_output=True, text=True
    )


def test_changes_are_kept_and_can_be_undone():
    entry_id = Store().create_entry(FIRST)
    Store().save(entry_id, 0, SECOND, {"5": b"crop"})
    entry = Store().entry(entry_id)
    assert (entry.sheet, Store().crops(entry)) == (SECOND, {"5": b"crop"})
    Store().undo(entry_id, 1)
    entry = Store().entry(entry_id)
    assert (entry.sheet, entry.can_undo, Store().crops(entry)) == (FIRST, False, {})


def test_a_stale_phone_can_neither_overwrite_nor_undo():
    store = Store()
    entry_id = store.create_entry(FIRST)
    store.save(entry_id, 0, SECOND)
    with pytest.raises(StaleError):
        store.save(entry_id, 0, FIRST)
    with pytest.raises(StaleError):
        store.undo(entry_id, 0)
    assert store.entry(entry_id).sheet == SECOND


def test_six_phones_save_at_once():
    game = Store().game(Store().create_game("ABCDEF", False, False))

    def score_player(index):
        Store().save(game.entries[index].id, 0, Sheet(typed_total=index))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(score_player, range(6)))
    assert [row.total for row in Store().game(game.id).standings] == [5, 4, 3, 2, 1, 0]


def test_deleting_a_game_deletes_its_boards_only():
    store = Store()
    single, game = store.create_entry(FIRST), store.game(store.create_game("AB", False, False))
    store.delete_game(game.id)
    with pytest.raises(GoneError):
        store.entry(game.entries[0].id)
    assert store.entry(single).sheet == FIRST


@posix_only
def test_a_kill_in_the_middle_of_a_save(home):
    entry_id = Store().create_entry(FIRST)
    code = """
insert = store._insert_crops
store._insert_crops = lambda *arguments: (insert(*arguments), os.kill(os.getpid(), 9))
store.Store().save(sys.argv[1], 0, Sheet(photo_id="p"), {"5": bytes(9_000_000)})  # spills to the file
"""
    assert python(code, entry_id).returncode == -signal.SIGKILL
    assert (home / "games.sqlite3-journal").exists()
    assert Store().entry(entry_id).sheet == FIRST


@posix_only
def test_a_kill_in_the_middle_of_writing_a_file(home):
    write_safely(home / "file", b"earlier")
    run = python("os.fsync = lambda _: os.kill(os.getpid(), 9); files.write_safely(files.home() / 'file', b'later')")
    assert (run.returncode, (home / "file").read_bytes()) == (-signal.SIGKILL, b"earlier")


FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000,) * 2)"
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
        "store.Store().save(sys.argv[1], 0, Sheet(photo_id='p'), {'5': bytes(500_000)})",
        "files.write_safely(files.home() / 'file', bytes(500_000))",
    ],
    ids=["database", "file"],
)
def test_a_folder_that_takes_no_more(home, fault, save):
    entry_id = Store().create_entry(FIRST)
    write_safely(home / "file", b"earlier")
    run = python(f"{fault}\n{save}", entry_id)
    home.chmod(0o755)
    assert "StorageError: Could not save" in run.stderr
    assert (Store().entry(entry_id).sheet, (home / "file").read_bytes()) == (FIRST, b"earlier")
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
        (lambda path: execute(path, "PRAGMA user_version = 3"), "newer version"),
    ],
    ids=["junk", "cut", "page overwritten", "another program's", "newer"],
)
def test_a_damaged_or_newer_database_is_left_untouched(home, spoil, message):
    Store().create_entry(FIRST)
    spoil(home / "games.sqlite3")
    before = (home / "games.sqlite3").read_bytes()
    with pytest.raises(StorageError, match=message):
        Store().create_entry(FIRST)
    assert (home / "games.sqlite3").read_bytes() == before


def test_a_damaged_row(home):
    entry_id = Store().create_entry(FIRST)
    execute(home / "games.sqlite3", "UPDATE entries SET sheet = '{'")
    with pytest.raises(StorageError, match="damaged"):
        Store().entry(entry_id)
