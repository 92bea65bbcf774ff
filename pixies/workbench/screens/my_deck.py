"""My deck: learn the player's own cards from photos of them laid out, and pass them on."""

from pixies.storage import gallery
from pixies.storage.files import home
from pixies.storage.folder import data_folder
from pixies.workbench.view import MY_DECK, show_view, toolbar
from scoring.cards import CARDS, GIANTS


def show_screen() -> None:
    tools = toolbar()
    show_view(MY_DECK, {"view": "deck"})
    with data_folder(home()).database.transaction() as db:
        known = gallery.load(db, home()).gallery.known.keys()
    giants, numbered = f"{len(known & GIANTS)} of {len(GIANTS)}", f"{len(known & CARDS)} of {len(CARDS)}"
    tools.markdown(f"**{giants}** Giants and **{numbered}** numbered cards are known.")
    tools.caption("Drop photos or a deck file anywhere on this page.")


show_screen()
