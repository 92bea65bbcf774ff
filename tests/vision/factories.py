"""Cards as a flawless reader would see them, to test the later stages without a model."""

import numpy as np

from scoring.cards import CARDS, GIANTS
from scoring.spaces import POSITION
from vision.arrays import project, rectangle
from vision.attributes import GIANT_COLORS, KINDS
from vision.read import SeenCard
from vision.rectify import CARD_HEIGHT

SIZE_WH = (1600, 1600)
FROM_ABOVE = np.array([[200.0, 0, 600], [0, 200, 550], [0, 0, 1]])


def seen(content, at, view=FROM_ABOVE, rival=None, confidence=0.9):
    """`at` is a space or a row and column. `rival` is another card that the reader gives 30%."""
    row, column = POSITION.get(at, at)
    corners = project(view, rectangle(1, CARD_HEIGHT, (column * 1.2, row * 1.55)))
    kind = "numbered" if content in CARDS else "giant" if content in GIANTS else content
    cards = np.array([{content: 0.7, rival: 0.3}.get(card, 1e-9) for card in CARDS])
    colors = np.array([1 if kind == "giant" and GIANTS[content].colors == c else 1e-9 for c in GIANT_COLORS])
    kinds = {name: float(name == kind) for name in KINDS}
    return SeenCard(corners, confidence, kinds, cards / cards.sum(), colors / colors.sum())


def seen_board(board, view=FROM_ABOVE):
    return [seen(content, space, view) for space, content in board.contents.items()]
