"""`streamlit run app.py`, for its owner on a laptop and for an invited phone at a second address."""

import re
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from benchmarks.rig.relay import Relay
from benchmarks.rig.server import Server
from pixies import load_board, score
from pixies.hosting.private_gate import OWNERS_HEADER
from tests.helpers import SAMPLE, SAMPLE_LABEL, photo_bytes
from tests.pixies.page.browser.test_gate import STREAMLIT_RUN, WEBSOCKET
from tests.pixies.stored import photographed, singles
from tests.pixies.workbench.bench import LOOK, TWIN
from tests.vision.factories import seen_board

SECOND = "127.0.0.2"
IDLE = "[data-test-script-state=notRunning]"
LABEL = load_board(SAMPLE_LABEL)
SCROLLS_SIDEWAYS = "[...document.querySelectorAll('html, section')].some((e) => e.scrollWidth > e.clientWidth)"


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


def total(page):
    return page.get_by_role("heading", name="Total")


def box(page, space):
    return page.locator(f".st-key-space-{space}").bounding_box()


def test_the_owner_lands_on_score_and_sees_all_of_a_board_at_once(server, new_phone):
    page = new_phone(f"http://127.0.0.1:{server.port}/", size=(1366, 768)).page
    page.get_by_role("button", name="Invite a phone").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("input[type=file]").set_input_files(SAMPLE)
    expect(page.get_by_role("button", name=TWIN)).to_be_visible()
    page.locator(IDLE).wait_for()
    photo, foot = page.get_by_alt_text("The photo, with each card"), total(page).bounding_box()["y"]
    for shown in (box(page, "9"), photo.bounding_box(), page.locator(".st-key-question").bounding_box()):
        assert shown["y"] + shown["height"] < foot < 768
    assert page.get_by_alt_text("Space 5").bounding_box()["width"] > 90
    for address, heading in ((page.url.replace("workbench/", ""), "Single board"), (server.url, "Pixies Scorer")):
        page.goto(address)
        expect(page.locator(".pixies").get_by_role("heading", name=heading)).to_be_visible()


def test_an_invited_phone_scores_and_corrects_and_gets_no_other_screen(server, new_phone):
    phone = new_phone(
        server.url.replace("127.0.0.1", SECOND), size=(390, 780), extra_http_headers={OWNERS_HEADER: "yes"}
    )
    page = phone.page
    page.get_by_role("link", name="Open the workbench").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo_bytes()}
    )
    for name in (TWIN, LOOK):
        expect(page.get_by_role("button", name=name)).to_be_visible()
        page.wait_for_timeout(600)  # or it would be the second half of a double click
        page.get_by_role("button", name=name).tap()
    expect(total(page)).to_have_text(f"Total {score(LABEL).total}")
    page.locator(".st-key-space-5").get_by_role("button", name="Red").tap()
    page.get_by_text("Facedown", exact=True).last.tap()
    expect(total(page)).to_contain_text(str(score(LABEL.place("5", "facedown")).total))
    page.get_by_role("button", name="Undo").tap()
    expect(total(page)).to_have_text(f"Total {score(LABEL).total}")
    page.locator(IDLE).wait_for()
    assert box(page, "left1")["x"] < box(page, "1")["x"] < box(page, "2")["x"] < box(page, "3")["x"] < 390 - 70
    assert box(page, "top2")["y"] < box(page, "1")["y"] == box(page, "3")["y"] == box(page, "left1")["y"]
    assert not page.evaluate(SCROLLS_SIDEWAYS)
    page.get_by_role("button", name="More").tap()
    expect(page.get_by_role("button", name="Board file")).to_be_visible()
    assert not page.get_by_role("button", name="Add to datasets").count()
    for screen in ("label", "measure", "deck"):
        page.goto(f"http://{SECOND}:{server.port}/workbench/{screen}")
        expect(page.get_by_text("Score a photo")).to_be_visible()
        assert not page.get_by_text(re.compile("A folder|Invite a phone")).count()


def test_a_photo_that_is_taken_while_the_connection_is_down_arrives_once(server, new_phone):
    with closing(Relay(server.port)) as relay:
        phone = new_phone(relay.url + server.url.rpartition("/")[2])
        phone.page.get_by_role("link", name="Open the workbench").click()
        with phone.page.context.expect_page() as opened:
            phone.page.get_by_role("link", name="Take a photo").tap()
        page = phone.page = opened.value
        expect(page.locator("#shutter[data-action*=receive_and_seat]")).to_be_visible()
        chooser = phone.open_chooser("Take a photo")
        relay.cut()
        chooser.set_files(SAMPLE)
        phone.sees("Waiting for the connection")
        relay.restore()
        expect(total(page)).to_be_visible()
        expect(page.get_by_role("button", name=TWIN)).to_be_visible()
        assert len(singles()) == 1


def test_a_phones_undo_leaves_the_other_phones_answer(server, new_phone):
    url = server.url.replace("127.0.0.1", SECOND)
    first, second = (new_phone(url, user_agent=name).page for name in ("One phone", "Another phone"))
    board_id = photographed(seen_board(LABEL))
    for page in (first, second):
        page.goto(f"http://{SECOND}:{server.port}/workbench?board={board_id}")
    first.get_by_role("button", name=TWIN).tap()
    expect(first.get_by_role("button", name="Undo")).to_be_enabled()
    expect(second.get_by_role("button", name=LOOK)).to_be_visible()
    expect(second.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_owners_photos_have_no_address_and_a_stranger_gets_nothing(server, new_phone, tmp_path):
    (tmp_path / "private.jpg").write_bytes(photo_bytes())
    page = new_phone(f"http://127.0.0.1:{server.port}/workbench/label", size=(1366, 768)).page
    page.get_by_text("A folder", exact=True).click()
    page.get_by_label("Folder", exact=True).fill(str(tmp_path))
    page.keyboard.press("Enter")
    expect(page.get_by_alt_text("The photo, with each card")).to_be_visible()
    sources = page.locator("[data-testid=stMain] img").evaluate_all("all => all.map((image) => image.src.slice(0, 5))")
    assert (len(sources) > 9, {*sources}) == (True, {"data:"})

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
