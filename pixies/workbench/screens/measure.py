"""Measure: `pixies eval` on labelled photos, with each failure beside its label."""

from collections.abc import Collection
from pathlib import Path

import streamlit as st

from pixies.measuring.evaluation import Measure
from pixies.measuring.label_queue import leave_at
from pixies.measuring.run import Measured, Run
from pixies.measuring.verdict import TITLES, Verdict, confusions, measures_of, rate_text
from pixies.recognition import load_networks
from pixies.storage import label_progress
from pixies.storage.files import home
from pixies.workbench.app import served_models
from pixies.workbench.folders import NO_EXAMPLES, choose_folder, examples_folder, preselect, typed_folder
from pixies.workbench.text import capitalized, inline, plain, readable, short_name, space_state
from scoring.board import Board
from scoring.errors import PixiesError
from scoring.names import space_name
from scoring.spaces import EMPTY, POSITION

_FAILURES_A_PAGE = 5
_HEADLINES = ("right_in_the_end", "answers", "exact", "silently_wrong")
_STACKS = {True: "A validated card", False: "A card that is not validated"}


@st.cache_resource
def latest_run(data_folder: Path) -> list[Run]:
    """There is at most one run, shared by all tabs, so that it outlives a reload."""
    return []


def ask_for_run(last: Run | None) -> Run | None:
    folder = choose_folder("measure", last.folder if last else label_progress.last_folder(home()))
    first, second, *_ = [*(last.models if last else [served_models()]), None]
    if "measure-models" not in st.session_state:
        typed = {"measure-models": readable(first or ""), "measure-other": readable(second or "")}
        st.session_state.update(typed | {"measure-taught": bool(last and last.taught)})
    first = typed_folder(st.text_input("Models", key="measure-models", placeholder="The shipped ones"))
    second = typed_folder(st.text_input("Compare with", key="measure-other", placeholder="A folder of models"))
    taught = st.checkbox("Use My deck", key="measure-taught")
    is_clicked = st.button("Measure", type="primary", icon=":material/play_arrow:", width="stretch")
    if not (st.session_state.pop("measure-now", False) or is_clicked):
        return None
    if folder is None or (folder == examples_folder() and not any(folder.glob("[!.]*"))):
        raise PixiesError(NO_EXAMPLES if folder else "Type a folder of labelled photos first.")
    models = [first, *filter(None, [second])]
    for model_folder in models:
        load_networks(model_folder)
    try:
        return Run(folder, models, taught)
    except PixiesError as error:
        raise PixiesError(f"{folder}: {error}") from None


def complete(run: Run) -> None:
    waiting, bar = run.waiting(), st.empty()
    for done, photo in enumerate(waiting, len(run.photos) - len(waiting)):
        bar.progress(done / len(run.photos), f"Measuring {plain(photo.name)} ({done + 1} of {len(run.photos)})")
        run.measure(photo)
    bar.empty()


def model_names(run: Run) -> list[str]:
    names = [readable(models.name) if models else "Shipped models" for models in run.models]
    return names if len({*names}) == len(names) else [f"{name} ({number})" for number, name in enumerate(names, 1)]


def show_headlines(verdicts: dict[str, list[Verdict]]) -> None:
    """Shows the measures of the last models, and how they differ from the first."""
    first, last = (measures_of([*verdicts.values()][index]) for index in (0, -1))
    if len(verdicts) > 1:
        st.caption(plain("{1}, against {0}:".format(*verdicts)))
    for name, column in zip(_HEADLINES, st.columns(len(_HEADLINES)), strict=True):
        more = last[name].count - first[name].count
        column.metric(
            TITLES[name],
            rate_text(name, last[name]) if last[name].out_of else None,
            f"{more:+} {'answer' if name == 'answers' else 'board'}{'s' * (abs(more) > 1)}" if more else None,
            "inverse" if name in ("answers", "silently_wrong") else "normal",
            border=True,
        )


def with_counts(name: str, measure: Measure) -> str:
    return f"**{rate_text(name, measure)}** ({measure.count} / {measure.out_of})" if measure.out_of else ""


def show_measures(verdicts: dict[str, list[Verdict]]) -> None:
    found = {models: measures_of(measured) for models, measured in verdicts.items()}
    names = [name for name in TITLES if any(measures[name].out_of for measures in found.values())]
    columns = {
        plain(models): [with_counts(name, measures[name]) for name in names] for models, measures in found.items()
    }
    st.table({"The measure": [TITLES[name] for name in names], **columns}, border="horizontal", hide_index=True)


def show_confusions(verdicts: dict[str, list[Verdict]]) -> None:
    counts = {models: confusions(measured) for models, measured in verdicts.items()}
    pairs = sorted({pair for counted in counts.values() for pair in counted}, key=repr)
    pairs.sort(key=lambda pair: -sum(counted[pair] for counted in counts.values()))
    if not pairs:
        st.markdown("No card was taken for another.")
        return
    named = [
        [_STACKS[verdict] if isinstance(verdict, bool) else short_name(verdict) for verdict in pair] for pair in pairs
    ]
    times = {
        plain(models) if len(counts) > 1 else "Times": [counted[p] for p in pairs] for models, counted in counts.items()
    }
    columns = {"What it is": [verdict[0] for verdict in named], "Read as": [verdict[1] for verdict in named], **times}
    st.table(columns, border="horizontal", hide_index=True, height=480 if len(pairs) > 11 else "content")


