"""A tableau being corrected: the board, the doubt left in it, and how it is scored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from scoring.board import Board
from scoring.cards import CARDS, GIANTS, twin_of
from scoring.checks import Notice, check_expansions, check_tableau
from scoring.round_score import Score, score
from scoring.spaces import EMPTY, contents_for
from vision.decode.contents import Answers
from vision.decode.tableaux import decode
from vision.decode.weights import Weights
from vision.evidence import Table
from vision.reading import Question, Reading


@dataclass(frozen=True)
class Sheet:
    """Holds a board, a typed total, or neither yet. Each correction returns a new sheet."""

    board: Board | None = None
    typed_total: int | None = None
    round_number: int = 1
    flower_power: bool | None = None
    little_giants: bool = True
    photo_id: str | None = None
    questions: tuple[Question, ...] = ()
    warnings: tuple[Notice, ...] = ()
    #: From recognition, by space: the contents, likeliest first, and the chance of a stack.
    ranking: Mapping[str, list[str]] = field(default_factory=dict)
    stack_chances: Mapping[str, float] = field(default_factory=dict)
    #: The spaces where a player has said what the card is, and whether it is validated.
    confirmed_cards: tuple[str, ...] = ()
    confirmed_stacks: tuple[str, ...] = ()
    #: What the photo showed. With it, each answer is weighed too, and may settle other questions.
    evidence: tuple[Table, Weights] | None = field(default=None, compare=False, repr=False)

    @property
    def score(self) -> Score | None:
        return score(self.board, self.round_number, self.flower_power) if self.board else None

    @property
    def total(self) -> int | None:
        return result.total if (result := self.score) else self.typed_total

    @property
    def notices(self) -> list[Notice]:
        if self.board is None or not self.board.contents:
            return []
        looked_at = set(self.confirmed_cards)
        from_photo = [notice for notice in self.warnings if not notice.spaces or set(notice.spaces) - looked_at]
        return (
            from_photo + check_tableau(self.board) + check_expansions(self.board, self.flower_power, self.little_giants)
        )

    def restarted(self, board: Board | None = None, typed_total: int | None = None) -> "Sheet":
        """Keeps only the round and the expansions."""
        return Sheet(board, typed_total, self.round_number, self.flower_power, self.little_giants)

    def with_reading(self, reading: Reading, photo_id: str) -> "Sheet":
        return replace(
            self.restarted(reading.board),
            photo_id=photo_id,
            questions=_answerable(reading.board, reading.questions),
            warnings=reading.warnings,
            ranking={space: list(found.contents) for space, found in reading.spaces.items()},
            stack_chances={space: found.validated for space, found in reading.spaces.items()},
            evidence=reading._evidence,
        )

    def choices(self, space: str) -> list[str]:
        """What may lie on a space, likeliest first."""
        return self.ranking.get(space) or contents_for(space)

    def with_card(self, space: str, content: str) -> "Sheet":
        board = self.board or Board()
        confirmed = {*self.confirmed_cards, space}
        questions = [q for q in self.questions if (q.space, q.kind) != (space, "card")]
        # A Giant exists once, so naming it here takes it from where it was.
        origin = next((at for at, giant in board.giants.items() if giant.id == content and at != space), None)
        if origin and board[space] == EMPTY:  # it was moved
            questions = [q for q in questions if q.space != origin]
            board, confirmed = board.place(origin, EMPTY), confirmed | {origin}
        elif origin:
            if board[space] == twin_of(content):  # twins that were read the wrong way round
                likely = [board[space], *(str(o) for q in questions if q.space == origin for o in q.options)]
            else:
                likely = [twin_of(content) or EMPTY, *self.ranking.get(origin, [])[:3], EMPTY]
            board = board.place(origin, EMPTY).place(space, content)
            options = tuple(dict.fromkeys(c for c in likely if c not in board.contents.values()))
            questions = [q for q in questions if q.space != origin] + [Question(origin, "card", options[:4])]
            board, confirmed = board.place(origin, options[0]), confirmed - {origin}
        board = board.place(space, content)
        taken = {board[at] for at in confirmed if board[at] in GIANTS}
        questions = [replace(q, options=tuple(o for o in q.options if o not in taken)) for q in questions]
        return replace(
            self,
            board=board,
            questions=_answerable(board, questions),
            confirmed_cards=tuple(sorted(confirmed)),
            confirmed_stacks=tuple(at for at in self.confirmed_stacks if at != space or content in CARDS),
        )._decoded_again()

    def with_validated(self, space: str, validated: bool) -> "Sheet":
        return replace(
            self,
            board=(self.board or Board()).validate(space, validated),
            questions=tuple(q for q in self.questions if (q.space, q.kind) != (space, "validated")),
            confirmed_stacks=tuple(sorted({*self.confirmed_stacks, space})),
        )._decoded_again()

    def _decoded_again(self) -> "Sheet":
        if not (self.evidence and self.board):
            return self
        answers = Answers(
            {space: self.board[space] for space in self.confirmed_cards},
            {space: space in self.board.validated for space in self.confirmed_stacks},
        )
        tableau = decode(*self.evidence, {0: answers})[0]
        questions = _answerable(tableau.board, tableau.questions)
        return replace(self, board=tableau.board, questions=questions, stack_chances=tableau.validated)

    def likeliest_stacks(self, spaces: tuple[str, ...]) -> list[str]:
        """Those of `spaces` likeliest to hide a lower card, with the ones that a player ruled out last."""
        return sorted(spaces, key=lambda s: (s in self.confirmed_stacks, -self.stack_chances.get(s, 0)))[:3]


def _answerable(board: Board, questions: Iterable[Question]) -> tuple[Question, ...]:
    """Whether a card is validated is asked only once it is faceup."""
    return tuple(q for q in questions if len(q.options) > 1 and (q.kind == "card" or q.space in board.faceup))
