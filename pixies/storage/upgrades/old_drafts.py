"""In format 1 of the labelling progress, a draft was round 1 of a game, in a database of its own."""

from pathlib import Path
from typing import Any

from msgspec import to_builtins

from pixies.play.facts import Written
from pixies.storage import games
from pixies.storage.database import Database
from pixies.storage.files import DATABASE


def converted(progress: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A draft that nobody corrected is begun anew."""
    with Database(folder / DATABASE).transaction() as db:
        corrected = {subject for (subject,) in db.execute("SELECT subject FROM journal WHERE author != ''")}
        for photo in progress.get("photos", {}).values():
            seats = game.round(1).values() if (game := games.find(db, photo.get("draft"))) else ()
            if any({seat.id, seat.result.tableau} & corrected for seat in seats):
                results = [seat.result for seat in seats if seat.result.contents]
                photo["steps"] = to_builtins([[Written(r.contents, r.validated, r.questions) for r in results]])
    return progress
