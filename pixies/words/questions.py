"""How a question is put, wherever it is asked."""

from scoring.cards import GIANTS
from scoring.names import card_name, card_traits, short_effect, space_name
from scoring.text import Plural, Text
from vision.decoded import Question

#: These go by `WhichCard.reason`.
REASONS = {
    "covered": Text("Something covers this space."),
    "glare": Text("Glare hides this space."),
    "out_of_frame": Text("This space is out of the frame."),
    "card_cut": Text("This card is cut off."),
    "giant_cut": Text("This Giant is cut off."),
    "astray": Text("This card lies away from its place. Does it belong here?"),
    "disputed": Text("My deck gives this Giant another colour than the photo shows."),
    "renamed": Text("My deck now names this Giant otherwise, and that would change the total."),
    "twins": Text("Two Giants have this colour, and only what they do differs."),
    "twins_from_afar": Text("Two Giants have this colour. From so far off, you may be asked again."),
    "twins_again": Text("Asked again: two Giants may look alike."),
    "too_far": Text("This card is too far off to read surely."),
    "blurred": Text("The photo is blurred here."),
    "dark": Text("The photo is dark here."),
    "unclear": Text("The photo does not show this space clearly."),
    "unseen_stack": Text("A photo cannot show a card that lies squarely under another."),
    "unseen_giants": Text("These places are out of the photo. Tap any that holds a Giant."),
}


def card_title(question: Question) -> Text:
    """Gives the question that stands beside the card's picture."""
    return Text("What does this Giant do?") if question.between_twins else Text("What lies here?")


def option_words(question: Question, content: str) -> str:
    """The question already says where a Giant lies, and between twins also its colour."""
    if content not in GIANTS:
        return card_name(content)
    effect = short_effect(GIANTS[content])
    return effect if question.between_twins else Text("{card}, {effect}", card=card_traits(content)[0], effect=effect)


def look_title(missing: int | None, has_ticks: bool) -> Text:
    """`missing` is how many more cards need a tick, where that is known."""
    if not missing:
        return Text("Are the ticks right?") if has_ticks else Text("Tap each card that is validated")
    if missing < 0:
        return Plural("{n} tick too many: tap it away", "{n} ticks too many: tap them away", n=-missing)
    if has_ticks:
        return Plural("Tap {n} more validated card", "Tap {n} more validated cards", n=missing)
    return Plural("Tap {n} validated card", "Tap {n} validated cards", n=missing)


def in_full(question: Question) -> str:
    """Gives the question for a place where there is no picture, such as the terminal."""
    where = f"on {space_name(question.space)}" if question.space.isdigit() else space_name(question.space)
    if question.kind == "validated":
        asked = f"Does the card {where} lie on another card?"
    else:
        asked = f"Which of the two twin Giants lies {where}?" if question.between_twins else f"What lies {where}?"
    return f"{asked} {REASONS[question.cause]}" if question.cause else asked
