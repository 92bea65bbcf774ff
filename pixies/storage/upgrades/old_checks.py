"""Release 0.2 dismissed all the cards that show twice in a round with one key, such as "1:same_card"."""

from collections.abc import Iterable

from pixies.play.game import Game


def todays_keys(game: Game, keys: Iterable[str]) -> list[str]:
    """Replaces such a key with those of the checks that it stands for. Any other key stays."""
    found = ([check.key for check in game.checks if check.key.startswith(f"{key}:")] or [key] for key in keys)
    return [*dict.fromkeys(key for group in found for key in group)]
