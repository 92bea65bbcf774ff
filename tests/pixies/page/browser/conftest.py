import fcntl
import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.rig.chromium import OPTIMISE_LESS, chromium_path, launch
from benchmarks.rig.relay import Relay
from benchmarks.rig.server import Server
from benchmarks.rig.static_host import StaticHost, build_site
from tests.helpers import table_photo
from tests.pixies.page.browser.phone import Phone
from tests.pixies.page.browser.proxy import Proxy


@pytest.fixture(scope="package")
def driver():
    if not chromium_path():
        pytest.skip("needs Chromium on PATH, or its path in PIXIES_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(driver):
    return launch(driver, OPTIMISE_LESS)


@pytest.fixture(scope="package")
def site(tmp_path_factory, worker_id):
    """The phone alone. One test process builds it for all."""
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "www"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return folder / "pixies" if (folder / "pixies" / "index.html").exists() else build_site(folder / "pixies")


@pytest.fixture
def host(site, tmp_path):
    """It serves a copy, which a test may change."""
    host = StaticHost(shutil.copytree(site, tmp_path / "www" / site.name), tmp_path / "requests.log")
    yield host
    host.kill()


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shared-server") / "home")
    yield server
    server.kill()


@pytest.fixture
def server(running, home, monkeypatch):
    """Starting one is slow, so most tests share it, each with an empty data folder."""
    shutil.rmtree(running.home, ignore_errors=True)
    monkeypatch.setenv("PIXIES_HOME", str(running.home))
    logged = running.log.stat().st_size
    yield running
    assert b"Traceback" not in running.log.read_bytes()[logged:]


@pytest.fixture
def serve(home):
    servers = []

    def start(*flags, **options):
        servers.append(Server(home, *flags, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def relay(server):
    relay = Relay(server.port)
    yield relay
    relay.close()


@pytest.fixture
def proxy(server):
    proxy = Proxy(server.port)
    proxy.link = proxy.url + server.as_owner
    yield proxy
    proxy.shutdown()
    proxy.server_close()


@pytest.fixture(scope="package")
def tables(tmp_path_factory):
    """A game of four: each round's photo, with its boards."""
    folder, rounds = tmp_path_factory.mktemp("tables"), []
    for seed in (11, 1, 8):
        (folder / f"{seed}.jpg").write_bytes(table_photo(seed)[0])
        rounds.append((folder / f"{seed}.jpg", table_photo(seed)[1]))
    return rounds


@pytest.fixture
def new_phone(browser):
    phones = []

    def open_phone(url, **options):
        phones.append(Phone(browser, url, **options))
        return phones[-1]

    yield open_phone
    for phone in phones:
        phone.page.context.close()
    for phone in phones:
        assert (phone.outside_requests, phone.errors) == ([], [])


@pytest.fixture
def phone(server, relay, new_phone):
    """It is 50 ms from the server, each way."""
    phone = new_phone(relay.url + server.as_owner)
    phone.sees("New game")
    return phone


@pytest.fixture
def alone(host, new_phone):
    phone = new_phone(host.url)
    phone.page.locator(".home").wait_for(timeout=90_000)
    return phone
