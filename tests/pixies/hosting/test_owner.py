import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from benchmarks.rig.visitor import Visitor
from pixies.commands.both_pages import both_pages
from pixies.hosting.lan import Phones
from pixies.hosting.owner import OWNERS_KEY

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
    own = Visitor(client("127.0.0.1", site.origin, site)).arrive()
    own.client.headers["Origin"] = site.origin
    assert "workbench" not in own.screen("")
    assert {own.client.request(method, f"/workbench{path}").status_code for method, path in WAYS_IN} == {404}
