"""Label: go through a folder's photos, the most doubtful first, and write the board file of each."""

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

import streamlit as st

from pixies.measuring import drafts
from pixies.measuring.label_queue import LabelQueue, Queued, leave_at, survey
from pixies.play.game import Game, Seat
from pixies.service import boards
from pixies.storage import label_progress
from pixies.storage.files import home
from pixies.workbench import label_notes, marking
from pixies.workbench.app import served_models
from pixies.workbench.board import seat_tabs, show_board, show_photo, show_place_at_table, undo_buttons
from pixies.workbench.desk import Desk, show_messages, showing
from pixies.workbench.folders import NO_EXAMPLES, choose_folder, examples_folder
from pixies.workbench.pictures import whole_photo
from pixies.workbench.questions import ask_questions
from pixies.workbench.text import plain, readable
from scoring.board import Board
from scoring.errors import PixiesError


def go_to(queue: LabelQueue, name: str | None) -> None:
    leave_at(queue.home, queue.folder, name)
    st.session_state["label-at"] = (queue.folder, name)


def name_of(queued: Queued | None) -> str | None:
    return queued.photo.name if queued else None


def open_name(queue: LabelQueue) -> str | None:
    """This tab's own place, or else where the folder was left."""
    if st.session_state.get("label-at", [None])[0] != queue.folder:
        go_to(queue, queue.left_at)
    name: str | None = st.session_state["label-at"][1]
    return name


def read_new_photos(queue: LabelQueue, photos: list[Path]) -> None:
    bar = st.empty()
    for done, photo in enumerate(photos):
        bar.progress(done / len(photos), f"Reading photo {done + 1} of {len(photos)}, to put the most doubtful first")
        survey(queue.home, photo, served_models())
    st.rerun()


def show_progress(queue: LabelQueue, current: Queued | None) -> None:
    done, count = sum(own.is_done for own in queue.photos), len(queue.photos) + len(queue.unread)
    st.progress(done / max(count, 1), f"**{done} of {count} done**")
    if unchecked := sum(bool(own.label) and not own.is_done for own in queue.photos):
        st.caption(f"Labelled, but not checked here: {unchecked}")
    shown = {own.photo.name: readable(own.photo.name) + " ✓" * own.is_done for own in queue.photos}
    st.selectbox(
        "Go to, the most doubtful first",
        shown,
        None,
        shown.__getitem__,
        **showing("photo", str(hash((queue.folder, *shown.values()))), name_of(current), partial(go_to, queue)),
    )
    if queue.passed_over:
        with st.expander(f"{len(queue.passed_over)} passed over", expanded=True):
            st.warning("\n\n".join(plain(f"{own.photo.name}: {own.progress.problem}") for own in queue.passed_over))


def choose_tableau(draft: Game) -> tuple[Seat, AbstractContextManager[object]]:
    """One tab more than it has tableaux, for one that was not found. It opens on the first in doubt."""
    seats, key = [*draft.round(1).values()], f"tableau-{draft.id}"
    spare = next((seat for seat in seats if not seat.result.contents), None)
    is_blank = not any(seat.result.contents for seat in seats)
    names = {
        seat.id: f"Tableau {number}" + " ?" * bool(seat.result.questions)
        if seat.result.contents or is_blank
        else "Add a tableau"
        for number, seat in enumerate(seats, 1)
        if seat.result.contents or seat is spare
    }
    if st.session_state.get(key) not in names:
        doubted = (seat.id for seat in seats if seat.result.questions or drafts.misread(home(), seat.result)[1])
        st.session_state[key] = next((own for own in doubted if own in names), next(iter(names)))
    current = st.session_state[key]
    tab = seat_tabs(names, current, lambda seat: st.session_state.update({key: seat}))
    return next(seat for seat in seats if seat.id == current), tab


