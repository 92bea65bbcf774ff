"""Players' avatars, names and records, and exports in their language."""

import csv

from hypothesis import given
from hypothesis import strategies as st

from pixies.play.avatars import AVATARS, color_of, picture_of
from pixies.service import games
from pixies.storage import avatars
from pixies.storage.folder import DataFolder
from pixies.words.short_names import short_names
from tests.pixies.page.routes.playing import finish, start, words
from tests.pixies.stored import game, read


def test_a_person_keeps_their_look_and_no_two_at_a_table_share_one(visitor, home):
    first, second = game(start(visitor, *"ABCDEF")), game(start(visitor, "G", "H", "I", "c", "A"))
    assert (second.avatars["A"], second.avatars["c"]) == (first.avatars["A"], first.avatars["C"])
    assert len({*first.avatars.values(), *second.avatars.values()}) == 9
    for played in (first, second):
        assert all(len({*map(part, played.avatars.values())}) == len(played.players) for part in (color_of, picture_of))
    visitor.do("delete_game", game=first.id)
    DataFolder(home).finish_deleting(at_once=True)
    assert (game(second.id).avatars, read(avatars.of, "BDEF")) == (second.avatars, {})


def test_each_look_is_another_pair():
    assert len({(color_of(avatar), picture_of(avatar)) for avatar in AVATARS}) == len(AVATARS)


def test_mending_a_name_keeps_its_look(visitor):
    before = game(start(visitor, "Adler", "Birch"))
    visitor.do("rename_players", game=before.id, names={"Adler": "Alder"})
    assert [*game(before.id).avatars.values()] == [*before.avatars.values()]


def test_a_short_name_keeps_what_tells_it_from_the_others():
    names = ["Silver birch of the north", "Silver birch of the south", "Copper beech hedge", "Oak"]
    assert [*short_names(names, 12).values()] == ["Sil…he north", "Sil…he south", "Copper beec…", "Oak"]


@given(st.lists(st.text("aA …b", min_size=1, max_size=20), max_size=6, unique_by=str.casefold), st.integers(6, 12))
def test_short_names_are_never_alike(names, length):
    assert len({name.casefold() for name in short_names(names, length).values()}) == len(names)


def test_the_ending_names_the_records_that_it_broke(visitor):
    def played(**totals):
        finish(visitor, game_id := start(visitor, *totals), **totals)
        return f"?game={game_id}"

    first = played(A=(30, 30, 30), B=(10, 10, 10))
    second = played(B=(20, 5, 5), C=(30, 30, 31), A=(30, 30, 30))
    third = played(A=(1, 1, 1), D=(9, 9, 9))
    assert ["beating" in words(visitor, played) for played in (first, third)] == [False, False]
    assert (
        "Highest total ever: 91 for C, beating 90. Best round ever: 31 for C, beating 30. "
        "B's best round: 20, beating 10. Round"
    ) in words(visitor, second)


def test_an_export_speaks_the_pages_language_and_carries_its_local_date(visitor, monkeypatch):
    monkeypatch.setattr(games, "now", lambda: "2030-01-01T02:00:00+00:00")
    game_id = start(visitor, "A", "B")
    visitor.client.headers.update({"Pixies-Language": "fr", "Pixies-Zone": "-300"})
    link = f"files/game/{game_id}.csv?language=fr&zone=-300"
    assert link.replace("&", "&amp;") in visitor.screen(f"?game={game_id}&show=menu")
    del visitor.client.headers["Pixies-Language"], visitor.client.headers["Pixies-Zone"]
    for address, header, day in (
        (link, "joueur,manche 1", "2029-12-31"),
        (link.partition("?")[0], "player,round 1", "2030-01-01"),
    ):
        file = visitor.client.get(address)
        assert next(csv.reader(file.text.splitlines()))[1:3] == header.split(",")
        assert f"pixies-{day}.csv" in file.headers["content-disposition"]
