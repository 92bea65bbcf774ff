"""Keeps the stored evidence in step with the gallery."""

from collections.abc import Iterator
from dataclasses import replace
from sqlite3 import Connection

from pixies.play.gallery import Gallery
from pixies.storage import photos
from pixies.storage.gallery import StoredGallery
from scoring.cards import GIANTS, twin_of
from vision.decode.sighting import Sighting
from vision.evidence import SeenCard
from vision.perceive.cards import seeming_tops
from vision.perceive.known import may_be_a_giant, view_in


def rematched(db: Connection, stored: StoredGallery, photo: str) -> Sighting:
    """Gives a photo's evidence. If the gallery has changed, its unsettled Giants are matched again."""
    sighting, matcher, names = photos.sighting(db, photo), stored.matcher, stored.gallery.names
    evidence = sighting.evidence
    if evidence.matched_with == matcher.stamp and sighting.relies_on <= names.keys():
        return sighting
    picture, near = photos.picture(db, photo), sighting.own_cards
    outlines = picture.outlines_xy if picture else [card.corners_xy for card in evidence.cards]
    in_picture = [replace(card, corners_xy=xy) for card, xy in zip(evidence.cards, outlines, strict=True)]
    tops = seeming_tops(in_picture)

    def again(card: SeenCard, placed: SeenCard) -> SeenCard:
        if [names.get(like.picture) == like.giant for like in card.likeness] == [True]:
            return card
        if picture and card in near and may_be_a_giant(card) and matcher.stamp:
            return replace(card, likeness=matcher.giants_like(view_in(picture.photo, placed, tops)))
        return replace(card, likeness=())

    cards = tuple(map(again, evidence.cards, in_picture))
    sighting = replace(sighting, evidence=replace(evidence, cards=cards, matched_with=matcher.stamp))
    photos.set_sighting(db, photo, sighting)
    return sighting


def what_changed(before: Gallery, after: Gallery) -> Iterator[str]:
    """Gives the pictures that lost their name, and the Giants about which a question may now be settled."""
    yield from (picture for picture, name in before.names.items() if after.names.get(picture) != name)
    # One more Giant may show that all twins differ.
    may_tell_of_all = GIANTS.keys() & (before.known.keys() ^ after.known.keys())
    for giant in GIANTS:
        if may_tell_of_all or before.to_match.get(giant) != after.to_match.get(giant):
            yield from (giant, twin_of(giant) or giant)
