"""Groups as friends use them, on a public server."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig.relay import Relay
from benchmarks.rig.server import Server, free_port
from tests.helpers import SAMPLE
from tests.pixies.page.browser.test_offline import wait_until_kept
from tests.pixies.page.browser.test_one_tableau import WHICH_TWIN
from tests.pixies.page.browser.test_small_phones import BROKEN_WORDS


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The relay's address is the public one."""
    relay = Relay(port := free_port(), delay=0.01)
    server = Server(tmp_path_factory.mktemp("public") / "home", "--public", relay.url, port=port)
    yield relay, server
    relay.close()
    server.kill()
    assert "Traceback" not in server.log.read_text()


def enter(phone, opens, text, done):
    phone.go_to("?view=group")
    phone.tap(opens)
    phone.page.get_by_role("textbox").fill(text)
    phone.tap(done)


def link_of(phone):
    phone.go_to("?view=invite")
    return phone.page.get_by_role("textbox", name="Link").input_value()


@pytest.fixture
def host(site, new_phone):
    host = new_phone(site[0].url)
    host.sees("New game")
    enter(host, "Start a new group", "Tuesdays", "Start the group")
    host.start_game("Alder", "Birch")
    return host


def is_in(phone, name):
    expect(phone.page.locator("#group")).to_have_text(name)


def test_an_invitation_leaves_the_address_and_another_browser_is_told_the_way_in(site, host, new_phone):
    in_chat = new_phone(link := link_of(host))
    is_in(in_chat, "Tuesdays")
    in_chat.tap(in_chat.page.locator(".playing"))
    in_chat.tap("Home")
    expect(in_chat.page).to_have_url(site[0].url)
    guest = new_phone(in_chat.page.url)
    guest.sees("A home screen icon or another browser")
    guest.tap("Paste an invitation")
    guest.page.get_by_role("textbox").fill(link)
    guest.tap("Join")
    for name in ("Tuesdays", "Leave the group"):
        guest.tap(name)
    guest.page.go_back()
    guest.page.reload()
    guest.sees("Try the sample")
    enter(guest, "Paste an invitation", f"Join us: {link} !", "Join")
    is_in(guest, "Tuesdays")


def test_each_tab_keeps_to_its_group(site, host):
    game, link = host.page.url, link_of(host)
    other = host.page.context.new_page()
    other.goto(site[0].url + "?view=group&show=start")
    other.get_by_role("textbox").fill("Family")
    other.get_by_role("button", name="Start the group").tap()
    expect(other.locator("#group")).to_have_text("Family")
    host.page.reload()
    expect(host.page.get_by_role("textbox", name="Link")).to_have_value(link)
    code = host.page.locator(".invitation img").get_attribute("src")
    other.goto(game)
    expect(other.get_by_text("This is in “Tuesdays”, which is now open.")).to_be_visible()
    other.get_by_role("link", name="Home").tap()
    expect(other.get_by_text("which is now open")).to_have_count(0)
    other.get_by_role("link", name="Tuesdays").tap()
    other.on("dialog", lambda dialog: dialog.accept())
    other.get_by_role("button", name="Renew the link").tap()
    expect(host.page.get_by_role("textbox", name="Link")).not_to_have_value(link)
    expect(host.page.locator(".invitation img")).not_to_have_attribute("src", code)


def test_a_waiting_photo_neither_undoes_an_invitation_nor_is_lost_to_a_new_link(site, host, new_phone):
    (relay, _), link = site, link_of(host)
    guest = new_phone(relay.url)
    guest.sees("New game")
    wait_until_kept(guest)
    relay.cut()
    guest.upload(SAMPLE)
    guest.sees("is kept on this phone")
    guest.page.goto("about:blank")
    relay.restore()
    guest.page.goto(link)
    guest.sees("Your photo has been read")
    guest.page.reload()
    is_in(guest, "Tuesdays")

    guest.tap(guest.page.locator(".playing"))
    guest.page.route("**/api/change", lambda route: route.abort())
    guest.upload(SAMPLE)
    guest.sees("is kept on this phone")
    host.go_to("?view=group")
    host.tap("Renew the link")
    guest.page.unroute("**/api/change")
    guest.sees("once you open its group's new link")
    guest.page.goto("about:blank")
    guest.page.goto(link_of(host))
    host.go_to("./")
    host.tap(host.page.locator(".playing"))
    host.tap(host.page.get_by_text("for its player"))
    host.tap("Birch")
    host.sees(WHICH_TWIN)


