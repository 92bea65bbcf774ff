import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import pixies
from pixies import BoardError, Question, Reading, load_board, recognize, recognize_table
from tests.helpers import SAMPLE, SAMPLE_LABEL, encoded, sample_image, table_photo
from vision.networks import Network

LABEL = load_board(SAMPLE_LABEL)


@pytest.fixture(scope="module")
def reading():
    return recognize(SAMPLE, taught=False)


@pytest.fixture(scope="module")
def table():
    return recognize_table(table_photo()[0], taught=False)


def with_a_mug(reading, space, color="teal"):
    image = Image.fromarray(reading.photo)
    corners_xy = reading.spaces[space].corners_xy
    middle, radius = corners_xy.mean(0).tolist(), np.linalg.norm(corners_xy[0] - corners_xy[2]) * 0.47
    ImageDraw.Draw(image).circle(middle, radius, "saddlebrown", color, round(radius / 6))
    return image


def answered(reading, *labels):
    while reading.questions:
        question = reading.questions[0]
        label = labels[question.tableau]
        reading = reading.answer(
            question, label[question.space] if question.kind == "card" else question.space in label.validated
        )
    return reading


def test_an_answer_gives_a_new_reading_and_runs_no_network(reading, monkeypatch):
    monkeypatch.delattr(Network, "__call__")
    (question,) = reading.questions
    assert (question.tableau, question.chances) == (0, pytest.approx((0.5, 0.5), abs=0.02))
    assert question.text == "Which of the two twin Giants lies above column 2?"
    after = reading.answer(question, question.options[1])
    assert (after.board, after.questions) == (reading.board.place("top2", question.options[1]), ())
    assert reading.questions == (question,)


def test_answers_add_up_and_may_be_anything_that_can_lie_there(reading):
    after = reading.answer(Question("5", "card", ()), "blue-5").answer(Question("5", "validated", ()), True)
    assert after.board == reading.board.place("5", "blue-5").validate("5")
    assert after.answer(Question("5", "card", ()), "facedown").board == reading.board.place("5", "facedown")


def test_a_giant_named_again_moves(reading):
    giant = "giant-column-blue-validated"
    after = reading.answer(Question("top2", "card", ()), giant).answer(Question("top3", "card", ()), giant)
    assert after.board["top3"] == giant != after.board["top2"]


@pytest.mark.parametrize(
    ("question", "option"),
    [
        *((Question("5", "card", ()), option) for option in ("red-9", "giant-row-red-color", "rde-5", True, None, [])),
        *((Question("5", "validated", ()), option) for option in ("red-5", "yes", 1, None)),
        (Question("top1", "card", ()), "facedown"),
        (Question("top1", "validated", ()), True),
        (Question("10", "card", ()), "empty"),
        (Question("5", "card", (), tableau=1), "empty"),
        ("5", "empty"),
    ],
)
def test_an_impossible_answer_is_a_board_error(reading, question, option):
    with pytest.raises(BoardError):
        reading.answer(question, option)


def test_a_reading_made_as_before_still_works_and_one_from_a_photo_can_be_pickled(reading):
    assert reading.spaces["5"].crop.shape == (320, 256, 3)
    assert replace(reading.spaces["5"], validated=1).crop is reading.spaces["5"].crop
    assert pixies.SpaceReading({}, 0).crop is None
    made = Reading(reading.board, reading.questions, (), reading.spaces, reading.photo)
    with pytest.raises(BoardError, match="recognize"):
        made.answer(made.questions[0], "empty")
    assert answered(pickle.loads(pickle.dumps(reading)), LABEL).board == LABEL


def test_a_table_is_answered_most_useful_first_and_keeps_its_order(table):
    labels = [next(label for label in table_photo()[1] if label.faceup == read.board.faceup) for read in table.tableaux]
    assert table.questions
    assert [question.worth for question in table.questions] == sorted((q.worth for q in table.questions), reverse=True)
    assert all(question in table.tableaux[question.tableau].questions for question in table.questions)
    assert [reading.board for reading in answered(table, *labels).tableaux] == labels
    question = table.questions[0]
    reading = table.tableaux[question.tableau].answer(question, question.options[1])
    assert reading.board == table.answer(question, question.options[1]).tableaux[question.tableau].board
    with pytest.raises(BoardError):
        table.answer(replace(question, tableau=-1), question.options[0])


@pytest.mark.parametrize("space", ["4", "5", "top2"])
def test_a_card_under_a_mug_is_asked_about_and_the_total_is_right_in_the_end(reading, space):
    covered = recognize(with_a_mug(reading, space))
    (question,) = (asked for asked in covered.questions if (asked.space, asked.kind) == (space, "card"))
    assert question.text.endswith("Something covers this space.")
    assert answered(covered, LABEL).board == LABEL


