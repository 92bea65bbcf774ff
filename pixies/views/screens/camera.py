"""What the pinned camera button of a game says, and sends with its photo."""

from dataclasses import dataclass
from typing import Any

from pixies.play.game import Game
from pixies.play.turns import whose_turn
from pixies.views.screens.visit import Visit
from pixies.words.short_names import short_names
from scoring.text import Text

_NAME_LENGTH = 16


@dataclass(frozen=True)
class Camera:
    label: Text
    target: dict[str, Any]


def camera_for(visit: Visit, game: Game | None) -> Camera | None:
    """Gives None once every round is in."""
    if not game or not game.current_round:
        return None
    if turn := whose_turn(visit.journal, game, visit.viewer.author):
        label = Text("Photograph {player}", player=short_names(game.players, _NAME_LENGTH)[turn.player])
        return Camera(label, {"game": game.id, "turn": turn.id, "seen": turn.revision})
    return Camera(Text("Photograph round {number}", number=game.current_round), {"game": game.id})
