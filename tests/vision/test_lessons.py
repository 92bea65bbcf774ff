import json
from itertools import permutations

import cv2
import numpy as np
import pytest

from pixies import board_from_dict
from pixies.measuring.evaluation import pair_up
from pixies.pictures.photographed import Photographed
from pixies.recognition import look_at
from pixies.storage.knowledge import Knowledge
from scoring.cards import twin_of
from tests.helpers import SHARED, needs_shared
from training.scenes.unseen_giants import UnseenGiantsDeck
from vision.lessons import Lesson, matching_lessons, recognise
from vision.rectify import LESSON_WINDOW

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"
OTHER = "giant-column-blue-validated"
WIDE = 200


def face(giant, glare=0):
    """These twins share all but an icon near the top, which `glare` washes out."""
    picture = cv2.resize(UnseenGiantsDeck().face(None, giant), LESSON_WINDOW.size_wh, interpolation=cv2.INTER_AREA)
    veil = glare * np.interp(np.arange(len(picture)), (75, 110), (1, 0))[:, None, None]
    return cv2.cvtColor((picture + (255 - picture) * veil).astype(np.uint8), cv2.COLOR_RGB2RGBA)


@pytest.mark.parametrize("way", [1, -1])
def test_a_giant_is_recognised_either_way_up_and_its_twin_is_not(way):
    assert recognise(face(A)[::way, ::way], WIDE, [Lesson(A, face(A), id="x")]) == ((A,), (), ("x",))
    assert recognise(face(B)[::way, ::way], WIDE, [Lesson(A, face(A))]) == ((), (), ())


@pytest.mark.parametrize(("glare", "width"), [(0.95, WIDE), (0, 60)])
def test_a_photo_too_coarse_to_tell_twins_apart_only_says_which_to_offer_first(glare, width):
    assert recognise(face(A, glare), width, [Lesson(A, face(A, glare), id="x")]) == ((B, A), (A,), ("x",))


def test_a_coarse_photo_is_enough_where_the_twin_has_another_picture_or_there_is_no_twin():
    assert recognise(face(A), 60, [Lesson(A, face(A)), Lesson(B, face(OTHER))])[:2] == ((A,), ())
    assert recognise(face(OTHER), 60, [Lesson(OTHER, face(OTHER))])[:2] == ((OTHER,), ())


def test_an_answer_about_a_washed_out_twin_does_not_rename_the_other():
    lessons = [Lesson(A, face(A, 0.95))]
    assert (matching_lessons(face(B, 0.95), lessons), matching_lessons(face(B, 0.95), lessons, True)) == ([], lessons)


@needs_shared
@pytest.mark.parametrize("game", "137")
def test_no_twin_is_named_from_the_others_lesson_in_a_game_where_they_share_a_picture(game):
    lessons = []
    for photo in sorted((SHARED / "photos" / "evenings" / game).glob("round-*.jpg")):
        labels = [board_from_dict(own) for own in json.loads(photo.with_suffix(".json").read_bytes())["tableaux"]]
        shot = look_at(photo, None, Knowledge())
        seen = [Photographed.of(shot, sighting) for sighting in shot.sightings]
        for label, found in pair_up(labels, [own.tableau.board for own in seen]):
            cards, giants = seen[found].tableau.cards, labels[label].giants
            lessons += [Lesson(giants[s].id, seen[found].picture.face(cards[s], [])) for s in giants.keys() & cards]
    twins = [(first, second) for first, second in permutations(lessons, 2) if first.giant == twin_of(second.giant)]
    assert twins
    assert not [first.giant for first, second in twins if recognise(first.face, WIDE, [second])[0] == (second.giant,)]
