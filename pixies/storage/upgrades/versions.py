"""Brings a database of any earlier version up to today's. No board's result changes."""

from pathlib import Path
from sqlite3 import Connection

from pixies.storage import avatars, schema
from pixies.storage.upgrades import old_evidence, to_a_journal, to_the_gallery
from pixies.storage.upgrades.to_a_journal import run

_FROM_VERSION_6 = """
ALTER TABLE relied_on RENAME COLUMN lesson TO subject;
DELETE FROM journal WHERE fact LIKE '{"type":"Forgotten"%'
"""
_FINAL = "UPDATE games SET game = json_set(game, '$.was_final', json('true')) WHERE finished AND NOT provisional"


def bring_up_to_date(db: Connection, version: int, home: Path) -> None:
    """Runs within one transaction. A damaged row is kept as it is, and reported when its game or board is opened."""
    if version < 7:
        _to_version_7(db, version, home)
    # Version 8 only added optional fields and values to the JSON, which an earlier release could not read.
    run(db, f"PRAGMA user_version = {schema.VERSION}")


def _to_version_7(db: Connection, version: int, home: Path) -> None:
    if version < 4:
        to_a_journal.convert(db, version, home)
    else:
        if version == 4:
            run(db, schema.AVATARS)
            avatars.give_to_all(db)
        if version <= 5:
            run(db, schema.DELETED)
        run(db, _FROM_VERSION_6)
    pictures = to_the_gallery.convert(db, home)
    old_evidence.convert(db, pictures)
    run(db, f"{_FINAL} AND json_valid(game); DROP TABLE old_crops")
