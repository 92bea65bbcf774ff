import os
import shutil

import pytest

from tests.pixies.page.phone import Phone, Server


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("PIXIES_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path:
        pytest.skip("needs Chromium on PATH, or its path in PIXIES_CHROMIUM")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def serve(home):
    servers = []

    def start(*flags, **options):
        servers.append(Server(*flags, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def new_phone(browser):
    phones = []

    def open_phone(url, **options):
        phones.append(Phone(browser, url, **options))
        return phones[-1]

    yield open_phone
    for phone in phones:
        phone.page.context.close()
        assert phone.outside_requests == []


@pytest.fixture
def phone(new_phone, serve):
    return new_phone(serve().url)
