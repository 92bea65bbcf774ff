"""Behind a proxy that buffers, restarts and limits uploads."""

import signal

import pytest
from playwright.sync_api import expect

from pixies import score
from tests.helpers import SAMPLE, encoded
from tests.pixies.page.browser.test_gate import STREAMLIT_RUN
from tests.pixies.page.browser.test_one_tableau import LABEL, TWIN, UNANSWERED, WHICH_TWIN, grainy
from tests.pixies.stored import singles


def test_a_change_is_pushed_and_an_idle_or_hidden_tab_asks_nothing(server, proxy, new_phone):
    phone = new_phone(proxy.link, service_workers="block")
    phone.tap("Try the sample")
    other = new_phone(phone.page.url.replace(proxy.url, server.url))
    other.tap(TWIN)
    phone.sees_total(score(LABEL).total, provisional=True)
    phone.page.wait_for_timeout(500)
    proxy.requests.clear()
    phone.page.wait_for_timeout(5000)
    assert len([path for path, _ in proxy.requests if "api/" in path]) <= 1

    with phone.page.expect_event("requestfailed", lambda request: "api/news" in request.url):
        phone.page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    other.tap("Undo")
    phone.page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees(WHICH_TWIN)


def test_a_404_during_a_restart_drops_no_photo(proxy, new_phone):
    phone = new_phone(proxy.link)
    phone.sees("New game")
    proxy.restarting = True
    phone.upload(SAMPLE)
    phone.sees("Waiting for the connection")
    proxy.restarting = False
    phone.sees(WHICH_TWIN)
    assert len(singles()) == 1


def test_a_413_gets_a_smaller_photo_or_says_what_the_host_must_change(proxy, new_phone, tmp_path):
    (tmp_path / "large.jpg").write_bytes(encoded(grainy((3200, 2400)), quality=95))
    phone = new_phone(proxy.link)
    proxy.max_bytes = 2**20
    phone.photograph(tmp_path / "large.jpg")
    assert [size > proxy.max_bytes for path, size in proxy.requests if "api/change" in path] == [True, False]
    phone.tap("Home")
    proxy.max_bytes = 1000
    phone.upload(tmp_path / "large.jpg")
    phone.sees("client_max_body_size")
    proxy.max_bytes = 2**20
    phone.tap("Try again")
    expect(phone.page.locator(".total")).to_be_visible()
    assert [single.result.board for single in singles()] == [UNANSWERED] * 2


@pytest.mark.parametrize("how", [{}, {"command": STREAMLIT_RUN}], ids=["pixies serve", "streamlit run"])
def test_an_open_page_does_not_keep_the_server_from_stopping(serve, new_phone, how):
    server = serve(**how)
    phone = new_phone("about:blank")
    with phone.page.expect_request("**/api/news*") as held:
        phone.page.goto(f"{server.url}?view=home")
    phone.page.wait_for_timeout(300)
    server.process.send_signal(signal.SIGINT)
    assert held.value.response().json()["isNews"]  # one that had run its time would say there is none
    server.process.wait()
    assert "Traceback" not in server.log.read_text()
