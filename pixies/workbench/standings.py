"""A game's sums and its winner, in Streamlit's own words and table."""

import streamlit as st

from pixies.play.game import Game, Seat
from pixies.words.headline import headline
from pixies.workbench.text import plain
from scoring.round_score import ROUNDS


def total_of(seat: Seat, game: Game | None) -> str:
    """Gives the total, with a question mark while it is provisional."""
    is_in_doubt = game.is_in_doubt(seat) if game else seat.result.provisional
    return "\N{EN DASH}" if seat.result.total is None else str(seat.result.total) + "?" * is_in_doubt


def state_of(game: Game) -> str:
    return (
        f"Round {game.current_round} of {len(ROUNDS)}"
        if game.current_round
        else headline(game.winners, game.provisional)
    )


def _sum_of(game: Game, player: str) -> str:
    is_in_doubt = any(game.is_in_doubt(seat) for seat in game.seats if seat.player == player)
    return str(game.total_after(player, ROUNDS[-1])) + "?" * is_in_doubt


def in_one_line(game: Game) -> str:
    sums = (f"{plain(standing.player)} **{_sum_of(game, standing.player)}**" for standing in game.standings)
    return " · ".join([*[f"**{plain(state_of(game))}**"] * (not game.current_round), *sums])


def show_standings(game: Game) -> None:
    players = [standing.player for standing in game.standings]
    rounds = {
        f"Round\N{NO-BREAK SPACE}{n}": [total_of(game.round(n)[player], game) for player in players] for n in ROUNDS
    }
    columns = {"Player": [*map(plain, players)], **rounds, "Total": [f"**{_sum_of(game, p)}**" for p in players]}
    st.table(columns, border="horizontal", hide_index=True, alt="Standings")
