"""What a player does on My deck: shows cards, names them, and deletes them."""

from contextlib import suppress
from functools import partial

from pixies.pictures.shown_cards import ShownCards
from pixies.play.facts import GALLERY, Called, GalleryFact, LeftOut, Shown
from pixies.play.gallery import Gallery
from pixies.play.giant_names import A_FEW
from pixies.play.journal import ANY_PHONE
from pixies.service import teaching
from pixies.service.actions import Actions, Key, Reply
from pixies.service.reading_process import reading_process
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.stand_ins import NO_REAL_CARDS, is_a_stand_in
from pixies.service.uploads import Storing, Upload, naming_the_file
from pixies.storage import gallery
from pixies.storage.deck_file import hosts_deck, is_deck_file, read_deck_file
from scoring.cards import DECK, GIANTS
from scoring.errors import PixiesError
from scoring.spaces import FACEDOWN
from scoring.text import Plural, Text
from vision.decode.seats import PLAINLY_THE_GIANTS
from vision.perceive.laid_out import LaidOut

actions = Actions()
#: These actions take a file.
upload_actions = Actions()


@upload_actions.add
def show_cards(upload: Upload, name: str, back: Key | None = None) -> Storing:
    """Reads a photo of cards that lie side by side, or a deck file. `back` is the game to return to."""
    with naming_the_file(name):
        data = upload.body.read()
        if is_a_stand_in(data):
            raise PixiesError(NO_REAL_CARDS)
        cards = read_deck_file(data) if is_deck_file(name, data) else ShownCards.of(_laid_out(upload, data))
    return partial(learn, cards=cards, back=back)


def if_giants_laid_out(upload: Upload, photo: bytes, back: str | None) -> Storing | None:
    """Learns a photo that shows no tableau, if it plainly shows the Giants laid out."""
    with suppress(PixiesError):
        laid = _laid_out(upload, photo)
        if PLAINLY_THE_GIANTS <= sum(card.seen.chance_of("giant") > 0.5 for card in laid.cards) <= len(GIANTS):
            return partial(learn, cards=ShownCards.of(laid), back=back)
    return None


def _laid_out(upload: Upload, photo: bytes) -> LaidOut:
    return reading_process(upload.models).read_cards(upload.job(photo))


def learn(keeper: Scorekeeper, cards: ShownCards, back: str | None = None) -> Reply:
    shown = teaching.added(keeper.db, keeper.stored_gallery, cards)
    if len(shown.pictures) <= A_FEW and not any(picture.said or picture.alike for picture in shown.pictures):
        _check_giants_are_wanted(keeper.stored_gallery.gallery)
    _record(keeper, shown)
    found = Plural("{n} card was found.", "{n} cards were found.", n=len(cards.jpegs))
    unread = Plural(
        "{found} {n} more could not be read.", "{found} {n} more could not be read.", found=found, n=cards.unread
    )
    return Reply({"view": "deck", "back": back}, unread if cards.unread else found)


def _check_giants_are_wanted(known: Gallery) -> None:
    """A few cards of any game can pass for Giants, so they are taken only to fill a gap."""
    were_shown = any(p.place or (p.said in GIANTS and p.card is None) for p in known.pictures.values())
    if not were_shown and 2 * len(known.best.keys() & GIANTS) < len(GIANTS):
        raise PixiesError(Text("These may not be Giants. Lay all 14 side by side for the first photo."))
    if GIANTS.keys() <= known.known.keys():
        raise PixiesError(Text("These are none of your 14 Giants."))


@actions.add
def name_card(keeper: Scorekeeper, picture: Key, giant: Key) -> None:
    """Names a picture. Despite its name, `giant` may also be a numbered card or the back."""
    was = _name_of(keeper, picture)
    if giant not in (*DECK, FACEDOWN):
        raise PixiesError(Text("That is no card of Pixies."))
    if giant != was:
        _record(keeper, Called(picture, giant, was))


@actions.add
def delete_card(keeper: Scorekeeper, picture: Key) -> None:
    """Deletes a picture, and every other picture that has the same name."""
    if name := _name_of(keeper, picture):
        return forget_giant(keeper, name)
    _record(keeper, LeftOut((picture,)))


@actions.add
def forget_giant(keeper: Scorekeeper, giant: Key) -> None:
    if pictures := keeper.stored_gallery.gallery.by_card.get(giant):
        _record(keeper, LeftOut(tuple(picture.id for picture in pictures)))


@actions.add
def forget_deck(keeper: Scorekeeper) -> Reply:
    """Forgets every card. If the server has a host's deck, Undo brings that one back."""
    before = keeper.stored_gallery
    gallery.delete_all(keeper.db, before)
    keeper.journal.of(GALLERY).clear()
    no_cards = [(GALLERY, Shown("host"))] * bool(hosts_deck().jpegs)
    keeper.follow_gallery(before, keeper.note([*no_cards], author=ANY_PHONE))
    return Reply(say=Text("The deck has been forgotten."))


def _name_of(keeper: Scorekeeper, picture: str) -> str | None:
    cards = keeper.stored_gallery.gallery
    if picture not in cards.pictures:
        raise PixiesError(Text("That card is no longer in the deck."))
    return cards.names.get(picture)


def _record(keeper: Scorekeeper, fact: GalleryFact) -> None:
    """A group that changes its host's deck gets a copy, which stays whatever the host does."""
    facts = [fact]
    if keeper.stored_gallery.is_the_hosts:
        gallery.keep_pictures(keeper.db, hosts_deck().jpegs)
        facts.insert(0, hosts_deck().shown)
    keeper.record([(GALLERY, fact) for fact in facts], author=ANY_PHONE)
