import html
import io
import os
import re
import shutil
import time
from zipfile import ZipFile

import pytest
from PIL import Image

from pixies.hosting import limits
from pixies.hosting.limits import LimitError, Limits
from pixies.hosting.public_url import origin_of
from scoring.errors import PixiesError
from tests.helpers import ROOT, board, board_bytes, encoded, photo_bytes
from tests.pixies.page.routes.playing import tap
from tests.pixies.stored import lessons

GIANT = "giant-column-red-no-spirals"
BOARD = board_bytes(board("red-5"))


def start(visitor, *names):
    return visitor.do("start_game", names=dict(enumerate(names)), flower_power=False, little_giants=False)


def invitation(visitor):
    visitor.do("invite")
    return re.search(r'value="https://pixies.example/#join=(\w+)"', visitor.screen("?view=invite"))[1]


def test_a_visit_that_stores_nothing_leaves_nothing(public, home):
    visitor = public()
    for address in (
        "?view=all",
        "?view=group",
        "?view=invite",
        "?view=deck",
        "?view=deck",
        "?board=0123456789ab&hand=1&pick=1",
    ):
        visitor.screen(address)
    for path in ("/manifest.webmanifest", "/files/everything.zip", "/health"):
        assert visitor.client.get(path).status_code == 200
    assert visitor.send("photograph", b"no photo", name="a.jpg").status_code == 400
    assert visitor.send("start_game", names={}, flower_power=False, little_giants=False).status_code == 400
    assert not home.exists()


def test_nothing_of_one_group_opens_for_another(public):
    ours, theirs = public(), public()
    board_id, game_id = ours.upload(photo_bytes()), start(ours, "Alder", "Birch")
    ours.do("set_card", board=board_id, seen=0, space="top2", content=GIANT)
    tap(ours, f"?board={board_id}", "The board is right")
    ours.do("save_example", board=board_id)
    pictures = re.findall(r'src="([^"]+)"', ours.screen(f"?board={board_id}") + ours.screen("?view=deck"))
    files = [*map(html.unescape, pictures), f"files/board/{board_id}.json", f"files/game/{game_id}.json"]
    assert "What does this Giant do?" in theirs.screen("?board=" + theirs.upload(photo_bytes()))
    for path in (path.partition("?")[0] for path in files):
        asked = [(ours, path), (theirs, path), (theirs, f"{path}?group={ours.group}")]
        assert [phone.client.get(address).status_code for phone, address in asked] == [200, 404, 410]
    assert all("is not here" in theirs.screen(address) for address in (f"?board={board_id}", f"?game={game_id}"))
    assert "Alder" not in theirs.screen("?view=new-game")
    assert ZipFile(io.BytesIO(theirs.client.get("/files/examples.zip").content)).namelist() == []
    theirs.do("delete_game", game=game_id)
    theirs.group = ours.group
    assert theirs.send("delete_game", game=game_id).status_code == 410
    for path in ("/files/everything.zip", "/invitation.svg"):
        assert theirs.client.get(path, params={"group": ours.group}).status_code == 410
    theirs.client.headers["Pixies-Group"] = ours.group
    assert "Alder" not in theirs.screen()
    assert theirs.send("open_group", group=ours.group).status_code == 400
    assert "Alder" in ours.screen(f"?game={game_id}")


def test_an_invitation_never_costs_a_phone_its_group(public):
    host, guest = public(), public()
    start(host, "Alder", "Birch")
    start(guest, "Cedar", "Dogwood")
    its_group = guest.group
    guest.do("join_group", invitation=invitation(host))
    assert "Alder" in guest.screen()
    assert "Cedar" in guest.screen("?view=group")
    guest.do("open_group", group=its_group)
    assert "Cedar" in guest.screen()


