"""A stored board, with the clicks on it carried to `service`."""

from functools import cache, partial

import streamlit as st

from pixies.play.asks import Look
from pixies.play.game import Game, Seat
from pixies.service import boards, undo
from pixies.service.undo_words import undo_takes_back
from pixies.storage import entries, gallery
from pixies.workbench import pictures
from pixies.workbench.board import ShownBoard, undo_buttons
from pixies.workbench.desk import Action, Desk
from pixies.workbench.text import plain

_IN_A_ROUND = undo.undo_in_round, undo.redo_in_round


def shown(desk: Desk, seat: Seat) -> ShownBoard:
    """After an answer, a game goes on to the board with the next question. After a correction it stays."""
    result = seat.result
    with desk.folder.database.transaction() as db:
        stored = gallery.load(db, desk.folder.path)

    def do(action: Action, goes_on: bool, *arguments: object) -> None:
        desk.do(action, seat.id, seat.revision, *arguments)
        if seat.game_id:
            round_address = {"game": seat.game_id, "round": str(seat.round_number)}
            st.query_params.from_dict(round_address if goes_on else {"board": seat.id})

    def confirm(look: Look, ticks: dict[str, bool]) -> None:
        do(boards.vouch_for, True, look.codes, look.check and look.check.key, ticks, result.unseen_giants)

    def face(content: str) -> bytes | None:
        return stored.jpeg(picture.id) if (picture := stored.gallery.known.get(content)) else None

    return ShownBoard(
        seat,
        pictures.of_photo(desk.folder, result.photo) if result.photo and result.cards else None,
        result.cards,
        answer=partial(do, boards.set_card, True),
        correct=partial(do, boards.set_card, False),
        tick=partial(do, boards.tick, False),
        confirm=confirm,
        faces=cache(face),
    )


def show_undo(desk: Desk, seat: Seat, game: Game | None) -> None:
    """In a game, Undo takes back the last change at any seat of the round, as the questions go round the table."""
    author = desk.tab.author
    with desk.folder.database.transaction() as db:
        journal = entries.journal(db)
        if game:
            place = game, seat.round_number, author
            done, undone = undo.last_in_round(journal, *place), undo.last_undone_in_round(journal, *place)
            steps = [partial(desk.do, step, game.id, seat.round_number) for step in _IN_A_ROUND]
        else:
            done, undone = journal.to_undo(seat.id, author), journal.to_redo(seat.id, author)
            steps = [partial(desk.do, step, seat.id) for step in (undo.undo, undo.redo)]
        taken_back = undo.facts_of_step(db, journal, done)
    undo_buttons(steps[0] if done else None, steps[1] if undone else None)
    if taken_back:
        st.caption(plain(undo_takes_back(taken_back)), width="content")
