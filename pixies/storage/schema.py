"""The database's tables. A new file is made as version 1 was, and then migrated like any other."""

#: Version 3 has the tables of version 2, and more in the JSON of sightings and questions.
VERSION = 3

VERSION_1 = """
CREATE TABLE games (
    id TEXT PRIMARY KEY, created TEXT NOT NULL, players TEXT NOT NULL,
    flower_power INTEGER NOT NULL, little_giants INTEGER NOT NULL);
CREATE TABLE entries (
    id TEXT PRIMARY KEY, created TEXT NOT NULL, game_id TEXT REFERENCES games ON DELETE CASCADE,
    player TEXT, revision INTEGER NOT NULL, sheet TEXT NOT NULL);
CREATE INDEX entries_by_game ON entries (game_id);
CREATE TABLE earlier_sheets (
    entry_id TEXT NOT NULL REFERENCES entries ON DELETE CASCADE, revision INTEGER NOT NULL,
    sheet TEXT NOT NULL, PRIMARY KEY (entry_id, revision));
CREATE TABLE crops (
    entry_id TEXT NOT NULL REFERENCES entries ON DELETE CASCADE, photo_id TEXT NOT NULL,
    name TEXT NOT NULL, image BLOB NOT NULL, PRIMARY KEY (entry_id, photo_id, name))
"""

TO_VERSION_2 = """
ALTER TABLE games ADD seats TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD dismissed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD ended TEXT;
ALTER TABLE games ADD provisional INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD scored INTEGER NOT NULL DEFAULT 1;

-- A step either starts an entry afresh with a sheet, or is an edit on top of the step that did: its base.
-- The author is a phone and its tab, '*' where any phone may undo it, and '' where none may.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, entry_id TEXT NOT NULL REFERENCES entries ON DELETE CASCADE,
    revision INTEGER NOT NULL, author TEXT NOT NULL, batch TEXT, undone INTEGER NOT NULL DEFAULT 0,
    base INTEGER, edit TEXT, photo_id TEXT, sheet TEXT);
CREATE INDEX steps_by_entry ON steps (entry_id);
CREATE INDEX steps_by_batch ON steps (batch);
CREATE INDEX steps_by_photo ON steps (photo_id);
INSERT INTO steps (entry_id, revision, author, photo_id, sheet)
    SELECT entry_id, revision, iif(revision = min(revision) OVER (PARTITION BY entry_id), '', '*'),
        iif(json_valid(sheet), json_extract(sheet, '$.photo_id'), NULL), sheet
    FROM (SELECT * FROM earlier_sheets UNION ALL SELECT id, revision, sheet FROM entries) ORDER BY revision;
DROP TABLE earlier_sheets;

-- A photo of the whole table, for a game's round or behind a single board.
CREATE TABLE tables (
    id TEXT PRIMARY KEY, game_id TEXT REFERENCES games ON DELETE CASCADE, round INTEGER NOT NULL,
    entry_id TEXT REFERENCES entries ON DELETE CASCADE, seated TEXT, layout TEXT NOT NULL, jpeg BLOB NOT NULL);
CREATE INDEX tables_by_game ON tables (game_id);
CREATE INDEX tables_by_entry ON tables (entry_id);

-- One tableau's picture and evidence. Version 1 kept neither, but a crop of each card.
CREATE TABLE photos (
    id TEXT PRIMARY KEY, table_id TEXT REFERENCES tables ON DELETE SET NULL, teaches INTEGER NOT NULL DEFAULT 1,
    geometry TEXT, sighting TEXT, jpeg BLOB);
CREATE INDEX photos_by_table ON photos (table_id);
INSERT INTO photos (id) SELECT DISTINCT photo_id FROM crops;
CREATE TABLE old_crops (
    photo_id TEXT NOT NULL REFERENCES photos ON DELETE CASCADE, name TEXT NOT NULL, image BLOB NOT NULL,
    PRIMARY KEY (photo_id, name));
INSERT INTO old_crops SELECT photo_id, name, image FROM crops;
DROP TABLE crops;

-- These two follow from the games, so that no list has to score them.
CREATE TABLE results (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE, name TEXT NOT NULL, key TEXT NOT NULL,
    total INTEGER NOT NULL, best INTEGER, place INTEGER NOT NULL, final INTEGER NOT NULL);
CREATE INDEX results_by_game ON results (game_id);
CREATE INDEX results_by_player ON results (key);
CREATE TABLE players (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, latest INTEGER NOT NULL,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, average REAL, best INTEGER);

-- What each request was answered, so that sending it twice does it once.
CREATE TABLE replies (id TEXT PRIMARY KEY, made REAL NOT NULL, reply TEXT NOT NULL);
CREATE INDEX replies_by_age ON replies (made);
CREATE TABLE changes (count INTEGER NOT NULL);
INSERT INTO changes VALUES (0)
"""
