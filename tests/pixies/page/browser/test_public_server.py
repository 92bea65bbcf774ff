"""The Dockerfile's commands and the Caddyfile, with TLS on loopback. No container engine is involved."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import httpx2 as httpx
import pytest
from playwright.sync_api import expect

from benchmarks.rig.server import Server, free_port
from benchmarks.rig.visitor import Visitor
from pixies import score
from pixies.hosting import limits
from tests.helpers import ROOT, SAMPLE
from tests.pixies.page.browser.real_proxies import caddy
from tests.pixies.page.browser.test_one_tableau import ALL_RIGHT, LABEL, TWIN

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy on PATH")
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def installed_as_in_the_image(folder):
    """Returns the folder of its commands. That takes minutes, so unless asked for, this environment stands in."""
    if not os.environ.get("PIXIES_TEST_IMAGE"):
        return Path(sys.executable).parent
    (folder / "source").mkdir()
    for *sources, to in map(str.split, re.findall(r"^COPY (.*)", DOCKERFILE, re.MULTILINE)):
        for source in sources:
            (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(ROOT / source, folder / "source" / to)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    install = re.search(r"^RUN (pip .*)", DOCKERFILE, re.MULTILINE)[1].split()
    subprocess.run(
        [folder / "venv/bin/pip", *install[1:], "--quiet", "--no-compile"], cwd=folder / "source", check=True
    )
    shutil.rmtree(folder / "source")
    return folder / "venv/bin"


@pytest.fixture
def hosted(tmp_path, home):
    port, (command, *words) = free_port(), json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    url, command = f"https://localhost:{port}", installed_as_in_the_image(tmp_path) / command
    env = {"PIXIES_PUBLIC_URL": url, "PIXIES_SOURCE_URL": "", "FORWARDED_ALLOW_IPS": "127.0.0.1"}
    server = Server(home, command=[str(command), *words, "--port", "{port}"], cwd=tmp_path, env=env)
    try:
        with caddy(tmp_path, port, server.port):
            yield url, server
    finally:
        server.kill()


def test_phones_alone_behind_caddy(hosted, new_phone, tmp_path):
    url, server = hosted
    host, guest = (new_phone(url, ignore_https_errors=True) for _ in range(2))
    host.sees("is deleted")
    expect(host.page.get_by_text("Workbench")).to_have_count(0)
    assert [path.name for path in server.home.iterdir()] == ["server.json"]
    host.photograph(SAMPLE)
    board = host.page.url
    guest.page.goto(board)
    guest.sees("is not here")
    guest.tap("Home")
    guest.start_game("Alder", "Birch")

    for name in ("Home", "Menu", "Invite"):
        host.tap(name)
    link = host.page.get_by_role("textbox", name="Link").input_value()
    guest.page.goto(link)
    guest.sees("You are in")
    guest.tap(guest.page.locator(".list a"))
    assert "join" not in guest.page.url
    guest.tap(TWIN)
    guest.tap(ALL_RIGHT)
    host.page.goto(board)
    host.sees_total(score(LABEL).total)
    for name in ("Home", "Menu", "Groups", guest.page.get_by_role("button", name="Alder and Birch")):
        guest.tap(name)
    guest.sees("Game in progress")

    assert [(c["secure"], c["httpOnly"]) for c in host.page.context.cookies()] == [(True, True)]
    logs = server.log.read_text() + (tmp_path / "proxy.log").read_text()
    assert link[-32:] not in logs
    assert "Traceback" not in logs

    # Neither through Caddy nor past it can a visitor claim another's address.
    trusting = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
    past_caddy = httpx.HTTPTransport(local_address="127.0.0.2")
    for base, transport in (
        (url, httpx.HTTPTransport(verify=trusting)),
        (f"http://127.0.0.1:{server.port}", past_caddy),
    ):
        for count in range(limits.ADDRESS_GROUPS_A_DAY + 1):
            client = httpx.Client(base_url=base, transport=transport, headers={"X-Forwarded-For": f"192.0.2.{count}"})
            client.headers["Cookie"] = client.get("/").headers["set-cookie"].partition(";")[0]
            refusal = Visitor(client).arrive().send("invite")
        assert refusal.status_code == 429
    for path in ("", "/", "/_stcore/stream", "/media/a.jpg"):
        assert httpx.get(f"{url}/workbench{path}", verify=trusting).status_code == 404

    assert httpx.get(f"{url}/health", verify=trusting).text == "ok"
    server.kill()
    assert httpx.get(f"{url}/?board=asked-for", verify=trusting).status_code == 502
    assert not re.search("asked-for|remote_ip|User-Agent", (tmp_path / "proxy.log").read_text())