def show_grid(title: str, board: Board | None, wrong: Collection[str], color: str, first_line: int) -> None:
    st.markdown(f"**{title}**")
    if board is None:
        st.caption("No such tableau.")
        return
    cells = {
        position: f":{color}-background[**{space_state(board, space)}**]"
        if space in wrong
        else space_state(board, space) * (board[space] != EMPTY)
        for space, position in POSITION.items()
    }
    rows = [[cells.get((row, column), "") for column in range(first_line, 3)] for row in range(first_line, 3)]
    st.table(rows, hide_header=True, hide_index=True)


def show_verdict(verdict: Verdict, picture: bytes | None, models: str | None) -> None:
    if models:
        st.markdown(f"**{plain(models)}**" + ": read right." * (not verdict.is_failure))
    if not verdict.is_failure:
        return
    photo_side, boards_side = st.columns([1, 3])
    if picture:
        photo_side.image(inline(picture), width="stretch", alt="The photo, with the wrong spaces in red")
    with boards_side:
        if verdict.headline:
            st.markdown(f":red[**{plain(verdict.headline)}**]")
        for tableau in verdict.tableaux:
            if (tableau.outcome.exact and tableau.outcome.right_in_the_end) or not (tableau.expected or tableau.read):
                continue
            wrong = {} if tableau.outcome.refused else {space.space: space.asked for space in tableau.outcome.wrong}
            first_line = -any(board.giants for board in (tableau.expected, tableau.read) if board)
            expected_side, read_side = st.columns(2)
            with expected_side:
                show_grid("Expected", tableau.expected, wrong, "green", first_line)
            with read_side:
                show_grid("Read", tableau.read, wrong, "red", first_line)
            asked = (f"{capitalized(space_name(s))} was {'' if wrong[s] else '**not** '}asked about." for s in wrong)
            st.caption(" ".join(asked))


def mend(photo: Path) -> None:
    leave_at(home(), photo.parent, photo.name)
    preselect("label", photo.parent)
    st.session_state["label-at"] = (photo.parent, photo.name)
    st.switch_page("screens/label.py")


def show_failures(failures: list[Measured], names: list[str]) -> None:
    st.subheader(f"Failures: {len(failures)}", anchor=False)
    pages = -(-len(failures) // _FAILURES_A_PAGE)
    page = st.pagination(pages, key=f"failures-{pages}") if pages > 1 else 1
    for failure in failures[(page - 1) * _FAILURES_A_PAGE :][:_FAILURES_A_PAGE]:
        photo = failure.verdicts[0].photo
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"#### {plain(photo.name)}")
                if st.button(
                    "Mend its label" if failure.label else "Label it", f"mend-{photo.name!a}", icon=":material/edit:"
                ):
                    mend(photo)
            for verdict, picture, name in zip(failure.verdicts, failure.pictures, names, strict=True):
                show_verdict(verdict, picture, name if len(names) > 1 else None)


def mildness(failure: Measured) -> tuple[bool, ...]:
    """A total that stays wrong matters most, then a space that nobody was asked about, and a missing label least."""
    failed = [verdict for verdict in failure.verdicts if verdict.is_failure]
    return min(
        (not failure.label, verdict.right_in_the_end, all(space.asked for space in verdict.wrong)) for verdict in failed
    )


def show_run(run: Run) -> None:
    st.subheader(plain(f"{run.folder.name}: {len(run.photos)} photo{'s' * (len(run.photos) != 1)}"), anchor=False)
    complete(run)
    results, names = run.results(), model_names(run)
    verdicts = {name: [verdict.verdicts[index] for verdict in results] for index, name in enumerate(names)}
    if errors := [verdict.error for verdict in verdicts[names[0]] if verdict.error]:
        st.error("\n\n".join(map(plain, errors)))
    show_headlines(verdicts)
    measures_side, confusions_side = st.columns(2, gap="medium")
    with measures_side:
        st.subheader("Measures", anchor=False)
        show_measures(verdicts)
    with confusions_side:
        st.subheader("Confused", anchor=False)
        show_confusions(verdicts)
    failures = [own for own in results if any(verdict.is_failure for verdict in own.verdicts)]
    show_failures(sorted(failures, key=mildness), names)


def show_screen() -> None:
    latest = latest_run(home())
    with st.sidebar:
        run = ask_for_run(next(iter(latest), None))
    if run:
        latest[:] = [run]
    if latest:
        show_run(latest[0])
    else:
        st.title("Measure recognition", anchor=False)
        st.markdown(
            "Choose labelled photos in the sidebar. Each is read and compared with the board file beside it, "
            "as `pixies eval` does. A photo with no board file should be refused."
        )


show_screen()
