import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from benchmarks.rig.visitor import Visitor
from pixies.commands.both_pages import both_pages
from pixies.hosting import local_programs
from pixies.hosting.lan import Phones
from pixies.hosting.owner import OWNERS_KEY, new_ticket

SECRET = "0123456789abcdef"
WAYS_IN = [("GET", "/"), ("GET", "/label"), ("GET", "/media/a.jpg"), ("PUT", "/_stcore/upload_file/a/b")]


def client(address, host, site=None):
    app = Starlette(routes=both_pages(site, lambda: None, phones=Phones(None if site else SECRET))["routes"])
    return TestClient(app, host, client=(address, 1))


@pytest.mark.parametrize(
    ("address", "host"),
    [("192.0.2.7", "http://192.0.2.1"), ("192.0.2.7", "http://127.0.0.1"), ("127.0.0.1", "http://192.0.2.1")],
)
def test_a_phone_without_the_secret_stays_out_of_the_workbench(address, host):
    phone = client(address, host)
    for method, path in WAYS_IN:
        refusal = phone.request(method, f"/workbench{path}")
        assert (refusal.status_code, "This table is private" in refusal.text) == (403, True)
    with (
        pytest.raises(WebSocketDisconnect) as closed,
        phone.websocket_connect(f"ws{host[4:]}/workbench/_stcore/stream"),
    ):
        pass
    assert closed.value.code == 1008
    assert phone.get(f"/?key={SECRET}").status_code == 200
    assert "Open the workbench" in Visitor(phone).screen("")


@pytest.mark.parametrize("address", ["192.0.2.7", "127.0.0.1"])
def test_the_owners_link_works_only_on_this_computer(address):
    visitor = client(address, "http://127.0.0.1")
    assert visitor.get("/").status_code == 403  # no socket of this account is behind it
    assert visitor.get(f"/?owner={OWNERS_KEY}").status_code == (200 if address == "127.0.0.1" else 403)
    assert visitor.get("/", headers={"Via": "1.1 proxy"}).status_code == 403


def test_a_public_server_has_no_workbench_even_for_its_own_computer(site):
    owner = Visitor(client("127.0.0.1", site.origin, site)).arrive()
    owner.client.headers["Origin"] = site.origin
    assert "workbench" not in owner.screen("")
    assert {owner.client.request(method, f"/workbench{path}").status_code for method, path in WAYS_IN} == {404}


@pytest.mark.parametrize("fault", [RuntimeError, OSError, psutil.AccessDenied])
@pytest.mark.parametrize("is_a_mac", [False, True])
def test_where_the_check_fails_it_refuses_and_the_browser_that_we_opened_gets_in(monkeypatch, fault, is_a_mac):
    def fail(*_):
        raise fault

    monkeypatch.setattr(psutil, "MACOS", is_a_mac)
    monkeypatch.setattr(psutil, "net_connections", fail)
    monkeypatch.setattr(psutil.Process, "net_connections", fail)
    opened, second, link = *(client("127.0.0.1", "http://127.0.0.1") for _ in range(2)), f"/?owner={new_ticket()}"
    refusal = opened.get("/")
    assert (refusal.status_code, "?owner=" in refusal.text) == (403, True)
    assert [browser.get(link).status_code for browser in (opened, second, opened)] == [200, 403, 200]


def test_a_check_that_hangs_is_the_only_one_and_holds_up_nobody_with_the_key(monkeypatch):
    begun, release = [], threading.Event()
    monkeypatch.setattr(local_programs, "_MOST_SECONDS", 0.5)
    monkeypatch.setattr(local_programs, "_program_behind", lambda *_: begun.append("a check") or release.wait())
    tabs = [client("127.0.0.1", "http://127.0.0.1") for _ in range(5)]
    try:
        with ThreadPoolExecutor(5) as pool:
            assert {*pool.map(lambda tab: tab.get("/").status_code, tabs)} == {403}
        assert (len(begun), tabs[0].get(f"/?owner={OWNERS_KEY}").status_code) == (1, 200)
    finally:
        release.set()


@pytest.mark.parametrize(("address", "headers"), [("127.0.0.1", {}), ("192.0.2.7", {"X-Forwarded-For": "192.0.2.7"})])
def test_behind_a_proxy_the_refusal_says_how_to_go_public(address, headers):
    refusal = client(address, "https://pixies.example").get("/", headers=headers).text
    assert ("--public" in refusal, "PIXIES_PUBLIC_URL" in refusal) == (True, True)
    assert "--public" not in client("192.0.2.7", "http://192.0.2.1").get("/").text
