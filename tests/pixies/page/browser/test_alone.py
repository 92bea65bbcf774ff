"""The phone alone does all that one phone does on a server."""

import json
import re
from collections import Counter
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.rig.player import Player, true_boards
from benchmarks.rig.static_host import stored_on
from pixies import recognize, score
from pixies.storage import gallery, games, seats
from pixies.words.translator import Translator
from scoring.cards import GIANTS
from tests import decks
from tests.helpers import FIXTURES, SAMPLE, encoded, sample_image, sample_reading
from tests.pixies.page.browser.test_whole_game import NAMES, the_game
from tests.pixies.stored import read

PICTURES = "[...document.querySelectorAll('.tile img')].filter((image) => image.naturalWidth).length >= 5"


def a_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def from_the_menu(phone, entry):
    phone.go_to("?show=menu")
    phone.open_files()
    return phone.button(entry)


def restore(phone, content):
    phone.upload(a_file("archive.zip", content), from_the_menu(phone, "Restore an archive"))


def rows(db, table):
    return [tuple(row) for row in db.execute(f"SELECT * FROM {table}")]


def test_a_first_visit_that_is_cut_and_then_a_game_with_the_host_stopped(host, new_phone, tables, cli):
    late = max((host.site / "pieces").iterdir())
    held_back = late.rename(host.site / "held-back")
    phone = new_phone(host.url)
    phone.sees("The first visit downloads 26 MB")
    phone.sees("The download has stopped")
    phone.upload(tables[0][0])
    phone.sees("Your photo will be read as soon as the scorer has loaded.")
    phone.page.wait_for_function("document.querySelector('progress').value > 0.6")
    assert phone.findings() == []
    phone.page.reload()
    phone.sees("The download has stopped")
    held_back.rename(late)
    phone.page.locator(".name input").first.wait_for(timeout=90_000)

    host.kill()
    asked = re.findall(r'"(\w+) (\S+) HTTP/1.1" (\d+)', host.log.read_text())
    assert all(method == "GET" and path.startswith("/pixies/") for method, path, _ in asked)
    assert {*Counter(path for _, path, status in asked if "/pieces/" in path and status == "200").values()} == {1}
    phone.page.reload()
    for number, name in enumerate(NAMES, 1):
        phone.page.get_by_role("textbox", name=f"Player {number}").fill(name)
    phone.tap("Start the game")
    phone.sees("Safari does after a week")
    phone.tap("Add to the home screen")
    phone.sees("On an iPhone it starts empty")
    totals = Counter()
    for number, (photo, boards) in enumerate(tables, 1):
        if number > 1:
            phone.photograph(photo, f"Photograph round {number}")
        with stored_on(phone.page) as db:
            game = games.get(db, the_game(phone))
        labels = true_boards(game, number, boards)
        Player(phone.page, phone.tap, Translator("en"), labels).settle()
        for player, seat in game.round(number).items():
            totals[player] += score(labels[seat.id], number, game.flower_power).total
    expect(phone.page.locator(".standings .sum")).to_have_text([str(total) for _, total in totals.most_common()])
    phone.page.get_by_label("Share it with the table's photo").check()
    assert Image.open(phone.download("Share the result")).height > 1600
    phone.tap("Menu")
    expect(phone.button("Invite")).to_have_count(0)
    phone.open_files()
    assert phone.download("Export as CSV").read_text("utf-8-sig").startswith("place,player")

    from_the_menu(phone, "Download everything")
    assert (phone.findings(), phone.button("Invite").count(), phone.button("Open the workbench").count()) == ([], 0, 0)
    assert cli("restore", phone.download("Download everything")).status == 0
    assert {row.player: row.total for row in read(games.get, game.id).standings} == totals
    with stored_on(phone.page) as db:
        assert len(rows(db, "photos")) == 12
        assert rows(db, "photos") == read(rows, "photos")

    phone.page.goto(f"{host.url}?game={game.id}")
    phone.page.locator(".cell").first.tap()
    phone.sees("Largest zone")
    phone.page.wait_for_function(PICTURES)
    expect(phone.page.get_by_text("Safari does after a week")).to_be_hidden()


