"""Deals boards by playing out the placement rules."""

from scoring.board import Board
from scoring.cards import DECK, Card
from scoring.spaces import FACEDOWN, GRID_SPACES, LEFT_SPACES, TOP_SPACES
from training.scenes.chance import Rng, pick


def deal_board(rng: Rng) -> Board:
    sets = {"base"} | {name for name in ("flower_power", "little_giants") if rng.random() < 0.65}
    deck = [card for card in DECK.values() if card.set in sets]
    turns = int(rng.integers(9, 21))  # another player may end the round first
    contents: dict[str, str] = {}
    validated: set[str] = set()
    for index in rng.permutation(len(deck))[:turns]:
        empty = [space for space in GRID_SPACES if space not in contents]
        if not empty:
            break
        card = deck[index]
        if not isinstance(card, Card):
            side = TOP_SPACES if card.direction == "column" else LEFT_SPACES
            free = [space for space in side if space not in contents]
            contents[pick(rng, free or empty)] = card.id if free else FACEDOWN
        elif (space := str(card.number)) in validated:
            contents[pick(rng, empty)] = FACEDOWN
        elif space in contents:
            validated.add(space)
            if contents[space] == FACEDOWN or rng.random() < 0.5:
                contents[space] = card.id
        else:
            contents[space] = card.id
    return Board(contents, validated)
