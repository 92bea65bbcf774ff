"""What is said to be saved is saved, for its owner alone, and comes back."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from codecs import BOM_UTF8
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from PIL import Image

from pixies.hosting.lan_secret import lan_secret
from pixies.hosting.served_at import note_address
from pixies.storage import files_due
from pixies.storage.housekeeping import tidy_up
from tests.helpers import FIXTURES, ROOT, encoded, photo_bytes
from tests.pixies.conftest import PUBLIC
from tests.pixies.hosting.test_groups import BOARD, GIANT, start
from tests.pixies.hosting.test_restoring import ARCHIVE, BACKUP, contents
from tests.pixies.page.routes.playing import look, words

DECK = FIXTURES / "release-0.3" / "deck"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes and signals")


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def settled(visitor):
    visitor.do("set_card", board=(board_id := visitor.upload(photo_bytes())), seen=0, space="top2", content=GIANT)
    return look(visitor, board_id)


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


@posix_only
def test_all_that_is_stored_is_the_owners_alone(visitor, public, cli, home, tmp_path):
    visitor.do("save_example", board=settled(visitor))
    visitor.do("restore_archive", ARCHIVE.read_bytes(), overrule=True)
    start(public(), "Alder", "Birch")
    assert (len(lan_secret()), open_to_others(home)) == (32, [])
    for path in (home, *home.rglob("*")):
        path.chmod(0o755)
    tidy_up(home)
    assert open_to_others(home) == []
    with (tmp_path / "piped.zip").open("wb") as piped:
        subprocess.run([sys.executable, "-m", "pixies", "backup", "-"], cwd=ROOT, stdout=piped, check=True)
    assert open_to_others(tmp_path / "piped.zip") == []


@pytest.mark.parametrize("stored", ["release-0.1/home", "release-0.2/evening", "release-0.3/journal"])
def test_a_backup_changes_nothing_and_a_migration_keeps_a_copy(stored, cli, home, tmp_path):
    def dump(path):
        code = "import sqlite3, sys; print(ascii([*sqlite3.connect(sys.argv[1]).iterdump()]))"
        return subprocess.check_output([sys.executable, "-c", code, path])

    before = files(shutil.copytree(FIXTURES / stored, home))
    assert (cli("backup", tmp_path / "a.zip").status, files(home)) == (0, before)
    ZipFile(tmp_path / "a.zip").extractall(tmp_path / "a")
    assert list(tmp_path.glob("a/games/*.json"))
    contents(home)
    (kept,) = home.glob("replaced/games-version-?.sqlite3")
    assert dump(kept) == dump(tmp_path / "a" / "games.sqlite3") == dump(FIXTURES / stored / "games.sqlite3")


names = st.text("aZ09.-_ é:\\\n", min_size=1, max_size=8).filter(lambda name: name.strip(".")) | st.sampled_from(
    ["desktop.ini", "games.sqlite3", "GROUP.JSON", "IMG_1.JPG", "img_1.jpg", "\udcff.jpg", "a/b"]
)


@posix_only
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.tuples(st.sampled_from(files_due.FOLDERS), names), st.binary(max_size=20), max_size=5))
@example({("examples", "IMG_1.JPG"): encoded(Image.new("L", (8000, 6000))), ("examples", "a.mp4"): bytes(30_000_000)})
@pytest.mark.slow
def test_whatever_backup_writes_restore_takes(cli, monkeypatch, stored):
    with tempfile.TemporaryDirectory() as scratch:
        first, second, backup = (Path(scratch, name) for name in ("first", "second", "backup.zip"))
        shutil.copytree(FIXTURES / "release-0.3" / "journal", first)
        for (folder, name), content in stored.items():
            (first / folder / name.replace("a/", "sub/")).parent.mkdir(parents=True, exist_ok=True)
            (first / folder / name.replace("a/", "sub/")).write_bytes(content)
        monkeypatch.setenv("PIXIES_HOME", str(first))
        run = cli("backup", backup)
        assert run.err.count("Left out") == len(files_due.strays_in(first))
        assert run.status == ("Left out" in run.err)
        monkeypatch.setenv("PIXIES_HOME", str(second))
        assert (cli("restore", backup).status, contents(second)) == (0, contents(first))


@pytest.mark.parametrize("known_by", ["a start", "the sample of format 1", "the variable", "its groups"])
def test_a_groups_archive_becomes_a_group_of_a_public_server(cli, home, public, monkeypatch, known_by):
    {
        "a start": lambda: note_address(home, PUBLIC),
        "the sample of format 1": lambda: shutil.copytree(FIXTURES / "release-0.4" / "server", home),
        "the variable": lambda: monkeypatch.setenv("PIXIES_PUBLIC_URL", PUBLIC),
        "its groups": lambda: start(public(), "Alder", "Birch"),
    }[known_by]()
    run, phone = cli("restore", ARCHIVE), public()
    assert (run.status, run.out.startswith(f"{PUBLIC}/#join=")) == (0, known_by != "its groups")
    phone.do("paste_invitation", link=run.out)
    assert ("Tuesdays" in words(phone), "North" in words(phone), (home / "games.sqlite3").exists()) == (
        True,
        True,
        False,
    )


def as_windows_zips(archive, top="Backup\\", **more):
    with ZipFile(archive) as given, ZipFile(content := io.BytesIO(), "w") as again:
        for name in given.namelist():
            mark = BOM_UTF8 * (name.endswith(".json") and "examples" not in name)
            again.writestr(top + name.replace("/", "\\").replace(".jpg", ".JPG"), mark + given.read(name))
        for name in ("desktop.ini", "._archive.json", "deck\\Thumbs.db", "deck\\", *more):
            again.writestr(top + name, "")
    return content.getvalue()


def test_an_archive_that_windows_zipped_again_is_restored_whole(cli, home, public, tmp_path):
    assert cli("restore", BACKUP).status == 0
    shutil.copytree(DECK / "learnt", home / "deck")
    known, (group,) = cli("deck", "--json").lines[0]["known"], home.glob("groups/*")
    before, _ = contents(group), cli("backup", tmp_path / "a.zip")
    shutil.rmtree(home)
    (tmp_path / "b.zip").write_bytes(as_windows_zips(tmp_path / "a.zip", **{"groups\\notes.txt": ""}))
    refused = cli("restore", tmp_path / "b.zip")
    assert (refused.status, "notes.txt" in refused.err, home.exists()) == (1, True, False)
    (tmp_path / "b.zip").write_bytes(as_windows_zips(tmp_path / "a.zip"))
    assert cli("restore", tmp_path / "b.zip").status == 0
    assert (contents(group), cli("deck", "--json").lines[0]["known"], len(known)) == (before, known, 2)
    public().do("join_group", invitation=group.name + json.loads((group / "group.json").read_bytes())["invite"])


@pytest.mark.parametrize("top", ["", "My deck\\"])
def test_so_is_a_deck_file(cli, tmp_path, top):
    (tmp_path / "deck.zip").write_bytes(as_windows_zips(DECK / "deck.zip", top))
    run = cli("deck", tmp_path / "deck.zip", "--json")
    assert (run.status, len(run.lines[0]["known"])) == (0, len(ZipFile(DECK / "deck.zip").namelist()) - 1)


@pytest.mark.parametrize("then", ["sent again", "only looked at"])
def test_a_restore_that_is_killed_halfway_is_finished(visitor, home, tmp_path, monkeypatch, then):
    shutil.copytree(DECK / "learnt", home / "deck")
    visitor.upload(BOARD, "a.json")
    archive, before = visitor.client.get("/files/everything.zip").content, contents(home)
    shutil.rmtree(home)
    written, write = [], files_due.write_safely

    def write_one(path, content):
        if written:
            raise RuntimeError("killed")
        written.append(write(path, content))

    with monkeypatch.context() as killed:
        killed.setattr(files_due, "write_safely", write_one)
        with pytest.raises(RuntimeError, match="killed"):
            visitor.send("restore_archive", archive, id="same")
    assert contents(home, with_those_due=False) != before
    visitor.do("restore_archive", archive, id="same") if then == "sent again" else visitor.screen()
    assert contents(home, with_those_due=False) == before


def test_success_is_reported_only_for_what_was_saved(visitor, cli, home):
    board_id = settled(visitor)
    visitor.do("forget_deck")
    (home / "deck").rmdir()
    for folder in ("examples", "deck"):
        (home / folder).write_text("a file in the folder's place")
    assert [visitor.send("save_example", id="same", board=board_id).status_code for _ in range(2)] == [507, 507]
    for _ in range(2):
        run = cli("deck", DECK / "deck.zip")
        assert (run.status, "Could not save" in run.err) == (1, True)
    start(visitor, "Alder", "Birch")
    for folder in ("examples", "deck"):
        (home / folder).unlink()
    visitor.do("save_example", id="same", board=board_id)
    assert (len(list(home.glob("examples/*"))), any(home.glob("deck/*.jpg"))) == (2, True)


@posix_only
@pytest.mark.parametrize("by", ["forgetting", "the next start"])
def test_what_a_kill_leaves_is_cleared_away(visitor, home, tmp_path, monkeypatch, by):
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    code = """
import os
from pixies.storage.files import *
with scratch_folder(), writing_safely(home() / "deck" / "a.jpg"):
    os.kill(os.getpid(), 9)
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env={**os.environ, "TMPDIR": str(scratch)})
    (home / "deck" / ".0123456789ab.part").touch()
    (in_use := home / "deck" / f".{os.getppid()}-0123456789ab.part").touch()
    assert len([*scratch.iterdir(), *(home / "deck").iterdir()]) == 4
    visitor.do("forget_deck") if by == "forgetting" else tidy_up(home)
    assert [*scratch.iterdir(), *(home / "deck").iterdir()] == [in_use]


