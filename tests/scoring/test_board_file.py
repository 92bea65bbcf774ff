import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pixies import BoardError, board_from_dict, board_to_dict, load_board
from scoring.board_file import parse_json
from tests.helpers import board, dealt_boards

BOARD = board("red-1-s3*", "blue-5", facedown="2", top2="giant-column-red-no-spirals")
TEXT = json.dumps(board_to_dict(BOARD), indent=1)


def parse_board(data):
    return board_from_dict(parse_json(data))


@given(dealt_boards)
def test_boards_round_trip(cards):
    assert board_from_dict(board_to_dict(cards)) == cards


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("red-1", " RED-1").replace('"card"', '"Card "').replace("grid", "GRID").encode(),
        TEXT.replace('"format"', '"note": "Zoé", "format"').encode("cp1252"),
    ],
)
def test_files_as_people_save_them(data):
    assert parse_board(data) == BOARD


def test_sides_and_validated_may_be_left_out():
    grid = [[None] * 3, [None, {"card": "blue-5", "corners": []}, None], [None] * 3]
    assert board_from_dict({"format": 1, "grid": grid}) == board("blue-5")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("blue-5", "bleu-5", "On space 5, 'bleu-5' is no card id; the nearest valid id is blue-5"),
        ("blue-5", "blue-4", "blue-4 belongs on space 4"),
        ("giant-column-red-no-spirals", "giant-row-red-color", "top2, giant-row-red-color belongs left of a row"),
        ('"top": [\n  null', '"top": ["giant-column-red-no-spirals"', "shows twice, on spaces top1 and top2"),
        ('"format": 1', '"format": 2', "format 2, newer"),
        ('"format": 1', '"format": "one"', '"format" must be'),
        ('"validated": true', '"validated": "no"', "true or false"),
        ('"validated": true', '"validatd": true', 'space 1, "validatd" looks like a misspelt "validated"'),
        ('"validated": true', '"validated": true, "Validated": false', "stands twice"),
        ('"facedown": true', '"facedown": true, "validated": true', "Space 2 is validated"),
        ('"grid"', '"rows"', '"grid" must be a list of 3 rows'),
        ("}", "", "cut off or broken at line"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, old, new, message):
    path = tmp_path / "mine.json"
    path.write_text(TEXT.replace(old, new))
    with pytest.raises(BoardError, match=f"mine.json: .*{message}"):
        load_board(path)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b" " * 2_000_000, "over 1 MB"), (b"[" * 200_000, "nested"), (b"[" * 30 + b"]" * 30, "nested"), (b"", "empty")],
    ids=["large", "very deep", "deep", "empty"],
)
def test_oversized_and_deep_files_are_refused(data, message):
    with pytest.raises(BoardError, match=message):
        parse_board(data)


words = st.sampled_from(["grid", "top", "card", "validated", "facedown", "format", "blue-5"]) | st.text(max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)


def assert_board_or_board_error(data):
    with suppress(BoardError):
        cards = parse_board(data)
        assert board_from_dict(board_to_dict(cards)) == cards


@given(values, st.sampled_from(["cell", "row", "side", "format", "grid", "top"]))
def test_any_json_in_any_place(value, place):
    document = json.loads(TEXT)
    target = {"cell": document["grid"][1], "row": document["grid"], "side": document["top"]}.get(place, document)
    target[place if target is document else 1] = value
    assert_board_or_board_error(json.dumps(document).encode())


@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.binary(max_size=8))
def test_any_damage_to_the_bytes(start, length, junk):
    assert_board_or_board_error(TEXT.encode()[:start] + junk + TEXT.encode()[start + length :])
