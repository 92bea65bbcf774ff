import socket
import sys
import tomllib
from http.client import HTTPConnection

import pytest

from pixies.commands.serve import STREAMLIT_OPTIONS
from tests.helpers import ROOT

STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port={port}", "--server.headless=true")
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(server, path, headers=(), method="GET"):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request(method, path, headers=dict(headers))
    with connection.getresponse() as response:
        connection.close()
        return response.status


def test_a_phone_without_the_secret_is_turned_away(serve, new_phone):
    server = serve("--lan")
    invited = new_phone(server.url)
    invited.start_game("A", "B")
    assert "key" not in invited.page.url
    for url in (invited.page.url, server.url[:-1], server.url + "é"):
        stranger = new_phone(url)
        assert stranger.response.status == 403
        stranger.sees("This table is private")

    server.kill()
    serve("--lan", port=server.port)
    invited.page.reload()
    invited.sees("Round 1 of 3")


def test_every_route_needs_the_secret(serve):
    server = serve("--lan")
    assert status(server, "/_stcore/stream", WEBSOCKET) == 403
    assert status(server, "/_stcore/upload_file/a/b", method="PUT") == 403
    for path in ("/_stcore/health", "/api/screen", "/invitation.svg", "/files/everything.zip"):
        assert status(server, path) == 403
    assert status(server, "/api/change", method="POST") == 403
    cookie = {"Cookie": f"pixies_key_{server.port}={server.url.split('=')[1]}"}
    assert status(server, "/_stcore/stream", WEBSOCKET | cookie) == 101


@pytest.mark.parametrize("how", [{}, {"command": STREAMLIT_RUN}], ids=["pixies serve", "streamlit run"])
def test_without_lan_only_this_computer_gets_in(serve, new_phone, how):
    server = serve(**how)
    phone = new_phone(server.url)
    phone.tap("Try the sample")
    phone.sees("Largest zone")
    assert phone.page.locator("[data-testid=stApp] #pixies").count() == 1
    assert status(server, "/") == 200
    assert status(server, "/", {"Host": "elsewhere.invalid"}) == 403
    assert status(server, "/_stcore/stream", WEBSOCKET | {"Origin": "http://elsewhere.invalid"}) == 403
    with pytest.raises((ConnectionError, TimeoutError)):  # a server on every interface would answer here
        socket.create_connection(("127.0.0.2", server.port), timeout=2)


def test_a_checkout_runs_with_the_same_options():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())
    assert {f"{name}.{key}": value for name in config for key, value in config[name].items()} == STREAMLIT_OPTIONS
