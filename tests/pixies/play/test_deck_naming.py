import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pixies.play.deck import DeckState, Shown, lesson_id
from pixies.play.deck_changes import with_name, with_shown, without
from pixies.play.deck_naming import naming_of
from scoring.cards import GIANTS
from tests.decks import TWINS
from vision.attributes import GIANT_COLORS


def shown(giant, source="a", color=None, sure=0.999, **fields):
    """Its picture is named after what it really is."""
    read = GIANT_COLORS.index(GIANTS[giant].colors) if color is None else color
    colors = np.log(np.where(np.arange(5) == read, sure, (1 - sure) / 4))
    return Shown(f"{source}/{giant}", source, colors=tuple(colors), **fields)


def answered(state):
    answers = 0
    while unnamed := naming_of(state).unnamed:
        state, answers = with_name(state, unnamed[0].card, unnamed[0].card.picture[2:]), answers + 1
    return state, answers


def pictures(state):
    return {name: card.picture for name, card in naming_of(state).known.items()}


def whole(source="a"):
    return answered(with_shown(DeckState(), [shown(giant, source) for giant in GIANTS], None))[0]


@settings(max_examples=8)
@given(st.permutations([*GIANTS]), st.integers(0, 4), st.integers(0, 4))
def test_nine_answers_name_all_fourteen_even_if_a_colour_is_misread(giants, first, second):
    cards = [shown(giants[0], color=first, sure=0.7), shown(giants[1], color=second, sure=0.9), *map(shown, giants[2:])]
    # The last of each colour must be one that was read well.
    is_fair = {GIANTS[giant].colors for giant in giants[2:]} == set(GIANT_COLORS)
    state, answers = answered(with_shown(DeckState(), cards, None))
    assert pictures(state) == {giant: f"a/{giant}" for giant in GIANTS}
    assert answers <= 9 + (not is_fair)


def test_correcting_one_twin_corrects_the_other_in_a_photo_and_in_a_file():
    from_a_file = DeckState(tuple(Shown(f"a/{giant}", "a", giant) for giant in GIANTS))
    for state in (whole(), from_a_file):
        swapped = with_name(state, state.card(f"a/{TWINS[0]}"), TWINS[1])
        assert [pictures(swapped)[twin] for twin in TWINS] == [f"a/{twin}" for twin in TWINS[::-1]]
        assert len(pictures(swapped)) == len(GIANTS)


def test_a_flawed_card_is_named_but_not_known_and_another_photo_adds_it():
    giant = "giant-row-green-color"
    cards = [shown(own, flaw="glare" if own == giant else None) for own in GIANTS]
    state, _ = answered(with_shown(DeckState(), cards, None))
    assert (naming_of(state).holders[giant].flaw, giant in pictures(state)) == ("glare", False)
    state, answers = answered(with_shown(state, [shown(giant, "b")], None))
    assert (answers, pictures(state)[giant]) == (0, f"b/{giant}")
    assert pictures(with_shown(state, [shown(giant, "c", said=giant, flaw="cut")], None))[giant] == f"b/{giant}"


def test_a_bit_of_a_known_card_is_not_asked_about():
    state = with_shown(whole(), [shown(TWINS[0], "b", flaw="cut")], None)
    assert (naming_of(state).unnamed, pictures(state)) == ([], pictures(whole()))


def test_a_card_like_a_known_twin_is_asked_about():
    state = without(whole(), whole().card(f"a/{TWINS[1]}"))
    (unnamed,) = naming_of(with_shown(state, [shown(TWINS[0], "b", like=TWINS)], None)).unnamed
    assert unnamed.options == [*TWINS]


def test_boards_may_rely_on_a_replaced_picture_until_its_name_proves_wrong():
    first = whole()
    lesson = lesson_id(TWINS[0], first.card(f"a/{TWINS[0]}"))
    again = with_shown(first, [shown(giant, "b", said=giant) for giant in GIANTS], None)
    assert (len(again.cards), lesson in naming_of(again).lesson_ids) == (len(GIANTS), True)
    assert lesson not in naming_of(with_name(again, again.card(f"b/{TWINS[0]}"), TWINS[1])).lesson_ids
