"""The player's own deck: what is known, what is asked, and what is still to show."""

from pixies.play.game import Game
from pixies.play.steps import Reach, to_undo
from pixies.storage import games
from pixies.views.screens.visit import Screen, Visit
from pixies.words.card_pictures import FLAWS, border_text, place_text
from scoring.cards import CARDS, GIANTS

#: Answers on boards teach a few Giants. With this many known, the whole deck must have been shown.
_SHOWN = 10


def offers_deck(visit: Visit, game: Game) -> bool:
    """The offer ends when round 2 begins, so that players who do not want it are left in peace."""
    is_starting = game.current_round == 1 or (game.current_round == 2 and len(game.unscored(2)) == len(game.players))
    return game.little_giants and is_starting and len(visit.stored.gallery.known.keys() & GIANTS) < _SHOWN


def my_deck(visit: Visit) -> Screen:
    cards, back = visit.stored.gallery, games.find(visit.db, visit.address.get("back"))
    return "deck.html", {
        "gallery": cards,
        "can_undo": bool(to_undo(visit.journal, Reach(deck=True), visit.viewer.author)),
        "here": {"view": "deck", "back": back and back.id},
        "asked": cards.unnamed[0] if cards.unnamed else None,
        "picking": cards.pictures.get(visit.address.get("pick", "")),
        "giants_known": len(cards.known.keys() & GIANTS),
        "numbered_known": len(cards.known.keys() & CARDS),
        "show": visit.address.get("show"),
        "problems": visit.stored.problems,
        "border": cards.rim is not None and border_text(cards.rim),
        "place_text": place_text,
        "FLAWS": FLAWS,
    }
