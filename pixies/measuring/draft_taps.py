"""Taps on a draft of a label. They have the names and arguments of those on a stored board."""

from pixies.measuring.drafts import Draft
from pixies.play import answering
from pixies.service.actions import Actions, Key

actions = Actions()


@actions.add
def set_card(draft: Draft, tableau: int, space: str, content: str, is_new: bool = False) -> None:
    draft.answer(tableau, lambda result: answering.answer(result, space, content))


@actions.add
def tick(draft: Draft, tableau: int, space: str, checked: bool) -> None:
    draft.answer(tableau, lambda result: answering.tick(result, space, checked))


@actions.add
def vouch_for(
    draft: Draft,
    tableau: int,
    codes: list[Key],
    check: Key | None = None,
    validated: dict[str, bool] | None = None,
    no_giants: list[Key] | None = None,
) -> None:
    draft.answer(tableau, lambda result: answering.confirmation(result, validated or {}, no_giants or []))


@actions.add
def leave_out(draft: Draft, tableau: int) -> None:
    draft.answer(tableau, None)


@actions.add
def undo(draft: Draft, tableau: int) -> None:
    draft.step(back=True)


@actions.add
def redo(draft: Draft, tableau: int) -> None:
    draft.step(back=False)
