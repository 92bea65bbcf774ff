"""The players' own pictures in recognition."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.deck import measure
from benchmarks.image_sets import IMAGE_SETS
from pixies.recognition import load_networks
from scoring.cards import CARDS, GIANTS
from tests.decks import CARD_WH, TWINS, corner_of, face, jpeg_of, laid_out
from tests.helpers import assert_no_worse_than_recorded, needs_shared
from vision.arrays import log_softmax, rectangle
from vision.likeness import View
from vision.load import encode_jpeg
from vision.matcher import RULED_OUT, CardPicture, Matcher, compare, hidden_cells
from vision.perceive.cards import perceive
from vision.perceive.known import recognised
from vision.perceive.rims import rim_of
from vision.rectify import Photo

A, B = TWINS


def matcher_of(cards, **others):
    """`others` are JPEGs by name, to use instead."""
    return Matcher(
        tuple(CardPicture(f"of {card}", card, others.get(card) or jpeg_of(card), clarity=0.5) for card in cards)
    )


def odds_of(pixels, matcher):
    return {like.giant: like.odds for like in matcher.giants_like(View.of_picture(pixels))}


DECK = matcher_of((*GIANTS, "red-5", "red-5-x1"))


@needs_shared
@pytest.mark.parametrize(
    ("name", "boards", "first_total", "answers"),
    [
        ("Evenings, their Giants shown", 81, 63, 85),
        ("Another print, its Giants shown", 24, 19, 23),
        ("Another print, all its cards shown", 24, 19, 17),
    ],
)
@pytest.mark.slow
def test_accuracy_with_the_deck_shown(cli, name, boards, first_total, answers):
    reports = []
    for deck, photos in zip(IMAGE_SETS[name].decks, IMAGE_SETS[name].folders, strict=True):
        assert cli("deck", "--forget", deck).status == 0
        reports.append(json.loads(cli("eval", photos, "--taught", "--json").out)["measures"])
    found = [sum(report[key]["count"] for report in reports) for key in ("right_in_the_end", "total_right", "answers")]
    assert (found[0], found[1] >= first_total, found[2] <= answers) == (boards, True, True)
    assert_no_worse_than_recorded(name, *reports)


def test_giants_of_an_unseen_design_any_way_up():
    counts, _ = measure(1, 6)
    assert not [name for name in counts if "WRONG" in name]
    assert sum(count for name, count in counts.items() if name.endswith(": right")) >= 18


@pytest.mark.parametrize("twin", TWINS)
def test_twins_are_told_apart_only_where_their_icon_shows(twin):
    def odds_of_the_other(pixels):
        odds = {picture.name: odds for picture, odds in compare(View.of_picture(pixels), DECK.of(GIANTS)).items()}
        return odds[TWINS[twin == TWINS[0]]] - odds[twin]

    small = cv2.resize(face(twin), (70, 98), interpolation=cv2.INTER_AREA)
    assert max(map(odds_of_the_other, (small, cv2.flip(small, -1)))) < RULED_OUT
    cut, glaring = cv2.cvtColor(face(twin), cv2.COLOR_RGB2RGBA), face(twin).copy()
    cut[:110], glaring[20:120, 80:220] = 0, 255
    assert max(abs(odds_of_the_other(pixels)) for pixels in (cut, glaring)) < 2
    assert odds_of(face("red-5"), DECK) == {}


@pytest.mark.parametrize("twin", TWINS)
def test_a_poor_picture_of_one_twin_does_not_hand_its_views_to_the_other(twin):
    y, x = np.mgrid[:416, :298]
    spot = np.exp(-((x - 149) ** 2 + (y - 60) ** 2) / 70**2 / 2)[..., None]
    sheens = [face(twin) + (250 - face(twin).astype(float)) * spot * share for share in (0.6, 1)]
    for poor in (*sheens, cv2.GaussianBlur(face(twin), (0, 0), 3)):
        assert odds_of(face(twin), matcher_of(GIANTS, **{twin: encode_jpeg(poor.astype(np.uint8))}))[twin] > -2


def test_twins_are_told_apart_wherever_their_icon_is():
    def low(twin):
        return np.roll(face(twin), 230, 0)

    matcher = matcher_of(TWINS, **{twin: encode_jpeg(low(twin)) for twin in TWINS})
    assert [[*odds_of(low(twin), matcher)] for twin in TWINS] == [[A], [B]]


def test_one_twin_alone_settles_nothing_until_other_twins_show_pictures_of_their_own():
    assert [[*odds_of(face(twin), matcher_of([A]))] for twin in TWINS] == [[A, B]] * 2
    green = "giant-column-green-validated", "giant-column-green-no-spirals"
    assert [*odds_of(face(A), matcher_of([A, *green]))] == [A, B]
    apart = matcher_of([A, *green], **{green[1]: jpeg_of("giant-row-green-color")})
    assert [*odds_of(face(A), apart)] == [A]
    assert apart.pictures_like(View.of_picture(face(A))) == ([f"of {A}"], True)


def test_two_pictures_of_one_card_under_both_names_settle_nothing():
    grainy = np.clip(face(A) + np.random.default_rng(0).normal(0, 8, face(A).shape), 0, 255).astype(np.uint8)
    assert min(odds_of(face(A), matcher_of(TWINS, **{B: encode_jpeg(grainy)})).values()) > -2


def test_a_picture_whose_icon_was_hidden_settles_nothing():
    covered = cv2.cvtColor(face(A), cv2.COLOR_RGB2RGBA)
    covered[:110] = 0
    pictures = (
        CardPicture("a", A, encode_jpeg(covered[..., :3].copy()), hidden_cells(covered)),
        *matcher_of([B]).pictures,
    )
    assert [min(odds_of(face(twin), Matcher(pictures)).values()) > -2 for twin in TWINS] == [True, True]


def test_a_missing_giant_is_not_taken_for_one_of_another_colour():
    assert odds_of(face(A)[..., [1, 0, 2]].copy(), matcher_of([A])) == {}


def test_the_decks_own_pictures_settle_a_numbered_card_that_the_reader_doubts():
    evidence, photo = perceive(laid_out((("red-5-x1", "blue-4"),)), load_networks(None))
    card = next(card for card in evidence.cards if [*CARDS][card.cards.argmax()] == "red-5-x1")
    doubted = replace(
        card, cards=log_softmax(np.array([{"red-5": 0, "red-5-x1": -1}.get(card, -30) for card in CARDS]))
    )
    assert np.exp(recognised(photo, doubted, [], DECK).cards[[*CARDS].index("red-5-x1")]) > 0.99


def test_the_rim_of_cards_with_the_usual_border_is_nought():
    pixels = laid_out((("red-5", "blue-4", "red-9", "multi-3"),))
    outlines = [rectangle(*CARD_WH, corner_of(0, n) + np.subtract(CARD_WH, 1) / 2) for n in range(4)]
    assert rim_of(Photo(pixels), outlines) == pytest.approx(0, abs=0.005)


def test_a_twin_whose_picture_has_other_hues_is_still_compared():
    tinted = cv2.transform(face(B), np.diag([0.75, 0.9, 1.1]))
    odds = odds_of(face(B), matcher_of(TWINS, **{B: encode_jpeg(tinted)}))
    assert max(odds, key=odds.get) == B
