"""Pushed changes, and replies that a phone can tell from a proxy's."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from pixies.hosting.lan import Phones
from pixies.page import news_route, screen_route
from pixies.page.app import phone_page
from pixies.page.shell import ASSETS
from pixies.storage import news
from tests.pixies.page.routes.playing import start


def news_since(visitor, version):
    return visitor.client.get("/api/news", params={"since": version}).json()


def change_from_another_process(home):
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE changes SET count = count + 1")


@pytest.mark.parametrize("is_another_process", [False, True])
def test_a_request_for_news_is_held_until_there_is_some(visitor, new_visitor, home, monkeypatch, is_another_process):
    monkeypatch.setattr(news_route, "_POLL_SECONDS", 0.05 if is_another_process else 1000)
    start(visitor, "A", "B")
    version = news_since(visitor, "none")["version"]
    with ThreadPoolExecutor() as pool:
        held = pool.submit(news_since, visitor, version)
        with pytest.raises(TimeoutError):
            held.result(0.5)
        change_from_another_process(home) if is_another_process else start(new_visitor(), "C", "D")
        assert (held.result()["isNews"], held.result()["version"] != version) == (True, True)


def test_with_no_news_it_ends_by_itself(visitor, monkeypatch, tmp_path):
    monkeypatch.setattr(news_route, "_HELD_SECONDS", 0.5)
    version = news_since(visitor, "none")["version"]
    with ThreadPoolExecutor() as pool:
        held = pool.submit(news_since, visitor, version)
        while not held.done():
            news.announce(tmp_path / "another group")
    assert held.result() == {"isNews": False, "version": version}


def test_every_reply_is_marked_as_our_own(home, monkeypatch):
    client = TestClient(phone_page(None, phones=Phones("a")), "http://127.0.0.1", raise_server_exceptions=False)
    client.get("/?key=a")
    monkeypatch.setattr(screen_route, "screen_for", None)
    replies = [
        client.get("/"),
        client.post("/api/change"),
        client.get("/", headers={"Origin": "http://a.invalid"}),
        client.get("/api/screen"),
    ]
    assert [(reply.status_code, "pixies-reply" in reply.headers) for reply in replies] == [
        (n, True) for n in (200, 400, 403, 500)
    ]


def test_the_scripts_of_another_version_get_nothing(visitor):
    assert [visitor.client.get(f"/{assets}/js/main.js").status_code for assets in (ASSETS, "assets/older")] == [
        200,
        404,
    ]
    visitor.client.headers["Pixies-Assets"] = "assets/older"
    assert [visitor.client.get("/api/screen").status_code, visitor.send("try_sample").status_code] == [426, 426]
