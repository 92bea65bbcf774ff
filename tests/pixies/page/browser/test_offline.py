"""The page that the service worker keeps, and the requests that a phone keeps."""

import json
import sys
from base64 import b64encode

from playwright.sync_api import expect

from pixies import score
from tests.helpers import FIXTURES, SAMPLE
from tests.pixies.page.browser.test_one_tableau import UNANSWERED, WHICH_TWIN
from tests.pixies.stored import singles

NEWER = (
    sys.executable,
    "-c",
    "from pixies.page import shell; shell.ASSETS = 'assets/newer'; from pixies.commands.main import main; main()",
    *("serve", "--port", "{port}"),
)
_STORE = """([changes, photo]) => new Promise((resolve) => {
  indexedDB.open("pixies").onsuccess = ({ target }) => {
    const transaction = target.result.transaction("outbox", "readwrite");
    const body = Uint8Array.from(atob(photo), (letter) => letter.charCodeAt(0)).buffer;
    for (const change of changes) transaction.objectStore("outbox").put({ ...change, body: change.body && body });
    transaction.oncomplete = resolve;
  };
})"""


def wait_until_kept(phone):
    phone.page.wait_for_function("navigator.serviceWorker.controller")


def test_it_opens_with_no_connection_and_keeps_a_photo_for_the_game(phone, relay):
    phone.start_game("A", "B")
    wait_until_kept(phone)
    relay.cut()
    phone.page.reload()
    phone.sees("No connection")
    phone.upload(SAMPLE)
    phone.sees("Waiting for the connection")
    phone.page.reload()
    phone.sees("No connection")
    relay.restore()
    phone.sees("Whose cards are these?")
    phone.tap("B")
    phone.sees(WHICH_TWIN)


def test_the_kept_page_waits_for_no_screen(phone, relay):
    wait_until_kept(phone)
    phone.page.add_init_script("window.fetch = () => new Promise(() => {})")
    relay.cut()
    phone.page.reload()
    phone.sees("No connection")


def test_discarding_a_photo_comes_last_and_asks_first(phone):
    refusal = {"status": 507, "headers": {"Pixies-Reply": "1"}, "json": {"error": "The disk is full."}}
    phone.page.route("**/api/change", lambda route: route.fulfill(**refusal))
    phone.page.evaluate("window.confirm = () => false")
    phone.upload(SAMPLE)
    expect(phone.page.locator(".message button")).to_have_text(["Try again", "Discard"])
    phone.tap("Discard")
    phone.page.reload()
    phone.tap("Discard")
    expect(phone.page.locator(".message")).to_have_count(0)


def test_a_kept_page_runs_no_old_script_against_a_newer_server(serve, new_phone):
    server = serve()
    phone = new_phone(server.url)
    phone.sees("New game")
    wait_until_kept(phone)
    server.kill()
    phone.page.reload()
    phone.upload(SAMPLE)
    phone.sees("Waiting for the connection")
    answered = set()

    def note(response):
        if "api/" in response.url:
            answered.add((response.request.headers["pixies-assets"] == "assets/newer", response.status == 426))

    phone.page.on("response", note)
    serve(port=server.port, command=NEWER)
    phone.sees(WHICH_TWIN)
    assert (answered, len(singles())) == ({(False, True), (True, False)}, 1)
    expect(phone.page.locator("script[type=module]")).to_have_attribute("src", "assets/newer/js/main.js")


def test_requests_that_release_0_2_kept_are_carried_out(phone):
    changes = json.loads((FIXTURES / "release-0.2" / "outbox.json").read_bytes())
    phone.page.evaluate(_STORE, [changes, b64encode(SAMPLE.read_bytes()).decode()])
    phone.page.reload()
    phone.sees_total(score(UNANSWERED).total, provisional=True)
    phone.go_to("?view=all")
    phone.sees("North")
