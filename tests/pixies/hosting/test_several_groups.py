"""One phone in more than one group."""

import html
import re

import pytest

from tests.helpers import photo_bytes
from tests.pixies.hosting.test_groups import BOARD, GIANT, invitation, start
from tests.pixies.page.routes.playing import tap, words


def started(visitor, name, *players):
    visitor.do("start_group", name=name)
    visitor.screen()
    start(visitor, *players)
    return visitor.group


@pytest.fixture
def phone(public):
    phone = public()
    phone.family, phone.club = started(phone, "Family", "Alder", "Birch"), started(phone, "Club", "Cedar", "Dogwood")
    return phone


def test_every_screen_and_warning_names_its_group(phone):
    assert all("Club" in words(phone, address) for address in ("", "?view=invite"))
    assert "Club Cedar and Dogwood" in words(phone, "?view=group")
    assert "Family Alder and Birch" in words(phone, "?view=group")
    warnings = re.findall('data-confirm="([^"]*)"', phone.screen("?view=group"))
    assert ["“Club”" in warning for warning in warnings] == [True] * 3
    phone.do("rename_group", name=" <b>Fam\u200bily</b> ")
    assert html.escape("<b>Family</b>") in phone.screen()
    assert phone.send("rename_group", name="\u200b").json()["error"] == "A group needs a name."


def test_groups_of_one_name_are_told_apart_and_one_with_none_has_its_own(phone, public):
    phone.do("rename_group", name="family")
    assert len({*re.findall(r"(?i)family \((\w+ \d+)\)", words(phone, "?view=group"))}) == 2
    host, guest = public(), public()
    said = guest.send("join_group", invitation=invitation(host)).json()["say"]
    assert re.fullmatch(r"You are in “(\w+ \d+)”\.", said)[1] in words(host)


def test_a_tab_keeps_to_its_group_and_deletes_that_one(phone):
    phone.do("open_group", group=phone.family)  # in another tab
    assert phone.send("delete_group").json()["say"] == "“Club” was deleted."
    assert "Alder" in phone.screen()
    other = started(phone, "Club", "Cedar", "Dogwood")
    phone.client.headers["Pixies-Group"] = phone.family
    code = html.unescape(re.search('src="(invitation[^"]*)"', phone.screen("?view=invite"))[1])
    picture = phone.client.get(code).content
    phone.do("open_group", group=other)
    assert (phone.client.get(code).content, "Alder" in phone.screen()) == (picture, True)
    phone.do("renew_link")
    assert html.escape(code) not in phone.screen("?view=invite")


def test_starting_a_group_twice_starts_one(public, home):
    phone = public()
    assert len({phone.send("start_group", id="same", name="Club").json()["group"] for _ in range(2)}) == 1
    assert len(list(home.glob("groups/*"))) == 1


def test_leaving_and_coming_back_by_a_pasted_link(phone, public):
    guest, secret = public(), invitation(phone)
    for pasted in (
        f"Join us! https://pixies.example/#join={secret}. See you",
        f"https://pixies.example/#join={secret[:30]}\n{secret[30:].upper()}",
        f"https://chat.example/out?to=https%3A%2F%2Fpixies.example%2F%23join%3D{secret}&x=1",
        f" {secret}",
    ):
        guest.do("paste_invitation", link=pasted)
        assert "Cedar" in guest.screen()
        assert guest.send("leave_group", group=phone.club).json()["say"] == "You have left “Club”."
        assert guest.send("photograph", BOARD, name="a.json").status_code == 410
        assert "Cedar" not in guest.screen() + guest.screen("?view=group")
    assert "only part of one" in guest.send("paste_invitation", link=f"#join={secret[:-1]}").json()["error"]
    assert "Cedar" in phone.screen()


def test_a_photo_that_waited_leaves_an_invitation_accepted(phone, public):
    guest = public()
    guest.do("join_group", invitation=invitation(phone))
    late = guest.send("photograph", BOARD, name="a.json")  # for the group that it had before
    assert (late.status_code, "set-cookie" in late.headers) == (200, False)
    assert "Cedar" in guest.screen()
    assert "which is now open" in guest.client.get("/api/screen" + late.json()["go"]).json()["say"]


