import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pixies import load_board, score
from tests.helpers import SAMPLE, SAMPLE_LABEL, board, sample_image, write_board
from tests.pixies.stored import singles
from tests.vision.photo_forms import FORMS, oriented
from training.generate import make_studio

LABEL = load_board(SAMPLE_LABEL)
TWIN = "Red Giant, 4 per card with no spiral in its column"
ALL_RIGHT = "The board is right"
WHICH_TWIN = "What does this Giant do?"
UNANSWERED = LABEL.place("top2", "giant-column-red-validated")
# What Safari 17.0 lacks.
IOS_17 = """
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
for (const name of Object.getOwnPropertyNames(iterators)) if (name !== "constructor") delete iterators[name];
const lacking = [
  [window, "Iterator requestIdleCallback Float16Array scheduler"], [Promise, "withResolvers try"],
  [Object, "groupBy"], [Map, "groupBy"], [URL, "parse"], [AbortSignal, "any"], [RegExp, "escape"], [Error, "isError"],
  [Element.prototype, "checkVisibility"], [Crypto.prototype, "randomUUID"], [Document.prototype, "startViewTransition"],
];
for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
"""
SHARES = "tiles => tiles.map(tile => [tile.dataset.space, tile.querySelector('.points:not([hidden])').textContent])"
IOS_16 = """
const supports = CSS.supports;
CSS.supports = (...asked) => !asked.join().includes("color-mix") && supports(...asked);
"""


def test_photo_question_correction_undo_and_reload(phone):
    phone.upload(SAMPLE)
    phone.sees_total(score(UNANSWERED).total, provisional=True)
    expect(phone.button(TWIN)).to_be_in_viewport(ratio=1)
    phone.tap(TWIN)
    phone.sees_total(score(LABEL).total, provisional=True)
    cards = phone.page.locator(".board").bounding_box()
    assert phone.button(ALL_RIGHT).bounding_box()["y"] >= cards["y"] + cards["height"]
    expect(phone.tile("top2")).to_be_in_viewport(ratio=0.99)
    expect(phone.page.locator("#ask-title")).to_be_in_viewport(ratio=1)
    phone.tap(ALL_RIGHT)
    phone.sees_total(score(LABEL).total)

    boxes = {space: phone.tile(space).bounding_box() for space in ("top3", "left3", "3", "7", "9")}
    assert boxes["top3"]["x"] == boxes["3"]["x"] == boxes["9"]["x"] > boxes["7"]["x"] > boxes["left3"]["x"]
    assert boxes["left3"]["y"] == boxes["7"]["y"] == boxes["9"]["y"] > boxes["3"]["y"] > boxes["top3"]["y"]
    expect(phone.page.locator(".tile.zone")).to_have_count(score(LABEL).zone_size)

    phone.tap(phone.label("9"))
    expect(phone.page.locator(".choices button").first).to_have_attribute("aria-current", "true")
    phone.tap("Blue 9, 6 crosses")
    phone.tap(phone.stack("9"))
    corrected = LABEL.place("9", "blue-9-x6").validate("9")
    phone.tap("Round 3")
    phone.sees_total(score(corrected, 3).total)

    phone.page.reload()
    phone.sees_total(score(corrected, 3).total)
    phone.sees("15 cards")
    phone.page.wait_for_function(
        f"[...document.querySelectorAll('.tile img')].filter(i => i.naturalWidth).length == {len(LABEL.contents)}"
    )
    phone.tap("Undo")
    phone.tap("Undo")
    phone.sees_total(score(corrected.validate("9", False)).total)
    phone.tap("Redo")
    phone.sees_total(score(corrected).total)


def test_why_that_score(phone, tmp_path):
    cards = board(
        "red-4*", "red-5-x1", "blue-9-x6", "red-8*", left2="giant-row-red-color", left3="giant-row-blue-cancel-crosses"
    )
    phone.photograph(write_board(tmp_path / "board.json", cards))
    points = [int(text.replace("−", "-")) for text in phone.page.locator(".pad b").all_text_contents()]
    assert sum(points) == score(cards).total
    expect(phone.page.locator(".points").filter(visible=True)).to_have_count(0)
    for line, spelt_out, shares in (
        ("validated", "4 + 8", {"4": "+4", "8": "+8"}),
        ("zone", "4 red cards × 2", dict.fromkeys(["left2", "4", "5", "8"], "+2")),
        ("crosses", "− 1 (6 cancelled by a Giant)", {"5": "−1", "9": "0"}),
        ("giants-left3", "Giant left of row 3 cancels the crosses in its row, saves 6 points", {"left3": "0"}),
    ):
        phone.tap(phone.page.locator(f"#line-{line}", has_text=spelt_out))
        assert dict(phone.page.locator(".lit:has(.points:not([hidden]))").evaluate_all(SHARES)) == shares
    phone.tap(phone.page.locator("#line-giants-left2", has_text="2 per red card in its row, counts itself"))
    assert phone.page.locator(".lit").evaluate_all("all => all.map((tile) => tile.dataset.space)") == [
        "left2",
        "4",
        "5",
    ]
    said = phone.page.locator("#pixies").aria_snapshot() + phone.page.locator("#pixies").text_content()
    assert not re.search(r"(top|left)\d|giant-|red-\d", re.sub(r"/url: .*", "", said))


