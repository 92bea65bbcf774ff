import os
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from benchmarks.rig.relay import Relay
from tests.helpers import SAMPLE
from tests.pixies.page.browser.test_one_tableau import WHICH_TWIN

STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port={port}", "--server.headless=true")
MAY_CHANGE_ACCOUNT = sys.platform == "linux" and os.geteuid() == 0
A_PHONE = {"Host": "192.0.2.1"}
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(server, path, headers=(), method="GET"):
    """With the owner's key, unless there is a cookie: this process holds other connections, as a tunnel does."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    key = {"Cookie": f"pixies_owner_{server.port}={server.as_owner.partition('=')[2]}"}
    connection.request(method, path, headers=key | dict(headers))
    with connection.getresponse() as response:
        connection.close()
        return response.status


def test_a_phone_without_the_secret_is_turned_away(serve, new_phone):
    server = serve("--lan")
    invited = new_phone(server.url)
    invited.start_game("A", "B")
    assert "key" not in invited.page.url
    with closing(Relay(server.port)) as relay:
        for url in (invited.page.url, server.url[:-1], server.url + "é"):
            stranger = new_phone(url.replace(f"http://127.0.0.1:{server.port}/", relay.url))
            assert stranger.response.status == 403
            stranger.sees("This table is private")

    server.kill()
    serve("--lan", port=server.port)
    invited.page.reload()
    invited.sees("Round 1 of 3")


def test_every_route_needs_the_secret(serve):
    server = serve("--lan")
    for path in ("/", "/health", "/_stcore/health", "/api/screen", "/invitation.svg", "/files/everything.zip"):
        assert status(server, path, A_PHONE) == 403
    assert status(server, "/api/change", A_PHONE, "POST") == 403
    cookie = {"Cookie": f"pixies_key_{server.port}={server.url.split('=')[1]}"}
    assert status(server, "/api/screen", A_PHONE | cookie) == status(server, "/api/screen") == 200


@pytest.mark.parametrize("how", [{}, {"command": STREAMLIT_RUN}], ids=["pixies serve", "streamlit run"])
def test_without_lan_only_this_computer_gets_in(serve, new_phone, how):
    server = serve(**how)
    phone = new_phone(f"{server.url}?view=home")
    phone.tap("Try the sample")
    phone.sees("Largest zone")
    assert f"On this computer: {server.url}\nThe workbench:    {server.url}workbench\n" in server.log.read_text()
    assert status(server, "/") == (307 if how else 200)
    assert f"start it again with {'--server.address 0.0.0.0' if how else '--lan'} " in server.log.read_text()
    assert status(server, "/", {"Host": "elsewhere.invalid"}) == 403
    assert status(server, "/api/change", {"Origin": "http://elsewhere.invalid"}, "POST") == 403
    with pytest.raises((ConnectionError, TimeoutError)):  # a server on every interface would answer here
        socket.create_connection(("127.0.0.2", server.port), timeout=2)


@pytest.mark.parametrize("how", [{}, {"command": STREAMLIT_RUN}], ids=["pixies serve", "streamlit run"])
def test_the_pages_link_to_each_other_and_no_other_site_reaches_the_workbench(serve, new_phone, how):
    server = serve(**how)
    laptop = new_phone(f"{server.url}?view=home", size=(1440, 900))
    for name in ("Try the sample", "Menu"):
        laptop.tap(name)
    laptop.open_files()
    laptop.button("Open in the workbench").click()
    laptop.page.get_by_role("button", name="More").click()
    assert laptop.page.get_by_role("link", name="on the phone page").get_attribute("href").startswith("/?board=")
    with laptop.page.expect_download() as download:
        laptop.page.get_by_role("button", name="Board file").click()
    media = urlsplit(download.value.url).path
    assert (status(server, media), status(server, "/workbench/_stcore/stream", WEBSOCKET)) == (200, 101)
    for stranger in (
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Host": "elsewhere.invalid"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"X-Forwarded-For": "192.0.2.7"},
    ):
        assert status(server, "/workbench/", stranger) == status(server, media, stranger) == 403
        assert status(server, "/workbench/_stcore/stream", WEBSOCKET | stranger) == 403


def as_another_account(server, *paths):
    code = """
import http.client, os, sys, encodings.idna
os.setuid(65534)
for path in sys.argv[2:]:
    connection = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]))
    connection.request("GET", path)
    print(connection.getresponse().status)
"""
    return subprocess.check_output([sys.executable, "-c", code, str(server.port), *paths], text=True).split()


@pytest.mark.skipif(not MAY_CHANGE_ACCOUNT, reason="needs the right to act as another account")
def test_another_account_gets_in_only_by_the_link(server):
    paths = ("/", "/files/everything.zip", "/workbench/", "/?owner=guess", "/" + server.as_owner)
    assert as_another_account(server, *paths) == ["403"] * 4 + ["303"]


def test_the_owners_browser_gets_in_though_it_has_another_site_open(server, relay, new_phone):
    new_phone(relay.url + server.as_owner).sees("New game")
    assert new_phone(server.url).response.status == 200


def test_a_tunnel_that_changes_nothing_needs_the_link(server, relay, new_phone):
    phone = new_phone(relay.url)
    phone.sees("only on the computer")
    assert phone.page.goto(f"{relay.url}workbench/").status == 403
    phone.page.goto(relay.url + server.as_owner)
    phone.sees("Open the workbench")
    assert phone.page.url == relay.url


def test_a_phone_that_is_let_back_in_sends_what_waited_and_says_no_more(server, relay, phone):
    phone.page.context.clear_cookies()
    phone.upload(SAMPLE)
    phone.sees("is kept on this phone")
    phone.sees("no longer let in")
    phone.page.context.request.get(relay.url + server.as_owner)  # as another tab would
    phone.sees(WHICH_TWIN)
    assert phone.page.locator("#notes").inner_text().strip() == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script for a browser")
def test_streamlit_run_opens_the_browser_unless_it_is_headless(serve, tmp_path, new_phone):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    serve(command=STREAMLIT_RUN, env={"BROWSER": str(browser)})
    server = serve("--server.headless=false", command=STREAMLIT_RUN[:-1], env={"BROWSER": str(browser)})
    ticket = subprocess.check_output(["cat", opened], text=True, timeout=60).strip().removeprefix(server.url)
    assert (ticket.startswith("?owner="), ticket == server.as_owner) == (True, False)
    if MAY_CHANGE_ACCOUNT:  # it can read the browser's command line
        assert as_another_account(server, f"/{ticket}") == ["403"]
    with closing(Relay(server.port)) as relay:  # which stands for a browser that the check does not know
        assert [new_phone(relay.url + ticket + "&view=home").response.status for _ in range(2)] == [200, 403]
