"""The errors that bad input causes. Each message is one sentence meant for a player."""


class PixiesError(Exception):
    """The base of every error that this project raises on purpose."""


class BoardError(PixiesError, ValueError):
    """A board, or a board file, that cannot be scored."""


class GameError(PixiesError, ValueError):
    """A game, or a round of one, that the rules do not allow."""
