"""A player who sees the cards, and does whatever the phone page asks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from playwright.sync_api import Locator, Page

from pixies.play.game import Game
from pixies.words.translator import Translator
from scoring.board import Board
from scoring.names import card_name
from scoring.spaces import SPACES

#: Where the views are: in the workbench's component, or else in the document.
VIEWS = "(document.querySelector('[data-testid=stBidiComponentIsolated]')?.shadowRoot ?? document)"
#: True once the page has answered a tap.
SETTLED = f"!{VIEWS}.querySelector('#pixies[aria-busy], .pending, #status:not(:empty)')"


def true_boards(game: Game, number: int, boards: Sequence[Board]) -> dict[str, Board]:
    """By seat: the one with which it shares most cards."""
    return {
        seat.id: max(boards, key=lambda board: len(board.contents.items() & seat.result.contents.items()))
        for seat in game.round(number).values()
    }


@dataclass(frozen=True)
class Player:
    """`tap` waits for the page's answer. `boards` are the true ones, by seat. Only what is marked gets checked."""

    page: Page
    tap: Callable[[Locator], None]
    say: Translator
    boards: Mapping[str, Board]

    def settle(self) -> None:
        while self.page.locator(".ask, .marked, #confirm-round, #seating").count():
            if self.page.locator("#seating").count():
                self.tap(self.page.locator("#confirm-seats"))
            elif self.page.locator(".ask").count():
                self.answer()
            elif not any(map(self._mended, self._marked())):
                self.tap(self.page.locator("#confirm-round, .marked > button").first)

    def answer(self) -> None:
        """The question on the sheet."""
        ask = self.page.locator(".ask")
        _, kind, seat, *space = str(ask.get_attribute("id")).split("-")
        if kind == "card":
            if not self._card(ask, seat, space[0]).count():
                self.tap(ask.locator("#another"))
                ask = self.page.get_by_role("dialog")
            self.tap(self._card(ask, seat, space[0]))
        elif kind != "look":
            self.tap(ask.get_by_role("button").first)
        elif not self._mended(seat):
            self.tap(self.page.locator(f"#confirm-{seat}"))

    def _marked(self) -> list[str]:
        return [
            str(marked.get_attribute("id")).removeprefix("marked-") for marked in self.page.locator(".marked").all()
        ]

    def _card(self, among: Locator, seat: str, space: str) -> Locator:
        return among.get_by_role("button", name=self.say.capitalized(card_name(self.boards[seat][space])), exact=True)

    def _mended(self, seat: str) -> bool:
        """One mistake, if the board has any: a marked card, or a tick. A wrong tick goes before one is added."""
        board = self.boards[seat]
        for space in SPACES:
            label = self.page.locator(f"#tile-{seat}-{space}:is(.left-out, :has(.doubt)) .caption")
            name = self.say(card_name(board[space]))
            if label.count() and not str(label.get_attribute("aria-label")).endswith(name):
                self.tap(label)
                self.tap(self._card(self.page.get_by_role("dialog"), seat, space))
                return True
        for space in sorted(board.faceup, key=lambda space: space in board.validated):
            box = self.page.locator(f"#stack-{seat}-{space}")
            if box.count() and box.is_checked() != (space in board.validated):
                self.tap(box)
                return True
        return False
