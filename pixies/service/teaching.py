"""Adds pictures to the gallery, and finds which earlier pictures each is like."""

from collections.abc import Iterator
from sqlite3 import Connection

from msgspec.structs import replace

from pixies.pictures.shown_cards import ShownCards
from pixies.play.facts import CardAnswer, Face, GalleryFact, LeftOut, Pictured, Shown, Statements
from pixies.play.journal import Journal
from pixies.play.told import Told
from pixies.storage import gallery, photos
from pixies.storage.gallery import StoredGallery
from scoring.cards import GIANTS
from vision.matcher import CardPicture, Matcher, view_of


def taught_by(db: Connection, journal: Journal, stored: StoredGallery, said: Statements) -> Iterator[GalleryFact]:
    """Gives what new answers add to the gallery. An answer replaces any earlier one about the same card."""
    for tableau in dict.fromkeys(subject for subject, fact in said if isinstance(fact, CardAnswer)):
        before, new = (
            [entry.fact for entry in journal.standing(tableau)],
            [fact for subject, fact in said if subject == tableau],
        )
        was, now = (Told.of(facts).faces for facts in (before, before + new))
        named = [fact.face for fact in new if isinstance(fact, CardAnswer) and fact.face and fact.face in now]
        changed = {(face.photo, face.card) for face in (*(was.keys() - now.keys()), *named)}
        if gone := tuple(p.id for p in stored.gallery.pictures.values() if (p.source, p.card) in changed):
            yield LeftOut(gone)
        for face in named:
            if cards := _cut_out(db, face, now[face]):
                yield added(db, stored, cards, gone)


def _cut_out(db: Connection, face: Face, giant: str) -> ShownCards | None:
    picture = photos.picture(db, face.photo) if photos.teaches(db, face.photo) else None
    return ShownCards.of_an_answer(*picture.face(int(face.card), face.neighbors), face, giant) if picture else None


def added(db: Connection, stored: StoredGallery, cards: ShownCards, gone: tuple[str, ...] = ()) -> Shown:
    """Stores the cards' pictures, and gives their entry for the journal.

    The pictures that are `gone` are not compared.
    """
    matcher = stored.matcher.without(gone)
    named = [
        CardPicture(p.id, p.said, cards.jpegs[p.id], p.hidden, p.clarity)
        for p in cards.shown.pictures
        if p.said and not p.flaw
    ]
    with_these = Matcher((*matcher.pictures, *named))

    def compared(picture: Pictured) -> Pictured:
        if picture.said and picture.said not in GIANTS:
            return picture
        alike, is_sure = matcher.pictures_like(view_of(cards.jpegs[picture.id], picture.hidden))
        # A twin that was named wrongly while it was the only one may now prove to be this card.
        rivals = [other for other in matcher.pictures if other.id in alike and other.name != picture.said]
        is_sure = is_sure or bool(rivals and all(with_these.shows(other, picture.said) for other in rivals))
        return replace(picture, alike=tuple(alike), is_sure=is_sure and bool(alike))

    gallery.keep_pictures(db, cards.jpegs)
    return replace(cards.shown, pictures=tuple(map(compared, cards.shown.pictures)))