@pytest.mark.parametrize("content", [None, b"", b'{"invite":"01'], ids=["missing", "empty", "cut off"])
def test_a_group_whose_file_is_lost_is_kept_backed_up_and_let_in_again(content, public, site, cli, home, tmp_path):
    start(phone := public(), "Alder", "Birch")
    folder = home / "groups" / phone.group
    (folder / "group.json").unlink() if content is None else (folder / "group.json").write_bytes(content)
    before, long_ago = contents(folder), time.time() - 400 * 24 * 3600
    for path in home.rglob("*"):
        os.utime(path, (long_ago, long_ago))
    site.groups.sweep()
    assert "group.json is missing, damaged" in phone.client.get("/api/screen").json()["say"]
    backup = cli("backup", tmp_path / "a.zip")
    assert (backup.status, f"--group {folder.name}" in backup.err) == (1, True)
    shutil.rmtree(home)
    restored = cli("restore", tmp_path / "a.zip", "--group", folder.name)
    assert (restored.status, contents(folder)) == (0, before)
    phone.do("paste_invitation", link=restored.out)
    assert "Alder" in phone.screen()


def test_a_backup_without_a_groups_file_leaves_its_sound_link_alone(public, cli, home, tmp_path):
    start(phone := public(), "Alder", "Birch")
    with ZipFile(tmp_path / "a.zip", "w") as by_hand:
        by_hand.write(home / (path := f"groups/{phone.group}/games.sqlite3"), path)
    run = cli("restore", tmp_path / "a.zip", "--replace")
    assert (run.status, run.out, "Alder" in phone.screen()) == (0, "", True)
