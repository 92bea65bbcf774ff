"""What is stored on the phone alone outlasts a kill, a second tab, full storage and a new release."""

import json
import os
import random
import re
import shutil
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256

import psutil
from playwright.sync_api import Error, expect

from benchmarks.rig.chromium import OPTIMISE_LESS, launch_with
from benchmarks.rig.player import SETTLED
from benchmarks.rig.static_host import stored_on
from pixies.storage import games, history, seats
from tests.helpers import FIXTURES, SAMPLE
from tests.pixies.page.browser.test_alone import PICTURES
from tests.pixies.page.browser.test_whole_game import NAMES, the_game

#: In turn during a photo and during a tap.
KILLS = int(os.environ.get("PIXIES_TEST_KILLS", 2))
_OUTBOX = "import(document.querySelector('[type=module]').src.replace('main', 'kept')).then((kept) => kept.allKept())"
_PUT_SAMPLE = """async ([name, { format, folder, chunks }]) => {
  const opening = indexedDB.open(name, format);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("folder").put(folder, 0);
    const store = opening.result.createObjectStore("chunks");
    for (const [key, content] of chunks) store.put(Uint8Array.fromBase64(content), key);
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}"""
DATA, TRIES = "pixies-alone:/pixies/Data", "pixies-alone:/pixies/Tries"


