"""`streamlit run app.py`, for its owner on a laptop and for an invited phone at a second address."""

import json
import random
import re
import socket
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from benchmarks.rig.player import VIEWS
from benchmarks.rig.relay import Relay
from benchmarks.rig.server import Server
from pixies import board_to_dict, load_board, score
from pixies.hosting.private_gate import OWNERS_HEADER
from pixies.storage import games, label_progress
from pixies.words.translator import Translator
from tests.helpers import SAMPLE, SAMPLE_LABEL, photo_bytes, table_photo, write_board
from tests.pixies.page.browser.answering import answer_all, labels_by_seat
from tests.pixies.page.browser.test_gate import STREAMLIT_RUN, WEBSOCKET
from tests.pixies.page.routes.playing import start
from tests.pixies.stored import game, photographed, read, singles, through_the_camera, written
from tests.pixies.workbench.bench import LOOK, TWIN, UNANSWERED
from tests.vision.factories import seen_board

SECOND = "127.0.0.2"
LAPTOP, PHONE = (1366, 768), (390, 780)
LABEL = load_board(SAMPLE_LABEL)
FILES = """(files) => {
  const dropped = new DataTransfer();
  const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  for (const [name, text] of files) dropped.items.add(new File([bytes(text)], name));
  return dropped;
}"""
#: The views tell Streamlit of a draw a moment later, and the click comes just before that.
DRAW_AND_CLICK = f"""(button) => {{
  {VIEWS}.querySelector("#pixies").dispatchEvent(new CustomEvent("shown", {{ detail: {{}} }}));
  setTimeout(() => button.click(), 148);
}}"""
CLICK_ONE = "(all, chance) => all[Math.floor(chance * all.length)]?.click()"
SMALL_TARGETS = """(all) => all.filter((target) => {
  const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
  return width && !target.closest("[inert], p") && Math.min(width, height) < 43.5;
}).map((target) => target.outerHTML.slice(0, 90))"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with socket.socket() as probe:
        try:
            probe.bind((SECOND, 0))
        except OSError:
            pytest.skip("needs a second loopback address")
    server = Server(tmp_path_factory.mktemp("invites") / "home", "--server.address", "0.0.0.0", command=STREAMLIT_RUN)
    yield server
    server.kill()


@pytest.fixture
def laptop(server, new_phone):
    laptop = new_phone(f"http://127.0.0.1:{server.port}/", size=LAPTOP)
    laptop.sees("Choose files")
    return laptop


def invited(server, new_phone, url=None, **options):
    phone = new_phone(url or server.url.replace("127.0.0.1", SECOND), size=PHONE, **options)
    phone.page.get_by_role("link", name="Open the workbench").click()
    phone.sees("Choose files")
    return phone


def drop(page, files):
    dropped = page.evaluate_handle(FILES, [[name, b64encode(content).decode()] for name, content in files.items()])
    page.dispatch_event(".stApp", "drop", {"dataTransfer": dropped})


def small_targets(phone):
    return phone.page.locator(".pixies :is(a, button, input), .stMain button").evaluate_all(SMALL_TARGETS)


def test_a_laptop_shows_the_photo_the_board_the_question_and_the_total_together(server, laptop):
    page = laptop.page
    page.get_by_role("button", name="Invite a phone").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    page.keyboard.press("Escape")
    drop(page, {"mine.jpg": photo_bytes()})
    expect(page.get_by_text("mine.jpg", exact=True)).to_be_visible()
    for part in (".seen img", ".board", ".ask", ".total"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".seen img").evaluate("image => image.decode().then(() => image.width)") > 400
    laptop.tap(TWIN)
    expect(laptop.button(LOOK)).to_be_in_viewport(ratio=0.99)
    laptop.tap(page.locator("#line-giants-top2", has_text="4 per card with no spiral in its column"))
    assert page.locator(".lit").evaluate_all("all => all.map((tile) => tile.dataset.space)") == ["top2", "5", "8"]
    laptop.tap(LOOK)
    expect(laptop.button("Score another photo")).to_be_in_viewport(ratio=0.99)
    for address, heading in ((page.url.replace("workbench/", ""), "Single board"), (server.url, "Pixies Scorer")):
        page.goto(address)
        expect(page.locator(".pixies").get_by_role("heading", name=heading)).to_be_visible()


def test_several_files_are_read_once_and_listed_through_a_reload(laptop):
    page, listed = laptop.page, laptop.page.locator(".st-key-dropped").get_by_role("button")
    drop(page, {"10.jpg": photo_bytes(), "9.json": SAMPLE_LABEL.read_bytes(), "notes.txt": b"text"})
    expected = [f"9.json · {score(LABEL).total} points", f"10.jpg · {score(UNANSWERED).total}? points"]
    expect(listed).to_have_text(expected)
    laptop.sees("notes.txt: This file is not a photo")
    listed.last.click()
    laptop.tap(TWIN)
    laptop.tap(LOOK)
    page.go_back()
    page.reload()
    expect(listed.last).to_have_text(f"10.jpg · {score(LABEL).total} points")
    assert len(singles()) == 2


def test_a_game_on_a_laptop_and_a_phone(server, new_phone, laptop, tables):
    phone, names = invited(server, new_phone), ["Marc", "Rec", "C", "**D**"]
    drop(laptop.page, {"1.jpg": tables[0][0].read_bytes()})
    for number, name in enumerate(names, 1):
        laptop.page.get_by_label(f"Player {number}").press_sequentially(name)  # R and C are Streamlit's shortcuts
    laptop.tap("Start the game")
    (game_id,) = read(games.all_ids)
    for number, (photo, boards) in enumerate(tables, 1):
        player = phone if number == 2 else laptop
        if number == 2:
            phone.photograph(photo, "Photograph round 2")
            assert small_targets(phone) == []
        elif number == 3:
            drop(laptop.page, {"3.jpg": photo.read_bytes()})
        expect(player.page.locator(".pixies h1")).to_have_text(f"Round {number}")
        answer_all(player, Translator("en"), labels_by_seat(game_id, number, boards))
        played = game(game_id)
        totals = [seat.result.total for seat in played.round(number).values()]
        assert sorted(totals) == sorted(score(board, number, played.flower_power).total for board in boards)
    assert (game(game_id).players, game(game_id).is_final) == (tuple(names), True)
    winner = f"{game(game_id).winners[0]} wins"
    expect(laptop.page.locator(".st-key-toolbar")).to_contain_text(winner)
    phone.tap("Back to the game")
    phone.sees(winner)
    assert small_targets(phone) == []


def test_an_invited_phone_scores_and_corrects_and_gets_no_other_screen(server, new_phone):
    phone = invited(server, new_phone, extra_http_headers={OWNERS_HEADER: "yes"})
    page = phone.page
    assert small_targets(phone) == []
    phone.photograph(SAMPLE)
    expect(phone.button("New photo")).to_be_visible()
    assert small_targets(phone) == []
    phone.tap(TWIN)
    cards = page.locator(".board").bounding_box()
    assert phone.button(LOOK).bounding_box()["y"] >= cards["y"] + cards["height"]
    expect(phone.tile("top2")).to_be_in_viewport(ratio=0.99)
    phone.tap(LOOK)
    phone.sees_total(score(LABEL).total)
    phone.tap(phone.label("5"))
    assert small_targets(phone) == []
    phone.tap("Facedown")
    phone.sees_total(score(LABEL.place("5", "facedown")).total)
    phone.tap("Undo")
    phone.sees_total(score(LABEL).total)
    page.get_by_role("button", name="More").tap()
    expect(page.get_by_role("button", name="Board file")).to_be_visible()
    assert not page.get_by_role("button", name="Add to datasets").count()
    for screen in ("label", "measure"):
        page.goto(f"http://{SECOND}:{server.port}/workbench/{screen}")
        phone.sees("Choose files")
        assert not page.get_by_text(re.compile("A folder|Invite a phone")).count()


def test_a_photo_and_a_tap_that_come_while_the_connection_is_down_arrive_once(server, new_phone):
    with closing(Relay(server.port, delay=0)) as relay:
        phone = invited(server, new_phone, relay.url + server.url.rpartition("/")[2])
        chooser = phone.open_chooser("Take a photo")
        assert chooser.element.get_attribute("capture") == "environment"
        relay.cut()
        chooser.set_files(SAMPLE)
        phone.sees("Waiting for the connection")
        relay.restore()
        expect(phone.button("New photo")).to_be_visible()
        relay.deaf = True  # the tap is carried out, and its answer is lost
        phone.tap(TWIN, wait=False)
        phone.sees("Waiting for the connection")
        relay.cut()
        relay.restore()
        phone.sees_total(score(LABEL).total, provisional=True)
        phone.tap("Undo")
        phone.sees_total(score(UNANSWERED).total, provisional=True)
        assert (len(singles()), len(phone.page.context.pages)) == (1, 1)


def test_a_click_on_streamlits_own_button_is_not_lost_to_a_draw(laptop):
    board_id = written(LABEL)
    laptop.page.goto(f"{laptop.page.url}?board={board_id}")
    for _ in range(3):
        laptop.sees_total(score(LABEL).total)
        laptop.button("New photo").evaluate(DRAW_AND_CLICK)
        laptop.sees("Choose files")
        laptop.page.go_back()


def stored_now(folder, home):
    files = {path.name: path.read_bytes() for path in folder.glob("*.json")}
    drafts = [(photo.steps, photo.checked) for photo in label_progress.load(home, folder).photos.values()]
    return read(lambda db: db.execute("SELECT count(*) FROM journal").fetchone()[0]), files, drafts


def test_looking_round_on_a_slow_machine_stores_nothing(server, laptop, visitor, tmp_path):
    page, folder, chance = laptop.page, tmp_path / "photos", random.Random(41)
    folder.mkdir()
    (folder / "a.jpg").write_bytes(photo_bytes())
    write_board(folder / "a.json", LABEL)
    (folder / "t.jpg").write_bytes(table_photo()[0])
    (folder / "t.json").write_text(json.dumps({"tableaux": [*map(board_to_dict, table_photo()[1])]}))
    written(LABEL)
    board_id = photographed(seen_board(LABEL))
    game_id = start(visitor, "A", "B")
    through_the_camera(game_id, seen_board(LABEL), turn=game(game_id).first_seats["A"])
    page.get_by_role("link", name="Label").click()
    page.get_by_text("A folder", exact=True).click()
    page.get_by_label("Folder", exact=True).fill(str(folder))
    page.keyboard.press("Enter")
    laptop.sees("Add a tableau")
    before, start_page = stored_now(folder, server.home), page.url.removesuffix("label")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def click_one(selector):
        """Whichever of them is there just now, as the last click may still be under way."""
        return lambda: page.locator(selector).evaluate_all(CLICK_ONE, chance.random())

    tab, new_photo = click_one("[data-testid=stTopNavLink]"), click_one(".st-key-new-photo button")
    a_board, skip = click_one(".st-key-stored button"), click_one("[class*=st-key-skip-] button")
    in_the_views = click_one(".pixies :is(a[href^='?'], [data-lights]):not([inert] *, .backdrop)")
    steps = [in_the_views, in_the_views, tab, new_photo, a_board, skip, page.go_back, page.reload]
    for address in (f"?board={board_id}", "label", f"?game={game_id}&round=1"):
        page.goto(start_page + address)
        page.locator(".board").first.wait_for()
        for step in (in_the_views, *chance.sample(steps, len(steps))):
            page.locator("[data-testid=stTopNavLink]").first.wait_for()
            step()
            page.wait_for_timeout(chance.choice((0, 50, 600)))
    page.goto(f"{start_page}?board={board_id}")
    for _ in range(2):
        page.get_by_role("button", name="New photo").click()
        page.locator(f".st-key-open-{board_id} button").click()
        page.locator(".board").wait_for()
    assert stored_now(folder, server.home) == before


def test_a_stranger_gets_nothing(server):
    def status(path, headers=(), method="GET"):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=20, source_address=(SECOND, 0))
        connection.request(
            method, path, headers={"Host": f"{SECOND}:{server.port}", OWNERS_HEADER: "yes", **dict(headers)}
        )
        with connection.getresponse() as response:
            connection.close()
            return response.status

    invited = {"Cookie": f"pixies_key_{server.port}={server.url.split('=')[1]}"}
    assert (status("/", invited), status("/workbench/_stcore/stream", WEBSOCKET | invited)) == (200, 101)
    assert status("/workbench/") == status("/workbench/_stcore/stream", WEBSOCKET) == 403
    assert status("/workbench/media/a.jpg") == status("/workbench/_stcore/upload_file/a/b", method="PUT") == 403
