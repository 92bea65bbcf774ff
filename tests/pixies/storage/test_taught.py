import pytest
from PIL import Image, PngImagePlugin

from pixies import load_board, recognize
from scoring.cards import twin_of
from tests.helpers import SAMPLE, SAMPLE_LABEL, SHARED, encoded, needs_shared, photo_bytes, sample_image
from tests.pixies.stored import lessons, result, target
from training.generate import make_studio

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"


def name(visitor, board_id, giant, space="top2"):
    visitor.do("set_card", **target(board_id), space=space, content=giant)
    return board_id


def teach(visitor, giant, degrees=0):
    return name(visitor, visitor.upload(photo_bytes(degrees)), giant)


def read_as():
    reading = recognize(encoded(sample_image().rotate(100, expand=True), quality=60))
    return None if reading.questions else reading.board["top2"]


def test_a_lesson_settles_the_twin_in_another_photo_unless_ignored(visitor):
    teach(visitor, B)
    assert read_as() == B
    assert [question.space for question in recognize(SAMPLE, taught=False).questions] == ["top2"]
    assert "from a lesson" in visitor.screen("?board=" + visitor.upload(photo_bytes(90)))


def test_undo_restores_the_lesson_that_was_there_before(visitor):
    teach(visitor, B)
    mistapped = teach(visitor, A, 90)
    assert read_as() == A
    visitor.do("undo", board=mistapped)
    assert (read_as(), lessons()) == (B, [B])
    visitor.do("redo", board=mistapped)
    assert read_as() == A


def test_several_views_are_kept_and_a_forgotten_giant_is_taught_again(visitor):
    first = teach(visitor, B)
    teach(visitor, B, 90)
    assert lessons() == [B, B]
    visitor.do("forget_giant", giant=B)
    assert (lessons(), read_as()) == ([], None)
    name(visitor, first, B)
    assert read_as() == B


def test_the_sample_never_teaches(visitor):
    name(visitor, visitor.do("try_sample"), B)
    name(visitor, visitor.upload(SAMPLE.read_bytes()), B)
    assert lessons() == []


def test_naming_one_of_two_twins_settles_both_and_teaches_that_one(visitor):
    both = load_board(SAMPLE_LABEL).place("top1", A)
    board_id = visitor.upload(make_studio(None, None, for_training=False).scene(2, both).jpeg)
    assert {"top1", "top2"} <= {question.space for question in result(board_id).questions}
    name(visitor, board_id, B)
    asked = [question.space for question in result(board_id).questions]
    assert (lessons(), result(board_id).board["top1"], "top1" in asked) == ([B], A, False)


@needs_shared
@pytest.mark.parametrize("rightly", [True, False])
def test_a_poor_view_never_replaces_a_good_one_yet_overrules_a_wrong_one(visitor, rightly):
    good, poor = SHARED / "photos/dealt/15.jpg", SHARED / "photos/reported/giant-clipped.jpg"
    labels = [load_board(photo.with_suffix(".json")) for photo in (good, poor)]
    spaces = [{giant.id: at for at, giant in label.giants.items() if twin_of(giant.id)} for label in labels]
    for giant in spaces[0].keys() & spaces[1].keys() or pytest.fail("no twin in both"):
        name(visitor, visitor.upload(good.read_bytes()), giant if rightly else twin_of(giant), spaces[0][giant])
        name(visitor, visitor.upload(poor.read_bytes()), giant, spaces[1][giant])
        reading = recognize(good)
        assert reading.board[spaces[0][giant]] == giant
        assert not rightly or spaces[0][giant] not in [question.space for question in reading.questions]


def test_a_damaged_lesson_is_reported_and_the_others_still_work(visitor, home):
    teach(visitor, B)
    damaged = next(home.glob("taught/*")).read_bytes()[:5000]
    (home / f"taught/{A}.png").write_bytes(damaged)
    reading = recognize(SAMPLE)
    assert (reading.board["top2"], reading.questions) == (B, ())
    assert [f"{A}.png is damaged" in warning.message for warning in reading.warnings] == [True]
    assert "is damaged" in visitor.screen("?view=giants")
    assert (home / f"taught/{A}.png").read_bytes() == damaged


def test_a_newer_lesson_is_left_untouched(visitor, home):
    info = PngImagePlugin.PngInfo()
    info.add_text("pixies-taught-format", "3")
    newer = encoded(Image.new("RGBA", (160, 224)), "PNG", pnginfo=info)
    (home / "taught").mkdir(parents=True)
    (home / f"taught/{A}.1.png").write_bytes(newer)
    assert "newer version" in recognize(SAMPLE).warnings[0].message
    teach(visitor, A)
    assert "newer version" in visitor.send("forget_giant", giant=A).json()["error"]
    assert (home / f"taught/{A}.1.png").read_bytes() == newer
