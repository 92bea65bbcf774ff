"""Who has won a game."""

from scoring.text import Plural, Text, listed


def headline(winners: list[str], is_provisional: bool) -> Text:
    if is_provisional:
        return Plural("{players} leads", "{players} lead", n=len(winners), players=listed(winners))
    return Plural("{players} wins", "{players} share the win", n=len(winners), players=listed(winners))
