"""What each request was answered. It is stored with the change itself, so that sending it twice does it once."""

import json
import time
from sqlite3 import Connection
from typing import Any

#: A phone keeps an unanswered request until it is next online, which may be the next game night.
_KEPT_SECONDS = 60 * 24 * 3600


def find(db: Connection, request_id: str) -> Any:
    row = db.execute("SELECT reply FROM replies WHERE id = ?", (request_id,)).fetchone()
    return row and json.loads(row[0])


def add(db: Connection, request_id: str, reply: object) -> None:
    db.execute("DELETE FROM replies WHERE made < ?", (time.time() - _KEPT_SECONDS,))
    db.execute("INSERT INTO replies VALUES (?, ?, ?)", (request_id, time.time(), json.dumps(reply)))
