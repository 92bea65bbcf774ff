"""The player's own deck: what is known, what is asked, and what is still to show."""

from pixies.page.screens.request import Screen, ScreenRequest
from pixies.play.game import Game
from pixies.storage import games, taught
from pixies.storage.knowledge import knowledge_of
from pixies.words.deck import FLAWS, border_text, place_text
from scoring.cards import CARDS, GIANTS


def offers_deck(request: ScreenRequest, game: Game) -> bool:
    """Only until round 1 has been left behind, so that those who would rather not are left in peace."""
    is_starting = game.current_round == 1 or (game.current_round == 2 and len(game.unscored(2)) == len(game.players))
    return game.little_giants and is_starting and not request.deck.naming.known.keys() & GIANTS


def my_deck(request: ScreenRequest) -> Screen:
    deck, home = request.deck, request.visitor.admission.folder.path
    naming, known, back = deck.naming, knowledge_of(home), games.find(request.db, request.address.get("back"))
    picking = deck.state.card(request.address.get("pick", ""))
    return "deck.html", {
        "deck": deck,
        "naming": naming,
        "here": {"view": "deck", "back": back and back.id},
        "asked": naming.unnamed[0] if naming.unnamed else None,
        "picking": picking,
        "giants_known": len(naming.known.keys() & GIANTS),
        "numbered": {name: naming.holders[name] for name in CARDS if name in naming.holders},
        "numbered_known": len(naming.known.keys() & CARDS),
        "show": request.address.get("show"),
        "disputed": known.deck.disputed,
        "problems": [notice.message for notice in known.problems],
        "has_lessons": any(taught.views(home)),
        "border": deck.state.rim is not None and border_text(deck.state.rim),
        "own_faces": request.own_faces(),
        "place_text": place_text,
        "FLAWS": FLAWS,
    }
