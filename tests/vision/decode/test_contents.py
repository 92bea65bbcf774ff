import pytest

from scoring.cards import CARDS
from scoring.spaces import SPACES
from tests.helpers import board
from tests.vision.factories import BARE, FROM_ABOVE, as_stored, asked, decoded, fanned, seen, seen_board, sighted
from vision.decode.contents import likeliest
from vision.decode.tableaux import decode
from vision.decoded import Question
from vision.evidence import SeenSpace

BOARD = board("red-1-s3*", "blue-4*", "red-6", "red-9", facedown="2378")
TWINS = ("giant-column-red-validated", "giant-column-red-no-spirals")


def with_extra(*extra, **answers):
    return decoded([*seen_board(BOARD), *extra], **answers)


def test_a_sure_reading_asks_nothing():
    assert (with_extra().board, with_extra().questions, with_extra().warnings) == (BOARD, (), ())


def test_doubt_becomes_questions_with_the_likeliest_option_and_the_most_useful_question_first():
    result = with_extra(seen("red-5-x1", "5", rival="red-5", beneath=fanned(-1)))
    stacked = "5" in result.board.validated
    stack, card = Question("5", "validated", (stacked, not stacked)), Question("5", "card", ("red-5-x1", "red-5"))
    assert ({*result.questions}, result.board["5"]) == ({stack, card}, "red-5-x1")
    assert result.questions[0].worth > result.questions[1].worth


def test_a_blank_face_is_facedown_and_is_asked_about_only_if_it_may_be_hidden():
    def with_blank(**how):
        result = with_extra(seen("red-5", "5", kinds={"numbered": 0.04, "plain": 0.2, "other": 0.76}, **how))
        return result.board["5"], "5" in asked(result, "card")

    assert with_blank() == ("facedown", False)
    assert with_blank(detected=0) == with_blank(symbols_hidden=(0.9, 0.9)) == ("facedown", True)


def test_the_space_rules_out_cards_of_another_number():
    assert with_extra(seen("red-8", "5", rival="red-5")).board["5"] == "red-5"


@pytest.mark.parametrize("space", [space for space in SPACES if BOARD[space] == "empty"])
@pytest.mark.parametrize("thing", ["red-8", "facedown", "plain", "other", "giant-row-red-color"])
def test_a_card_shaped_thing_in_a_space_is_never_dropped_in_silence(thing, space):
    result = with_extra(seen(thing, space))
    if thing == "red-8" and not space.isdigit():  # a spare card, which costs no question
        assert [(notice.code, notice.spaces) for notice in result.warnings] == [("stray_card", (space,))]
    else:
        assert result.board[space] != "empty" or space in asked(result, "card")


def test_a_plain_sleeve_back_is_a_facedown_card_and_bare_table_is_not():
    assert with_extra(seen("plain", "5")).board["5"] == "facedown"
    assert with_extra(seen("other", "5", detected=-2.4), spaces={"5": BARE}).board["5"] == "empty"


def test_place_and_color_name_a_giant_or_its_twins():
    result = with_extra(seen("giant-row-red-color", "left1"), seen(TWINS[1], "top1"))
    assert result.board["left1"] == "giant-row-red-color"
    assert result.questions == (Question("top1", "card", TWINS),)


def test_two_twins_never_get_the_same_id_and_one_answer_settles_both():
    twins = seen(TWINS[0], "top1"), seen(TWINS[0], "top2")
    result = with_extra(*twins)
    assert {result.board["top1"], result.board["top2"]} == set(TWINS)
    assert asked(result, "card").keys() == {"top1", "top2"}
    for first, second in (TWINS, TWINS[::-1]):
        answered = with_extra(*twins, contents={"top1": first})
        assert (answered.board["top1"], answered.board["top2"], answered.questions) == (first, second, ())


@pytest.mark.parametrize("look", [TWINS[0], "other"])
def test_a_taught_giant_needs_no_question(look):
    result = with_extra(seen(look, "top1", lessons=(TWINS[1],)))
    assert (result.board["top1"], result.questions) == (TWINS[1], ())


def test_a_face_that_matches_the_lessons_of_both_twins_is_asked_about():
    assert set(asked(with_extra(seen(TWINS[0], "top1", lessons=TWINS)), "card")["top1"]) == set(TWINS)


def test_an_unknown_face_in_a_giants_place_is_a_giant_with_a_question():
    result = with_extra(seen("other", "left2"))
    assert "left2" in result.board.giants.keys() & asked(result, "card")


def test_a_giant_halfway_between_two_columns_is_asked_about_on_both_and_one_answer_settles_them():
    giant = "giant-column-blue-validated"
    halfway = seen(giant, (-1, 1.48))
    unsure = dict.fromkeys(("top2", "top3"), SeenSpace(-3))
    assert asked(with_extra(halfway, spaces=unsure), "card") == {"top2": (giant, "empty"), "top3": ("empty", giant)}
    answered = with_extra(halfway, contents={"top3": giant}, spaces=unsure)
    assert (answered.board, answered.questions) == (BOARD.place("top3", giant), ())


def test_symbols_beyond_the_frame_are_asked_about():
    shifted = [[1, 0, -560], [0, 1, 0], [0, 0, 1]] @ FROM_ABOVE
    questions = asked(decoded(seen_board(BOARD, shifted), shifted), "card")
    assert {space: set(options) for space, options in questions.items()} == {
        "1": {"red-1-s3", "red-1-special"},
        "4": {"blue-4", "blue-4-s1", "blue-4-special"},
    }


@pytest.mark.parametrize("open_corners", [(False, False), (True, False), (True, True)])
def test_symbols_that_a_neighbour_overlaps_are_asked_about_unless_it_lies_beneath(open_corners):
    cards = [seen("red-1-s3", (0.3, 0)), seen("yellow-2-s2", (0.3, 1), beneath=fanned()), seen("red-9", (1.7, 2))]
    questions = asked(decoded([*cards, seen("blue-5", "5", open_corners=open_corners), seen("red-6", "6")]), "card")
    assert ("blue-5-x2" in questions.get("5", ())) == (not open_corners[1])


@pytest.mark.parametrize(
    ("is_open", "options"), [(True, None), (False, ("yellow-5-special", "yellow-5", "yellow-5-x2"))]
)
def test_a_symbol_that_may_be_a_neighbours_corner_is_asked_about(is_open, options):
    cards = [seen("red-1-s3", (0.3, 0)), seen("yellow-2-s2", (0.3, 1), beneath=fanned()), seen("red-9", (1.7, 2))]
    card = seen("yellow-5-special", "5", open_corners=(is_open, is_open))
    card.cards[[*CARDS].index("yellow-5")] = card.cards.max() - 5.5
    assert asked(decoded([*cards, card, seen("red-6", "6")]), "card").get("5") == options


def test_evidence_decodes_the_same_after_it_was_stored():
    sighting = sighted([*seen_board(BOARD), seen(TWINS[0], "top1", lessons=TWINS), seen("other", "5")])
    assert decode([as_stored(sighting)]) == decode([sighting])


def test_the_last_digit_never_chooses_between_twins():
    chances = {space: {"empty": 1} for space in SPACES}
    chances["top1"] = {TWINS[0]: 0.4994965913468415, TWINS[1]: 0.49949659134684155, "empty": 0.001}
    assert likeliest(chances, ["top1"], ())["top1"] == TWINS[0]
