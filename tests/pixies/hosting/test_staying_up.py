"""A reader that hangs, uploads that trickle, and a disk that is full."""

import asyncio
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import quote

import httpx2 as httpx
import psutil
import pytest

from benchmarks.rig.server import Server, free_port
from benchmarks.rig.visitor import Visitor
from pixies.hosting import limits
from pixies.hosting.groups import Groups
from pixies.page import receiving
from pixies.page.app import phone_page
from pixies.service import reading_process
from pixies.storage import deleted
from tests.helpers import ROOT, board, photo_bytes
from tests.pixies.conftest import PUBLIC
from tests.pixies.hosting.test_groups import BOARD, start
from tests.pixies.stored import written

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and file systems")


def readers(server):
    return [child for child in server.children() if "LokyProcess" in " ".join(child.cmdline())]


@pytest.fixture
def reader():
    """A function that gives this process's one reader, once it answers."""

    def ready():
        while process.trouble():
            pass
        return psutil.Process(process.worker.run(os.getpid, 60))

    process = reading_process.reading_process(None)
    yield ready
    process.worker.close()


def test_a_reader_that_hangs_or_dies_is_replaced_and_health_tells(visitor, reader, monkeypatch):
    def health():
        return visitor.client.get("/health").status_code

    (first := reader()).suspend()
    with monkeypatch.context() as hasty, ThreadPoolExecutor() as pool:
        for name, seconds in (("READING_SECONDS", 1.5), ("OVERDUE_SECONDS", 0), ("ANSWER_SECONDS", 0.1)):
            hasty.setattr(reading_process, name, seconds)
        sent = pool.submit(visitor.send, "photograph", photo_bytes(), name="a.jpg")
        while not reading_process.reading_process(None).worker.busy_since:
            pass
        assert (health(), sent.result().status_code) == (503, 503)  # the phone keeps such a photo
        assert not first.is_running()
    (idle := reader()).suspend()
    with monkeypatch.context() as hasty:
        hasty.setattr(reading_process, "READING_SECONDS", 0.5)
        assert health() == 503
    assert reader() != idle
    (dead := reader()).kill()
    dead.wait()
    assert visitor.upload(photo_bytes())
    assert visitor.client.get("/health").text == "ok"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.slow
def test_the_server_stops_whatever_its_reader_does_and_leaves_no_process(home, how):
    url = f"http://127.0.0.1:{(port := free_port())}"
    server = Server(home, "--public", url, port=port)
    phone, family = Visitor(httpx.Client(base_url=url, timeout=60)).arrive(), psutil.Process(server.process.pid)
    try:
        with ThreadPoolExecutor() as pool:
            if how == signal.SIGTERM:
                readers(family)[0].suspend()
                assert phone.client.get("/health").status_code == 503  # first, or a fresh reading would pass for well
                sent = pool.submit(phone.send, "photograph", photo_bytes(), name="a.jpg")
                assert phone.client.get("/health").status_code == 503
            children = family.children()
            server.process.send_signal(how)
            server.process.wait(20)  # sooner than a reading is given up
            if how == signal.SIGTERM:
                assert (sent.result().status_code, "Traceback" in server.log.read_text()) == (408, False)
        for _ in range(200):
            with suppress(psutil.NoSuchProcess):
                if all(not child.is_running() or child.status() == psutil.STATUS_ZOMBIE for child in children):
                    break
            time.sleep(0.1)
        else:
            pytest.fail("A process is left.")
    finally:
        server.kill()


def test_uploads_that_trickle_hold_no_place_and_are_dropped(site, monkeypatch):
    monkeypatch.setattr(receiving, "_BEHIND_SECONDS", 1)

    async def evening():
        transport, begun = httpx.ASGITransport(phone_page(site)), asyncio.Semaphore(0)
        client = httpx.AsyncClient(transport=transport, base_url=PUBLIC)
        await client.get("/")
        group = (await client.get("/api/screen")).json()["group"]

        async def trickle():
            begun.release()
            while True:
                yield b"x"
                await asyncio.sleep(0.05)

        def send(name, body):
            change = {"id": name, "group": group, "action": "photograph", "arguments": {"name": "a.json"}}
            return client.post("/api/change", content=body, headers={"Pixies-Change": quote(json.dumps(change))})

        slow = [asyncio.create_task(send(f"slow{n}", trickle())) for n in range(limits.GROUP_PHOTOS_WAITING)]
        for _ in slow:
            await begun.acquire()
        return [reply.status_code for reply in await asyncio.gather(send("whole", BOARD), *slow)]

    assert asyncio.run(evening()) == [200] + [408] * limits.GROUP_PHOTOS_WAITING


