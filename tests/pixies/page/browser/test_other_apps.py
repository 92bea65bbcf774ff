"""Another app takes the scorer's port, in a browser that has the scorer's service worker."""

import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.helpers import FIXTURES, SAMPLE
from tests.pixies.page.browser.test_offline import wait_until_kept
from tests.pixies.page.browser.test_one_tableau import WHICH_TWIN
from tests.pixies.stored import singles

OLD_WORKER = FIXTURES / "release-0.4" / "phone" / "service-worker.js"
WITH_THE_OLD_WORKER = (
    sys.executable,
    "-c",
    "from pathlib import Path; from pixies.page import shell; from pixies.commands.main import main; "
    f"shell.FILES['service-worker.js'] = Path({str(OLD_WORKER)!r}); main()",
    *("serve", "--port", "{port}"),
)


@contextmanager
def another_app(port, status=200, may_answer=None):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if may_answer:
                may_answer.wait(60)
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<meta name=viewport content='width=device-width'>Another app")

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as app:
        threading.Thread(target=app.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield
        finally:
            app.shutdown()


def workers(phone):
    return phone.page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)")


@pytest.mark.parametrize("answer", ["at once", "with an error", "slowly"])
def test_its_answer_shows_and_the_worker_goes(serve, new_phone, answer):
    server, may_answer = serve(), threading.Event()
    phone = new_phone(server.url)
    wait_until_kept(phone)
    server.kill()
    with another_app(server.port, 503 if answer == "with an error" else 200, answer == "slowly" and may_answer):
        phone.page.reload()
        if answer == "slowly":
            phone.sees("No connection")
            may_answer.set()
        phone.sees("Another app")
        assert any(workers(phone) == 0 or phone.page.wait_for_timeout(100) for _ in range(300))


def test_a_browser_with_the_worker_of_release_0_4_is_freed_and_keeps_what_waits(serve, new_phone):
    old = serve(command=WITH_THE_OLD_WORKER)
    phone = new_phone(old.url)
    phone.sees("New game")
    wait_until_kept(phone)
    old.kill()
    phone.page.add_init_script(
        "if (!sessionStorage.maySend) XMLHttpRequest.prototype.send = function () { this.onloadend() }"
    )
    phone.page.add_init_script("navigator.serviceWorker.oncontrollerchange = () => (window.isRenewed = true)")
    phone.upload(SAMPLE)
    phone.sees("is kept on this phone")
    with another_app(old.port):
        phone.page.reload()
        phone.sees("No connection")

    new = serve(port=old.port)
    phone.page.reload()
    phone.page.wait_for_function("window.isRenewed")
    new.kill()
    with another_app(old.port):
        phone.page.reload()
        phone.sees("Another app")
    assert singles() == []
    phone.page.evaluate("sessionStorage.maySend = true")
    serve(port=old.port)
    phone.page.reload()
    phone.sees(WHICH_TWIN)
    assert len(singles()) == 1
