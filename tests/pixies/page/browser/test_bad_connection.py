"""Through a relay that delays and cuts the connection."""

import pytest
from playwright.sync_api import expect

from pixies import score
from tests.helpers import SAMPLE, photo_bytes
from tests.pixies.page.browser.test_one_tableau import ALL_RIGHT, LABEL, TWIN, UNANSWERED, WHICH_TWIN
from tests.pixies.stored import game, lessons, singles


def the_game(phone):
    return phone.page.url.partition("game=")[2]


def test_a_photo_that_returns_before_the_connection_does(phone, relay):
    phone.start_game("A", "B")
    game_id = the_game(phone)
    phone.type_total("B", 1, 5)
    camera = phone.open_chooser("Photograph A")
    assert camera.element.get_attribute("capture") == "environment"
    relay.cut()
    camera.set_files(SAMPLE)
    phone.sees("Waiting for the connection")
    phone.sees("cannot be reached")
    assert "internet" not in phone.page.locator("body").inner_text()
    relay.restore()
    phone.sees(WHICH_TWIN)
    assert game(game_id).round(1)["A"].result.board == UNANSWERED


def test_a_photo_outlives_its_tab(phone, relay):
    relay.cut()
    phone.upload(SAMPLE)
    phone.sees("Waiting for the connection")
    phone.page.goto("about:blank")
    relay.restore()
    phone.page.goto(relay.url)
    phone.sees_total(score(UNANSWERED).total, provisional=True)
    assert len(singles()) == 1


def test_a_reload_while_the_camera_is_open_is_owned_up_to(phone):
    phone.start_game("A", "B")
    game_id = the_game(phone)
    phone.tap("A, round 1")
    phone.open_chooser("Photograph A")
    phone.page.reload()
    phone.sees("so it did not arrive")
    phone.upload(SAMPLE, "Try again")
    phone.sees(WHICH_TWIN)
    assert game(game_id).round(1)["A"].result.board == UNANSWERED


def test_leaving_the_screen_during_the_upload(phone, relay):
    phone.start_game("A", "B")
    phone.type_total("B", 1, 5)
    relay.cut()
    phone.upload(SAMPLE, "Photograph A")
    phone.tap("Home", wait=False)
    relay.restore()
    phone.sees("Your photo has been read")
    phone.sees("Game in progress")
    phone.tap("Open")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("A")
    phone.sees(WHICH_TWIN)


@pytest.mark.parametrize("choice", ["Use mine", "Keep theirs"])
def test_another_phone_changes_the_round_while_the_chooser_is_open(phone, server, new_phone, choice):
    phone.start_game("A", "B")
    game_id, other = the_game(phone), new_phone(f"{server.url}?game={the_game(phone)}")
    phone.tap("A, round 1")
    camera = phone.open_chooser("Photograph A")
    other.type_total("A", 1, 33)
    phone.sees_total(33)
    camera.set_files(SAMPLE)
    phone.sees("Another phone gave A 33 points")
    phone.tap(choice)
    phone.sees(WHICH_TWIN if choice == "Use mine" else "Counted by hand")
    results = [seat.result for seat in game(game_id).round(1).values()]
    assert [shown.board if shown.contents else shown.total for shown in results] == [
        UNANSWERED if choice == "Use mine" else 33,
        None,
    ]


def test_taps_during_a_cut_are_applied_once_even_if_the_answer_was_lost(phone, relay):
    phone.tap("Try the sample")
    phone.tap(TWIN)
    phone.tap(ALL_RIGHT)
    relay.cut()
    for space in "19":
        phone.tap(phone.stack(space), wait=False)
    expect(phone.stack("9")).to_be_checked()
    relay.restore()
    phone.sees_total(score(LABEL.validate("1").validate("9")).total)
    relay.deaf = True
    phone.tap("Undo", wait=False)
    while "9" in singles()[0].result.board.validated:
        phone.page.wait_for_timeout(50)
    relay.cut()
    relay.restore()
    phone.settle()
    phone.sees_total(score(LABEL.validate("1")).total)


