import pytest

from scoring.errors import GameError
from scoring.game import check_players, standings, winners


def test_a_tie_is_shared_once_all_rounds_are_in():
    totals = {(player, number): points for player, points in (("A", 5), ("B", 9), ("C", 9)) for number in (1, 2, 3)}
    table = standings("ABC", totals)
    assert [(row.player, row.total, row.place) for row in table] == [("B", 27, 1), ("C", 27, 1), ("A", 15, 3)]
    assert winners(table) == ["B", "C"]
    del totals["A", 3]
    assert winners(standings("ABC", totals)) == []


@pytest.mark.parametrize("names", [["A"], ["A", " "], list("ABCDEFG"), ["a", "A "], ["A", "B" * 41]])
def test_bad_lists_of_players(names):
    with pytest.raises(GameError):
        check_players(names)


@pytest.mark.parametrize(
    "twin",
    ["An\u200bn", "\u202eAnn\u202c", "A\u200dnn\ufe0f", "Ann\u3164", "\ufeffAn\xadn", "\x01 Ann \x7f", "Ann\ud83d"],
    ids=ascii,
)
def test_what_cannot_be_seen_makes_no_other_name(twin):
    assert check_players([twin, "Bo"]) == ("Ann", "Bo")
    with pytest.raises(GameError, match="same name"):
        check_players(["Ann", twin])


def test_joiners_stay_where_they_shape_a_name_and_still_make_no_other():
    shaped = (
        "\U0001f469\u200d\U0001f33e",
        "\u2764\ufe0f",
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
        "1\ufe0f\u20e3",
    )
    assert check_players(shaped) == shaped
    for alike in (["\u674e\u660e", "\u674e\u200d\u660e"], ["Ann", "\uff21nn"], ["\xe9", "e\u200b\u0301"]):
        with pytest.raises(GameError, match="same name"):
            check_players(alike)
