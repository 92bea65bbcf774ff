"""A player who sees the cards, and answers whatever the page asks."""

from scoring.names import card_name
from tests.pixies.stored import game


def labels_by_seat(game_id, number, boards):
    """Each seat's true board, by the cards that it shares most with."""
    return {
        seat.id: max(boards, key=lambda board: len(board.contents.items() & seat.result.contents.items()))
        for seat in game(game_id).round(number).values()
    }


def answer_one(phone, say, labels):
    """Returns the kind of question that it was."""
    ask = phone.page.locator(".ask")
    _, kind, about, *space = ask.get_attribute("id").split("-")
    if kind == "card":
        name = say.capitalized(card_name(labels[about][space[0]]))
        if not phone.button(name).count():
            phone.tap(ask.locator("#another"))
        phone.tap(name)
    elif kind == "look":
        form, label = phone.page.locator(f"#stacks-{about}"), labels[about]
        for space in sorted(label.faceup, key=lambda space: space in label.validated):
            box = phone.page.locator(f"#stack-{about}-{space}")
            if form.count() and box.count() and box.is_checked() != (space in label.validated):
                phone.tap(box)
        if form.count():
            phone.tap(phone.page.locator(f"#confirm-{about}"))
    else:
        phone.tap(ask.get_by_role("button").first)
    return kind


def answer_all(phone, say, labels):
    """None of these taps is counted."""
    taps = phone.taps
    while phone.page.locator(".ask").count():
        answer_one(phone, say, labels)
    phone.taps = taps
