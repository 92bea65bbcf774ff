import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pixies import board_from_dict
from tests.helpers import SHARED, dealt_boards, needs_shared
from training.generate import make_studio, write_scenes
from training.scenes.layout import lay_out
from training.scenes.tables import Tables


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
