"""What several of these tests do on the way."""

import html
import json
import re

from tests.helpers import board
from tests.pixies.stored import game, result, target

TEN = board("red-1-s3*", "red-5", "red-9", facedown="234678")
ELEVEN = board("blue-1-s6*", "blue-5*", facedown="2346789")


def start(visitor, *names, flower_power=False, little_giants=False):
    names = dict(enumerate(names))
    return visitor.do("start_game", names=names, flower_power=flower_power, little_giants=little_giants)


def place(game_id, player, number=1):
    return target(game(game_id).round(number)[player].id)


def finish(visitor, game_id, **totals):
    for player, rounds in totals.items():
        for number, total in zip((3, 2, 1), rounds, strict=False):
            visitor.do("type_total", **place(game_id, player, number), total=str(total))


def move(visitor, origin, to):
    visitor.do("swap_boards", **origin, other=to["board"], other_seen=to["seen"])


def totals(game_id, number=1):
    return [seat.result.total for seat in game(game_id).round(number).values()]


def _ticks(screen, form):
    ticks = re.findall(rf'name="validated\.(\d)" form="{form}" (checked)?', screen)
    return {"validated": {space: bool(on) for space, on in ticks}}


def _glance(section):
    glance = json.loads(html.unescape(section.partition('"')[0]))
    form = f"stacks-{glance['board']}"
    return glance | (_ticks(section, form) if f'<form id="{form}"' in section else {})


def button(visitor, address, label):
    """The action and arguments of the button with these words. That of a look sends its form, with the ticks."""
    screen, fields = visitor.screen(address), {}
    tag = next(
        tag
        for tag, words in re.findall(r"(<button[^>]*>)(.*?)</button>", screen, re.DOTALL)
        if label in words or f'aria-label="{label}"' in tag
    )
    if form := re.search(r'form="([^"]*)"', tag):
        tag, fields = screen.partition(f'<form id="{form[1]}"')[2], _ticks(screen, form[1])
    if "data-gathers" in tag:
        fields = {"glances": [_glance(part) for part in screen.split('data-glance="')[1:]]}
    asked = json.loads(html.unescape(re.search(r'data-action="([^"]*)"', tag)[1]))
    return {"action": asked["action"], **asked["arguments"], **fields}


def words(visitor, address=""):
    """All that a screen says, as plain text."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", visitor.screen(address))).split())


def tap(visitor, address, label):
    return visitor.do(**button(visitor, address, label))


def look(visitor, board_id):
    """Confirms a board as it is shown."""
    shown = result(board_id)
    ticks = {space: space in shown.validated for space in shown.board.faceup}
    visitor.do("vouch_for", **target(board_id), codes=[], validated=ticks, no_giants=shown.unseen_giants)
    return board_id
