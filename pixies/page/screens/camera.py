"""What the pinned camera button of a game says, and sends with its photo."""

from dataclasses import dataclass
from typing import Any

from pixies.page.screens.request import ScreenRequest
from pixies.play.game import Game
from pixies.play.turns import whose_turn
from pixies.words.short_names import short_names
from scoring.text import Text

_NAME_LENGTH = 16


@dataclass(frozen=True)
class Camera:
    label: Text
    target: dict[str, Any]


def camera_for(request: ScreenRequest, game: Game | None) -> Camera | None:
    """None once every round is in."""
    if not game or not game.current_round:
        return None
    if turn := whose_turn(request.journal, game, request.visitor.author):
        label = Text("Photograph {player}", player=short_names(game.players, _NAME_LENGTH)[turn.player])
        return Camera(label, {"game": game.id, "turn": turn.id, "seen": turn.revision})
    return Camera(Text("Photograph round {number}", number=game.current_round), {"game": game.id})
