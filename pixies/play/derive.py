"""Works out a round's boards and questions from its photos and what the players have said."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace as with_fields
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from pixies.play.corrections import with_cards_held, with_ticks_held
from pixies.play.facts import Fact
from pixies.play.result import Result
from pixies.play.told import Told
from scoring.board import Board
from scoring.cards import CARDS, GIANTS, twin_of
from scoring.spaces import EMPTY, SPACES
from vision.decode.unseen import is_vouched_for
from vision.decoded import MAX_OPTIONS, Answers, Question, Tableau

#: An answer about a stack counts only where a player named a numbered card, or the photo gives one this chance.
_ROOM_FOR_A_NUMBER = 0.001


class Photos(Protocol):
    """What the photos show, by their ids. Of several photos of one tableau, the last is the one to show."""

    @property
    def has_picture(self) -> Callable[[str], bool]: ...

    def unanswered(self, photos: Sequence[str]) -> Tableau: ...

    def in_a_round(
        self, tableaux: Sequence[Sequence[str]], answers: Sequence[Answers], boards: Sequence[Board], equal_counts: bool
    ) -> list[Tableau]: ...


class Derived(NamedTuple):
    """`decoded` has the chances behind a photographed tableau's result."""

    result: Result
    decoded: Tableau | None


def derive_round(photos: Photos, told: Mapping[str, Told], equal_counts: bool = True) -> list[Derived]:
    """Gives a result for each tableau. The results have no rules yet, since no rule changes what lies on the table."""
    results = {tableau: _written(tableau, said) for tableau, said in told.items() if not said.photos}
    seen = {tableau: _shown_last(photos, said) for tableau, said in told.items() if said.photos}
    decoded = _decoded(photos, seen, told, equal_counts)
    if any(said.before_corrections for said in told.values()):
        before = _decoded(photos, seen, {key: s.before_corrections or s for key, s in told.items()}, equal_counts)
        for key in seen:
            named = {card for other, said in told.items() if other != key for card in said.contents.values()}
            with_its_cards = with_cards_held(decoded[key], before[key], named)
            decoded[key] = with_ticks_held(with_its_cards, before[key], told[key].stacks)
    results |= {key: _photographed(key, told[key], seen[key], decoded[key], photos) for key in seen}
    for tableau, result in results.items():
        others = [other.board for other in results.values() if other is not result]
        if tableau not in seen and is_vouched_for(result.board, others, equal_counts):
            results[tableau] = replace(result, not_seen=())
    return [Derived(_with_the_answers(results[key], told[key]).without_the_moot(), decoded.get(key)) for key in told]


def _decoded(
    photos: Photos, seen: Mapping[str, Sequence[str]], told: Mapping[str, Told], equal_counts: bool
) -> dict[str, Tableau]:
    """`seen` has the photos of each tableau that has any."""
    answers = [_answers(told[tableau], photos.unanswered(ids)) for tableau, ids in seen.items()]
    written = (_written(tableau, said) for tableau, said in told.items() if tableau not in seen)
    boards = [result.board for result in written if result.contents]
    return dict(zip(seen, photos.in_a_round([*seen.values()], answers, boards, equal_counts), strict=True))


def derive_written(tableau: str, facts: Iterable[Fact]) -> Result:
    """Gives the result of a label, which has no photo and no other players. It asks about every twin."""
    told = Told.of(facts)
    return _with_the_answers(_written(tableau, told), told)


def _shown_last(photos: Photos, told: Told) -> list[str]:
    """Sorts the photos so that the one to show comes last. That is the latest, unless it is only a close-up."""
    alone = {photo.id: photos.unanswered([photo.id]) for photo in told.photos}
    most = max(len(read.board.contents) for read in alone.values())
    is_cut = {
        key: len(read.board.contents) == 1 or "out_of_frame" in [notice.code for notice in read.warnings]
        for key, read in alone.items()
    }
    ids = [photo.id for photo in told.photos]
    shown = [key for key in ids if len(alone[key].board.contents) == most or not is_cut[key]][-1]
    return sorted(ids, key=lambda key: key == shown)


def _answers(told: Told, unanswered: Tableau) -> Answers:
    contents = dict.fromkeys(told.no_giants, EMPTY) | told.contents | told.vacated
    room = {s: {contents[s]: 1.0} if s in contents else unanswered.contents[s] for s in told.stacks}
    numbered = {s for s in room if sum(room[s].get(card, 0) for card in CARDS) > _ROOM_FOR_A_NUMBER}
    return Answers(contents, {space: validated for space, validated in told.stacks.items() if space in numbered})