def test_no_repeated_tap_is_dropped_during_a_cut(phone, relay):
    phone.tap("Try the sample")
    relay.cut()
    for name in (TWIN, "Round 2", "Round 3", "Round 2", "Round 1", "Round 3", "Undo", "Undo", "Undo", "Redo"):
        phone.tap(name, wait=False)
    relay.restore()
    phone.settle()
    phone.sees_total(score(LABEL, 2).total, provisional=True)
    phone.tap("Menu")
    relay.cut()
    for _ in range(3):
        phone.tap(phone.page.get_by_role("switch", name="Little Giants"), wait=False)
    relay.restore()
    phone.settle()
    phone.tap("Close")
    phone.tap("Undo")
    assert singles()[0].result.rules.little_giants
    phone.tap("Undo")
    assert not singles()[0].result.rules.little_giants


def test_a_total_typed_during_a_cut(phone, relay):
    phone.start_game("A", "B")
    phone.begin_total("A", 1, 4)
    phone.tap("Minus sign")
    relay.cut()
    phone.tap("Save", wait=False)
    phone.sees("Waiting for the connection")
    relay.restore()
    expect(phone.button("A, round 1")).to_have_text("-4")


def double_tap(phone, target, gap_ms):
    target.tap(trial=True)
    box, touch = target.bounding_box(), phone.page.context.new_cdp_session(phone.page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    began = phone.page.evaluate("Date.now()")
    for after in (0, gap_ms):  # each touch has its own time, however busy this machine is
        phone.page.wait_for_function(f"Date.now() >= {began + after}", polling=5)
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": (began + after) / 1000}
            )
    phone.settle()


@pytest.mark.parametrize("gap_ms", [100, 250, 400])
def test_a_double_tap_does_one_thing(phone, relay, tmp_path, gap_ms):
    relay.delay = 0
    (tmp_path / "own.jpg").write_bytes(photo_bytes())
    phone.photograph(tmp_path / "own.jpg")
    double_tap(phone, phone.button(TWIN), gap_ms)
    double_tap(phone, phone.stack("1"), gap_ms)
    double_tap(phone, phone.label("9"), gap_ms)
    double_tap(phone, phone.button("Blue 9, 6 crosses"), gap_ms)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert (singles()[0].result.board, lessons()) == (LABEL.validate("1").place("9", "blue-9-x6"), [LABEL["top2"]])
    double_tap(phone, phone.button("Undo"), gap_ms)
    assert singles()[0].result.board == LABEL.validate("1")


def test_input_begun_before_another_phones_save_is_a_conflict(phone, server, new_phone):
    phone.start_game("A", "B")
    other = new_phone(f"{server.url}?game={the_game(phone)}")
    phone.begin_total("A", 1, 22)
    other.type_total("A", 1, 11)
    other.type_total("B", 1, 5)
    phone.page.wait_for_timeout(2500)  # long enough to be redrawn while half typed
    phone.tap("Save")
    phone.sees("Another phone gave A 11 points")
    phone.tap("Use mine")
    expect(other.button("A, round 1")).to_have_text("22")
    expect(phone.button("B, round 1")).to_have_text("5")

    phone.photograph(SAMPLE, "Photograph round 2")
    phone.tap("A")
    other.tap("A, round 2")
    for each in (phone, other):
        each.tap(each.label("9"))
    other.tap("Blue 9, 6 crosses")
    phone.page.wait_for_timeout(2500)
    phone.tap("Red 9")
    phone.sees("space 9: blue 9, 6 crosses")
    phone.tap("Keep theirs")
    expect(phone.label("9")).to_have_accessible_name("Space 9: blue 9, 6 crosses")


def test_the_page_carries_on_when_a_killed_server_is_back(serve, new_phone):
    server = serve()
    phone = new_phone(server.url)
    phone.tap("Try the sample")
    server.kill()
    phone.tap(TWIN, wait=False)
    serve(port=server.port)
    phone.tap(ALL_RIGHT)
    phone.sees_total(score(LABEL).total)
    phone.tap(phone.stack("9"))
    phone.sees_total(score(LABEL.validate("9")).total)