def test_a_renewed_link_shuts_the_others_out(public):
    host, guest = public(), public()
    start(host, "Alder", "Birch")
    old = invitation(host)
    guest.do("join_group", invitation=old)
    host.do("renew_link")
    for screen in (guest.screen(), guest.arrive().screen("?view=all")):
        assert ("Its link was renewed" in screen, "Alder" in screen, "shutter" in screen) == (True, False, False)
    assert guest.send("photograph", BOARD, name="a.json").status_code == 410
    assert "may have been renewed" in guest.send("join_group", invitation=old).json()["error"]
    guest.do("join_group", invitation=invitation(host))
    assert "Alder" in guest.screen()


def test_a_group_downloads_everything_and_deletes_itself(public, home, tmp_path, visitor):
    host = public()
    game_id = start(host, "Alder", "Birch")
    host.do("set_card", board=host.upload(photo_bytes()), seen=0, space="top2", content=GIANT)
    ZipFile(io.BytesIO(host.client.get("/files/everything.zip").content)).extractall(tmp_path / "all")
    assert len(lessons(tmp_path / "all")) == 1
    host.do("delete_group")
    assert list((home / "groups").iterdir()) == []
    assert "Alder" not in host.screen()
    assert visitor.upload(next((tmp_path / "all/games").iterdir()).read_bytes(), "game.json") == game_id


def test_the_manifest_holds_no_secret(public):
    browser, icon = public(), public()
    start(browser, "Alder", "Birch")
    assert browser.client.get("/manifest.webmanifest").json() == icon.client.get("/manifest.webmanifest").json()


@pytest.mark.parametrize("name", [None, "__Host-pixies"], ids=["today's cookie", "that of release 0.3"])
def test_a_visit_that_leaves_the_cookie_out_costs_no_group(public, name):
    start(phone := public(), "Alder", "Birch")
    phone.screen()
    (kept,) = jar = phone.client.cookies.jar
    jar.clear()
    assert phone.client.get("/").headers["set-cookie"].partition("=")[0] != (name or kept.name)
    kept.name = name or kept.name
    jar.set_cookie(kept)
    assert "Alder" in phone.arrive().screen()
    assert [cookie.name for cookie in jar] == [kept.name]


def test_cookies_referrers_and_other_origins(public):
    visitor = public()
    headers = visitor.client.get("/").headers
    assert re.fullmatch(r"__Host-pixies-\w+=.*HttpOnly.*SameSite=lax; Secure", headers["set-cookie"])
    assert headers["referrer-policy"] == "same-origin"
    for origin in ("https://other.example", "http://pixies.example", "null"):
        visitor.client.headers["Origin"] = origin
        assert visitor.send("try_sample").status_code == 403


def test_no_path_of_the_server_is_shown(public, home):
    visitor = public()
    start(visitor, "A", "B")
    next(home.glob("groups/*/games.sqlite3")).write_bytes(b"junk" * 999)
    for said in (visitor.screen(), visitor.send("try_sample").text):
        assert ("games.sqlite3 is damaged" in said, home.name + "/" in said) == (True, False)


def test_an_upload_past_the_limits_is_refused(public):
    visitor = public()
    assert "25 MB" in visitor.send("photograph", bytes(limits.UPLOAD_BYTES + 1), name="a.jpg").json()["error"]
    wide = encoded(Image.new("1", (10000, 9000)), "PNG")
    assert "over the limit of 420" in visitor.send("photograph", wide, name="a.png").json()["error"]


def test_a_busy_or_full_group_is_refused_and_the_others_carry_on(public, monkeypatch):
    busy, other = public(), public()
    for _ in range(limits.GROUP_PHOTOS_A_MINUTE):
        busy.send("photograph", b"", name="a.jpg")
    assert "too many photos in a minute" in busy.send("photograph", BOARD, name="a.json").json()["error"]
    board_id = other.upload(BOARD, "a.json")
    monkeypatch.setattr(limits, "GROUP_BYTES", 1000)
    assert other.send("photograph", BOARD, name="a.json").status_code == 429
    assert other.send("delete_board", board=board_id).status_code == 200
    assert public().upload(BOARD, "a.json")


