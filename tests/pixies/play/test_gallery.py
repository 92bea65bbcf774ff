import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pixies.play.facts import Called, LeftOut, Pictured, Shown
from pixies.play.gallery import gallery_of
from scoring.cards import GIANTS
from tests.decks import TWINS
from vision.attributes import GIANT_COLORS

A, B = TWINS


def pictured(giant, source="a", color=None, sure=0.999, clarity=0.7, **fields):
    """Its id says what it really is."""
    read = GIANT_COLORS.index(GIANTS[giant].colors) if color is None else color
    colors = np.log(np.where(np.arange(5) == read, sure, (1 - sure) / 4))
    return Pictured(f"{source}/{giant}", source, clarity=clarity, colors=tuple(colors), **fields)


def shown(*pictures):
    return Shown("photo", pictures)


def answered(*facts):
    while unnamed := gallery_of(facts).unnamed:
        facts += (Called(unnamed[0].picture.id, unnamed[0].picture.id[2:]),)
    return facts


def best(*facts):
    return {name: picture.id for name, picture in gallery_of(facts).known.items()}


WHOLE = answered(shown(*map(pictured, GIANTS)))
FROM_A_FILE = (Shown("file", tuple(pictured(giant, said=giant) for giant in GIANTS)),)


@settings(max_examples=8)
@given(st.permutations([*GIANTS]), st.integers(0, 4), st.integers(0, 4))
def test_nine_answers_name_all_fourteen_even_if_a_colour_is_misread(giants, first, second):
    misread = pictured(giants[0], color=first, sure=0.7), pictured(giants[1], color=second, sure=0.9)
    # The last of each colour must be one that was read well.
    is_fair = {GIANTS[giant].colors for giant in giants[2:]} == set(GIANT_COLORS)
    facts = answered(shown(*misread, *map(pictured, giants[2:])))
    assert best(*facts) == {giant: f"a/{giant}" for giant in GIANTS}
    assert len(facts) - 1 <= 9 + (not is_fair)


def test_correcting_one_twin_corrects_the_other_whatever_their_source():
    apart = shown(pictured(A, said=A)), shown(pictured(B, "b", said=B))
    for facts in (WHOLE, FROM_A_FILE, apart):
        before, after = best(*facts), best(*facts, Called(f"a/{A}", B, A))
        assert after == before | {A: before[B], B: before[A]}


def test_an_answer_on_a_board_overrules_the_card_that_it_surely_is():
    on_a_board = Shown("board", (pictured(A, "b", said=B, clarity=0.5, alike=(f"a/{A}",), is_sure=True),))
    assert [best(*WHOLE, on_a_board)[twin] for twin in TWINS] == [f"a/{B}", f"a/{A}"]
    assert best(*WHOLE, on_a_board, LeftOut((f"b/{A}",))) == best(*WHOLE)


def test_a_poor_picture_that_is_corrected_takes_no_name_from_a_good_one():
    poor = shown(pictured(B, "b", said=A, clarity=0.3))
    gallery = gallery_of((*FROM_A_FILE, poor, Called(f"b/{B}", B, A)))
    assert [[picture.id for picture in gallery.by_card[twin]] for twin in TWINS] == [[f"a/{A}"], [f"a/{B}", f"b/{B}"]]


def test_a_flawed_card_is_named_but_not_known_and_another_photo_adds_it():
    giant = "giant-row-green-color"
    facts = answered(shown(*(pictured(each, flaw="glare" if each == giant else None) for each in GIANTS)))
    assert (gallery_of(facts).best[giant].flaw, giant in best(*facts)) == ("glare", False)
    facts += (shown(pictured(giant, "b")),)
    assert [asked.options for asked in gallery_of(facts).unnamed] == [[giant]]
    facts = answered(*facts)
    assert best(*facts)[giant] == f"b/{giant}"
    assert best(*facts, shown(pictured(giant, "c", said=giant, flaw="cut")))[giant] == f"b/{giant}"


def test_a_bit_of_a_known_card_is_not_asked_about():
    gallery = gallery_of((*WHOLE, shown(pictured(A, "b", flaw="cut"))))
    assert (gallery.unnamed, gallery.known) == ([], gallery_of(WHOLE).known)


def test_a_card_like_the_one_known_twin_is_asked_about():
    again = shown(pictured(A, "b", alike=(f"a/{A}",)))
    (unnamed,) = gallery_of((*FROM_A_FILE, LeftOut((f"a/{B}",)), again)).unnamed
    assert unnamed.options == [A, B]


def test_the_clearest_pictures_are_matched_and_of_equals_the_latest():
    more = [
        shown(pictured(A, source, said=A, clarity=clarity))
        for source, clarity in zip("bcd", (0.4, 0.9, 0.7), strict=True)
    ]
    assert [picture.source for picture in gallery_of((*FROM_A_FILE, *more)).to_match[A]] == ["c", "d", "a"]


def test_a_numbered_card_is_corrected_and_two_that_were_mixed_up_change_places():
    both = shown(Pictured("one", "a", "red-5"), Pictured("two", "a", "red-5-x1"))
    assert best(both, Called("one", "red-5-x1", "red-5")) == {"red-5-x1": "one", "red-5": "two"}


def test_two_alike_pictures_with_one_name_confirm_it():
    first = Shown("board", (Pictured("first", "photo 1", "giant-row-red-color"),))
    for name, confirmed in (("giant-row-red-color", {"first", "second"}), ("giant-row-green-color", set())):
        second = Shown("board", (Pictured("second", "photo 2", name, alike=("first",), is_sure=True),))
        assert gallery_of((first, second)).confirmed == confirmed