def test_squared_stacks_are_one_question_on_the_board(phone, tmp_path):
    label = LABEL.place("top2", "empty")
    studio = replace(make_studio(None, None, for_training=False), habits=("squared",), sleeves=("none",))
    (tmp_path / "squared.jpg").write_bytes(studio.scene(1, label).jpeg)
    phone.photograph(tmp_path / "squared.jpg")
    for space in label.validated:
        phone.stack(space).scroll_into_view_if_needed()
        before = phone.tile(space).bounding_box()
        phone.tap(phone.stack(space))
        assert phone.tile(space).bounding_box() == before
    phone.tap(ALL_RIGHT)
    phone.sees_total(score(label).total)


def test_entry_by_hand_moves_on_and_stores_nothing_until_a_card_is_entered(phone):
    phone.tap("Menu")
    phone.tap("Enter by hand")
    phone.tap("Empty")
    phone.tap("Close")
    phone.tap("Home")
    assert singles() == []
    phone.tap("Menu")
    phone.tap("Enter by hand")
    for choice in ("Red 1, 3 spirals", *["Facedown"] * 8):
        phone.tap(choice)
    assert phone.label("left1").bounding_box()["width"] == 44  # a strip that a finger can just hit
    phone.tap(phone.stack("1"))
    phone.sees_total(4, provisional=True)
    phone.tap("Yes")
    phone.sees_total(44)
    phone.tap("Menu")
    phone.open_files()
    downloaded = phone.download("Download the board")
    phone.tap("Delete the board")
    phone.upload(downloaded)
    phone.sees_total(44)


def grainy(size):
    large = np.asarray(sample_image().resize(size)).astype(np.int16)
    return Image.fromarray(
        (large + np.random.default_rng(0).integers(-9, 9, large.shape[:2])[..., None]).clip(0, 255).astype(np.uint8)
    )


#: As Safari's private mode may, against fingerprinting.
NOISY_CANVAS = """
const read = CanvasRenderingContext2D.prototype.getImageData;
CanvasRenderingContext2D.prototype.getImageData = function (...place) {
  const image = read.apply(this, place);
  image.data[3] += image.data[3] ? -3 : 3;
  return image;
};
"""


@pytest.mark.parametrize("script", [None, NOISY_CANVAS], ids=["plain", "noisy"])
def test_a_large_photo_is_shrunk_and_a_bad_file_gets_a_way_to_retry(server, relay, new_phone, tmp_path, script):
    phone = new_phone(relay.url + server.as_owner, script=script)
    whole = oriented(grainy([side * 4032 // max(sample_image().size) for side in sample_image().size]), 6)
    for name, data in (
        ("whole.jpg", whole),
        ("cut.jpg", whole[: len(whole) * 3 // 4]),
        ("a.HEIC", FORMS["HEIF"](sample_image())),
    ):
        (tmp_path / name).write_bytes(data)
    phone.upload(tmp_path / "cut.jpg")
    phone.sees("cut.jpg: The photo is cut off")
    phone.page.reload()
    phone.photograph(tmp_path / "a.HEIC", "Try again")
    phone.tap("Home")
    relay.sent_bytes = 0
    phone.photograph(tmp_path / "whole.jpg")
    assert relay.sent_bytes < len(whole) * 0.7
    assert [single.result.board for single in singles()] == [UNANSWERED] * 2


def test_the_refusal_of_a_photo_covers_nothing_and_goes_with_the_next(phone, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(SAMPLE.read_bytes()[:9000])
    phone.upload(tmp_path / "cut.jpg")
    phone.sees("cut off")
    message, header = (phone.page.locator(selector).bounding_box() for selector in (".message", "header"))
    assert message["y"] + message["height"] <= header["y"]
    phone.photograph(SAMPLE)
    for _ in range(2):
        phone.sees(WHICH_TWIN)
        expect(phone.page.locator(".message")).to_have_count(0)
        phone.page.reload()


def test_back_closes_the_picker_and_only_then_leaves_the_board(phone):
    phone.tap("Try the sample")
    board_address = phone.page.url
    for leave in (phone.page.go_back, lambda: phone.tap("Close"), lambda: phone.tap("Blue 9, 6 crosses")):
        phone.tap(phone.label("9"))
        phone.page.reload()
        expect(phone.page.get_by_role("dialog")).to_be_visible()
        leave()
        expect(phone.page.get_by_role("dialog")).to_have_count(0)
        assert phone.page.url == board_address
    phone.page.go_back()
    phone.sees("New game")


def test_it_works_with_what_ios_17_has(server, new_phone):
    phone = new_phone(server.url, script=IOS_17)
    phone.photograph(SAMPLE)
    phone.tap(TWIN)
    phone.tap(ALL_RIGHT)
    phone.sees_total(score(LABEL).total)


@pytest.mark.parametrize(("locale", "words"), [("en", "too old"), ("fr", "trop ancien")])
def test_an_older_browser_is_told(server, new_phone, locale, words):
    phone = new_phone(server.url, script=IOS_16, locale=locale)
    phone.sees(words)
