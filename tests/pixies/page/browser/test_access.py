import pytest
from playwright.sync_api import expect

from pixies import score
from tests.decks import TWINS, deck_files, naming, photo_of, zipped
from tests.helpers import board, board_bytes, photo_bytes, table_photo
from tests.pixies.page.browser.test_one_tableau import ALL_RIGHT, LABEL, TWIN
from tests.pixies.page.routes.playing import ELEVEN, TEN, finish, look, place, start
from tests.pixies.page.routes.test_camera import LATER
from tests.pixies.page.routes.test_round import seated as seated_game
from tests.pixies.stored import photographed, target, through_the_camera
from tests.vision.factories import MUG, SINGLE, seen_board

LONG_NAMES = ["Silver birch at the north of the wood", "Silver birch at the south of the wood"]


@pytest.fixture
def addresses(server, request):
    """Of every kind of screen and dialog."""
    visitor = request.getfixturevalue("new_visitor")()
    single = visitor.upload(photo_bytes())
    visitor.do("set_card", **target(single), space="left1", content=LABEL["left1"])
    ended, playing = start(visitor, *"ABCDEF"), start(visitor, *"ABCD")
    finish(visitor, ended, **{name: (index, 5, 5) for index, name in enumerate("ABCDEF")})
    table = visitor.upload(table_photo()[0], game=playing)
    seated = {name: place(playing, name)["board"] for name in "ABCD"}
    visitor.do("seat_table", table=table, seated=seated, seen={})
    visitor.upload(board_bytes(board("red-5", facedown="1")), "a.json", **place(playing, "A", 2))
    visitor.do("set_card", **target(single), space="top2", content=LABEL["top2"])
    visitor.do("save_example", board=look(visitor, single))
    visitor.do("type_total", **place(playing, "D"), total="5")
    replaced = f"{place(playing, 'D')['board']}&show=earlier"
    empty = place(playing, "B", 2)["board"]
    finish(visitor, record := start(visitor, *LONG_NAMES), **dict.fromkeys(LONG_NAMES, (9, 9, 9)))
    asking = start(visitor, *LONG_NAMES, little_giants=True)
    for player, number, cards in zip(
        LONG_NAMES * 3, (1, 1, 2, 2, 3, 3), (TEN, TEN, TEN, ELEVEN.place("9", "red-9")), strict=False
    ):
        visitor.upload(board_bytes(cards), "a.json", **place(asking, player, number))
    photographed(seen_board(TEN, beneath={"1": SINGLE}), place(asking, LONG_NAMES[0], 3)["board"])
    photographed(seen_board(ELEVEN.place("9", "empty")), place(asking, LONG_NAMES[1], 3)["board"], {"9": MUG})
    whose = through_the_camera(playing, seen_board(ELEVEN))["board"]
    later = visitor.upload(table_photo()[0], game=playing, round=3)
    unnamed = visitor.do("photograph", table_photo()[0], name="a.jpg")
    visitor.do("show_cards", zipped(deck_files([*TWINS, "red-5"])), name="deck.zip")
    visitor.do("show_cards", photo_of((("giant-row-blue-color",),)), name="a.jpg")
    proposed = seated_game(visitor)
    through_the_camera(proposed, *map(seen_board, LATER))
    return [
        f"?game={proposed}&round=2",
        *("?view=deck", f"?view=deck&pick={naming().known[TWINS[0]].id}"),
        *(f"?view={view}" for view in ("", "&show=menu", "new-game", "all", "boards", "examples", "invite")),
        *(f"?board={single}{dialog}" for dialog in ("", "&pick=5", "&pick=top1", "&show=menu", "&show=move")),
        *(f"?board={board_id}" for board_id in (empty, f"{empty}&show=total", place(playing, "A", 2)["board"], "gone")),
        f"?board={replaced}",
        *(
            f"?game={game}"
            for game in (
                ended,
                playing,
                f"{playing}&round=1",
                f"{playing}&round=1&show=menu",
                f"{playing}&show=players",
            )
        ),
        *(f"?game={asking}&round={n}" for n in ("1", "2", "2&skip=1", "3", "3&skip=1")),
        *(f"?game={record}", f"?game={asking}", f"?game={playing}&show=menu", f"?board={whose}"),
        *(f"?table={address}" for address in (later, unnamed, f"{table}&seats=1", f"{table}&seats=0123")),
    ]


@pytest.mark.parametrize(("scheme", "size", "locale"), [("light", (1280, 760), "en"), ("dark", (320, 640), "fr")])
def test_every_screen_fits_and_has_no_finding(server, addresses, new_phone, scheme, size, locale):
    phone, findings = new_phone(server.url, size=size, color_scheme=scheme, locale=locale, reduced_motion="reduce"), []
    expect(phone.page.locator(".screen")).to_be_visible()
    for address in addresses:
        phone.go_to(address)
        assert phone.page.evaluate("document.getAnimations().length") == 0
        findings += [(address, finding) for finding in phone.findings()]
    assert findings == []


def test_a_board_is_corrected_by_keyboard_and_keeps_the_focus(server, new_phone):
    phone = new_phone(server.url, size=(1280, 760))

    def press(target, key):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                phone.page.keyboard.press(key)
                return phone.settle()
            phone.page.keyboard.press("Tab")
        pytest.fail("Tab never reached it")

    press(phone.button("Try the sample"), "Enter")
    press(phone.button(TWIN), "Enter")
    press(phone.button(ALL_RIGHT), "Enter")
    press(phone.stack("9"), "Space")
    expect(phone.stack("9")).to_be_focused()
    press(phone.label("9"), "Enter")
    phone.page.keyboard.press("Escape")
    expect(phone.label("9")).to_be_focused()
    press(phone.label("9"), "Enter")
    press(phone.button("Blue 9, 6 crosses"), "Space")
    expect(phone.label("9")).to_be_focused()
    phone.sees_total(score(LABEL.place("9", "blue-9-x6").validate("9")).total)
