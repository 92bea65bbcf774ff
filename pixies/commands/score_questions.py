"""`pixies score --ask`: puts the questions and the looks in the terminal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pixies.commands.score_report import board_lines, place_in_words
from pixies.play.answering import answer, confirmation
from pixies.play.asks import Ask, Look, WhichCard
from pixies.play.facts import Answer
from pixies.whole_table.round import Round
from pixies.words.questions import REASONS, in_full
from pixies.words.terminal import choice, typed_line, warn
from scoring.names import card_name, space_name
from scoring.spaces import EMPTY


def asked_in_the_terminal(table: Round, names: Sequence[str], little_giants: bool) -> Round:
    """Asks until nothing is open, or the input ends. `names` are those of the round's inputs."""

    def matters(ask: Ask) -> bool:
        return any(little_giants or q.kind != "card" or q not in ask.seat.result.unseen for q in ask.questions)

    with suppress(EOFError):
        while ask := next(filter(matters, table.asks), None):
            seat, result = int(ask.seat.id), ask.seat.result
            center, whose = table.center_of(seat), f", tableau {seat + 1}" * (len(table.views) > 1)
            where = f", {place_in_words(center)}" if center else ""
            warn("", f"{names[table.views[seat].source]}{whose}{where}")
            if isinstance(ask, WhichCard):
                space, options = ask.question.space, [*map(str, ask.question.options)]
                warn(in_full(ask.question))
                table = table.told(seat, answer(result, space, _card(options, result.choices(space))))
            elif isinstance(ask, Look):
                table = table.told(seat, *_look(ask, little_giants))
    return table


def _card(offered: Sequence[str], possible: Sequence[str]) -> str:
    return choice({content: card_name(content) for content in offered}, {c: card_name(c) for c in possible})


def _look(look: Look, little_giants: bool) -> Iterator[Answer]:
    result = look.seat.result
    warn(*board_lines(result.board, result.undecided), REASONS["unseen_stack"])
    faceup, shown = result.board.faceup.keys(), " ".join(result.validated) or "none"
    while True:
        typed = typed_line(f"Type the numbers of all the validated cards, 0 for none, or just Enter for {shown}: ")
        ticked = {*filter(str.isalnum, typed)} - {"0"} if typed else {*result.validated}
        if ticked <= faceup:
            break
        warn(f"Only a faceup card can be validated: {' '.join(sorted(faceup))}.")
    places = result.unseen_giants if little_giants else []
    if (
        places
        and typed_line(f"Out of the frame: {', '.join(map(space_name, places))}. Any Giant there? [y/N] ")[:1] == "y"
    ):
        for space in places:
            warn(f"What lies {space_name(space)}?")
            choices = [*dict.fromkeys([EMPTY, *result.choices(space)])]
            yield answer(result, space, _card(choices, choices))
    yield confirmation(result, {space: space in ticked for space in faceup}, places)
