"""A phone with no browser: it sends what the page's scripts send."""

import json
import secrets
from typing import Any
from urllib.parse import quote

import httpx2 as httpx
from starlette.testclient import TestClient
from starlette.types import ASGIApp

from pixies.hosting.owner import OWNERS_KEY


def owners_client(app: ASGIApp) -> TestClient:
    """With no socket. It has opened the link that lets the computer's owner in."""
    client = TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1))
    client.get("/", params={"owner": OWNERS_KEY}, follow_redirects=False)
    return client


class Visitor:
    """Each has its own cookies, which come with its `client`."""

    def __init__(self, client: httpx.Client) -> None:
        self.client, self.group = client, ""
        self.client.headers["Pixies-Author"] = f"{secrets.token_hex(4)}.tab"

    def arrive(self) -> "Visitor":
        self.client.get("/").raise_for_status()
        self.screen()
        return self

    def screen(self, address: str = "") -> str:
        reply = self.client.get("/api/screen" + address.removeprefix("./")).raise_for_status().json()
        self.group = reply["group"]
        return str(reply["html"])

    def send(
        self, action: str, body: bytes = b"", id: str | None = None, overrule: bool = False, **arguments: Any
    ) -> httpx.Response:
        change = {"id": id or secrets.token_hex(8), "group": self.group, "action": action, "overrule": overrule}
        header = quote(json.dumps({**change, "arguments": arguments}))
        return self.client.post("/api/change", content=body, headers={"Pixies-Change": header})

    def do(self, action: str, body: bytes = b"", **arguments: Any) -> str:
        """Returns the id in the address that it leads to, if any."""
        response = self.send(action, body, **arguments)
        if response.status_code != 200:
            raise RuntimeError(response.text)
        return str(response.json()["go"] or "").partition("=")[2].partition("&")[0]

    def upload(self, body: bytes, name: str = "photo.jpg", **target: Any) -> str:
        return self.do("photograph", body, name=name, **target)
