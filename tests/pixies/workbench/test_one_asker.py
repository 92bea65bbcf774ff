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
from pixies.storage import games
from tests.helpers import photo_bytes, table_photo
from tests.pixies.page.routes.playing import button, tap
from tests.pixies.stored import game, read, singles
from tests.pixies.workbench.bench import LOOK, Bench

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


def stored_anew(photo, monkeypatch, folder):
    """Gives the workbench, the address, and the seats. As in the API, the answers teach nothing."""
    monkeypatch.setattr("pixies.service.uploads.is_sample", lambda _photo: True)
    monkeypatch.setenv("PIXIES_HOME", str(folder))
    bench = Bench().drop({"photo.jpg": photo})
    if not (game_ids := read(games.all_ids)):
        return bench, f"?board={singles()[0].id}", [singles()[0].id]
    return bench, f"?game={game_ids[0]}&round=1", [seat.id for seat in game(game_ids[0]).round(1).values()]


def on_the_phone(visitor, address, seat_ids):
    """A round's screen puts the questions in turn, and then marks all the glances at once."""
    while asked := re.search(r'id="ask-(card|look)-(\w+)(?:-(\w+))?"', screen := visitor.screen(address)):
        yield seat_ids.index(asked[2]), asked[3] or A_LOOK
        if asked[3]:
            first = re.search(r'<div class="options.*?data-action="([^"]*)"', screen[asked.start() :], re.DOTALL)
            action = json.loads(html.unescape(first[1]))
            visitor.do(action["action"], **action["arguments"])
        else:
            tap(visitor, address, LOOK)
    for glance in button(visitor, address, "All is right")["glances"] if "All is right" in screen else ():
        looks = [A_LOOK] * ("validated" in glance)
        yield from ((seat_ids.index(glance["board"]), space) for space in (*glance["cards"], *looks))


def on_the_workbench(bench, seat_ids):
    while shown := next((b for b in bench.app.button if (b.key or "").startswith(("answer-", "confirm-"))), None):
        _, seat, *about = shown.key.split("-")
        yield seat_ids.index(seat), about[0] if about else A_LOOK
        bench.run(shown.click())


@pytest.mark.parametrize("is_a_table", [False, True])
def test_the_api_eval_and_both_pages_ask_alike(is_a_table, tmp_path, monkeypatch):
    photo = table_photo()[0] if is_a_table else photo_bytes()
    steps = by_the_api(photo, is_a_table)
    assert len(steps) > 1
    assert by_eval(photo, is_a_table) == steps
    bench, _, seat_ids = stored_anew(photo, monkeypatch, tmp_path / "workbench")
    assert [*on_the_workbench(bench, seat_ids)] == steps
    _, address, seat_ids = stored_anew(photo, monkeypatch, tmp_path / "phone")
    assert [*on_the_phone(Visitor(owners_client(phone_page(None))), address, seat_ids)] == steps
