"""From what was told of a round's tableaux, and their evidence, to boards and questions."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from dataclasses import replace as with_fields
from functools import lru_cache, reduce

from msgspec.structs import replace

from pixies.play.facts import Photo
from pixies.play.journal import Journal
from pixies.play.result import Result
from pixies.play.told import Told
from scoring.cards import CARDS, GIANTS, twin_of
from scoring.spaces import EMPTY, SPACES
from vision.decode.answers import Answers
from vision.decode.questions import MAX_OPTIONS
from vision.decode.retakes import joined
from vision.decode.sighting import Sighting
from vision.decode.tableaux import Tableau, decode
from vision.decode.unseen import is_vouched_for
from vision.reading import Question

#: A stack counts only where a numbered card was named, or has this chance in the photo.
_ROOM_FOR_A_NUMBER = 0.001


@dataclass(frozen=True)
class Sources:
    """All that a result follows from. `lessons` gives the ids of those that stand."""

    journal: Journal
    sighting: Callable[[str], Sighting]
    has_picture: Callable[[str], bool]
    lessons: Callable[[], Container[str]]


def derive_round(sources: Sources, tableaux: Sequence[str], equal_counts: bool = True) -> list[Result]:
    """They have no rules yet, since what lies on the table does not depend on any."""
    told = {tableau: Told.of(sources.journal.standing(tableau)) for tableau in tableaux}
    results = {tableau: _written(tableau, own) for tableau, own in told.items() if not own.photos}
    seen = {tableau: _evidence(sources, own) for tableau, own in told.items() if own.photos}
    answers = [_answers(told[tableau], sighting) for tableau, sighting in seen.items()]
    boards = [result.board for result in results.values() if result.contents]
    for tableau, read in zip(seen, decode([*seen.values()], answers, boards, equal_counts), strict=True):
        results[tableau] = _photographed(tableau, told[tableau], seen[tableau], read, sources)
    for tableau, result in results.items():
        others = [own.board for own in results.values() if own is not result]
        if tableau not in seen and is_vouched_for(result.board, others, equal_counts):
            results[tableau] = replace(result, not_seen=())
    return [_finished(results[tableau], told[tableau]) for tableau in tableaux]


def _shown(sources: Sources, told: Told) -> Photo:
    """The latest, unless that is a close-up of only some of the cards."""
    if len(told.photos) == 1:
        return told.photos[0]
    alone = [unanswered(sources.sighting(photo.id)) for photo in told.photos]
    most = max(len(own.board.contents) for own in alone)
    is_part = [len(own.board.contents) < most and "out_of_frame" in [n.code for n in own.warnings] for own in alone]
    return [photo for photo, part in zip(told.photos, is_part, strict=True) if not part][-1]


def _evidence(sources: Sources, told: Told) -> Sighting:
    shown = _shown(sources, told)
    sightings = tuple(sources.sighting(photo.id) for photo in sorted(told.photos, key=lambda photo: photo is shown))
    matched = {lesson for sighting in sightings for lesson in sighting.relies_on}
    return _together(sightings, frozenset(lesson for lesson in matched if lesson in sources.lessons()))


@lru_cache(maxsize=64)  # a sighting keeps the geometry that it has worked out
def _together(sightings: tuple[Sighting, ...], lessons: frozenset[str]) -> Sighting:
    return reduce(lambda earlier, later: joined(later, earlier), (own.with_lessons(lessons) for own in sightings))


@lru_cache(maxsize=64)
def unanswered(sighting: Sighting) -> Tableau:
    return decode([sighting])[0]


def _answers(told: Told, sighting: Sighting) -> Answers:
    contents, chances = (
        dict.fromkeys(told.no_giants, EMPTY) | told.contents | told.vacated,
        unanswered(sighting).contents,
    )
    room = {s: {contents[s]: 1.0} if s in contents else chances[s] for s in told.stacks}
    numbered = {s for s in room if sum(room[s].get(card, 0) for card in CARDS) > _ROOM_FOR_A_NUMBER}
    return Answers(contents, {space: validated for space, validated in told.stacks.items() if space in numbered})


def _photographed(tableau: str, told: Told, sighting: Sighting, read: Tableau, sources: Sources) -> Result:
    first, alone, shown = unanswered(sighting), read.alone, _shown(sources, told)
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
        cards=cards if sources.has_picture(shown.id) else {},
        earlier_shown=None if shown is told.photos[-1] else shown.id,
        ranking={space: list(chances) for space, chances in first.contents.items()},
        stack_chances={space: round(chance, 6) for space, chance in read.validated.items()},
        stack_count=read.stack_count,
        taught=tuple(space for space in read.taught if space not in told.cards),
        relies_on=tuple(sorted({lesson for photo in told.photos for lesson in sources.sighting(photo.id).relies_on})),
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
        ranking=written.ranking,
        stack_chances=written.stack_chances,
    )


def _finished(result: Result, told: Told) -> Result:
    """With what holds whatever a board came from."""
    faceup = result.board.faceup.keys()
    drafts = {space: validated for space, validated in told.drafts.items() if space in faceup}
    if drafts:  # the stacks hold still under the player's finger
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
        teaches=told.teaches,
    )


def _open_questions(result: Result, told: Told, drafted: list[str]) -> tuple[Question, ...]:
    board, named = result.board, GIANTS.keys() & told.contents.values()
    # The photo shows a card where a Giant was taken from. Which one is for a player to say.
    left = {s: a for s, a in told.left_behind.items() if result.photos and a.over and board[s] == EMPTY}
    questions = [
        Question(space, "card", (twin_of(answer.content) or EMPTY, answer.over or EMPTY, *result.choices(space)))
        for space, answer in left.items()
    ]
    to_ask = {"card": {*SPACES} - {*told.cards, *told.left_behind}, "validated": board.faceup.keys() - told.stacks}
    questions += [question for question in result.questions if question.space in to_ask[question.kind]]
    if not any(question.kind == "validated" for question in questions):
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