def test_what_has_arrived_is_bounded(public, site):
    site.limits.megabytes = limits.Places(2, 9, 9)
    phone = public()
    assert [phone.send("photograph", bytes(size), name="a.jpg").status_code for size in (3 * 10**6, 2 * 10**6)] == [
        429,
        400,
    ]


@pytest.fixture
def small_disk(home):
    home.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", home]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")

    def fill():
        with (home / "filler").open("ab", buffering=0) as filler, suppress(OSError):
            while True:
                filler.write(bytes(4096))

    yield fill
    subprocess.run(["umount", "--lazy", home], check=True)


def test_on_a_full_disk_things_can_still_be_deleted(small_disk, public):
    phone, other = public(), public()
    boards, game_id = [phone.upload(photo_bytes(degrees)) for degrees in (0, 90)], start(phone, "Alder", "Birch")
    start(other, "Cedar", "Dogwood")
    small_disk()
    assert (phone.send("photograph", BOARD, name="a.json").status_code, public().send("invite").status_code) == (
        507,
        507,
    )
    assert phone.client.get("/health").text == "the disk is full"
    phone.do("delete_board", board=boards[0])
    while phone.send("photograph", photo_bytes(), name="a.jpg").status_code == 200:  # these must leave the room
        pass
    phone.do("delete_board", board=boards[1])
    phone.do("delete_game", game=game_id)
    other.do("delete_group")
    assert "is not here" in phone.screen(f"?game={game_id}")
    assert phone.upload(BOARD, "a.json")


@pytest.mark.parametrize("then", ["five minutes pass", "the server restarts", "the next game begins"])
def test_other_groups_cannot_use_up_the_room_for_deleting(small_disk, public, home, monkeypatch, then):
    phone, other = public(), public()
    game_id, database = start(phone, "Alder", "Birch"), home / "groups" / phone.group / "games.sqlite3"
    start(other, "Cedar", "Dogwood")
    with closing(sqlite3.connect(database)) as db, db:
        for number in range(12):
            db.execute("INSERT INTO tables VALUES (?, ?, 1, NULL, '{}', randomblob(200000))", (number, game_id))
    phone.upload(BOARD, "a.json")
    small_disk()
    phone.do("delete_game", game=game_id)
    with ThreadPoolExecutor(3) as pool:
        while 200 in pool.map(lambda _: other.send("photograph", BOARD, name="a.json").status_code, range(3)):
            pass
    small_disk()
    if then == "the next game begins":
        start(phone, "Elm", "Fir")
    else:
        monkeypatch.setattr(deleted, "UNDO_SECONDS", 0)
        phone.screen() if then == "five minutes pass" else Groups(home).finish_deleting()
    assert database.stat().st_size < 500_000
    assert other.upload(BOARD, "a.json")


@pytest.mark.parametrize("full", ["its own disk", "the temporary folder"])
def test_a_backup_on_a_full_disk_blames_the_disk(small_disk, home, tmp_path, cli, monkeypatch, full):
    monkeypatch.setenv("PIXIES_HOME", str(tmp_path / "data"))
    written(board("red-5"))
    small_disk()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path if full == "its own disk" else home))
    run = cli("backup", (home if full == "its own disk" else tmp_path) / "backup.zip")
    assert (run.status, "No space left" in run.err, "sqlite" in run.err or "database" in run.err) == (1, True, False)
    assert not list(tmp_path.rglob("*.zip")) + list(tmp_path.rglob("*.part"))


def test_a_backup_passes_through_pipes_into_an_empty_folder(public, home, tmp_path):
    start(phone := public(), "Alder", "Birch")
    backup = subprocess.check_output([sys.executable, "-m", "pixies", "backup", "-"], cwd=ROOT)
    home.rename(tmp_path / "lost")
    subprocess.run([sys.executable, "-m", "pixies", "restore", "-"], cwd=ROOT, input=backup, check=True)
    assert ("Alder" in phone.screen(), (home / "games.sqlite3").exists()) == (True, False)