def test_a_link_into_another_of_the_phones_groups_opens_it(phone):
    board_id, game_id = phone.upload(BOARD, "a.json"), start(phone, "Elm", "Fir")
    for address in (f"?board={board_id}", f"?game={game_id}&round=2"):
        phone.do("open_group", group=phone.family)
        reply = phone.client.get("/api/screen" + address).json()
        assert (reply["say"], "is not here" in reply["html"]) == ("This is in “Club”, which is now open.", False)
        assert "Elm" in phone.screen()
    assert "ask for an invitation" in phone.screen("?board=0123456789ab")


def test_a_link_to_a_group_that_the_phone_is_not_in_does_not_open_a_copy(phone, public):
    board_id, other = phone.upload(BOARD, "a.json"), public()
    other.do("restore_archive", phone.client.get("/files/everything.zip").content)
    assert "is not here" not in other.screen(f"?board={board_id}")
    assert "ask for an invitation" in other.screen(f"?board={board_id}&group={phone.club}")


def test_a_group_with_only_single_boards_says_so(public):
    (phone := public()).upload(BOARD, "a.json")
    assert "1 single board" in words(phone, "?view=group")


@pytest.mark.parametrize("file", ["games.sqlite3", "group.json"])
@pytest.mark.parametrize("is_open", [False, True])
def test_a_damaged_group_leaves_the_others_working(phone, home, file, is_open):
    phone.do("open_group", group=phone.club if is_open else phone.family)
    (home / "groups" / phone.club / file).write_bytes(b"junk" * 999)
    first = phone.client.get("/api/screen").json()
    assert ("damaged" in first["html"] + (first["say"] or "")) == is_open
    assert "It is damaged" in phone.screen("?view=group")
    phone.do("open_group", group=phone.family)
    assert "Alder" in phone.screen()
    assert "is not here" in phone.screen("?board=0123456789ab")
    assert phone.upload(BOARD, "a.json")
    phone.do("leave_group", group=phone.club)
    assert "damaged" not in phone.screen("?view=group")


def test_a_picture_names_its_group(phone):
    board_id = phone.upload(photo_bytes())
    phone.do("set_card", board=board_id, seen=0, space="top2", content=GIANT)
    screens = (f"?board={board_id}", f"?board={board_id}&show=photo", f"?board={board_id}&pick=top2", "?view=deck", "")
    pictures = {source for address in screens for source in re.findall('src="([^"]*)"', phone.screen(address))}
    phone.do("open_group", group=phone.family)  # in another tab
    assert {picture.split("/")[0] for picture in pictures} == {"pictures", "deck"}
    assert {phone.client.get(html.unescape(picture)).status_code for picture in pictures} == {200}


@pytest.fixture
def shut_out(phone, public):
    """A guest who was shut out of Club while a group of their own was open."""
    guest = public()
    guest.do("join_group", invitation=invitation(phone))
    guest.own = started(guest, "Own", "Elm", "Fir")
    phone.do("renew_link")
    phone.do("rename_group", name="Secret")
    return guest


def test_a_phone_with_another_group_open_is_told_which_shut_it_out(phone, shut_out):
    told, link = "This phone is no longer in “Club”. Its link was renewed", f"?game=0123456789ab&group={phone.club}"
    assert [told in words(shut_out, address) for address in ("", "?view=group", link)] == [True] * 3
    assert "may have been deleted" not in words(shut_out, link)
    shut_out.do("join_group", invitation=invitation(phone))
    assert "no longer in" not in words(shut_out) + words(shut_out, "?view=group")


def test_it_may_leave_that_group_or_start_a_named_one(phone, shut_out):
    shut_out.client.headers["Pixies-Group"] = phone.club
    assert "start_group" in shut_out.screen("?show=start")
    shut_out.client.headers["Pixies-Group"] = shut_out.send("start_group", name="Fresh").json()["group"]
    assert ("Fresh" in words(shut_out), "Already in a group?" in words(shut_out)) == (True, False)
    tap(shut_out, "", "Leave “Club”")
    assert ("Fresh" in words(shut_out), "Club" in words(shut_out)) == (True, False)


def test_a_stranger_learns_no_groups_name_from_its_id(phone, shut_out, public):
    stranger = public()
    stranger.client.headers["Pixies-Group"] = phone.club
    assert not re.search("Club|Secret", stranger.client.get("/api/screen").text)
    assert "Secret" not in shut_out.client.get(f"/api/screen?group={phone.club}").text
