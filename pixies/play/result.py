"""The stored result of a tableau. Its fields are part of the database's schema version."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as with_fields
from functools import cached_property
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from pixies.play.facts import Rule, Setting, Typed, Written
from pixies.play.warnings import ADVICE, WARNINGS
from scoring.board import Board
from scoring.cards import CARDS, twin_of
from scoring.checks import Notice, check_expansions, check_tableau
from scoring.round_score import Score, score
from scoring.spaces import EMPTY, SPACES, contents_for
from vision.decoded import Question


def in_play(unseen: Sequence[Question], little_giants: bool) -> tuple[Question, ...]:
    """Without Little Giants, no Giant can lie out of the frame."""
    return tuple(question for question in unseen if little_giants or question.kind != "card")


class Rules(Struct, frozen=True):
    """How a seat is scored. `dismissed` are its game's warnings about the expansions."""

    round_number: int = 1
    flower_power: bool | None = None
    little_giants: bool = True
    dismissed: tuple[str, ...] = ()

    @property
    def settings(self) -> list[Setting]:
        return [Setting(name, getattr(self, name)) for name in get_args(Rule)]


class Result(Struct, frozen=True, dict=True, omit_defaults=True):
    """Holds cards, a typed score, or neither yet."""

    tableau: str
    rules: Rules = Rules()
    contents: dict[str, str] = {}
    validated: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    #: The spaces of each warning, by its code.
    warnings: dict[str, tuple[str, ...]] = {}
    dismissed: tuple[str, ...] = ()
    #: The contents and validated spaces as they read without the other players' cards, where that differs.
    alone: tuple[dict[str, str], tuple[str, ...]] | None = None
    #: `counted` is what was `typed`, without any part that the rules leave out.
    typed: Typed | None = None
    counted: Typed | None = None
    #: The photos come oldest first. The last is shown, and `cards` says which of its cards lies on each space.
    photos: tuple[str, ...] = ()
    cards: dict[str, int] = {}
    #: For each space, these give the possible contents, likeliest first, and the chance of a stack.
    ranking: dict[str, list[str]] = {}
    stack_chances: dict[str, float] = {}
    answered_stacks: tuple[str, ...] = ()
    #: The spaces that a player has ticked or unticked, and not yet confirmed.
    drafted_stacks: tuple[str, ...] = ()
    #: How many cards are validated, if that is known while it is open which ones.
    stack_count: int | None = None
    #: `matched` has the gallery's picture that named each space's Giant. `relies_on` has every picture that fitted.
    matched: dict[str, str] = {}
    relies_on: tuple[str, ...] = ()
    #: This photo is shown instead of the last, if that is a close-up of only some cards.
    earlier_shown: str | None = None
    #: What no photo shows. Unlike `unseen`, it includes the Giants' places even without Little Giants.
    not_seen: tuple[Question, ...] = ()
    #: The questions between twins that are not asked, as either scores the same on this board.
    moot: tuple[Question, ...] = ()

    def under(self, rules: Rules) -> "Result":
        counted = None if self.contents else self.typed
        if counted and "facedown" in counted.parts and not rules.flower_power:
            parts = {part: points for part, points in counted.parts.items() if part != "facedown"}
            counted = Typed(sum(parts.values()), parts)
        return replace(self, rules=rules, counted=counted)

    def as_written(self) -> Written:
        """Gives its board, with all that is still open on it."""
        asked = (*self.questions, *self.moot), self.warnings
        return Written(self.contents, self.validated, *asked, unseen=self.not_seen, dismissed=self.dismissed)

    def checked_against(self, names: Mapping[str, str]) -> "Result":
        """A finished game keeps its Giants.

        If the gallery's `names` would now give another total, it gets a question.
        """
        now = {space: names.get(picture, "") for space, picture in self.matched.items()}
        now = {space: name for space, name in now.items() if name != self.board[space] and name in contents_for(space)}
        kept = {space: content for space, content in self.contents.items() if content not in now.values()}
        questions = tuple(question for question in self.questions if question.cause != "renamed")
        if replace(self, contents=kept | now).total != self.total:
            questions += tuple(Question(s, "card", (self.board[s], name), cause="renamed") for s, name in now.items())
        return replace(self, questions=questions)

    @cached_property
    def board(self) -> Board:
        return Board(self.contents, self.validated)

    @property
    def photo(self) -> str | None:
        return self.earlier_shown or (self.photos[-1] if self.photos else None)

    @cached_property
    def score(self) -> Score | None:
        if not self.contents:
            return None
        scored = score(self.board, self.rules.round_number, self.rules.flower_power)
        return with_fields(scored, undecided=self.undecided)

    @property
    def undecided(self) -> tuple[str, ...]:
        """Lists the spaces whose Giant may as well be its twin."""
        return tuple(question.space for question in self.moot)

    @property
    def total(self) -> int | None:
        return self.score.total if self.score else self.counted.total if self.counted else None

    def total_with(self, space: str, content: str) -> int | None:
        """Gives the total with that content on the space. A Giant leaves its old space, and twins change places."""
        board = self.board
        left = board[space] if content == twin_of(board[space]) else EMPTY
        contents = board.contents | {at: left for at in board.giants if board[at] == content} | {space: content}
        other = Board(contents, [at for at in self.validated if contents[at] in CARDS])
        return replace(self, contents=other.contents, validated=tuple(other.validated)).total

    def without_the_moot(self) -> "Result":
        twins = (question for question in self.questions if question.between_twins)
        moot = tuple(
            question for question in twins if self.total_with(question.space, str(question.options[1])) == self.total
        )
        return replace(
            self, questions=tuple(question for question in self.questions if question not in moot), moot=moot
        )

    @property
    def changed_by_the_others(self) -> list[str]:
        """Lists the spaces that read otherwise without the other players' cards, and are not in question."""
        alone, board = Board(*self.alone) if self.alone else self.board, self.board
        differing = (s for s in SPACES if alone[s] != board[s] or s in alone.validated ^ board.validated)
        return [
            space for space in differing if space not in [question.space for question in (*self.questions, *self.moot)]
        ]

    @property
    def card_questions(self) -> list[Question]:
        return [question for question in self.questions if question.kind == "card"]

    @property
    def asks_about_stacks(self) -> bool:
        return any(question.kind == "validated" and question.space in self.board.faceup for question in self.questions)

    @property
    def unseen(self) -> tuple[Question, ...]:
        return in_play(self.not_seen, self.rules.little_giants)

    @property
    def unseen_giants(self) -> list[str]:
        return [question.space for question in self.unseen if question.kind == "card"]

    @property
    def needs_a_look(self) -> bool:
        return self.asks_about_stacks or bool(self.unseen)

    @cached_property
    def notices(self) -> list[Notice]:
        if not self.contents:
            return []
        notices = [Notice(code, WARNINGS[code], spaces) for code, spaces in self.warnings.items()]
        notices += [] if self.needs_a_look else check_tableau(self.board)
        notices += check_expansions(self.board, self.rules.flower_power, self.rules.little_giants)
        return [notice for notice in notices if notice.code not in (*self.dismissed, *self.rules.dismissed)]

    @property
    def provisional(self) -> bool:
        return bool(self.questions or self.unseen) or any(notice.code not in ADVICE for notice in self.notices)

    @property
    def cards_in_doubt(self) -> bool:
        """Whether it would be provisional even with no warning about the expansions."""
        has_giants = self.rules.little_giants or bool(self.board.giants)
        return self.under(Rules(flower_power=True, little_giants=has_giants)).provisional

    def choices(self, space: str) -> list[str]:
        """Gives what may lie on a space, likeliest first."""
        return self.ranking.get(space) or contents_for(space)
