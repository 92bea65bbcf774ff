from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.stages import corner_error
from pixies import Board, PixiesError, board_from_dict
from scoring.checks import check_table
from tests.helpers import SHARED, dealt_boards, needs_shared
from training.generate import make_studio, write_scenes
from training.labelled import LabelledScene
from training.scenes.deal import deal_stacks, deal_table
from training.scenes.decks import StandInDeck
from training.scenes.faces import foreign_face, with_border
from training.scenes.finish import Finish
from training.scenes.layout import lay_out
from training.scenes.paint import Painter
from training.scenes.real_cards import RealCards
from training.scenes.reprint import Reprinter
from training.scenes.tables import Tables
from vision.arrays import overlap, rotation
from vision.load import encode_jpeg
from vision.rectify import BORDER, CARD_XY

pytestmark = pytest.mark.slow


def test_a_seed_gives_the_same_scene_and_a_label_that_matches_it():
    studio = make_studio(None, None, for_training=False, long_side=640)
    scene = studio.scene(5)
    assert studio.scene(5) == scene != studio.scene(6)
    tops = {card["space"]: card["content"] for card in scene.label["cards"] if card["space"] and not card["lower"]}
    assert tops == board_from_dict(scene.label).contents


@settings(max_examples=25)
@given(dealt_boards, st.integers(0, 999))
def test_exactly_the_validated_cards_lie_on_another(board, seed):
    cards = [card for card in lay_out(np.random.default_rng(seed), board) if card.space]
    assert {card.space for card in cards if card.lower} == board.validated
    assert all(next(card for card in cards if card.space == space).lower for space in board.validated)


def test_writing_scenes_resumes(tmp_path):
    studio = make_studio(None, None, for_training=True, long_side=640)
    write_scenes(studio, tmp_path, 1, 1)
    (tmp_path / "1-00000.jpg").write_bytes(b"kept")
    write_scenes(studio, tmp_path, 1, 2)
    assert (tmp_path / "1-00000.jpg").read_bytes() == b"kept"
    assert len(list(tmp_path.iterdir())) == 4


@needs_shared
def test_held_out_tables_are_not_trained_on():
    held, trained = ({photo.tobytes() for photo in Tables(SHARED / "tables", flag)._photos} for flag in (True, False))
    assert held
    assert not held & trained


@pytest.mark.parametrize(("habit", "least", "most"), [("squared", 0, 0.2), ("dropped", 1, 4.1), ("fanned", 3.7, 31)])
def test_a_habit_says_how_many_millimetres_a_lower_card_is_off(habit, least, most):
    rng = np.random.default_rng(0)
    cards = [card for card in lay_out(rng, deal_stacks(rng), habit) if card.space]
    tops = {card.space: card for card in cards if not card.lower}
    offsets = [63 * np.linalg.norm(card.center_xy - tops[card.space].center_xy) for card in cards if card.lower]
    assert least <= min(offsets) <= max(offsets) <= most


@pytest.mark.parametrize("player_count", range(2, 7))
def test_a_table_is_dealt_from_one_deck(player_count):
    boards = deal_table(np.random.default_rng(player_count), player_count)
    assert check_table({str(seat): board for seat, board in enumerate(boards)}, player_count) == []


def test_a_card_under_a_thing_or_beyond_the_frame_stays_on_the_board_and_is_labelled_unseen():
    studio, hidden = replace(make_studio(None, None, for_training=False, long_side=480), mishaps=True), set()
    for scene in map(studio.scene, range(40)):
        labelled, mishaps = LabelledScene(scene.label, scene.jpeg), {*scene.label["mishaps"]} & {"thing", "cut"}
        seen = {card.space for card in labelled.top_cards(0.4)}
        if labelled.boards[0].contents.keys() - seen:
            assert mishaps
            hidden |= mishaps
    assert hidden == {"thing", "cut"}


def test_any_print_has_a_border_of_2_to_6_5_mm_on_a_card_of_the_usual_size():
    rng, borders = np.random.default_rng(0), []
    for _ in range(200):
        finish = Finish.draw(rng, "none", 0).of_any_print(rng)
        assert (1 + 2 * finish.extra_border) * finish.print_scale[0] == pytest.approx(1)
        borders.append(63 * (BORDER + finish.extra_border) * finish.print_scale[0])
    assert 1.5 < min(borders) < 2 < 6.5 < max(borders) < 7


@pytest.mark.parametrize(("spacing", "least", "most"), [("shingled", 0.08, 0.45), ("wide", 0, 0)])
def test_a_spacing_says_how_far_rows_lie_on_each_other(spacing, least, most):
    rng, full = np.random.default_rng(0), Board(dict.fromkeys("123456789", "facedown"))
    cards = {card.space: card.corners_xy for card in lay_out(rng, full, spacing=spacing)}
    assert least <= overlap(cards["2"], cards["5"]) <= most


@pytest.fixture
def playing_cards(tmp_path):
    """Two made-up playing cards on a cloth, with their boxes. Returns the corners of the first."""
    pixels, outlines = np.full((720, 960, 3), (40, 90, 60), np.uint8), []
    for middle_xy, angle in (((250, 250), 0.1), ((560, 300), -0.2)):
        outlines.append(CARD_XY * 190 @ rotation(angle) + middle_xy)
        face = foreign_face(np.random.default_rng(3), pixels)
        finish = replace(Finish.draw(np.random.default_rng(0), "none", 0), extra_border=0, off_center=0, bend=0)
        Painter(finish, 190).paint(np.random.default_rng(0), pixels, with_border(face), outlines[-1], False)
    (tmp_path / "0.jpg").write_bytes(encode_jpeg(pixels))
    boxes = [np.divide([xy.mean(0), np.ptp(xy, axis=0)], (960, 720)).ravel() for xy in outlines]
    np.savetxt(tmp_path / "0.txt", [[0, *box] for box in boxes])
    return outlines[0]


def test_real_cards_are_found_by_their_edges_and_faces_are_printed_into_them(playing_cards, tmp_path):
    real = RealCards(tmp_path, held_out=False)
    assert corner_error(playing_cards, real.photos[0].exact) < 0.01
    assert all(patch.max() < 140 for patch in real.bare_patches)
    scenes = [Reprinter(StandInDeck(), real).scene([seed]) for seed in range(6)]
    for scene in (LabelledScene(scene.label, scene.jpeg) for scene in scenes):
        assert {card.space for card in scene.cards if card.lower} == scene.boards[0].validated
    assert any(board_from_dict(scene.label).validated for scene in scenes)
    with pytest.raises(PixiesError, match="too few photos"):
        RealCards(tmp_path, held_out=True)
