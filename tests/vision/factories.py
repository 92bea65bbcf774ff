"""Made-up evidence, to test decoding without a model. Each helper decodes with the shipped weights."""

from dataclasses import replace

import numpy as np

from pixies.recognition import load_networks
from pixies.storage import photos
from pixies.storage.database import blank_database
from scoring.cards import CARDS, GIANTS
from scoring.spaces import POSITION, SPACES
from vision.arrays import project, rectangle
from vision.attributes import GIANT_COLORS
from vision.decode.seats import find_sightings
from vision.decode.tableaux import decode
from vision.decoded import Answers
from vision.evidence import SEEN_AS, Beneath, Evidence, Likeness, SeenCard, SeenSpace
from vision.rectify import CARD_HEIGHT

SIZE_WH = (1600, 1600)
FROM_ABOVE = np.array([[200.0, 0, 600], [0, 200, 550], [0, 0, 1]])
SINGLE = Beneath(-10, 0, (0, 0))
#: What the look at a space gives.
BARE, MUG, GLARE = SeenSpace(-8), SeenSpace(1, thing=0.9), SeenSpace(1, glare=0.9)


def fanned(logit=12, offset_xy=(0, -0.15)):
    return Beneath(logit, 6, offset_xy)


def dropped(logit=12):
    return Beneath(logit, -6, (0.03, 0))


def _logs(chances, names):
    return np.log([chances.get(name, 1e-9) for name in names])


def seen(content, at, view=FROM_ABOVE, rival=None, kinds=None, beneath=SINGLE, lessons=(), detected=2.5, **more):
    """`content` may also be "plain" or "other". `at` is a space, or a row and column. The `rival` card gets 30%."""
    row, column = POSITION.get(at, at)
    corners = project(view, rectangle(1, CARD_HEIGHT, (column * 1.2, row * 1.55)))
    kind = "numbered" if content in CARDS else "giant" if content in GIANTS else content.replace("facedown", "back")
    colors = {GIANTS[content].colors: 1} if content in GIANTS else {}
    cards = _logs({content: 0.7, rival: 0.3}, CARDS)
    beneath = beneath if content in CARDS else None
    kinds, colors = _logs(kinds or {kind: 1}, SEEN_AS), _logs(colors, GIANT_COLORS)
    return SeenCard(
        corners, detected, kinds, cards, colors, tuple(Likeness(giant, giant, 0) for giant in lessons), beneath, **more
    )


def seen_board(board, view=FROM_ABOVE, beneath=()):
    """`beneath` replaces, by space, what a flawless stack finder would see."""
    stacks = {**dict.fromkeys(board.validated, fanned()), **dict(beneath)}
    return [seen(content, space, view, beneath=stacks.get(space, SINGLE)) for space, content in board.contents.items()]


def evidence(cards, view=FROM_ABOVE, size_wh=SIZE_WH):
    return Evidence(size_wh, np.linalg.inv(view), tuple(cards), 200, 0.5), load_networks(None).weights


def sighted(cards, view=FROM_ABOVE, spaces=()):
    """`spaces` replaces what a flawless kind at each space would see."""
    sighting = find_sightings(*evidence(cards, view))[0][0]
    nearest = np.abs(sighting.geometry.centers[:, None] - sighting.lattice.places).min(0)
    seen_spaces = {
        space: SeenSpace(1 if space.isdigit() else -3)
        if beyond > 0.9
        else SeenSpace(np.interp(off, (0.4, 0.75), (8, -8)))
        for space, off, beyond in zip(SPACES, nearest, sighting.hidden, strict=True)
    }
    return replace(sighting, spaces=tuple((seen_spaces | dict(spaces)).values()))


def decoded(cards, view=FROM_ABOVE, contents=(), validated=(), spaces=()):
    return decode([sighted(cards, view, spaces)], [Answers(dict(contents), dict(validated))])[0]


def asked(tableau, kind):
    return {question.space: question.options for question in tableau.questions if question.kind == kind}


def as_stored(sighting):
    with blank_database() as db:
        db.execute("INSERT INTO photos (id, teaches) VALUES ('a', 0)")
        photos.set_sighting(db, "a", sighting)
        return photos.sighting(db, "a")
