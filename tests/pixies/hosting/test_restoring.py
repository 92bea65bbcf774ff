"""Download everything, `pixies backup` and `pixies restore`."""

import io
import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image

from pixies.storage import files_due, games
from pixies.storage.deck_file import DeckError, read_deck_file
from pixies.storage.folder import DataFolder
from pixies.storage.unpacking import Archive, ArchiveError
from tests.helpers import FIXTURES, encoded, photo_bytes
from tests.pixies.hosting.test_groups import BOARD, GIANT, invitation, start
from tests.pixies.page.routes.playing import finish, tap, words
from tests.pixies.stored import read

ARCHIVE = FIXTURES / "release-0.3" / "archives" / "group.zip"
BACKUP = ARCHIVE.with_name("backup.zip")


def contents(path, with_those_due=True):
    if with_those_due:  # a migration leaves some
        DataFolder(path).write_files_due()
    with DataFolder(path).database.transaction() as db:
        tables = ("journal", "games", "seats", "photos", "tables", "results", "players", "looks")
        rows = {table: [*map(tuple, db.execute(f"SELECT rowid, * FROM {table}"))] for table in tables}
    return rows, {name: (path / name).read_bytes() for name in files_due.files_in(path)}


def zipped(folder, top="", **more):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path in {*folder.rglob("*.*")} - {folder / "shown.json"}:
            archive.write(path, top + path.relative_to(folder).as_posix())
        for name, data in more.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_a_download_restores_its_group_and_moves_it_to_a_laptop(public, visitor, home):
    host = public()
    host.do("rename_group", name="Café club")
    start(host, "Alder", "Birch")
    board_id = host.upload(photo_bytes())
    host.do("set_card", board=board_id, seen=0, space="top2", content=GIANT)
    tap(host, f"?board={board_id}", "The board is right")
    host.do("save_example", board=board_id)
    download, before = host.client.get("/files/everything.zip"), contents(home / "groups" / host.group)
    assert ('filename="pixies-cafe-club-2' in download.headers["content-disposition"], len(before[1])) == (True, 3)
    host.do("delete_group")

    (group,) = {host.send("restore_archive", download.content, id="same").json()["group"] for _ in range(2)}
    assert ("Café club" in words(host), contents(home / "groups" / group)) == (True, before)
    for _ in ("the look", "the Giant"):
        host.do("undo", board=board_id)
    assert "What does this Giant do?" in host.screen(f"?board={board_id}")

    game_here = start(visitor, "Cedar", "Dogwood")
    assert visitor.send("restore_archive", download.content).json()["mine"] == "Use the archive"
    visitor.do("restore_archive", download.content, overrule=True)
    assert contents(home) == before
    visitor.do("restore_archive", next(home.glob("replaced/*.zip")).read_bytes(), overrule=True)
    assert (read(games.all_ids), contents(home)[1]) == ([game_here], {})


@pytest.mark.parametrize("stored", ["release-0.1/home", "release-0.2/evening"])
def test_the_archive_of_an_earlier_release_also_when_zipped_again(stored, tmp_path, cli, home):
    (tmp_path / "a.zip").write_bytes(zipped(FIXTURES / stored, "pixies-everything/", **{"__MACOSX/._a": "x"}))
    assert cli("restore", tmp_path / "a.zip").status == 0
    assert contents(home) == contents(shutil.copytree(FIXTURES / stored, tmp_path / "opened"))


def test_the_samples_of_format_1(cli, home, public):
    assert (cli("restore", ARCHIVE).status, len(read(games.all_ids))) == (0, 1)
    assert cli("restore", BACKUP, "--replace").status == 0
    (access,) = home.glob("groups/*/group.json")
    phone = public()
    phone.do("join_group", invitation=access.parent.name + json.loads(access.read_bytes())["invite"])
    assert all(word in words(phone) for word in ("Tuesdays", "North"))
    assert "backup of a whole server" in phone.send("restore_archive", BACKUP.read_bytes()).json()["error"]


