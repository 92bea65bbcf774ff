"""A photo gives the same questions, in the same order, through every door."""

import html
import json
import re

import pytest

from benchmarks.rig.visitor import Visitor, owners_client
from pixies import recognize, recognize_table
from pixies.measuring import taps
from pixies.page.app import phone_page
from pixies.play.facts import CardAnswer
from pixies.recognition import read_round
from tests.helpers import photo_bytes, table_photo
from tests.pixies.page.routes.playing import button, tap
from tests.pixies.stored import game, singles
from tests.pixies.workbench.bench import LOOK, at_the_workbench

A_LOOK = "look"


def by_the_api(photo, is_a_table):
    """Each step is a tableau's index with a space, or with a look. Every answer is the one on the board."""
    reading, steps = (recognize_table if is_a_table else recognize)(photo, taught=False), []
    while not reading.final:
        question = min((*reading.questions, *reading.unseen), key=lambda question: question.turn)
        step = question.tableau, question.space if question in reading.questions and question.kind == "card" else A_LOOK
        steps += [step] * (step not in steps)
        reading = reading.answer(question, question.options[0])
    return steps


def by_eval(photo, is_a_table):
    said = taps.played_out(read_round([photo], None, False, is_a_table), {})[0].said
    return [(seat, answer.space if isinstance(answer, CardAnswer) else A_LOOK) for seat, answer in said]


def stored_anew(visitor, photo):
    """Gives the address, and the seats."""
    stored = visitor.do("photograph", photo, name="photo.jpg")
    if singles():
        return f"?board={stored}", [stored]
    game_id = visitor.do(
        "start_game", names=dict(enumerate("ABCD")), flower_power=True, little_giants=True, table=stored
    )
    return f"?game={game_id}&round=1", [seat.id for seat in game(game_id).round(1).values()]


def on_a_page(visitor, address, seat_ids):
    """A round's screen puts the questions in turn, and then marks all the glances at once."""
    while asked := re.search(r'id="ask-(card|look)-(\w+)(?:-(\w+))?"', screen := visitor.screen(address)):
        yield seat_ids.index(asked[2]), asked[3] or A_LOOK
        if asked[3]:
            first = re.search(r'<div class="options.*?data-action="([^"]*)"', screen[asked.start() :], re.DOTALL)
            action = json.loads(html.unescape(first[1]))
            visitor.do(action["action"], **action["arguments"])
        else:
            tap(visitor, address, LOOK)
    glances = button(visitor, address, "All is right")["glances"] if "All is right" in screen else ()
    yield from ((seat_ids.index(glance["board"]), space) for glance in glances for space in glance["cards"])
    yield from ((seat_ids.index(glance["board"]), A_LOOK) for glance in glances if "validated" in glance)


@pytest.mark.parametrize("is_a_table", [False, True])
def test_the_api_eval_and_both_pages_ask_alike(is_a_table, tmp_path, monkeypatch):
    photo = table_photo()[0] if is_a_table else photo_bytes()
    steps = by_the_api(photo, is_a_table)
    assert len(steps) > 1
    assert by_eval(photo, is_a_table) == steps
    # As in the API, answers teach nothing.
    monkeypatch.setattr("pixies.service.camera.is_a_stand_in", lambda _photo: True)
    for number, new_visitor in enumerate((at_the_workbench, lambda: Visitor(owners_client(phone_page(None))))):
        monkeypatch.setenv("PIXIES_HOME", str(tmp_path / str(number)))
        visitor = new_visitor()
        assert [*on_a_page(visitor, *stored_anew(visitor, photo))] == steps