def show_draft(desk: Desk, queue: LabelQueue, queued: Queued) -> None:
    photo = queued.photo
    st.subheader(plain(photo.name), anchor=False)
    with st.container():
        if queued.label:
            marking.mark_corners(desk.tab, photo)
    draft = drafts.draft_of(queue.home, photo, served_models())
    results = [seat.result for seat in draft.round(1).values()]
    corrected = {number: own.board for number, own in enumerate(results, 1) if own.contents}
    seat, tab = choose_tableau(draft)
    with tab:
        photo_side, board_side = st.columns([2, 3], gap="medium")
    with photo_side:
        with st.container():
            saving = label_notes.say_what_saving_does(queued, corrected)
            if queued.label:
                label_notes.say_where_recognition_differs(seat.result)
            label_notes.say_what_breaks_the_rules(seat.result, corrected)
        has_photo = show_photo(desk, seat)
        show_place_at_table(desk, seat)
        with st.expander("The whole photo", expanded=not has_photo, key=f"whole-{has_photo}"):
            st.image(whole_photo(photo, queued.progress.fingerprint), width="stretch", alt="The whole photo")
        if seat.result.contents:
            st.button("Leave this tableau out", on_click=desk.on_click(boards.clear_board, seat.id, seat.revision))
    with board_side:
        with st.container(gap="xsmall"):
            ask_questions(desk, seat)
        show_board(desk, seat)
    with st.bottom, st.container(horizontal=True, vertical_alignment="center"):
        asking = [f"tableau {number}" for number, own in enumerate(results, 1) if own.questions]
        finishing_buttons(desk, queue, queued, saving, [*corrected.values()], bool(asking))
        undo_buttons(desk, seat)
        if asking:
            st.markdown(f":orange[Answer the questions first ({', '.join(asking)}).]")


def finishing_buttons(
    desk: Desk, queue: LabelQueue, queued: Queued, saving: str, corrected: list[Board], is_asking: bool
) -> None:
    photo, tab, following = queued.photo, desk.tab, name_of(queue.after(queued.photo.name))
    is_example = drafts.is_example(queue.home, photo)

    def finish(removes: bool) -> None:
        try:
            if removes:
                drafts.remove_example(queue.home, photo, tab.author)
                tab.news.append(f"{photo.name} was removed.")
            elif copy := drafts.confirm(queue.home, photo, corrected, queued.label, tab.author):
                tab.news.append(f"{copy.name} was replaced. The earlier one is kept in {copy.parent}.")
            if not removes and not queued.is_done and (saved := marking.labelled_cards(photo)) and saved[1].missing:
                tab.news.append("Saved. Mark the cards that were not found, or skip that.")
            else:
                go_to(queue, following)
        except PixiesError as error:
            tab.errors.append(str(error))

    key = queued.progress.fingerprint + readable(photo.name)  # a late click must not land on the next photo
    is_barred = is_asking or (is_example and not corrected)
    st.button(saving, f"save-{key}", on_click=tab.once(lambda: finish(False)), type="primary", disabled=is_barred)
    st.button("Skip", f"skip-{key}", on_click=go_to, args=(queue, following), disabled=not following)
    if is_example:
        with st.popover("Remove", icon=":material/delete:", key=f"removing-{key}"):
            st.markdown("This deletes the example's photo and label. The board that it came from stays.")
            st.button("Remove this example", f"remove-{key}", on_click=tab.once(lambda: finish(True)))


def show_screen() -> None:
    desk = Desk(drafts.drafts_folder(home()))
    show_messages(desk.tab)
    with st.sidebar:
        folder = choose_folder("label", label_progress.last_folder(home()))
    if folder is None or (folder == examples_folder() and not any(folder.glob("[!.]*"))):
        st.title("Label photos", anchor=False)
        st.markdown(
            NO_EXAMPLES if folder else "Type a folder of photos in the sidebar. Each gets a board file beside it."
        )
        return
    try:
        queue = LabelQueue(home(), folder)
    except PixiesError as error:
        raise PixiesError(f"{folder}: {error}") from None
    name, bar = open_name(queue), st.sidebar.container()
    current = next((own for own in queue.photos if own.photo.name == name), None)
    if not current and queue.unread:  # a photo that was asked for by name does not wait for the others
        read_new_photos(queue, [photo for photo in queue.unread if photo.name == name] or queue.unread)
    if not current and (current := queue.after(None)):
        go_to(queue, current.photo.name)
    with st.sidebar:
        show_progress(queue, current)
    if current:
        show_draft(desk, queue, current)
    elif queue.photos:
        st.success("Every photo here is done. Open one in the sidebar to look at it again.")
        st.page_link("screens/measure.py", label="Measure recognition on them", icon=":material/analytics:")
    else:
        st.info("None of these files can be labelled; the sidebar says why.")
    if queue.unread:
        with bar:
            read_new_photos(queue, queue.unread)


show_screen()
