import json

from pixies import board_to_dict
from pixies.measuring.labels import label_bytes, load_label
from tests.helpers import board

ONE, OTHER = board("red-1-s3*", "blue-5"), board("yellow-5", "red-8", facedown="23")


def relabelled(tmp_path, value, boards):
    (tmp_path / "a.json").write_text(json.dumps(value))
    return json.loads(label_bytes(boards, load_label(tmp_path / "a.jpg")))


def test_the_corners_of_cards_follow_a_correction(tmp_path):
    cards = [{"space": space, "content": ONE[space], "corners": [space]} for space in "15"]
    corrected = ONE.place("1", "empty").place("5", "facedown")
    value = relabelled(tmp_path, board_to_dict(ONE) | {"cards": cards}, [corrected])
    assert value == board_to_dict(corrected) | {"cards": [{"space": "5", "content": "facedown", "corners": ["5"]}]}


def test_a_table_keeps_its_order_and_what_else_it_says(tmp_path):
    tableaux = [board_to_dict(ONE) | {"name": "North"}, board_to_dict(OTHER) | {"name": "South"}]
    cards = [{"player": player, "space": "5", "content": cards["5"]} for player, cards in enumerate((ONE, OTHER))]
    table = {"format": 1, "tableaux": tableaux, "cards": cards}
    assert relabelled(tmp_path, table, [OTHER, ONE]) == table
    without_north = {"format": 1, "tableaux": tableaux[1:], "cards": [cards[1] | {"player": 0}]}
    assert relabelled(tmp_path, table, [OTHER]) == without_north
