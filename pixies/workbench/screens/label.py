"""Label: go through a folder's photos, the most doubtful first, and write the board file of each."""

from pathlib import Path

import streamlit as st

from pixies.measuring import datasets, drafts
from pixies.measuring.drafts import Draft
from pixies.measuring.label_queue import LabelQueue, Queued, leave_at, survey
from pixies.measuring.labels import load_label
from pixies.storage import label_progress
from pixies.storage.files import home
from pixies.workbench import label_notes, marking
from pixies.workbench.app import served_models
from pixies.workbench.folders import NO_EXAMPLES, choose_folder, examples_folder, preselect
from pixies.workbench.tab import Tab, show_messages, this_tab
from pixies.workbench.text import plain, readable
from pixies.workbench.view import LABEL, open_address, show_view, toolbar
from scoring.board import Board
from scoring.errors import PixiesError

#: The journal names this author when an example's board is corrected.
_AUTHOR = "workbench.label"


def go_to(queue: LabelQueue, name: str | None) -> None:
    leave_at(queue.home, queue.folder, name)
    st.session_state["label-at"] = (queue.folder, name)
    open_address(this_tab(), LABEL, {})  # the address may still name a tableau of the last photo


def name_of(queued: Queued | None) -> str | None:
    return queued.photo.name if queued else None


def open_name(queue: LabelQueue) -> str | None:
    """Gives the photo that this tab is on, or else the one where the folder was left."""
    if st.session_state.get("label-at", [None])[0] != queue.folder:
        leave_at(queue.home, queue.folder, queue.left_at)
        st.session_state["label-at"] = (queue.folder, queue.left_at)
    name: str | None = st.session_state["label-at"][1]
    return name


def read_new_photos(queue: LabelQueue, photos: list[Path]) -> None:
    bar = st.empty()
    for done, photo in enumerate(photos):
        bar.progress(done / len(photos), f"Reading photo {done + 1} of {len(photos)}, to put the most doubtful first")
        survey(queue.home, photo, served_models())
    st.rerun()


def show_progress(queue: LabelQueue) -> None:
    done, count = sum(entry.is_done for entry in queue.photos), len(queue.photos) + len(queue.unread)
    st.progress(done / max(count, 1), f"**{done} of {count} done**")
    if unchecked := sum(bool(entry.label) and not entry.is_done for entry in queue.photos):
        st.caption(f"Labelled, but not checked here: {unchecked}")
    names = {queued.photo.name: readable(queued.photo.name) + " ✓" * queued.is_done for queued in queue.photos}
    if names:
        st.menu_button(
            "Go to a photo",
            [*names],
            key="go-to",
            on_click=lambda: go_to(queue, st.session_state["go-to"]),
            format_func=lambda name: plain(names[name]),
            width="stretch",
        )
    if queue.passed_over:
        with st.expander(f"{len(queue.passed_over)} passed over", expanded=True):
            st.warning(
                "\n\n".join(plain(f"{entry.photo.name}: {entry.progress.problem}") for entry in queue.passed_over)
            )


def opens_on(draft: Draft) -> str:
    """Gives the tableau that was first in doubt. It stays open when its doubt is settled."""
    key = f"tableau-{draft.key}"
    if key not in st.session_state:
        st.session_state[key] = str(draft.first_in_doubt)
    return str(st.session_state[key])


def show_draft(tab: Tab, queue: LabelQueue, queued: Queued) -> None:
    draft = Draft(queue.home, queued.photo, served_models())
    tools, corners, first = toolbar(), st.container(), opens_on(draft)
    show_view(LABEL, {"view": "draft", "draft": draft.key, "tableau": first})
    corrected = {number: result.board for number, result in enumerate(draft.results, 1) if result.contents}
    asking = [f"tableau {number}" for number, result in enumerate(draft.results, 1) if result.questions]
    index = next((n for n in range(len(draft.results)) if str(n) == st.query_params.get("tableau", first)), 0)
    with st.sidebar:
        saving = label_notes.say_what_saving_does(queued, corrected)
        if queued.label:
            label_notes.say_where_recognition_differs(draft, index)
        warnings = draft.seen[index].tableau.warnings if index in draft.seen else ()
        label_notes.say_what_is_amiss(draft.results[index], corrected, warnings)
    with tools:
        st.subheader(plain(queued.photo.name), anchor=False)
        if asking:
            st.markdown(f":orange[Answer the questions first ({', '.join(asking)}).]")
        finishing_buttons(tab, queue, queued, saving, [*corrected.values()], bool(asking))
    with st.sidebar:
        wants_corners = queued.label and marking.wants_corners(queued.photo, queued.is_done)
    if wants_corners:
        with corners:
            marking.mark_corners(tab, queued.photo)


