"""What a photo, a file or an answer does to a deck."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from pixies.play.deck import DeckState, Shown
from pixies.play.deck_naming import naming_of
from scoring.cards import GIANTS

#: Far more than a deck is photographed again while any game still relies on it.
_SUPERSEDED_KEPT = 500


def with_shown(state: DeckState, new: Sequence[Shown], rim: float | None, again: Collection[str] = ()) -> DeckState:
    """`new` are the cards of one source. `again` are earlier pictures of them that have no name yet."""
    before, pictures = naming_of(state), {card.picture for card in new}
    giants = [card for card in new if card.said in GIANTS or not card.said]
    starts_over = sum(not card.flaw for card in giants) >= len(GIANTS)

    def stays(card: Shown) -> bool:
        name = before.names.get(card.picture)
        is_replaced = card.picture in pictures or (starts_over and (name is None or name in GIANTS))
        is_wanted = before.holders[name] == card if name else not card.flaw and card.picture not in again
        return is_wanted and not is_replaced

    kept = [card for card in state.cards if stays(card)]
    # What followed from cards that have just gone is still so.
    sources = {card.source for card in state.cards if card not in kept}
    kept = [replace(card, said=before.names.get(card.picture)) if card.source in sources else card for card in kept]
    after = state.with_cards([*kept, *new], {} if rim is None else {new[0].source: rim})
    names = naming_of(after).names
    # A picture that now has another name was wrongly named, and has not been superseded.
    renamed = {lesson for lesson in before.lesson_ids if names.get(lesson.split(":")[-1], "") not in lesson}
    gone = sorted(before.lesson_ids - naming_of(after).lesson_ids - renamed)
    return replace(
        after, superseded=(*(own for own in state.superseded if own not in renamed), *gone)[-_SUPERSEDED_KEPT:]
    )


def with_name(state: DeckState, card: Shown, name: str) -> DeckState:
    """Another picture that had the name loses it, unless that is just an earlier picture of this card.

    Two Giants of one colour that were mixed up change places.
    """
    names = naming_of(state).names
    was = names.get(card.picture)
    in_return = was if was in GIANTS and was != name and GIANTS[was].colors == GIANTS[name].colors else None
    others = [
        replace(other, said=in_return)
        if names.get(other.picture) == name and (other.source == card.source or was not in (None, name))
        else other
        for other in state.cards
        if other.picture != card.picture
    ]
    wrong = {was, name} if was not in (None, name) else set()
    superseded = tuple(lesson for lesson in state.superseded if lesson.partition(":")[0] not in wrong)
    return replace(state, cards=(*others, replace(card, said=name)), superseded=superseded)


def without(state: DeckState, card: Shown) -> DeckState:
    """The names that followed from it stay."""
    names = naming_of(state).names
    is_named = card.picture in names
    others = [other for other in state.cards if other.picture != card.picture]
    return state.with_cards([replace(own, said=names.get(own.picture)) if is_named else own for own in others])