def kill_chromium(profile):
    processes = [
        process
        for process in psutil.Process().children(recursive=True)
        if process.status() != psutil.STATUS_ZOMBIE and f"--user-data-dir={profile}" in " ".join(process.cmdline())
    ]
    assert processes
    for process in (*processes, *processes[0].children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def until(page, promise):
    """Playwright's own waiting takes any promise for true."""
    page.evaluate(f"async () => {{ while (!(await {promise})) await new Promise((go) => setTimeout(go, 10)); }}")


def counts(page):
    """The single boards, and the ticks."""
    with stored_on(page) as db:
        (steps,) = db.execute("SELECT count(DISTINCT revision) FROM journal").fetchone()
        return (boards := len(seats.singles(db, 1000))), steps - boards


def test_killing_the_browser_loses_nothing_that_it_showed_and_does_nothing_twice(driver, host, tmp_path):
    chance, photos, ticks = random.Random(1), 0, {0}
    for kill in range(KILLS + 1):
        context = launch_with(tmp_path / "profile", driver, OPTIMISE_LESS)
        page = context.pages[0]
        page.goto(host.url)
        page.locator(".screen:not(.offline)").wait_for(timeout=90_000)
        page.wait_for_function(SETTLED)
        boards, stored_ticks = counts(page)
        assert (boards, stored_ticks in ticks) == (photos, True)
        if kill == KILLS:
            return context.close()
        if kill % 2:
            page.evaluate("history.pushState(null, '', './'); dispatchEvent(new Event('popstate'))")
            page.locator(".home ul a").first.tap()
            for space in "15":
                page.locator(f".tile[data-space='{space}'] input").tap()
                page.wait_for_timeout(chance.uniform(0, 150)) if space == "5" else page.wait_for_function(SETTLED)
            is_shown = page.evaluate(SETTLED) and not page.evaluate(_OUTBOX)
            ticks = {stored_ticks + 2} if is_shown else {stored_ticks + 1, stored_ticks + 2}
        else:
            page.set_input_files("#from-camera", SAMPLE)
            until(page, f"{_OUTBOX}.then((waiting) => waiting.length || location.search)")
            page.wait_for_timeout(chance.uniform(100, 2500))
            photos, ticks = photos + 1, {stored_ticks}
        kill_chromium(tmp_path / "profile")
        with suppress(Error):
            context.close()


def test_two_tabs_keep_each_others_taps_and_a_discarded_one_finds_its_game(alone):
    alone.start_game(*NAMES)
    alone.tap("Close")
    game_id, other = the_game(alone), alone.page.context.new_page()
    other.goto(alone.page.url)
    for page, player in ((alone.page, "Alder"), (other, "Birch")):
        page.get_by_role("link", name=f"{player}, round 1").tap(timeout=90_000)
        page.get_by_role("link", name="Type the score").tap()
        page.get_by_role("textbox", name="Total").fill(str(len(player) + (page is other)))
    at = alone.page.evaluate("Date.now() + 300")
    for page in (alone.page, other):
        page.evaluate(
            "(at) => { setTimeout(() => dialog.querySelector('form').requestSubmit(), at - Date.now()); }", at
        )
    for page in (alone.page, other):
        expect(page.locator(".standings .sum")).to_have_text(["5", "6", "0", "0"])
    other.close()

    alone.open_chooser(alone.page.locator("#shutter"))
    alone.page.reload()
    alone.sees("The page was reloaded while you chose a photo")
    alone.upload(SAMPLE, "Try again")
    alone.page.locator("#status.busy").wait_for(timeout=90_000)
    alone.page.evaluate("(key) => { localStorage[key] = localStorage[key].replace(/1$/, 3) }", TRIES)
    alone.page.reload()
    alone.sees("The page was closed three times")
    alone.tap("Try again", wait=False)
    alone.page.locator(".total, .whose").first.wait_for(timeout=90_000)
    with stored_on(alone.page) as db:
        assert (len(db.execute("SELECT * FROM photos").fetchall()), games.in_progress(db).id) == (1, game_id)


def test_full_storage_is_named_and_deleting_makes_room(driver, host, tmp_path, tables):
    with launch_with(tmp_path / "profile", driver, OPTIMISE_LESS) as context:
        page = context.pages[0]
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(host.url)
        page.locator(".home").wait_for(timeout=90_000)
        page.set_input_files("#from-camera", tables[0][0])
        page.get_by_role("button", name="Start the game").tap()
        page.get_by_role("button", name="Close").tap()
        game = page.url.partition("&")[0]
    with launch_with(tmp_path / "profile", driver, OPTIMISE_LESS) as context:
        page = context.pages[0]
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(host.url + "licences.html")
        quota = {
            "origin": host.url.removesuffix("/pixies/"),
            "quotaSize": page.evaluate("navigator.storage.estimate()")["usage"],
        }
        context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
        page.goto(host.url)
        page.locator(".home").wait_for(timeout=90_000)
        page.set_input_files("#from-camera", SAMPLE)
        expect(page.get_by_text("this browser's storage is full").filter(visible=True)).to_be_visible()
        assert counts(page)[0] == 0
        page.locator(".playing").tap()
        page.locator(".standings").wait_for()  # the home screen has a menu too
        assert page.url == game
        page.get_by_role("link", name="Menu").tap()
        page.get_by_role("button", name="Delete the game").tap()
        expect(page.get_by_role("button", name="Undo")).to_be_visible()
        page.get_by_role("button", name="Try again").tap()
        page.locator(".total, .message").last.wait_for()
        page.wait_for_function(SETTLED)
        with stored_on(page) as db:
            assert (len(seats.singles(db)), history.summaries(db, 1)) == (1, [])


def next_release(site):
    """It has other assets, and one more piece, which is given to the caller to put there."""
    (assets,), piece = (site / "assets").iterdir(), b"new"
    assets.rename(assets.with_name("next"))
    more = f'const PIECES = {{"pieces/new.bin": "sha256-{b64encode(sha256(piece).digest()).decode()}", '
    for path in (site / "index.html", site / "service-worker.js"):
        path.write_text(path.read_text().replace(assets.name, "next").replace("const PIECES = {", more))
    return lambda: (site / "pieces" / "new.bin").write_bytes(piece)


def test_released_data_opens_a_new_release_comes_whole_and_another_app_is_not_hidden(host, new_phone):
    phone, sample = (
        new_phone(host.url + "licences.html"),
        json.loads((FIXTURES / "release-0.5/alone.json").read_bytes()),
    )
    page = phone.page
    page.evaluate(_PUT_SAMPLE, [DATA, sample])
    page.goto(host.url)
    page.locator(".home ul a").first.tap(timeout=90_000)
    phone.sees_total(40, provisional=True)
    page.wait_for_function(PICTURES)

    scripts, complete = page.locator("script[type=module]"), next_release(host.site)
    old = scripts.get_attribute("src")
    page.evaluate("navigator.serviceWorker.ready.then((kept) => kept.update())")
    until(page, "navigator.serviceWorker.ready.then((kept) => !kept.installing)")
    page.reload()
    phone.sees_total(40, provisional=True)
    assert (scripts.get_attribute("src"), "new.bin" in host.log.read_text()) == (old, True)
    complete()
    page.evaluate("navigator.serviceWorker.ready.then((kept) => kept.update())")
    expect(scripts).to_have_attribute("src", "assets/next/js/main.js")
    phone.sees_total(40, provisional=True)
    assert len(re.findall(r"pieces/\w+.bin HTTP/1.1\" 200", host.log.read_text())) == len([*host.site.glob("pieces/*")])

    shutil.rmtree(host.site)
    page.goto(host.url)
    phone.sees("Game in progress")
    host.site.mkdir()
    (host.site / "index.html").write_text("<meta name=viewport content='width=device-width'><h1>Another app</h1>")
    page.goto(host.url)
    phone.sees("Another app")
    until(page, "navigator.serviceWorker.getRegistrations().then((all) => !all.length)")
    assert DATA in [database["name"] for database in page.evaluate("indexedDB.databases()")]


def test_an_archive_can_be_restored_over_a_damaged_database(host, new_phone):
    phone = new_phone(host.url + "licences.html")
    damaged = {
        "format": 1,
        "folder": {"version": "a", "sizes": {"games.sqlite3": 3}},
        "chunks": [[["games.sqlite3", 0], "AQID"]],
    }
    phone.page.evaluate(_PUT_SAMPLE, [DATA, damaged])
    phone.page.goto(host.url)
    phone.page.get_by_text("The database games.sqlite3 is damaged").wait_for(timeout=90_000)
    phone.upload(FIXTURES / "release-0.3/archives/group.zip", "Restore an archive")
    phone.tap("Use the archive")
    phone.sees("It is restored")
    phone.sees("North")
