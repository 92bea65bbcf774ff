"""Recognises a card by a picture that a player has given: their deck's, or one taught on a board."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.cards import CARDS, twin_of
from vision.arrays import log_softmax, overlap
from vision.deck import RULED_OUT, Deck, Match
from vision.evidence import DIGITS, SeenCard
from vision.lessons import Lesson, giant_face, recognise
from vision.likeness import LIKENESS_WINDOW, View
from vision.rectify import CARD_HEIGHT, Photo

#: A look with this chance is worth measuring further.
_MAYBE = 0.01
#: The reader's word on a numbered card is final from this chance on. Else so many cards are compared with it.
_SURELY_READ, _MOST_COMPARED = 0.9995, 4
#: In log-odds: a card that the reader puts so far behind is not compared.
_OUT_OF_THE_RUNNING = -12
#: An outline that takes more of a card than this is no neighbour, but a second outline of that card.
_MOST_OVERLAP = 0.35
_CARD_IDS = list(CARDS)


def recognised(photo: Photo, card: SeenCard, tops: list[SeenCard], lessons: Sequence[Lesson], deck: Deck) -> SeenCard:
    """`tops` are the cards that seem to lie uncovered."""
    is_read = card.read_chance > _SURELY_READ
    if is_read or card.chance_of("back", "plain") > 1 - _MAYBE:
        return card
    others = [top for top in tops if top is not card]
    match = None
    if deck.faces:
        near = [
            o.corners_xy for o in others if o.detected > 0 and overlap(card.corners_xy, o.corners_xy) < _MOST_OVERLAP
        ]
        view = View(giant_face(photo, card.corners_xy, near, LIKENESS_WINDOW))
        match = deck.match_giant(view)
        if match and deck.settles(match.card):
            return _as_giant(card, match, deck)
        if not match and card.chance_of("numbered") > _MAYBE:
            card = _read_again(card, view, deck)
    if lessons and (match or card.chance_of("giant", "other") > _MAYBE):
        card = _by_lessons(photo, card, others, lessons)
    if match and not card.lessons:
        either = {
            match.card,
            twin_of(match.card) or match.card,
            *(deck.disputed if match.card in deck.disputed else ()),
        }
        return replace(card, lessons=tuple(sorted(either)), taught_by=(deck.faces[match.card].id,))
    return card


def _as_giant(card: SeenCard, match: Match, deck: Deck) -> SeenCard:
    odds = {giant: round(own, DIGITS) for giant, own in sorted(match.odds.items()) if own > RULED_OUT}
    return replace(card, lessons=tuple(odds), likeness=tuple(odds.values()), taught_by=(deck.faces[match.card].id,))


def _read_again(card: SeenCard, view: View, deck: Deck) -> SeenCard:
    """The reader learnt the digital art. Where it hesitates, this print's own pictures decide."""
    likeliest = [_CARD_IDS[n] for n in np.argsort(-card.cards)[:_MOST_COMPARED] if card.cards[n] > _OUT_OF_THE_RUNNING]
    if not all(name in deck.faces for name in likeliest) or not (match := deck.match(view, likeliest)):
        return card
    odds = np.array([max(match.odds.get(name, RULED_OUT), RULED_OUT) for name in CARDS])
    looks = card.looks + RULED_OUT * (np.arange(len(card.looks)) > 0)
    return replace(card, cards=log_softmax(card.cards + odds).round(DIGITS), looks=log_softmax(looks).round(DIGITS))


def _by_lessons(photo: Photo, card: SeenCard, others: list[SeenCard], lessons: Sequence[Lesson]) -> SeenCard:
    face = giant_face(photo, card.corners_xy, [top.corners_xy for top in others])
    width = np.linalg.norm(card.corners_xy[1] - card.corners_xy[0])
    height = np.linalg.norm(card.corners_xy[3] - card.corners_xy[0])
    named, hints, taught_by = recognise(face, float(min(width, height / CARD_HEIGHT)), lessons)
    return replace(card, lessons=named, hints=hints, taught_by=taught_by)