def can_be_tests(folder: Path) -> bool:
    return datasets.is_a_checkout() and not folder.is_relative_to(datasets.DATASETS)


def add_to_the_datasets(tab: Tab, photo: Path, boards: list[Board]) -> None:
    with tab.showing_errors():
        if [result.board for result in Draft(home(), photo, served_models()).results if result.contents] != boards:
            raise PixiesError("The board changed just before that click, so nothing was added; add it again.")
        tab.news.append(datasets.added([datasets.add_file(photo, boards)]))


def add_all_to_the_datasets(tab: Tab, queue: LabelQueue) -> None:
    """A photo that cannot be added is named, and the others go on."""
    added = []
    for queued in queue.photos:
        try:
            if label := load_label(queued.photo):
                added.append(datasets.add_file(queued.photo, label.boards))
        except PixiesError as error:
            tab.errors.append(f"{queued.photo.name}: {error}")
    tab.news.append(datasets.added(added))


def show_finished(tab: Tab, queue: LabelQueue) -> None:
    st.success("Every photo here is done. Open one in the sidebar to look at it again.")
    with st.container(horizontal=True):
        if st.button("Measure recognition on them", icon=":material/analytics:"):
            preselect("measure", queue.folder)
            st.session_state["measure-now"] = True
            st.switch_page("screens/measure.py")
        if can_be_tests(queue.folder) and (count := sum(bool(queued.label) for queued in queue.photos)):
            add = tab.once(lambda: add_all_to_the_datasets(tab, queue))
            st.button(f"Add all {count} to datasets", "add-all", on_click=add, icon=":material/fact_check:")


def finishing_buttons(
    tab: Tab, queue: LabelQueue, queued: Queued, saving: str, corrected: list[Board], is_asking: bool
) -> None:
    photo, following = queued.photo, name_of(queue.after(queued.photo.name))
    is_example, models = drafts.is_example(queue.home, photo), served_models()

    def finish(removes: bool) -> None:
        with tab.showing_errors():
            if removes:
                drafts.remove_example(queue.home, photo, _AUTHOR)
                tab.news.append(f"{photo.name} was removed.")
            elif copy := drafts.confirm(Draft(queue.home, photo, models), corrected, queued.label, _AUTHOR):
                tab.news.append(f"{copy.name} was replaced. The earlier one is kept in {copy.parent}.")
            if not removes and not queued.is_done and (saved := marking.labelled_cards(photo)) and saved[1].missing:
                tab.news.append("Saved. Mark the cards that were not found, or skip that.")
            else:
                go_to(queue, following)

    key = queued.progress.fingerprint + readable(photo.name)  # a late click must not land on the next photo
    is_barred = is_asking or (is_example and not corrected)
    st.button(saving, f"save-{key}", on_click=tab.once(lambda: finish(False)), type="primary", disabled=is_barred)
    st.button("Skip", f"skip-{key}", on_click=go_to, args=(queue, following), disabled=not following)
    if can_be_tests(queue.folder):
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
    current = next((entry for entry in queue.photos if entry.photo.name == name), None)
    passed_over = next((queued for queued in queue.passed_over if queued.photo.name == name), None)
    if not (current or passed_over) and queue.unread:  # a photo that was asked for by name does not wait for the others
        read_new_photos(queue, [photo for photo in queue.unread if photo.name == name] or queue.unread)
    if not (current or passed_over) and (current := queue.after(None)):
        go_to(queue, current.photo.name)
    with st.sidebar:
        show_progress(queue)
    show_messages(tab, (folder, current and (current.photo, len(current.progress.steps))))
    if current:
        show_draft(tab, queue, current)
    elif passed_over:
        st.subheader(plain(passed_over.photo.name), anchor=False)
        st.warning(plain(f"This photo cannot be labelled. {passed_over.progress.problem}"))
        st.button("Go on with the others", on_click=go_to, args=(queue, None), disabled=not queue.photos)
    elif queue.photos:
        show_finished(tab, queue)
    else:
        st.info("None of these files can be labelled; the sidebar says why.")
    if queue.unread:
        with bar:
            read_new_photos(queue, queue.unread)


show_screen()
