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
