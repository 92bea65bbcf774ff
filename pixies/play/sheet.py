"""A tableau being corrected: the board, the doubt left in it, and how it is scored."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from scoring.board import Board
from scoring.cards import CARDS, GIANTS, twin_of
from scoring.checks import Notice, check_expansions, check_tableau
from scoring.round_score import Score, score
from scoring.spaces import EMPTY, contents_for
from vision.decode.answers import Answers
from vision.decode.questions import MAX_OPTIONS
from vision.decode.sighting import Sighting
from vision.decode.tableaux import Tableau, decode
from vision.reading import Question

#: Warnings whose doubt is already in the questions.
_ADVICE = ("dark", "blurred", "taught_card_unreadable")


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
    #: From recognition, by space: the contents, likeliest first, the chance of a stack, and which card of the photo.
    ranking: Mapping[str, list[str]] = field(default_factory=dict)
    stack_chances: Mapping[str, float] = field(default_factory=dict)
    cards: Mapping[str, int] = field(default_factory=dict)
    #: The spaces where a player has said what the card is, and whether it is validated.
    confirmed_cards: tuple[str, ...] = ()
    confirmed_stacks: tuple[str, ...] = ()
    #: The spaces whose Giant a lesson named.
    taught: tuple[str, ...] = ()
    #: A player has begun to tap the validated cards and has not confirmed yet, so the stacks hold still.
    ticking: bool = False
    #: The codes of the warnings that a player has put away.
    dismissed: tuple[str, ...] = ()
    #: The board as it reads without the other players' cards, where that differs.
    alone: Board | None = None
    #: The parts of a typed total, with crosses negative.
    subtotals: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def score(self) -> Score | None:
        """None for a board with no card on it."""
        return score(self.board, self.round_number, self.flower_power) if self.board and self.board.contents else None

    @property
    def total(self) -> int | None:
        return self.score.total if self.score else self.typed_total

    @property
    def total_alone(self) -> int | None:
        """Where the other players' cards changed it."""
        total = score(self.alone, self.round_number, self.flower_power).total if self.alone else None
        return None if total == self.total else total

    @property
    def card_questions(self) -> list[Question]:
        return [question for question in self.questions if question.kind == "card"]

    @property
    def doubted_stacks(self) -> list[str]:
        return [question.space for question in self.questions if question.kind == "validated"]

    @property
    def most_at_stake(self) -> float:
        return max((question.worth for question in self.questions), default=0)

    @property
    def asks_about_stacks(self) -> bool:
        return self.ticking or bool(self.doubted_stacks)

    @cached_property
    def notices(self) -> list[Notice]:
        if self.board is None or not self.board.contents:
            return []
        looked_at = set(self.confirmed_cards)
        notices = [notice for notice in self.warnings if not notice.spaces or set(notice.spaces) - looked_at]
        notices += [] if self.asks_about_stacks else check_tableau(self.board)
        notices += check_expansions(self.board, self.flower_power, self.little_giants)
        return [notice for notice in notices if notice.code not in self.dismissed]

    @property
    def provisional(self) -> bool:
        return self.ticking or bool(self.questions) or any(notice.code not in _ADVICE for notice in self.notices)

    @property
    def answers(self) -> Answers:
        board = self.board or Board()
        return Answers(
            {space: board[space] for space in self.confirmed_cards},
            {space: space in board.validated for space in self.confirmed_stacks},
        )

    def restarted(self, board: Board | None = None, typed_total: int | None = None) -> "Sheet":
        """Keeps only the round and the expansions."""
        return Sheet(board, typed_total).with_rules_of(self)

    def with_rules_of(self, other: "Sheet") -> "Sheet":
        return replace(
            self, round_number=other.round_number, flower_power=other.flower_power, little_giants=other.little_giants
        )

    def with_photo(self, photo_id: str, tableau: Tableau) -> "Sheet":
        ranking = {space: list(chances) for space, chances in tableau.contents.items()}
        return replace(self.restarted(), photo_id=photo_id, warnings=tableau.warnings, ranking=ranking).as_read(tableau)

    def retaken(self, photo_id: str, sighting: Sighting) -> "Sheet":
        """With another photo of the same tableau, and every answer."""
        (tableau,) = decode([sighting], [self.answers])
        sheet = self.with_photo(photo_id, tableau)
        taught = tuple(space for space in sheet.taught if space not in self.confirmed_cards)
        return replace(
            sheet, confirmed_cards=self.confirmed_cards, confirmed_stacks=self.confirmed_stacks, taught=taught
        )

    def as_read(self, tableau: Tableau) -> "Sheet":
        """After the photo's evidence has been decoded with this sheet's answers."""
        board, alone, questions = tableau.board, tableau.alone, tableau.questions
        if self.ticking and self.board:
            board, alone = (Board(read.contents, self.board.validated & read.faceup.keys()) for read in (board, alone))
            questions = tuple(q for q in questions if q.kind == "card")
            questions += tuple(q for q in self.questions if q.kind == "validated")
        return replace(
            self,
            board=board,
            questions=_answerable(board, questions),
            stack_chances={space: round(chance, 6) for space, chance in tableau.validated.items()},
            cards=tableau.cards,
            taught=tuple(space for space in tableau.taught if space not in self.confirmed_cards),
            alone=None if alone == board else alone,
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
        if origin:
            offered = [str(option) for q in questions if q.space == origin for option in q.options]
            questions = [q for q in questions if q.space != origin]
            was, board = board[space], board.place(origin, EMPTY).place(space, content)
            if was == twin_of(content):  # twins that were read the wrong way round
                likely = [was, *offered]
            elif self.photo_id and was != EMPTY:  # the photo shows a card on both spaces
                likely = [twin_of(content) or EMPTY, *self.ranking.get(origin, []), EMPTY]
            else:  # it was moved
                likely = [EMPTY]
            options = tuple(dict.fromkeys(c for c in likely if c not in board.contents.values()))
            questions.append(Question(origin, "card", options[:MAX_OPTIONS]))
            board = board.place(origin, options[0])
            confirmed = confirmed | {origin} if options == (EMPTY,) else confirmed - {origin}
        board = board.place(space, content)
        taken = {board[at] for at in confirmed if board[at] in GIANTS}
        questions = [replace(q, options=tuple(o for o in q.options if o not in taken)) for q in questions]
        return replace(
            self,
            board=board,
            typed_total=None,
            subtotals={},
            questions=_answerable(board, questions),
            confirmed_cards=tuple(sorted(confirmed)),
            confirmed_stacks=tuple(at for at in self.confirmed_stacks if at != space or content in CARDS),
        )

    def with_validated(self, space: str, validated: bool) -> "Sheet":
        return replace(
            self,
            board=(self.board or Board()).validate(space, validated),
            questions=tuple(q for q in self.questions if (q.space, q.kind) != (space, "validated")),
            confirmed_stacks=tuple(sorted({*self.confirmed_stacks, space})),
        )

    def ticked(self, space: str, validated: bool) -> "Sheet":
        """A tap on a tile. An open question about the stacks stays open."""
        return replace(self.with_validated(space, validated), questions=self.questions, ticking=self.asks_about_stacks)

    def with_stacks(self, validated: Collection[str], single: Collection[str]) -> "Sheet":
        """Answers the question about the stacks."""
        sheet = replace(self, ticking=False)
        for space in (self.board or Board()).faceup.keys() & {*validated, *single}:
            sheet = sheet.with_validated(space, space in validated)
        return sheet

    def chance_to_flip(self, space: str) -> float:
        """How likely a card's stack is the other way round. What a player has confirmed comes last."""
        chance = self.stack_chances.get(space, 0.5)
        stacked = self.board is not None and space in self.board.validated
        return -1 if space in self.confirmed_stacks else 1 - chance if stacked else chance

    def likeliest_flips(self, spaces: Iterable[str]) -> list[str]:
        return sorted(spaces, key=lambda space: -self.chance_to_flip(space))


def _answerable(board: Board, questions: Iterable[Question]) -> tuple[Question, ...]:
    """Whether a card is validated is asked only once it is faceup."""
    return tuple(q for q in questions if len(q.options) > 1 and (q.kind == "card" or q.space in board.faceup))
