"""Turns a database of version 1 to 3 into a journal, with each board's result as it was.

Version 1 kept each earlier sheet. Versions 2 and 3 kept steps: each a start with a sheet, or an edit on top of one.
"""

import json
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any

from msgspec.structs import replace

from pixies.play.facts import Clockwise, Fact, Seated, Setting, Statements, TableSeated, Undo
from pixies.play.game import EXPANSION_REMEDIES, Game, Seat
from pixies.play.journal import NOBODY
from pixies.play.result import Rules
from pixies.storage import entries, examples, games, photos, schema, seats
from pixies.storage.upgrades.old_checks import todays_keys
from pixies.storage.upgrades.old_sheets import OldSheet

_FROM_VERSION_1 = """
CREATE TABLE steps AS
    SELECT row_number() OVER (ORDER BY revision) AS id, entry_id, revision, sheet,
        iif(revision = min(revision) OVER (PARTITION BY entry_id), '', '*') AS author,
        NULL AS batch, 0 AS undone, NULL AS base, NULL AS edit
    FROM (SELECT * FROM earlier_sheets UNION ALL SELECT id, revision, sheet FROM entries);
CREATE INDEX steps_by_entry ON steps (entry_id);
CREATE INDEX steps_by_batch ON steps (batch)
"""
_OLD_CROPS = "CREATE TABLE old_crops (photo_id TEXT, name TEXT, image BLOB)"
_ROWS = """
INSERT INTO games (id, game, created, finished)
    SELECT id, json_object('created', created, 'players', players), julianday(created), 1 FROM was_games ORDER BY rowid;
INSERT INTO seats (id, game_id, seat, scored) SELECT id, game_id, sheet, 1 FROM was_entries ORDER BY rowid;
"""
_REST_OF_VERSION_1 = """
INSERT INTO photos (id, teaches) SELECT DISTINCT photo_id, 1 FROM was_crops;
INSERT INTO old_crops SELECT photo_id, name, image FROM was_crops
"""
_REST_OF_VERSION_2 = """
INSERT INTO tables SELECT id, game_id, round, entry_id, layout, jpeg FROM was_tables ORDER BY rowid;
INSERT INTO photos SELECT id, table_id, teaches, NULL, geometry, sighting, jpeg FROM was_photos;
INSERT INTO old_crops SELECT * FROM was_old_crops;
INSERT INTO replies SELECT * FROM was_replies;
UPDATE changes SET count = (SELECT count + 1 FROM was_changes)
"""
_STEPS = """SELECT *, -coalesce((SELECT min(id) FROM was_steps WHERE batch = own.batch), id) AS step
    FROM was_steps AS own WHERE entry_id = ? ORDER BY undone, revision, id"""
#: Earlier steps get negative numbers. These set apart the steps that stand for a sheet, and for an Undo.
_OF_A_SHEET, _OF_AN_UNDO = -(10**9), -2 * 10**9
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def convert(db: Connection, version: int, home: Path) -> None:
    """Version nought is a new database."""
    if version == 1:
        run(db, _FROM_VERSION_1)
    earlier = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%'")]
    earlier = [name for name in earlier if not name.startswith("sqlite_")]
    run(db, ";".join([*(f"ALTER TABLE {name} RENAME TO was_{name}" for name in earlier), schema.TABLES, _OLD_CROPS]))
    if version:
        run(db, _ROWS + (_REST_OF_VERSION_1 if version == 1 else _REST_OF_VERSION_2))
        for name in examples.names(home):
            photos.set_example(db, examples.photo_of(name), name)
        for row in db.execute("SELECT * FROM was_entries").fetchall():
            with suppress(*DAMAGE):
                _convert_seat(db, row)
        for row in db.execute("SELECT * FROM was_games ORDER BY rowid").fetchall():
            with suppress(*DAMAGE):
                _convert_game(db, dict(row))
    run(db, "".join(f"DROP TABLE was_{name};" for name in earlier[::-1]))


def run(db: Connection, script: str) -> None:
    for statement in script.split(";"):  # `executescript` would end the transaction
        db.execute(statement)


