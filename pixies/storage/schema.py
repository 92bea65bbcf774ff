"""The database's tables. The JSON in them has the shapes of `pixies.play`."""

VERSION = 8

#: Each person's avatar, for as long as they have a game.
AVATARS = "CREATE TABLE looks (key TEXT PRIMARY KEY, look INTEGER NOT NULL)"
#: The games and seats that an Undo can still bring back. `at` is set if that chance runs out.
DELETED = "CREATE TABLE deleted (id TEXT PRIMARY KEY, at REAL)"

TABLES = f"""
CREATE TABLE journal (
    number INTEGER PRIMARY KEY, step INTEGER NOT NULL, revision INTEGER NOT NULL, author TEXT NOT NULL,
    seen INTEGER NOT NULL, subject TEXT NOT NULL, fact TEXT NOT NULL, refers_to TEXT);
CREATE INDEX journal_by_subject ON journal (subject, refers_to);
CREATE INDEX journal_by_step ON journal (step);
CREATE INDEX journal_by_reference ON journal (refers_to) WHERE refers_to NOT NULL;

-- What was last derived. The other columns are for finding it.
CREATE TABLE games (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, created REAL, finished INTEGER, provisional INTEGER,
    loaded INTEGER NOT NULL DEFAULT 0, rematch_of TEXT);
CREATE INDEX games_by_date ON games (created);
CREATE TABLE seats (
    id TEXT PRIMARY KEY, game_id TEXT REFERENCES games ON DELETE CASCADE, seat TEXT NOT NULL,
    tableau TEXT, photo TEXT, scored INTEGER);
CREATE INDEX seats_by_game ON seats (game_id);
CREATE INDEX seats_by_tableau ON seats (tableau);
CREATE INDEX seats_by_photo ON seats (photo);
-- The pictures of the gallery, and the Giants, whose change may change a seat's result.
CREATE TABLE relied_on (seat_id TEXT NOT NULL REFERENCES seats ON DELETE CASCADE, subject TEXT NOT NULL);
CREATE INDEX relied_on_by_seat ON relied_on (seat_id);

-- A photo of the whole table, for a game or behind a single board.
CREATE TABLE tables (
    id TEXT PRIMARY KEY, game_id TEXT REFERENCES games ON DELETE CASCADE, round INTEGER NOT NULL,
    seat_id TEXT REFERENCES seats ON DELETE CASCADE, layout TEXT NOT NULL, jpeg BLOB NOT NULL);
CREATE INDEX tables_of_a_game ON tables (game_id);
CREATE INDEX tables_of_a_seat ON tables (seat_id);

-- One tableau's evidence and picture, and the name of its example.
CREATE TABLE photos (
    id TEXT PRIMARY KEY, table_id TEXT REFERENCES tables ON DELETE SET NULL, teaches INTEGER NOT NULL,
    example TEXT, geometry TEXT, sighting TEXT, jpeg BLOB);
CREATE INDEX photos_of_a_table ON photos (table_id);

-- These two follow from the games, so that no list has to score them.
CREATE TABLE results (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE, name TEXT NOT NULL, key TEXT NOT NULL,
    total INTEGER NOT NULL, best INTEGER, place INTEGER NOT NULL, final INTEGER NOT NULL);
CREATE INDEX results_of_a_game ON results (game_id);
CREATE INDEX results_of_a_player ON results (key);
CREATE TABLE players (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, latest INTEGER NOT NULL,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, average REAL, best INTEGER);
{AVATARS};
{DELETED};

-- Files to write once the change is committed. One with no content is to be deleted.
CREATE TABLE files_due (path TEXT PRIMARY KEY, content BLOB);

-- What each request was answered, so that sending it twice does it once.
CREATE TABLE replies (id TEXT PRIMARY KEY, made REAL NOT NULL, reply TEXT NOT NULL);
CREATE INDEX replies_by_date ON replies (made);
CREATE TABLE changes (count INTEGER NOT NULL);
INSERT INTO changes VALUES (0);
PRAGMA user_version = {VERSION}
"""