def test_new_groups_are_counted_by_address(public, site):
    for _ in range(limits.ADDRESS_GROUPS_A_DAY):
        site.limits.new_groups.count("2001:db8::/64")
    assert "Too many new groups" in public("2001:db8::5").send("invite").json()["error"]
    assert public().send("invite").status_code == 200


def test_a_group_that_could_not_be_stored_is_not_counted(public, site, home):
    for _ in range(limits.ADDRESS_GROUPS_A_DAY - 1):
        site.limits.new_groups.count("192.0.2.7")
    home.write_text("a file in the folder's place")
    assert [public().send("invite").status_code for _ in range(2)] == [507, 507]
    assert public().client.get("/health").text == "the data folder cannot be written"
    home.unlink()
    assert [public().send("invite").status_code for _ in range(2)] == [200, 429]


def test_a_deletion_that_was_cut_short_is_finished_by_the_next_sweep(public, site, home, monkeypatch):
    start(visitor := public(), "Alder", "Birch")
    with monkeypatch.context() as killed:
        killed.setattr(shutil, "rmtree", lambda *_, **__: None)
        visitor.do("delete_group")
    assert ("Alder" in visitor.screen(), len(list(home.glob("groups/*/games.sqlite3")))) == (False, 1)
    site.groups.sweep()
    assert list((home / "groups").iterdir()) == []


def test_photos_waiting():
    counted = Limits()
    waiting = [counted.waiting.taken("group", "address") for _ in range(limits.GROUP_PHOTOS_WAITING)]
    for photo in waiting:
        photo.__enter__()
    with pytest.raises(LimitError, match="waiting"), counted.waiting.taken("group", "address"):
        pass
    with counted.waiting.taken("another", "address"):
        waiting[0].__exit__(None, None, None)
    with counted.waiting.taken("group", "address"):
        pass


def test_only_an_unused_group_is_swept_away(public, site, home):
    unused, used = public(), public()
    for visitor in (unused, used):
        visitor.do("invite")
    long_ago = time.time() - (limits.DAYS_KEPT + 2) * limits.DAY
    for path in home.rglob("*"):
        os.utime(path, (long_ago, long_ago))
    assert f"for {limits.DAYS_KEPT} days" in used.screen()
    site.groups.sweep()
    assert [folder.name for folder in (home / "groups").iterdir()] == [used.group]


def test_the_page_offers_its_source(public):
    visitor = public()
    assert 'href="files/source.zip"' in visitor.screen()
    source = ZipFile(io.BytesIO(visitor.client.get("/files/source.zip").content))
    assert source.read("scoring/board.py") == (ROOT / "scoring/board.py").read_bytes()
    assert "LICENSE" in source.namelist()


def test_the_host_sets_the_link_to_the_source(monkeypatch, request):
    monkeypatch.setenv("PIXIES_SOURCE_URL", "https://code.example/fork")
    assert 'href="https://code.example/fork"' in request.getfixturevalue("public")().screen()


def test_the_public_address():
    assert origin_of(" https://Pixies.example:443/ ") == "https://pixies.example"
    assert origin_of("http://localhost:8501") == "http://localhost:8501"
    assert origin_of("https://Straße.example") == "https://xn--strae-oqa.example"
    assert origin_of("https://[2001:DB8:0::1]:8443") == "https://[2001:db8::1]:8443"
    assert origin_of("https://my_host.lan") == "https://my_host.lan"
    slips = ("pixies,example", "pixies example", "pixies..example", ".example", "-a.example", "*.example", "a.example;")
    slips += ("a:b", "a:0", "192.0.2", "192.0.2.256", "https://a.example", "pixies.example/path", ":x@a.example", "<a>")
    for url in ("http://pixies.example", "pixies.example", *(f"https://{host}" for host in slips)):
        with pytest.raises(PixiesError, match=re.escape(url)):
            origin_of(url)
