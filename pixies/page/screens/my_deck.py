"""The player's own deck: what is known, what is asked, and what is still to show."""

from pixies.page.screens.request import Screen, ScreenRequest
from pixies.play.game import Game
from pixies.service.my_deck import to_undo
from pixies.storage import games
from pixies.words.card_pictures import FLAWS, border_text, place_text
from scoring.cards import CARDS, GIANTS

#: Answers on boards teach a few Giants. With so many known, the deck has been shown.
_SHOWN = 10


def offers_deck(request: ScreenRequest, game: Game) -> bool:
    """Only until round 1 has been left behind, so that those who would rather not are left in peace."""
    is_starting = game.current_round == 1 or (game.current_round == 2 and len(game.unscored(2)) == len(game.players))
    return game.little_giants and is_starting and len(request.stored.gallery.known.keys() & GIANTS) < _SHOWN


def my_deck(request: ScreenRequest) -> Screen:
    cards, back = request.stored.gallery, games.find(request.db, request.address.get("back"))
    return "deck.html", {
        "gallery": cards,
        "can_undo": bool(to_undo(request.journal)),
        "here": {"view": "deck", "back": back and back.id},
        "asked": cards.unnamed[0] if cards.unnamed else None,
        "picking": cards.pictures.get(request.address.get("pick", "")),
        "giants_known": len(cards.known.keys() & GIANTS),
        "numbered_known": len(cards.known.keys() & CARDS),
        "show": request.address.get("show"),
        "problems": request.stored.problems,
        "border": cards.rim is not None and border_text(cards.rim),
        "place_text": place_text,
        "FLAWS": FLAWS,
    }
