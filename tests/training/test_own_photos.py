"""What fine-tuning makes of an owner's photos, and of its result. None of this needs torch."""

import json

import numpy as np
import pytest

from pixies import board_to_dict
from pixies.measuring.corners import with_corners
from pixies.measuring.evaluation import Measure
from pixies.measuring.labels import load_label
from pixies.recognition import load_networks
from tests.decks import CARD_WH, corner_of, photo_of
from tests.helpers import board, table_photo, write_board
from training.comparison import Comparison, advice
from training.crops import examples_of
from training.labelled import LabelledScene
from training.own_photos import prepare
from vision.arrays import rectangle

pytestmark = pytest.mark.slow


def prepared(folder):
    (label,) = prepare(folder, folder / "work", load_networks(None)).tableaux.values()
    scene = LabelledScene.load(label)
    return scene, examples_of(np.random.default_rng(0), [(scene, ("detector", "aligner", "reader", "stack"))])


def test_a_labelled_table_teaches_every_players_cards(tmp_path):
    jpeg, boards = table_photo()
    (tmp_path / "a.jpg").write_bytes(jpeg)
    (tmp_path / "a.json").write_text(json.dumps({"format": 1, "tableaux": [*map(board_to_dict, boards)]}))
    scene, examples = prepared(tmp_path)
    placed = {(card.player, card.space): card.content for card in scene.cards if card.space}
    assert placed == {
        (n, space): content for n, cards in enumerate(boards) for space, content in cards.contents.items()
    }
    assert examples["stack"][1][:, 0].sum() == sum(len(cards.validated) for cards in boards)


def test_a_photo_with_no_tableau_teaches_the_detector_once_every_card_has_corners(tmp_path, capsys):
    (tmp_path / "a.jpg").write_bytes(photo_of((("red-5", "facedown"),)))
    write_board(tmp_path / "a.json", board("red-5", facedown="6"))
    scene, examples = prepared(tmp_path)
    assert ("reader" in examples, "detector" in examples) == (True, False)
    assert "no card was found on 6" in capsys.readouterr().err
    true_xy = rectangle(*CARD_WH, corner_of(0, 1) + np.divide(CARD_WH, 2))
    (tmp_path / "a.json").write_bytes(with_corners(load_label(tmp_path / "a.jpg"), (0, "6"), true_xy + 7))
    scene, examples = prepared(tmp_path)
    assert (examples["detector"][1][0, :, 2] > 0).sum() == 2
    assert np.abs(next(card for card in scene.cards if card.space == "6").corners_xy - true_xy).max() < 3


def compared(title, right=50, answers=50):
    def measures(right, answers):
        return {"right_in_the_end": Measure(right, 50), "total_right": Measure(40, 50), "answers": Measure(answers, 50)}

    return Comparison(title, measures(50, 50), measures(right, answers))


@pytest.mark.parametrize(
    ("photos", "scenes", "scenes_count", "is_recommended"),
    [
        (None, {"answers": 40}, True, True),
        (None, {"answers": 49}, True, False),
        (None, {"answers": 5, "right": 49}, True, False),
        (None, {"answers": 40}, False, False),
        ({"answers": 40}, {"answers": 60}, False, True),
        ({"answers": 55}, {"answers": 20}, True, False),
    ],
)
def test_only_what_is_better_is_recommended(photos, scenes, scenes_count, is_recommended):
    on_photos = photos and compared("Photos", **photos)
    assert advice(on_photos, compared("Scenes", **scenes), scenes_count)[0] == is_recommended