def test_a_second_photo_shows_what_the_first_hid(reading):
    (both,) = recognize_table(with_a_mug(reading, "4"), with_a_mug(reading, "7", "white")).tableaux
    assert (both.board.faceup, both.board.validated) == (LABEL.faceup, LABEL.validated)
    assert [question.space for question in both.questions] == ["top2"]


def test_annotate_draws_on_a_copy_and_puts_several_photos_side_by_side(reading, table):
    before, image = reading.photo.copy(), reading.annotate()
    assert image.size == before.shape[1::-1]
    assert np.array_equal(reading.photo, before)
    assert not np.array_equal(image, before)
    assert table.annotate().size == table.tableaux[0].photo.shape[1::-1]
    assert recognize_table(table_photo()[0], SAMPLE).annotate().width == table.annotate().width + image.width
    assert reading._repr_jpeg_()[:2] == table._repr_jpeg_()[:2] == b"\xff\xd8"


def test_an_image_or_an_array_reads_as_its_file_and_is_left_as_it_was(reading, tmp_path):
    (tmp_path / "large.jpg").write_bytes(encoded(sample_image().resize((3000, 4000))))
    with Image.open(tmp_path / "large.jpg") as unloaded:
        for photo in (unloaded, sample_image().convert("RGBA"), np.asarray(sample_image())[::-1, ::-1]):
            assert recognize(photo).board == reading.board
        assert unloaded.size == (3000, 4000)


@pytest.mark.parametrize(
    "array", [np.zeros((900, 900), np.uint8), np.zeros((900, 900, 3)), np.zeros((3, 900, 900), "u1")]
)
def test_an_array_of_another_kind_is_refused(array):
    with pytest.raises(pixies.PhotoError, match="height × width × 3"):
        recognize(array)


def test_the_commands_give_the_version_the_chances_and_the_cause(cli, reading, tmp_path):
    assert cli("--version").out == f"pixies {pixies.__version__}\n"
    (question,) = cli("score", "--json", SAMPLE).lines[0]["questions"]
    assert list(question) == ["space", "kind", "options", "chances"]
    with_a_mug(reading, "5").save(tmp_path / "mug.png")
    assert "Something covers this space." in cli("score", tmp_path / "mug.png").out


def test_eval_answers_from_the_label_and_scores_as_it_says(cli, reading, tmp_path):
    def measured(label, **more):
        (tmp_path / "a.json").write_text(json.dumps(pixies.board_to_dict(label) | more))
        found = cli("eval", tmp_path, "--json").lines[0]["measures"]
        return [found[name]["count"] for name in ("right_in_the_end", "answers", "twin_answers", "taps")]

    sample_image().save(tmp_path / "a.jpg")
    sample_image().save(tmp_path / "laid-out.jpg")
    (tmp_path / "laid-out.json").write_text('{"rows": [["red-5"]]}')
    assert measured(LABEL) == [1, 1, 1, 1]
    assert measured(LABEL.validate("5")) == [1, 1, 1, 2]
    fewer = LABEL.place(LABEL.facedown[0], "empty")
    assert [measured(fewer, scored_as={"flower_power": on})[0] for on in (False, True)] == [1, 0]
    with_a_mug(reading, "4").save(tmp_path / "a.jpg")
    assert measured(LABEL)[:3] == [1, 3, 1]


def test_confirming_settles_the_stacks_and_the_unseen_and_leaves_the_cards(reading, table):
    confirmed = reading.confirm()
    assert (confirmed.board, confirmed.unseen, bool(reading.unseen)) == (reading.board, (), True)
    assert confirmed.questions == tuple(question for question in reading.questions if question.kind == "card") != ()
    assert answered(confirmed, LABEL).final
    everyone = table.confirm()
    assert [reading.board for reading in everyone.tableaux] == [reading.board for reading in table.tableaux]
    assert (everyone.unseen, {question.kind for question in everyone.questions} - {"card"}) == ((), set())
    assert table.tableaux[1].confirm().board == table.tableaux[1].board


def test_a_twin_that_makes_no_difference_is_undecided_until_it_is_named(reading):
    for space in "258":
        reading = reading.answer(Question(space, "card", ()), "facedown")
    (twin,) = reading.undecided
    assert (twin.space, twin.between_twins, twin in reading.questions) == ("top2", True, False)
    named = reading.answer(twin, twin.options[1])
    assert (named.undecided, named.board["top2"]) == ((), twin.options[1])


def test_a_score_prints_as_the_command_does(cli):
    assert f"\n{pixies.score(LABEL)}\n" in cli("score", SAMPLE_LABEL).out
