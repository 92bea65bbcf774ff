import io
import sqlite3
from contextlib import closing
from dataclasses import replace

from PIL import Image
from playwright.sync_api import expect

from pixies import load_board, score
from tests.helpers import SAMPLE, SAMPLE_LABEL, board, encoded, sample_image
from tests.vision.photo_forms import FORMS
from training.generate import make_studio

LABEL = load_board(SAMPLE_LABEL)
TWIN = "Red Giant, 4 per card with no spiral in its column"
UNANSWERED = LABEL.place("top2", "giant-column-red-validated")


def test_photo_question_correction_undo_and_reload(phone):
    phone.upload(SAMPLE)
    phone.sees_total(score(UNANSWERED).total, provisional=True)
    assert phone.button(TWIN).bounding_box()["y"] < phone.tile("top1").bounding_box()["y"]
    phone.tap(TWIN)
    phone.sees_total(score(LABEL).total)

    boxes = {space: phone.tile(space).bounding_box() for space in ("top3", "left3", "3", "7", "9")}
    assert boxes["top3"]["x"] == boxes["3"]["x"] == boxes["9"]["x"] > boxes["7"]["x"] > boxes["left3"]["x"]
    assert boxes["left3"]["y"] == boxes["7"]["y"] == boxes["9"]["y"] > boxes["3"]["y"] > boxes["top3"]["y"]
    expect(phone.page.locator(".tile.zone")).to_have_count(score(LABEL).zone_size)

    phone.tap(phone.tile("9"))
    expect(phone.page.locator(".choices button").first).to_have_attribute("aria-current", "true")
    phone.tap("blue 9, 6 crosses")
    phone.tap(phone.tile("9"))
    phone.tap("Mark validated")
    corrected = LABEL.place("9", "blue-9-x6").validate("9")
    phone.tap("Round 3")
    phone.sees_total(score(corrected, 3).total)

    phone.page.reload()
    phone.sees_total(score(corrected, 3).total)
    expect(phone.page.locator(".tile img")).to_have_count(len(LABEL.contents))
    phone.tap("Undo")
    phone.tap("Undo")
    phone.sees_total(score(corrected.validate("9", False)).total)


def test_squared_stacks_are_asked_about_until_the_score_is_right(phone, tmp_path):
    label = LABEL.place("top2", "empty")
    studio = replace(make_studio(None, None, for_training=False), habits=("squared",), sleeves=("none",))
    (tmp_path / "squared.jpg").write_bytes(studio.scene(1, label).jpeg)
    phone.upload(tmp_path / "squared.jpg")
    phone.sees("Is there a card under the 7?")
    for space in sorted(label.faceup, key=lambda space: space not in label.validated):
        question = phone.page.locator(".question", has_text=f"Is there a card under the {space}?")
        phone.tap(question.get_by_role("button", name="Yes" if space in label.validated else "No"))
        expect(question).to_have_count(0)
    phone.sees_total(score(label).total)


def test_a_confirmed_giant_is_taught_replaced_and_forgotten(phone, home):
    def lessons():
        return [path.stem for path in home.glob("taught/*")]

    phone.tap("Try the sample")
    phone.tap(TWIN)
    phone.tap("Undo")
    assert lessons() == []
    phone.tap("Red Giant, 3 per validated card in its column")
    phone.tap("Home")
    phone.tap("Try the sample")
    phone.sees_total(score(UNANSWERED).total)
    phone.tap(phone.tile("top2"))
    phone.tap("red Giant, 4 per card with no spiral in its column")
    assert lessons() == [LABEL["top2"]]
    phone.tap("Home")
    phone.tap("Taught Giants")
    phone.sees(TWIN)
    phone.tap("Forget")
    phone.sees("None is taught yet")
    assert lessons() == []


def test_only_crops_are_kept_until_an_example_is_saved_without_metadata(phone, home, tmp_path, cli):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[2] = (48.0, 51.0, 30.0)
    (tmp_path / "with place.JPG").write_bytes(encoded(sample_image(), exif=exif, comment="private", quality=92))
    phone.upload(tmp_path / "with place.JPG")
    phone.tap(TWIN)
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        assert (
            max(max(Image.open(io.BytesIO(row[0])).size) for row in database.execute("SELECT image FROM crops")) <= 320
        )
    assert list(home.rglob("*.jpg")) == []
    phone.tap("Save as a labelled example")
    phone.sees("Saved as a labelled example")
    (saved,) = home.glob("examples/*.jpg")
    assert [name for name, _ in Image.open(saved).applist] == ["APP0"]
    assert load_board(saved.with_suffix(".json")) == LABEL
    assert cli("eval", saved.parent, "--min-exact", 1).status == 0


def test_a_board_by_hand_is_downloaded_and_loaded_again(phone):
    phone.tap("Enter by hand")
    for space, choice in (("4", "red 4, 2 spirals"), ("5", "red 5"), ("1", "facedown")):
        phone.tap(phone.tile(space))
        phone.tap(choice)
    phone.sees_total(6)
    phone.tap("Flower Power off")
    phone.sees_total(11)
    downloaded = phone.download("Download board")
    assert load_board(downloaded) == board("red-4-s2", "red-5", facedown="1")
    phone.tap("Delete board")
    phone.upload(downloaded)
    phone.sees_total(6)


def test_a_bad_file_does_not_stop_the_page(phone, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(SAMPLE.read_bytes()[:30_000])
    (tmp_path / "IMG_1.HEIC").write_bytes(FORMS["HEIF"](sample_image()))
    phone.upload(tmp_path / "cut.jpg")
    phone.sees("cut.jpg: The photo is cut off")
    phone.upload(tmp_path / "IMG_1.HEIC")
    phone.sees_total(score(UNANSWERED).total, provisional=True)


def test_streamlit_run_in_a_checkout(serve, new_phone):
    phone = new_phone(serve(checkout=True).url, color_scheme="dark")
    phone.tap("Try the sample")
    phone.sees_total(score(UNANSWERED).total, provisional=True)
    phone.tap(phone.page.get_by_text("The photo, as first read"))
    expect(phone.page.get_by_alt_text("The photo with outlines and readings")).to_be_visible()


def test_a_damaged_database_is_explained(serve, new_phone, home):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"junk" * 999)
    new_phone(serve().url).sees("is damaged and was left as it is")
    assert (home / "games.sqlite3").read_bytes() == b"junk" * 999
