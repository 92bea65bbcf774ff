"""What the Label screen says about a draft: how it differs from the label, from the reading, and from the rules."""

from collections.abc import Sequence

import streamlit as st

from pixies.measuring import drafts
from pixies.measuring.evaluation import pair_up
from pixies.measuring.label_queue import Queued
from pixies.measuring.labels import Label, differing_spaces, label_path, load_label
from pixies.play.result import Result
from pixies.storage.files import home
from pixies.workbench.text import capitalized, plain, space_state
from scoring.board import Board
from scoring.checks import Notice, check_table, check_tableau
from scoring.errors import BoardError
from scoring.names import space_name


def _changes_to(label: Label, corrected: dict[int, Board]) -> list[str]:
    changes, numbers, new = [], [*corrected], [*corrected.values()]
    for old, found in pair_up(label.boards, new):
        if old is None or found is None:
            changes.append("A tableau is left out" if found is None else f"Tableau {numbers[found]} is added")
            continue
        for space in differing_spaces(label.boards[old], new[found]):
            where = f"Tableau {numbers[found]}, " * (len(new) > 1) + space_name(space)
            before, after = space_state(label.boards[old], space), space_state(new[found], space)
            changes.append(f"{capitalized(where)}: {before} → **{after}**")
    return changes


def say_what_saving_does(queued: Queued, corrected: dict[int, Board]) -> str:
    """Returns the words for its button."""
    file = plain(label_path(queued.photo).name)
    try:
        label = load_label(queued.photo)
    except BoardError as error:
        st.warning(f"{plain(error)}\n\nSaving replaces that file. A copy is kept.")
        return "Replace the label"
    if label is None:
        st.caption(
            f"Saving writes {file} beside the photo." if corrected else "No tableau was found. Enter any by hand."
        )
        return "Save the label" if corrected else "It shows no tableau"
    if not (changes := _changes_to(label, corrected)):
        st.caption(f"This is what {file} says." + " You have confirmed it." * queued.is_done)
        return "The label is right"
    is_example = drafts.is_example(home(), queued.photo)
    board_too = " The board that it was saved from changes too." * is_example
    listed = "".join(f"\n- {change}" for change in changes)
    st.warning(f"Saving {'replaces' if corrected else 'deletes'} {file}, and keeps a copy.{board_too}\n{listed}")
    return "Replace the label" if corrected else "Delete the label"


def say_where_recognition_differs(draft: drafts.Draft, index: int) -> None:
    """A draft starts from its label, which would hide the very spaces that are worth checking again."""
    if spaces := draft.misread(index):
        read = draft.seen[index].tableau.board
        listed = "".join(f"\n- {capitalized(space_name(space))}: {space_state(read, space)}" for space in spaces)
        st.info(f"Look twice: recognition reads this otherwise.\n{listed}")


def say_what_is_amiss(result: Result, corrected: dict[int, Board], of_the_photo: Sequence[Notice]) -> None:
    named = {f"Tableau {number}": board for number, board in corrected.items()}
    checks = check_table(named, len(named), False) if len(named) > 1 else []
    notices = [*of_the_photo, *(check_tableau(result.board) if result.contents else ())]
    for message in [notice.message for notice in notices] + [check.message for check in checks]:
        st.info(plain(message))
