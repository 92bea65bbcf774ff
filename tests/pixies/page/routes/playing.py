"""What several of these tests do on the way."""

import html
import json
import re

from tests.helpers import board
from tests.pixies.stored import game, target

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


def button(visitor, address, label):
    """The action and arguments of the button with these words."""
    buttons = re.findall(r'<button[^>]*data-action="([^"]*)"[^>]*>(.*?)</button>', visitor.screen(address), re.DOTALL)
    asked = next(json.loads(html.unescape(action)) for action, words in buttons if label in words)
    return {"action": asked["action"], **asked["arguments"]}


def words(visitor, address=""):
    """All that a screen says, as plain text."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", visitor.screen(address))).split())


def tap(visitor, address, label):
    return visitor.do(**button(visitor, address, label))
