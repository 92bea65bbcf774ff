"""What is amiss across a round's tableaux."""

from collections.abc import Sequence

from pixies.play.facts import Written
from pixies.play.warnings import LEFT_OVER, MANY_LEFT_OVER
from pixies.whole_table.appearances import POOR_VIEWS
from scoring.board import Board
from scoring.checks import Notice, check_table
from scoring.game import MAX_PLAYERS, MIN_PLAYERS
from scoring.round_score import score
from vision.decoded import Tableau
from vision.pipeline import Shot


def across_the_table(
    inputs: Sequence[Shot | Written], players: Sequence[Board], flower_power: bool | None
) -> list[Notice]:
    warnings = []
    if any(isinstance(shot, Shot) and shot.left_over >= MANY_LEFT_OVER for shot in inputs) and len(inputs) == 1:
        warnings.append(Notice("cards_left_over", LEFT_OVER))
    if players and not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        message = f"A round has {MIN_PLAYERS} to {MAX_PLAYERS} players, and this one shows {len(players)}."
        warnings.append(Notice("player_count", message))
    boards = {f"Tableau {number}": board for number, board in enumerate(players, 1)}
    checks = check_table(boards, max(len(boards), MIN_PLAYERS), bool(flower_power))
    return warnings + [Notice(check.code, check.message) for check in checks]


def about_one(name: str, tableau: Tableau, round_number: int, flower_power: bool | None) -> list[Notice]:
    notices = [
        Notice(warning.code, f"{name} {POOR_VIEWS[warning.code]}; add a closer photo of that one alone.")
        for warning in tableau.warnings
        if warning.code in POOR_VIEWS
    ]
    alone, together = (score(board, round_number, flower_power).total for board in (tableau.alone, tableau.board))
    if alone != together:
        message = f"{name} scores {together} rather than {alone}, once the other players' cards are weighed."
        notices.append(Notice("changed_by_the_table", message))
    return notices