def _photographed(tableau: str, told: Told, ids: Sequence[str], read: Tableau, photos: Photos) -> Result:
    first, alone, shown = photos.unanswered(ids), read.alone, {photo.id: photo for photo in told.photos}[ids[-1]]
    cards = {space: card for space, card in first.cards.items() if card not in read.cards.values()} | dict(read.cards)
    return Result(
        tableau,
        contents=read.board.contents,
        validated=tuple(read.board.validated),
        questions=read.questions,
        not_seen=read.unseen,
        warnings={notice.code: notice.spaces for notice in first.warnings} | dict.fromkeys(shown.warnings, ()),
        alone=None if alone == read.board else (alone.contents, tuple(sorted(alone.validated))),
        photos=tuple(photo.id for photo in told.photos),
        cards=cards if photos.has_picture(shown.id) else {},
        earlier_shown=None if shown is told.photos[-1] else shown.id,
        ranking={space: list(chances) for space, chances in first.contents.items()},
        stack_chances={space: round(chance, 6) for space, chance in read.validated.items()},
        stack_count=read.stack_count,
        matched={space: picture for space, picture in read.matched.items() if space not in told.cards},
        relies_on=tuple(sorted(read.relies_on)),
    )


def _written(tableau: str, told: Told) -> Result:
    written, said = told.written, told.contents | told.vacated
    named = GIANTS.keys() & said.values()
    contents = {space: content for space, content in written.contents.items() if content not in named} | said
    stacks = dict.fromkeys(written.validated, True) | told.stacks
    return Result(
        tableau,
        contents={space: content for space, content in contents.items() if content != EMPTY},
        validated=tuple(space for space, validated in stacks.items() if validated and contents.get(space) in CARDS),
        questions=written.questions,
        not_seen=written.unseen,
        warnings=written.warnings,
        typed=told.typed,
        photos=(written.photo,) if written.photo else (),
        cards=written.cards,
        ranking=written.ranking,
        stack_chances=written.stack_chances,
    )


def _with_the_answers(result: Result, told: Told) -> Result:
    """Applies the players' ticks and dismissals, which work alike for a photographed and a typed board."""
    faceup = result.board.faceup.keys()
    drafts = {space: validated for space, validated in told.drafts.items() if space in faceup}
    if drafts:  # the other ticks must not move while a player is ticking
        stacks = dict.fromkeys(told.shown, True) | told.stacks | drafts
        result = replace(result, validated=tuple(space for space in faceup if stacks.get(space)), alone=None)
    questions = _open_questions(result, told, [*drafts])
    to_see = {"card": {*SPACES} - {*result.contents, *told.cards, *told.no_giants}}
    to_see["validated"] = faceup - {*result.validated, *told.stacks}
    for question in questions:
        to_see[question.kind].discard(question.space)
    return replace(
        result,
        validated=tuple(sorted(result.validated)),
        questions=questions,
        not_seen=tuple(question for question in result.not_seen if question.space in to_see[question.kind]),
        warnings={code: spaces for code, spaces in result.warnings.items() if not spaces or spaces - told.cards.keys()},
        dismissed=tuple(sorted(told.dismissed)),
        answered_stacks=tuple(sorted(told.stacks)),
        drafted_stacks=tuple(sorted(drafts)),
    )


def _open_questions(result: Result, told: Told, drafted: list[str]) -> tuple[Question, ...]:
    board, named = result.board, GIANTS.keys() & told.contents.values()
    # A Giant was moved away from a space where the photo shows a card, so a player must say which card that is.
    left = {s: a for s, a in told.left_behind.items() if result.photos and a.over and board[s] == EMPTY}
    questions = [
        Question(space, "card", (twin_of(answer.content) or EMPTY, answer.over or EMPTY, *result.choices(space)))
        for space, answer in left.items()
    ]
    in_doubt = {question.space for question in result.card_questions} - told.cards.keys()
    to_ask = {"card": {*SPACES} - {*told.cards, *told.left_behind}}
    to_ask["validated"] = {*board.faceup, *in_doubt} - told.stacks.keys()
    questions += [question for question in result.questions if question.space in to_ask[question.kind]]
    if not any(question.kind == "validated" and question.space in board.faceup for question in questions):
        questions += [Question(space, "validated", (True, False)) for space in drafted]
    still_open = []
    for question in questions:
        shown = board[question.space] if question.kind == "card" else question.space in board.validated
        options = tuple(dict.fromkeys(option for option in (shown, *question.options) if option not in named))
        if options == question.options:
            still_open.append(question)
        elif len(options) > 1:
            still_open.append(with_fields(question, options=options[:MAX_OPTIONS], chances=()))
    return tuple(still_open)
