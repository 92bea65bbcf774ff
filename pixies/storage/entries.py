"""The journal's rows."""

import time
from functools import partial
from sqlite3 import Connection

from msgspec import json

from pixies.play.facts import Fact, Photo, Seated, Statements, Written
from pixies.play.journal import Entry, Journal

_ENTRIES = json.Decoder(list[Entry])
#: The rows are fetched as one JSON text, since fetching a long journal row by row is slow.
_AS_JSON = """'[' || coalesce(group_concat(printf('[%d,%d,%d,%s,%d,%s,%s]',
    number, step, revision, json_quote(author), seen, json_quote(subject), fact)), '') || ']'"""


def journal(db: Connection) -> Journal:
    return Journal(partial(about, db))


def about(db: Connection, subject: str) -> list[Entry]:
    return _select(db, "subject", subject)


def of_step(db: Connection, step: int) -> list[Entry]:
    return _select(db, "step", step)


def _select(db: Connection, column: str, value: str | int) -> list[Entry]:
    (text,) = db.execute(f"SELECT {_AS_JSON} FROM journal WHERE {column} = ?", (value,)).fetchone()
    return sorted(_ENTRIES.decode(text))


def next_revision(db: Connection) -> int:
    """A revision is the time in milliseconds, so that it goes on rising after a restore."""
    last = db.execute("SELECT revision FROM journal ORDER BY number DESC LIMIT 1").fetchone()
    return max(time.time_ns() // 10**6, last[0] + 1 if last else 0)


def append(db: Connection, said: Statements, step: int, revision: int, author: str, seen: int) -> list[Entry]:
    added = []
    for subject, fact in said:
        values = (step, revision, author, seen, subject)
        query = "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        number = db.execute(query, (*values, json.encode(fact).decode(), _referred_to(fact))).lastrowid
        added.append(Entry(number or 0, *values, fact))
    return added


def _referred_to(fact: Fact) -> str | None:
    match fact:
        case Seated(tableau=other) | Photo(id=other) | Written(photo=other):
            return other
    return None