def altered(tmp_path, script, *values):
    ZipFile(ARCHIVE).extractall(folder := tmp_path / "altered")
    with closing(sqlite3.connect(folder / "games.sqlite3", isolation_level=None)) as db:
        db.execute(script, values)
    return folder


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda _: photo_bytes(), "not from Download everything"),
        (lambda _: (FIXTURES / "release-0.3/deck/deck.zip").read_bytes(), "not from Download everything"),
        (lambda _: ARCHIVE.read_bytes()[:-200], "cut off"),
        (lambda path: zipped(path, **{"games.sqlite3": "junk" * 99}), "damaged"),
        (lambda path: zipped(path, **{"games.sqlite3": "", "archive.json": '{"format": 2}'}), "newer"),
        (lambda path: zipped(altered(path, "PRAGMA user_version = 99")), "newer"),
        (lambda path: zipped(altered(path, "DROP TABLE looks")), "damaged"),
        (lambda path: zipped(altered(path, "CREATE TRIGGER t AFTER UPDATE ON changes BEGIN SELECT 1; END")), "damaged"),
        (
            lambda path: zipped(
                altered(
                    path,
                    "INSERT INTO photos (id, teaches, jpeg) VALUES ('a', 0, ?)",
                    encoded(Image.new("1", (9000, 9000)), "PNG"),
                )
            ),
            "too large",
        ),
        (lambda path: zipped(path, **{"games.sqlite3": bytes(2_000_000)}), "over 1 MB"),
    ],
)
def test_a_bad_archive_names_its_cause(make, cause, tmp_path):
    (tmp_path / "given.zip").write_bytes(make(tmp_path))
    with pytest.raises(ArchiveError, match=cause):
        Archive(tmp_path / "given.zip", 1_000_000).unpack(DataFolder(tmp_path / "new"))


def test_nothing_in_an_archive_leads_out_of_its_folder(tmp_path, public, home):
    outside = tmp_path / "outside.json"
    folder = altered(tmp_path, "INSERT INTO files_due VALUES (?, ?)", str(outside), b"x")
    phone = public()
    refusal = phone.send("restore_archive", zipped(folder, **{f"taught/../../../../{outside}": "x"}))
    assert "outside.json" in refusal.json()["error"]
    phone.do("restore_archive", zipped(folder, **{"group.json": "x"}))
    assert ("North" in phone.screen(), outside.exists()) == (True, False)
    assert (phone.send("restore_archive", b"PK junk").status_code, len(list(home.glob("groups/*")))) == (400, 1)


def test_a_second_backup_replaces_the_first_and_restores_while_the_page_is_up(public, cli, home, tmp_path):
    host, other, file = public(), public(), tmp_path / "backup.zip"
    start(host, "Alder", "Birch")
    start(other, "Elm", "Fir")
    old_link = invitation(host)
    assert cli("backup", file).status == 0
    board_id = host.upload(BOARD, "a.json")
    assert (cli("backup", file).status, file.stat().st_mode & 0o077) == (0, 0)
    backed_up = contents(home / "groups" / host.group)

    start(host, "Cedar", "Dogwood")
    host.do("renew_link")
    other.do("delete_group")
    start(later := public(), "Gum", "Hazel")
    assert "add --replace" in cli("restore", file).err
    assert cli("restore", file, "--group", other.group).status == 0
    assert "Cedar" in host.screen()
    (home / "groups" / host.group / "games.sqlite3").write_bytes(b"junk" * 999)
    assert "Copied as it is" in cli("backup", tmp_path / "damaged.zip").err
    assert "was left as it is" in cli("restore", tmp_path / "damaged.zip", "--replace").err
    restored = cli("restore", file, "--replace")
    assert (restored.status, "What it held before is in" in restored.err) == (0, True)
    assert contents(home / "groups" / host.group) == backed_up
    assert ("is not here" in host.screen(f"?board={board_id}"), "Gum" in later.screen()) == (False, True)
    assert public().send("join_group", invitation=old_link).status_code == 400
    assert "Elm" in other.screen(f"?game={contents(home / 'groups' / other.group)[0]['games'][0][1]}")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE games SET game = json_set(game, '$.players', json('[1, 2, 3, 4, 5, 6, 7]'))",
        "UPDATE games SET game = json_set(game, '$.players[0]', hex(zeroblob(600)))",
        f"UPDATE games SET game = json_set(game, '$.dismissed', json('{[0] * 600}'))",
        "UPDATE players SET name = hex(zeroblob(600))",
        "INSERT INTO seats (id, game_id, seat) SELECT a.id || b.id, a.game_id, a.seat FROM seats AS a, seats AS b",
    ],
)
def test_a_strangers_archive_is_held_to_what_a_game_can_have(statement, visitor, home, tmp_path):
    finish(visitor, start(visitor, "Alder", "Birch"), Alder=(1, 1, 1), Birch=(2, 2, 2))
    with closing(sqlite3.connect(home / "games.sqlite3")) as db, db:
        assert db.execute(statement).rowcount
    (tmp_path / "given.zip").write_bytes(zipped(home))
    with pytest.raises(ArchiveError, match="far more in it"):
        Archive(tmp_path / "given.zip", 10**7).unpack(DataFolder(tmp_path / "new"))


def test_a_zip_of_countless_files_is_refused_unopened(tmp_path, monkeypatch):
    (tmp_path / "given.zip").write_bytes(content := zipped(tmp_path, **{str(number): "" for number in range(300)}))
    monkeypatch.delattr(ZipFile, "__init__")
    with pytest.raises(ArchiveError, match="over 1 MB"):
        Archive(tmp_path / "given.zip", 10**6)
    with pytest.raises(DeckError, match="far more files"):
        read_deck_file(content)
