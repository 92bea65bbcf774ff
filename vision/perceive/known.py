"""Compares the cards that the reader is not sure of with the players' pictures of their own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.cards import CARDS
from vision.arrays import log_softmax, overlap
from vision.evidence import DIGITS, SeenCard
from vision.likeness import LIKENESS_WINDOW, View
from vision.matcher import RULED_OUT, Matcher, compare
from vision.rectify import Photo

#: A kind of card with at least this chance is worth comparing.
_MAYBE = 0.01
#: From this chance on, the reader's word on a numbered card is final. Below it, this many cards are compared.
_SURELY_READ, _MOST_COMPARED = 0.9995, 4
#: In log-odds: a card that the reader puts so far behind is not compared.
_OUT_OF_THE_RUNNING = -12
#: An outline that takes more of a card than this is no neighbour, but a second outline of that card.
_MOST_OVERLAP = 0.35
_CARD_IDS = list(CARDS)


def recognised(photo: Photo, card: SeenCard, tops: Sequence[SeenCard], matcher: Matcher) -> SeenCard:
    """`tops` are the cards that seem to lie uncovered."""
    if card.read_chance > _SURELY_READ or card.chance_of("back", "plain") > 1 - _MAYBE:
        return card
    view = view_in(photo, card, tops)
    if likeness := matcher.giants_like(view):
        return replace(card, likeness=likeness)
    return _read_again(card, view, matcher) if card.chance_of("numbered") > _MAYBE else card


def may_be_a_giant(card: SeenCard) -> bool:
    return bool(card.likeness) or card.chance_of("giant", "other") > _MAYBE


def view_in(photo: Photo, card: SeenCard, tops: Sequence[SeenCard]) -> View:
    near_xy = [t.corners_xy for t in tops if t.detected > 0 and overlap(card.corners_xy, t.corners_xy) < _MOST_OVERLAP]
    return View(photo.masked_crop(card.corners_xy, near_xy, LIKENESS_WINDOW))


def _read_again(card: SeenCard, view: View, matcher: Matcher) -> SeenCard:
    """The reader learnt the digital art. Where it hesitates, this print's own pictures decide."""
    likeliest = [_CARD_IDS[n] for n in np.argsort(-card.cards)[:_MOST_COMPARED] if card.cards[n] > _OUT_OF_THE_RUNNING]
    if not all(matcher.of([name]) for name in likeliest) or not (compared := compare(view, matcher.of(likeliest))):
        return card
    by_name = {picture.name: odds for picture, odds in compared.items()}
    odds = np.array([max(by_name.get(name, RULED_OUT), RULED_OUT) for name in CARDS])
    kinds = card.looks + RULED_OUT * (np.arange(len(card.looks)) > 0)
    return replace(card, cards=log_softmax(card.cards + odds).round(DIGITS), looks=log_softmax(kinds).round(DIGITS))
