from functools import partial

import httpx2 as httpx
import pytest

from benchmarks.rig.server import free_port
from benchmarks.rig.visitor import Visitor
from pixies import score
from tests.helpers import photo_bytes
from tests.pixies.page.browser.real_proxies import caddy, nginx
from tests.pixies.page.browser.test_groups import link_of
from tests.pixies.page.browser.test_one_tableau import ALL_RIGHT, LABEL, TWIN, WHICH_TWIN

BARE = "location / {{ proxy_pass http://127.0.0.1:8501; {} }}"


@pytest.mark.parametrize(
    "proxy",
    [caddy, nginx, *(partial(nginx, lines=BARE.format(more)) for more in ("", "proxy_http_version 1.1;"))],
    ids=["Caddy", "nginx as in the manual", "nginx by default", "nginx with HTTP 1.1"],
)
def test_a_private_server_lets_nobody_in_through_a_proxy(server, new_phone, tmp_path, proxy):
    with proxy(tmp_path, port := free_port(), server.port):
        client = httpx.Client(base_url=f"https://localhost:{port}", verify=False)
        paths = ("/", "/api/screen", "/files/everything.zip", "/workbench/")
        assert [client.get(path).status_code for path in paths] == [403] * len(paths)
        assert client.post("/api/change").status_code == 403
    assert new_phone(server.url).response.status == 200


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_a_public_server_over_https(serve, new_phone, tmp_path, proxy):
    url = f"https://localhost:{(port := free_port())}"
    server = serve("--public", url)
    with proxy(tmp_path, port, server.port):
        host = new_phone(url, ignore_https_errors=True)
        host.tap("Try the sample")
        board, (cookie,) = host.page.url, host.page.context.cookies()
        assert (cookie["name"].startswith("__Host-"), cookie["secure"], cookie["httpOnly"]) == (True, True, True)
        guest = new_phone(link := link_of(host), ignore_https_errors=True)
        guest.sees("You are in")
        for phone in (host, guest):
            phone.page.goto(board)
            phone.sees(WHICH_TWIN)
        guest.tap(TWIN)
        guest.tap(ALL_RIGHT)
        host.sees_total(score(LABEL).total)

        unshrunk = Visitor(httpx.Client(base_url=url, verify=False, timeout=60)).arrive()
        unshrunk.do("paste_invitation", link=link)
        unshrunk.screen()
        board_id = unshrunk.upload(photo_bytes().ljust(12_000_000, b"\0"))
        host.go_to(f"?board={board_id}")
        host.sees(WHICH_TWIN)