def test_a_shut_out_phone_is_told_and_its_messages_go_once_it_is_back(site, host, new_phone):
    guest = new_phone(link_of(host))
    is_in(guest, "Tuesdays")
    camera = guest.open_chooser(guest.page.locator("#shutter"))
    host.go_to("?view=group")
    host.tap("Renew the link")
    guest.sees("no longer in “Tuesdays”")
    camera.set_files(SAMPLE)
    guest.sees("once you open its group's new link")
    assert guest.page.locator(".message button").all_inner_texts() == ["Close", "Discard"]
    assert guest.findings() == []
    guest.page.get_by_role("textbox").fill(link_of(host))
    guest.tap("Join")
    guest.sees("Whose cards are these?")
    expect(guest.page.get_by_text(re.compile("new link|no longer in")).filter(visible=True)).to_have_count(0)


def test_a_photo_taken_offline_belongs_to_its_own_tabs_group(site, host):
    wait_until_kept(host)
    other = host.page.context.new_page()
    other.goto(site[0].url + "?view=group&show=start")
    other.get_by_role("textbox").fill("Family")
    other.get_by_role("button", name="Start the group").tap()
    expect(other.locator("#group")).to_have_text("Family")
    host.page.add_init_script("navigator.storage.persist = async () => (window.persisted = true)")
    site[0].cut()
    try:
        host.page.reload()
        host.sees("No connection")
        host.upload(SAMPLE)
        host.page.wait_for_function("window.persisted")
    finally:
        site[0].restore()
    host.sees("Whose cards are these?")
    host.sees("Birch")


def test_with_no_connection_the_page_names_the_group_that_gets_the_photo(site, host, new_phone):
    (relay, _), link = site, link_of(host)
    guest = new_phone(relay.url)
    guest.sees("New game")
    enter(guest, "Start a new group", "<b>Family", "Start the group")
    wait_until_kept(guest)
    guest.page.goto("about:blank")
    relay.cut()
    try:
        guest.page.goto(link)
        guest.sees("A photo that you take now goes to “<b>Family”.")
        guest.upload(SAMPLE)
        guest.sees("is kept on this phone")
    finally:
        relay.restore()
    guest.sees("Your photo has been read. It is in “<b>Family”.")
    is_in(guest, "Tuesdays")
    guest.tap("Open")
    guest.sees(WHICH_TWIN)


def test_a_link_opens_its_own_group_and_not_a_restored_copy(site, host):
    game = host.page.url
    host.go_to("?view=group")
    host.photograph(host.download("Download everything"), host.button("Restore an archive"))
    copy = host.page.locator(".playing").evaluate("(link) => link.href")
    enter(host, "Rename", "Copy", "Save")
    for link, name in ((game, "Tuesdays"), (copy, "Copy")):
        host.page.goto(link)
        host.sees(f"This is in “{name}”")


def test_a_photo_for_a_group_that_was_deleted_can_be_read_in_another(site, host, new_phone):
    guest = new_phone(link_of(host), locale="fr")
    is_in(guest, "Tuesdays")
    guest.page.route("**/api/change", lambda route: route.abort())
    guest.upload(SAMPLE)
    host.go_to("?view=group")
    host.tap("Delete “Tuesdays”")
    guest.page.unroute("**/api/change")
    guest.sees("Accès fermé")
    expect(guest.button("Lire la photo ici")).to_have_count(0)
    guest.tap(guest.page.locator("#start"))
    guest.page.get_by_role("dialog").get_by_role("textbox").fill("Famille")
    guest.tap(guest.page.get_by_role("dialog").locator(".primary"))
    is_in(guest, "Famille")
    guest.sees("Lire la photo ici")
    assert guest.page.locator(".message button").evaluate_all(BROKEN_WORDS) == []
    with guest.page.expect_event("dialog") as asked:
        guest.tap("Lire la photo ici")
    assert "pour un autre groupe" in asked.value.message
    guest.sees("Que fait ce Géant")


def test_a_group_is_downloaded_deleted_and_restored_on_screens_with_no_finding(site, host, tmp_path):
    enter(host, "Rename", "Tuesdays at the north end of the woods!!", "Save")
    archive = host.download("Download everything")
    host.tap(host.page.get_by_role("button", name=re.compile("^Delete “Tuesdays at")))
    host.sees("Try the sample")
    for _ in range(2):
        host.go_to("?view=group")
        host.photograph(archive, host.button("Restore an archive"))
    host.sees("Game in progress")
    for address in ("./", "?view=invite", "?view=group", "?view=group&show=paste", "?board=gone"):
        host.go_to(address)
        host.page.wait_for_function("!document.getAnimations().length")
        assert host.findings() == []


def test_under_another_address_the_page_names_both(site, new_phone):
    relay, server = site
    phone = new_phone(f"{server.url}?view=all")
    phone.sees(f"This scorer was set up for {relay.url[:-1]}, and does not work at {server.url[:-1]}.")
    phone.tap(f"Open {relay.url[:-1]}", wait=False)
    phone.sees("History")
