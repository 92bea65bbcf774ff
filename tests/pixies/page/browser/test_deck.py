import json

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from pixies.words.translator import Translator
from scoring.names import card_name
from tests.decks import CARD_WH, PLAYED, TWINS, answer_all, corner_of, naming, photo_of, played
from tests.helpers import write_board

SAY = Translator("en")


def test_the_giants_are_shown_at_the_start_of_a_game(phone, tmp_path):
    (tmp_path / "giants.jpg").write_bytes(photo_of())
    phone.start_game("North", "South", expansions=["Little Giants"])
    phone.tap(phone.page.locator("#deck-offer"))
    phone.upload(tmp_path / "giants.jpg")
    phone.sees("What does this Giant do?")

    def answer(picture, giant):
        phone.tap(
            phone.page.locator(f"#ask-giant-{picture}").get_by_role("button", name=SAY.capitalized(card_name(giant)))
        )

    assert answer_all(answer) == 9
    phone.sees("All 14 Giants are known")
    mistaken = naming().known[TWINS[0]]
    phone.tap(phone.page.locator(f"#own-{TWINS[0]}"))
    phone.tap(SAY.capitalized(card_name(TWINS[1])))
    expect(phone.page.locator(f"#own-{TWINS[1]} img")).to_have_attribute("src", f"deck/small/{mistaken.id}.jpg")
    phone.tap("Done")
    phone.sees("Round 1 of 3")
    expect(phone.page.locator("#deck-offer")).to_have_count(0)


def test_a_card_that_was_not_found_is_marked_on_the_workbench(server, new_phone, tmp_path):
    (tmp_path / "a.jpg").write_bytes(played())
    write_board(tmp_path / "a.json", PLAYED.place("8", "red-8"))
    size_wh, corners_xy = np.array(Image.open(tmp_path / "a.jpg").size), np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    corners_xy = corners_xy * CARD_WH + corner_of(3, 2)
    page = new_phone(f"{server.url}workbench/label", size=(1440, 1100)).page
    page.get_by_text("A folder", exact=True).click()
    page.get_by_label("Folder", exact=True).fill(str(tmp_path))
    page.keyboard.press("Enter")
    page.get_by_role("button", name="The label is right").click()
    middle_xy, close_side = corners_xy.mean(0), 3 * np.sqrt(np.prod(CARD_WH))
    clicks = [(middle_xy - size_wh / 2) / size_wh.max(), *((corners_xy - middle_xy) / close_side)[[0, 3, 2, 1]]]
    for turn, share_xy in enumerate(clicks):
        chart = page.locator(f"[class*=st-key-marking-][class*='-{turn} '] .marks")
        expect(chart.locator("image")).to_be_visible()
        chart.click(position=dict(zip("xy", (share_xy + 0.5) * 560, strict=True)))
    expect(page.get_by_text("Corners", exact=True)).to_be_visible()
    (card,) = json.loads((tmp_path / "a.json").read_bytes())["cards"]
    assert card["content"] == "red-8"
    assert np.abs(card["corners"] - corners_xy).max() < 20
