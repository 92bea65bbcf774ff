"""Limits on what a stranger's database may hold. Beyond them, each screen of its group would hold the server up."""

from sqlite3 import Connection

from scoring.game import MAX_PLAYERS
from scoring.round_score import ROUNDS

#: Each of these limits is well above what play gives.
_JSON_BYTES, _ITEMS_OF_A_LIST, _LETTERS_OF_A_TEXT = 500_000, 500, 1000
_ENTRIES_OF_A_SUBJECT, _BYTES_OF_A_SUBJECT = 20_000, 10_000_000
_TABLES_OF_A_GAME, _TABLEAUX_OF_A_TABLE, _CARDS_OF_A_TABLEAU = 500, 12, 150

_JSON_COLUMNS = {"games": "game", "seats": "seat", "tables": "layout", "journal": "fact"}
_TEXT_COLUMNS = (*_JSON_COLUMNS.items(), ("photos", "sighting"), ("photos", "geometry"))
#: Each query finds a row that is over a limit. The cheap ones come first.
_OVER_A_LIMIT = (
    *(f"SELECT 1 FROM {table} WHERE length({column}) > {_JSON_BYTES}" for table, column in _TEXT_COLUMNS),
    *(f"SELECT 1 FROM {table} WHERE length(name) > {_LETTERS_OF_A_TEXT}" for table in ("results", "players")),
    f"SELECT 1 FROM games WHERE json_valid(game) AND json_array_length(game, '$.players') > {MAX_PLAYERS}",
    f"SELECT 1 FROM results GROUP BY game_id HAVING count(*) > {MAX_PLAYERS}",
    f"""SELECT 1 FROM seats WHERE game_id NOT NULL AND id NOT IN (SELECT id FROM deleted)
        GROUP BY game_id HAVING count(*) > {MAX_PLAYERS * len(ROUNDS)}""",
    f"SELECT 1 FROM tables WHERE game_id NOT NULL GROUP BY game_id HAVING count(*) > {_TABLES_OF_A_GAME}",
    f"""SELECT 1 FROM tables
        WHERE json_valid(layout) AND json_array_length(layout, '$.photo_ids') > {_TABLEAUX_OF_A_TABLE}""",
    f"""SELECT 1 FROM journal GROUP BY subject
        HAVING count(*) > {_ENTRIES_OF_A_SUBJECT} OR total(length(fact)) > {_BYTES_OF_A_SUBJECT}""",
    f"""SELECT 1 FROM photos
        WHERE json_valid(sighting) AND json_array_length(sighting, '$.evidence.cards') > {_CARDS_OF_A_TABLEAU}""",
    *(
        f"""SELECT 1 FROM {table}, json_tree({column}) AS part WHERE json_valid({column})
            AND ((part.type = 'text' AND length(part.atom) > {_LETTERS_OF_A_TEXT})
              OR (typeof(part.key) = 'integer' AND part.key >= {_ITEMS_OF_A_LIST}))"""
        for table, column in _JSON_COLUMNS.items()
    ),
)


def is_over_a_limit(db: Connection) -> bool:
    return any(db.execute(query).fetchone() for query in _OVER_A_LIMIT)
