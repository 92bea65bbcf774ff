import pytest
from PIL import Image, PngImagePlugin
from pixies.crops import faces_in

from pixies import recognize
from pixies.storage import taught
from pixies.storage.files import StorageError
from tests.helpers import SAMPLE, encoded, sample_image

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"


@pytest.fixture
def face():
    return faces_in(recognize(SAMPLE))["top2"]


def test_a_lesson_settles_the_twin_in_another_photo_unless_ignored(face):
    taught.teach(B, face)
    other = encoded(sample_image().rotate(100, expand=True), quality=60)
    assert (recognize(other).board["top2"], recognize(other).questions) == (B, ())
    assert [question.space for question in recognize(other, taught=False).questions] == ["top2"]


def test_a_new_name_for_the_same_card_replaces_the_lesson(face):
    taught.teach(A, face)
    taught.teach(B, face)
    assert taught.taught_ids() == [B]


def test_a_damaged_lesson_is_reported_and_the_others_still_work(face, home):
    taught.teach(B, face)
    damaged = (home / f"taught/{B}.png").read_bytes()[:5000]
    (home / f"taught/{A}.png").write_bytes(damaged)
    reading = recognize(SAMPLE)
    assert (reading.board["top2"], reading.questions) == (B, ())
    assert [f"{A}.png is damaged" in warning.message for warning in reading.warnings] == [True]
    assert (home / f"taught/{A}.png").read_bytes() == damaged


def test_a_newer_lesson_is_left_untouched(face, home):
    info = PngImagePlugin.PngInfo()
    info.add_text("pixies-taught-format", "2")
    newer = encoded(Image.fromarray(face), "PNG", pnginfo=info)
    (home / "taught").mkdir(parents=True)
    (home / f"taught/{A}.png").write_bytes(newer)
    assert "newer version" in recognize(SAMPLE).warnings[0].message
    for change in (lambda: taught.teach(A, face), lambda: taught.forget(A)):
        with pytest.raises(StorageError, match="newer version"):
            change()
    assert (home / f"taught/{A}.png").read_bytes() == newer