def test_photos_are_read_as_the_native_code_reads_them_or_refused_by_name(alone):
    turned = Image.Exif()
    turned[274] = 6
    sideways = encoded(sample_image().rotate(90, expand=True), exif=turned, quality=95)
    for name, content in {
        "no-end.jpg": SAMPLE.read_bytes()[:-2] + b"a camera's own trailer",
        "b.jpg": sideways,
        "c.png": encoded(sample_image(), "PNG"),
    }.items():
        alone.go_to("./")
        alone.photograph(a_file(name, content))
    alone.page.wait_for_function(PICTURES)
    alone.go_to("./")
    alone.page.workers[-1].evaluate("() => { OffscreenCanvas = () => {}; }")  # a runtime that breaks is replaced
    alone.photograph(SAMPLE)
    with stored_on(alone.page) as db:
        assert [seat.result.board for seat in seats.singles(db)] == [sample_reading().board] * 4
    alone.go_to("./")
    refused = {
        "This browser cannot read this kind of photo": encoded(sample_image(), "TIFF"),
        "The photo is cut off": sideways[:-60_000],
        "cut off or damaged": encoded(sample_image(), progressive=True)[:-20_000],
        "This is a PDF": b"%PDF-1.7",
        "The file is empty": b"",
        "too small to read": encoded(sample_image().resize((90, 120))),
        "no Pixies": encoded(Image.new("RGB", (900, 1200), "tan")),
    }
    for message, content in refused.items():
        alone.upload(a_file("photo.jpg", content))
        alone.settle()
        alone.sees(message)
    alone.tap("Français")
    alone.sees("Aucune photo et aucun score ne quitte ce téléphone")


def test_my_deck_and_the_archives_of_a_laptop_and_of_earlier_releases(alone, cli, tmp_path):
    alone.go_to("?view=deck")
    alone.upload(a_file("giants.jpg", decks.photo_of()))
    alone.sees("14 cards were found")
    alone.tap("Undo")
    files = decks.deck_files() | {"back.jpg": encoded(Image.fromarray(decks.face("red-5")), "PNG")}
    alone.upload(a_file("deck.zip", decks.zipped(files)), "Load a deck file")
    alone.sees("All 14 Giants are known")
    deck = alone.download("Pass the deck on")
    assert {*GIANTS} <= {*json.loads(cli("deck", deck.rename(tmp_path / "deck.zip"), "--json").out)["known"]}
    alone.go_to("./")
    alone.photograph(a_file("played.jpg", decks.played()))
    with stored_on(alone.page) as db:
        (result,) = (seat.result for seat in seats.singles(db))
    native = recognize(decks.played())
    assert (result.board, result.board.giants) == (native.board, decks.PLAYED.giants)
    assert not {question.space for question in result.questions} & {*decks.PLAYED.giants}

    old = FIXTURES / "release-0.1" / "home"
    (archive := tmp_path / "old.zip").write_bytes(
        decks.zipped({path.relative_to(old).as_posix(): path.read_bytes() for path in old.rglob("*.*")})
    )
    backup = tmp_path / "backup.zip"
    assert cli("restore", archive, "--replace").status == cli("backup", backup).status == 0
    for given in (archive, backup):
        restore(alone, given.read_bytes())
        alone.tap("Use the archive")
        alone.sees("It is restored. What was here before")
        with stored_on(alone.page) as db:
            assert rows(db, "results") == read(rows, "results") != []
            assert [*gallery.load(db, tmp_path).gallery.names.values()] == ["giant-column-red-no-spirals"]
            pictures = [[row[-1] for row in photos if row[-1]] for photos in (rows(db, "photos"), read(rows, "photos"))]
        for here, there in zip(*pictures, strict=True):
            assert np.abs(np.subtract(*(Image.open(BytesIO(jpeg)) for jpeg in (here, there)), dtype=int)).mean() < 1
    from_the_menu(alone, "Download what was replaced")
    assert "games.sqlite3" in ZipFile(alone.download("Download what was replaced")).namelist()
    alone.tap("Delete what was replaced")
    expect(from_the_menu(alone, "Delete what was replaced")).to_have_count(0)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("delete Navigator.prototype.serviceWorker", "Ce navigateur ne peut pas faire fonctionner"),
        ("delete window.WebAssembly", "This browser cannot run the scorer"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "needs a secure address"),
        (
            "navigator.serviceWorker.register = () => Promise.reject(new DOMException('', 'SecurityError'))",
            "Allow cookies and site data",
        ),
        ("window.Worker = class extends Worker { constructor() { super('data:,throw 1'); } }", "could not start"),
    ],
    ids=range(5),
)
def test_a_browser_that_cannot_run_it_is_told_what_to_do(host, new_phone, script, message):
    phone = new_phone(host.url, script=script)
    phone.sees(message)
    expect(phone.page.locator("#shutter")).to_be_hidden()
    phone.errors.clear()
