"""Label: go through a folder's photos, the most doubtful first, and write the board file of each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st
from msgspec.structs import replace

from pixies.measuring import datasets, drafts
from pixies.measuring.drafts import Draft
from pixies.measuring.label_queue import LabelQueue, Queued, leave_at, survey
from pixies.play import answering
from pixies.play.asks import to_ask
from pixies.play.facts import Answer
from pixies.play.game import Seat
from pixies.storage import label_progress
from pixies.storage.files import home
from pixies.workbench import label_notes, marking
from pixies.workbench.app import served_models
from pixies.workbench.board import ShownBoard, seat_tabs, show_board, show_photo, undo_buttons
from pixies.workbench.desk import Tab, show_messages, showing, this_tab
from pixies.workbench.folders import NO_EXAMPLES, choose_folder, examples_folder, preselect
from pixies.workbench.pictures import inline, outlined, whole_photo
from pixies.workbench.questions import ask_next
from pixies.workbench.text import plain, readable
from scoring.board import Board
from scoring.errors import PixiesError
from vision.load import encode_jpeg, load_photo

_FULL_SIDE = 4000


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


def choose_tableau(draft: Draft, name: str) -> int:
    """One tab more than it has tableaux, for one that was not found. It opens on the first in doubt."""
    results, key = draft.results, f"tableau-{name}"
    spare, is_blank = next(r for r in results if not r.contents), not any(r.contents for r in results)
    names = {
        str(index): f"Tableau {index + 1}" + " ?" * bool(r.questions) if r.contents or is_blank else "Add a tableau"
        for index, r in enumerate(results)
        if r.contents or r is spare
    }
    if st.session_state.get(key) not in names:
        doubted = (n for n in names if results[int(n)].questions or label_notes.misread(draft, int(n)))
        st.session_state[key] = next(doubted, next(iter(names)))
    current = st.session_state[key]
    seat_tabs(names, current, lambda index: st.session_state.update({key: index}))
    return int(current)


def shown(tab: Tab, draft: Draft, index: int, name: str) -> ShownBoard:
    seen, result = draft.seen.get(index), draft.results[index]
    if seen:
        result = replace(result, ranking={space: [*chances] for space, chances in seen.tableau.contents.items()})

    def say(answer_to: Callable[..., Answer], *arguments: object) -> None:
        with tab.showing_errors():
            draft.anew().answer(index, lambda now: answer_to(now, *arguments))

    set_card, tick = partial(say, answering.answer), partial(say, answering.tick)
    seat, cards = Seat(f"{name}-{index}", "", result), seen.tableau.cards if seen else {}
    confirm = partial(say, answering.confirmation)
    picture = seen.picture if seen else None
    return ShownBoard(seat, picture, cards, set_card, set_card, tick, lambda _look, ticks: confirm(ticks))


def show_draft(tab: Tab, queue: LabelQueue, queued: Queued) -> None:
    photo, name = queued.photo, str(hash(queued.photo))
    with st.container():
        if queued.label:
            marking.mark_corners(tab, photo)
    draft = Draft(queue.home, photo, served_models())
    corrected = {number: result.board for number, result in enumerate(draft.results, 1) if result.contents}
    photo_side, board_side = st.columns([1, 3.5])
    with photo_side:
        st.subheader(plain(photo.name), anchor=False)
        index = choose_tableau(draft, name)
    board, seen, table = shown(tab, draft, index, name), draft.seen.get(index), draft.reading[1]
    result = board.seat.result
    with photo_side:
        ask_next(board, [ask for ask in to_ask({"": board.seat}) if ask.questions])
        with st.container():
            saving = label_notes.say_what_saving_does(queued, corrected)
            if queued.label:
                label_notes.say_where_recognition_differs(draft, index)
            label_notes.say_what_is_amiss(result, corrected, seen.tableau.warnings if seen else ())
        show_photo(board)
        if table and seen:
            st.image(inline(outlined(table.jpeg, seen.outline)), "Its place at the table", width="stretch")
        with st.expander("The whole photo", expanded=not seen, key=f"whole-{bool(seen)}"):
            st.image(inline(whole_photo(photo, queued.progress.fingerprint)), width="stretch", alt="The whole photo")
        if result.contents:
            st.button("Leave this tableau out", on_click=tab.once(lambda: draft.anew().answer(index, None)))
    with board_side:
        show_board(board)
    with st.bottom, st.container(horizontal=True, vertical_alignment="center"):
        asking = [f"tableau {number}" for number, each in enumerate(draft.results, 1) if each.questions]
        finishing_buttons(tab, queue, queued, saving, [*corrected.values()], bool(asking))
        steps, undone = draft.progress.steps, draft.progress.undone
        undo_buttons(partial(draft.step, True) if steps[1:] else None, partial(draft.step, False) if undone else None)
        if asking:
            st.markdown(f":orange[Answer the questions first ({', '.join(asking)}).]")


def add_to_the_datasets(tab: Tab, photo: Path, boards: list[Board]) -> None:
    """Encoded anew, which leaves out where and when it was taken."""
    with tab.showing_errors():
        tab.news.append(datasets.add(photo.name, encode_jpeg(load_photo(photo, _FULL_SIDE), 95), boards))


def finishing_buttons(
    tab: Tab, queue: LabelQueue, queued: Queued, saving: str, corrected: list[Board], is_asking: bool
) -> None:
    photo, following = queued.photo, name_of(queue.after(queued.photo.name))
    is_example, models = drafts.is_example(queue.home, photo), served_models()

    def finish(removes: bool) -> None:
        with tab.showing_errors():
            if removes:
                drafts.remove_example(queue.home, photo, tab.author)
                tab.news.append(f"{photo.name} was removed.")
            elif copy := drafts.confirm(Draft(queue.home, photo, models), corrected, queued.label, tab.author):
                tab.news.append(f"{copy.name} was replaced. The earlier one is kept in {copy.parent}.")
            if not removes and not queued.is_done and (saved := marking.labelled_cards(photo)) and saved[1].missing:
                tab.news.append("Saved. Mark the cards that were not found, or skip that.")
            else:
                go_to(queue, following)

    key = queued.progress.fingerprint + readable(photo.name)  # a late click must not land on the next photo
    is_barred = is_asking or (is_example and not corrected)
    st.button(saving, f"save-{key}", on_click=tab.once(lambda: finish(False)), type="primary", disabled=is_barred)
    st.button("Skip", f"skip-{key}", on_click=go_to, args=(queue, following), disabled=not following)
    if datasets.is_a_checkout() and not photo.is_relative_to(datasets.DATASETS):
        add = tab.once(lambda: add_to_the_datasets(tab, photo, corrected))
        st.button("Add to datasets", f"add-{key}", on_click=add, disabled=is_asking or not corrected)
    if is_example:
        with st.popover("Remove", icon=":material/delete:", key=f"removing-{key}"):
            st.markdown("This deletes the example's photo and label. The board that it came from stays.")
            st.button("Remove this example", f"remove-{key}", on_click=tab.once(lambda: finish(True)))


def show_screen() -> None:
    tab = this_tab()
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
    show_messages(tab, (folder, current and (current.photo, len(current.progress.steps))))
    if current:
        show_draft(tab, queue, current)
    elif queue.photos:
        st.success("Every photo here is done. Open one in the sidebar to look at it again.")
        if st.button("Measure recognition on them", icon=":material/analytics:"):
            preselect("measure", folder)
            st.session_state["measure-now"] = True
            st.switch_page("screens/measure.py")
    else:
        st.info("None of these files can be labelled; the sidebar says why.")
    if queue.unread:
        with bar:
            read_new_photos(queue, queue.unread)


show_screen()