def _convert_seat(db: Connection, row: Row) -> None:
    """Each start becomes a tableau."""
    seat, steps = row["id"], db.execute(_STEPS, (row["id"],)).fetchall()
    sheets = {step["id"]: OldSheet.of(step["sheet"]) for step in steps if not step["edit"]}
    for start, sheet in sheets.items():
        said = sheet.facts(photos.has_evidence(db, sheet.photo_id))
        entries.append(db, [(f"{seat}-{start}", fact) for fact in said], _OF_A_SHEET - start, 0, NOBODY, 0)
    current = [step["id"] for step in steps if not step["edit"] and not step["undone"]][-1]
    now = OldSheet.of(row["sheet"])
    standing = [step for step in steps if step["base"] == current and not step["undone"]]
    converted = now.answers({step["id"]: json.loads(step["edit"]) for step in standing}, sheets[current])
    added: list[tuple[Row, Statements]] = []
    # A start's settings come before the edits that were made on it.
    for step in sorted(steps, key=lambda step: (step["undone"], step["base"] == current)):
        tableau = f"{seat}-{step['base'] or step['id']}"
        if not step["edit"]:
            said = [Seated(tableau), *([] if row["game_id"] else sheets[step["id"]].rules.settings)]
        elif step["base"] in sheets:
            said = converted.get(step["id"]) or [sheets[step["base"]].answer(json.loads(step["edit"]))]
        else:
            continue
        added.append((step, [(seat if isinstance(fact, Seated | Setting) else tableau, fact) for fact in said]))
        entries.append(db, added[-1][1], step["step"], step["revision"], step["author"], 0)
    for step, ((subject, _), *_) in sorted(added, key=lambda step: step[0]["revision"]):
        if step["undone"]:
            undo: Statements = [(subject, Undo(step["step"]))]
            entries.append(db, undo, _OF_AN_UNDO + step["step"], step["revision"], step["author"], 0)
    result = now.result(f"{seat}-{current}")
    seats.save(db, Seat(seat, row["created"], result, row["game_id"], row["player"] or "", row["revision"]))


def _convert_game(db: Connection, row: dict[str, Any]) -> None:
    players, clockwise, dismissed = (tuple(json.loads(row.get(n, "[]"))) for n in ("players", "seats", "dismissed"))
    expansions = bool(row["flower_power"]), bool(row["little_giants"])
    waived, in_the_game = tuple(key for key in dismissed if key in EXPANSION_REMEDIES), []
    for seat in seats.of_game(db, row["id"]):
        in_the_game.append(
            replace(seat, result=replace(seat.result, rules=Rules(seat.round_number, *expansions, waived)))
        )
        seats.save(db, in_the_game[-1])
    game = Game(row["id"], row["created"], players, *expansions, tuple(in_the_game), clockwise)
    put_away = [*map(game.dismissing, todays_keys(game, dismissed))]
    query = "SELECT * FROM was_tables WHERE game_id = ? AND seated NOT NULL ORDER BY rowid"
    seated = tuple(_seated(game, table) for table in (db.execute(query, (game.id,)) if "seats" in row else ()))
    order = Clockwise(tuple(game.round(1)[player].id for player in clockwise))
    said: list[Fact] = [*Rules(1, *expansions).settings[1:], order, *put_away, *seated]
    entries.append(db, [(game.id, fact) for fact in said], 0, 0, NOBODY, 0)
    ended = None if game.current_round else row.get("ended") or game.created
    games.save(db, replace(game, dismissed=tuple(sorted(fact.key for fact in put_away)), tables=seated, ended=ended))


def _seated(game: Game, table: Row) -> TableSeated:
    """A board that was moved took its outline along, and one that was photographed again kept it."""
    photo_ids, in_the_round = json.loads(table["layout"])["photo_ids"], game.round(table["round"]).values()
    held = {
        seat.result.photo if seat.result.photo in photo_ids else seat.id: seat.result.tableau for seat in in_the_round
    }
    outlines = zip_longest(photo_ids, json.loads(table["seated"]))
    return TableSeated(table["id"], table["round"], tuple(held.get(p) or held.get(s, p) for p, s in outlines if p))
