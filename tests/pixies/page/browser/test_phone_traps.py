"""What Safari, an iPhone's home screen and plain HTTP do differently, acted out in Chromium."""

from playwright.sync_api import expect

from tests.helpers import SAMPLE
from tests.pixies.page.browser.test_one_tableau import TWIN, WHICH_TWIN

NO_FOCUS_ON_A_TAP = "addEventListener('mousedown', (event) => event.preventDefault(), true)"
LOSABLE_DATABASE = """
const open = indexedDB.open.bind(indexedDB), requests = [];
indexedDB.open = (...given) => (requests.push(open(...given)), requests.at(-1));
window.loseTheDatabase = () => requests.forEach((request) => request.result.close());
"""
# It shares only at the second tap, as when making the file took too long.
HOME_SCREEN_APP = """
window.shared = [];
Object.assign(navigator, { standalone: true, canShare: () => true, share: async ({ files }) => {
  shared.push(files[0].name + " " + (await files[0].text()).slice(0, 12));
  if (shared.length === 1) throw new DOMException("", "NotAllowedError");
}});
"""
PLAIN_HTTP = """
window.clipboard = navigator.clipboard;
for (const name of ["share", "clipboard", "serviceWorker"]) delete Navigator.prototype[name];
"""


def test_a_tapped_tile_stays_under_the_thumb_though_it_gets_no_focus(server, new_phone):
    phone = new_phone(server.url, script=NO_FOCUS_ON_A_TAP, reduced_motion="reduce")
    phone.tap("Try the sample")
    phone.tap(TWIN)
    phone.page.add_style_tag(content=".pad i { display: block; }")  # so that each tick moves the board
    for space in "9191":
        phone.stack(space).evaluate("box => box.scrollIntoView({ block: 'center' })")
        phone.stack(space).tap(trial=True)  # the driver may scroll too
        before = phone.tile(space).bounding_box()
        phone.tap(phone.stack(space))
        assert abs(phone.tile(space).bounding_box()["y"] - before["y"]) < 1


def test_nothing_lies_under_the_notch(server, new_phone):
    phone = new_phone(server.url, reduced_motion="reduce")
    phone.page.context.new_cdp_session(phone.page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": {"top": 47, "bottom": 34}}
    )
    assert "viewport-fit=cover" in phone.page.locator("meta[name=viewport]").get_attribute("content")
    menu, shutter = phone.button("Menu").bounding_box(), phone.button("Score a photo").bounding_box()
    assert (menu["y"] >= 47, shutter["y"] + shutter["height"] <= 740 - 34) == (True, True)


def test_a_photo_is_kept_after_the_database_connection_was_lost(server, relay, new_phone):
    phone = new_phone(relay.url + server.as_owner, script=LOSABLE_DATABASE)
    phone.sees("New game")
    phone.page.evaluate("loseTheDatabase()")
    relay.cut()
    phone.upload(SAMPLE)
    phone.sees("Waiting for the connection")
    phone.page.goto("about:blank")
    relay.restore()
    phone.page.goto(relay.url)
    phone.sees(WHICH_TWIN)


def test_the_home_screen_app_shares_a_file_and_downloads_none(server, new_phone):
    phone, downloads = new_phone(server.url, script=HOME_SCREEN_APP), []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.start_game("A", "B")
    phone.tap("Menu")
    phone.open_files()
    for name in ("Export as CSV", "Share"):
        phone.tap(name)
    phone.page.wait_for_function("shared.length === 2")
    assert (phone.page.evaluate("shared[1]").endswith(".csv place,player"), downloads) == (True, [])


def test_a_link_is_copied_over_plain_http(serve, new_phone):
    phone = new_phone(serve("--lan").url, script=PLAIN_HTTP, permissions=["clipboard-read"])
    phone.go_to("?view=invite")
    phone.tap("Share the link")
    phone.sees("The link was copied")
    expect(phone.page.get_by_role("textbox", name="Link")).to_have_value(phone.page.evaluate("clipboard.readText()"))
