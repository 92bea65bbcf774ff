"""The label of a photo of cards laid out side by side: `{"rows": [[id, ...], ...]}`."""

from difflib import get_close_matches
from typing import Any

from scoring.board_file import check_sizes
from scoring.cards import CARDS, DECK, GIANTS
from scoring.errors import BoardError
from scoring.spaces import FACEDOWN
from vision.attributes import GIANT_COLORS
from vision.evidence import SEEN_AS
from vision.perceive.laid_out import LaidCard, LaidOut

Rows = list[list[str]]
#: No card counts for more than this against a label, in log-odds.
_MOST_AGAINST = 6
#: A numbered card that the reader is so sure of stands against its label.
_SURE = 0.999


def checked_rows(rows: Any) -> Rows:
    """Checks the rows of a label's JSON. Raises `BoardError`."""
    if not isinstance(rows, list) or not rows or not all(isinstance(row, list) and row for row in rows):
        raise BoardError('The label of cards laid out must hold "rows", a list of lists of card ids.')
    check_sizes(rows, "rows")
    tidied = [["".join(str(name).lower().split()) for name in row] for row in rows]
    names = [FACEDOWN if name == "back" else name for row in tidied for name in row]
    for name in names:
        if name != FACEDOWN and name not in DECK:
            (nearest,) = get_close_matches(name, DECK, n=1, cutoff=0)
            raise BoardError(f"There is no card {name[:60]!r}; the nearest is {nearest!r}.")
        if name != FACEDOWN and names.count(name) > 1:
            raise BoardError(f"{name} is listed twice, and a deck has it once.")
    return [[FACEDOWN if name == "back" else name for name in row] for row in tidied]


def labelled(laid: LaidOut, rows: Rows) -> tuple[LaidOut, dict[LaidCard, str]]:
    """Gives the cards, turned the way that fits the label best, and their names.

    Raises `BoardError` if it does not fit. In a row of which a card was not found, none is named.
    """
    ways = [(way, _paired(way, rows)) for way in (laid, laid.upside_down())]
    way, names = max(ways, key=lambda pairing: (len(pairing[1]), sum(_agreement(*pair) for pair in pairing[1].items())))
    if not names:
        found, listed = ([len(row) for row in listed] for listed in (laid.rows, rows))
        raise BoardError(f"The label has rows of {listed} cards, and the photo shows rows of {found}.")
    for card, name in names.items():
        read = card.seen.read_as
        if read != name and not card.flaw and card.seen.read_chance > _SURE:
            raise BoardError(f"The label has {name} where the photo shows {read}.")
    return way, names


def _paired(laid: LaidOut, rows: Rows) -> dict[LaidCard, str]:
    pairs = zip(laid.rows, rows, strict=True) if len(laid.rows) == len(rows) else ()
    return {card: name for cards, row in pairs if len(cards) == len(row) for card, name in zip(cards, row, strict=True)}


def _agreement(card: LaidCard, name: str) -> float:
    seen = card.seen
    if name in GIANTS:
        log_chance = seen.giant_colors[GIANT_COLORS.index(GIANTS[name].colors)]
    else:
        log_chance = seen.cards[[*CARDS].index(name)] if name in CARDS else seen.looks[SEEN_AS.index("back")]
    return max(float(log_chance), -_MOST_AGAINST)
