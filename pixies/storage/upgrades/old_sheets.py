"""A board as versions 1 to 3 of the database held it: evidence, answers and conclusions in one "sheet"."""

from typing import Any

from msgspec import Struct, json

from pixies.play.facts import CardAnswer, Dismissed, Face, Fact, Photo, Setting, StackAnswer, Typed, Written
from pixies.play.result import Result, Rules
from scoring.board import Board
from scoring.board_file import board_from_dict
from scoring.cards import GIANTS
from scoring.checks import Notice
from vision.decoded import Question

_NOT_IN_THE_EVIDENCE = ("several_tableaux", "taught_card_unreadable")


class OldSheet(Struct):
    board: Any
    typed_total: int | None
    round_number: int
    flower_power: bool | None
    little_giants: bool
    photo_id: str | None
    questions: tuple[Question, ...]
    warnings: tuple[Notice, ...]
    ranking: dict[str, list[str]]
    stack_chances: dict[str, float]
    confirmed_cards: tuple[str, ...]
    confirmed_stacks: tuple[str, ...]
    cards: dict[str, int] = {}
    taught: tuple[str, ...] = ()
    ticking: bool = False
    dismissed: tuple[str, ...] = ()
    alone: Any = None
    subtotals: dict[str, int] = {}

    @classmethod
    def of(cls, text: str) -> "OldSheet":
        sheet = json.decode(text, type=cls)
        sheet.board = board_from_dict(sheet.board) if sheet.board else Board()
        return sheet

    @property
    def rules(self) -> Rules:
        return Rules(self.round_number, self.flower_power, self.little_giants)

    def result(self, tableau: str) -> Result:
        alone = board_from_dict(self.alone) if self.alone else None
        typed = None if self.typed_total is None else Typed(self.typed_total, self.subtotals)
        return Result(
            tableau,
            self.rules,
            self.board.contents,
            tuple(sorted(self.board.validated)),
            self.questions,
            {w.code: w.spaces for w in self.warnings if not w.spaces or {*w.spaces} - {*self.confirmed_cards}},
            self.dismissed,
            (alone.contents, tuple(sorted(alone.validated))) if alone else None,
            typed,
            typed,
            (self.photo_id,) if self.photo_id else (),
            self.cards,
            self.ranking,
            self.stack_chances,
            self.confirmed_stacks,
            matched=dict.fromkeys(self.taught, ""),
        )

    def facts(self, has_evidence: bool) -> list[Fact]:
        """Gives all that the sheet says of its tableau."""
        result = self.result("")
        source: Fact = result.typed or Written(
            result.contents,
            result.validated,
            result.questions,
            result.warnings,
            result.ranking,
            result.stack_chances,
            result.photo,
        )
        if result.photo and has_evidence:
            source = Photo(result.photo, tuple(code for code in result.warnings if code in _NOT_IN_THE_EVIDENCE))
        stacks = {space: space in result.validated for space in self.confirmed_stacks}
        cards = [self._card(space, self.board[space]) for space in self.confirmed_cards]
        drafted = result.validated if self.ticking else None
        return [source, *cards, StackAnswer(stacks, drafted), *map(Dismissed, self.dismissed)]

    def answer(self, edit: dict[str, Any]) -> Fact:
        key, value = edit["key"], edit["value"]
        match edit["kind"]:
            case "card":
                return self._card(key, value)
            case "stack" | "tick":
                return StackAnswer({key: value})
            case "stacks":
                return StackAnswer(value, confirms=True)
        return Setting(key, value) if edit["kind"] == "rule" else Dismissed(key)

    def answers(self, edits: dict[int, dict[str, Any]], start: "OldSheet") -> dict[int, list[Fact]]:
        """Gives the facts of the edits that led from a start to this sheet, with what only the sheet knows of them."""
        said = {step: [self.answer(edit)] for step, edit in edits.items()}
        shown = {*self.board.validated}
        for step, edit in reversed(edits.items()):
            if not self.ticking or edit["kind"] == "stacks":
                break
            if edit["kind"] == "tick":
                shown = shown - {edit["key"]} if edit["value"] else shown | {edit["key"]}
                said[step] = [StackAnswer({edit["key"]: edit["value"]}, tuple(sorted(shown)))]
        named = {edit["key"] for edit in edits.values() if edit["kind"] == "card"} | {*start.confirmed_cards}
        for step in [step for step, edit in edits.items() if edit["kind"] == "card" and edit["value"] in GIANTS][-1:]:
            said[step] += [self._card(space, self.board[space]) for space in self.confirmed_cards if space not in named]
        return said

    def _card(self, space: str, content: str) -> CardAnswer:
        card = self.cards.get(space, space)
        others = sorted({other for at, other in self.cards.items() if at in self.board.contents} - {card})
        has_face = self.photo_id and content in GIANTS
        return CardAnswer(space, content, Face(str(self.photo_id), str(card), tuple(others)) if has_face else None)
