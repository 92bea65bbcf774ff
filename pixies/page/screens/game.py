"""A game's standings and ending, and one of its rounds with all its questions."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from pixies.page.screens.next_step import next_step
from pixies.page.screens.remedies import flips, remedies
from pixies.page.screens.request import Screen, ScreenRequest
from pixies.page.screens.shown_board import ShownBoard
from pixies.page.screens.table import as_seated, seated_marks
from pixies.play.game import Game
from pixies.play.game_export import bg_stats_link
from pixies.play.whole_table import LEFT_OVER, MANY_LEFT_OVER
from pixies.storage import games, tables
from pixies.words.breakdown import TITLES
from scoring.round_score import ROUNDS
from scoring.text import Plural, Text


def game(request: ScreenRequest) -> Screen:
    stored = games.get(request.db, request.address["game"])
    boards = {n: {player: ShownBoard(request.db, seat) for player, seat in stored.round(n).items()} for n in ROUNDS}
    number, photos = request.number("round"), tables.of_game(request.db, stored.id)
    values: dict[str, Any] = {
        "game": stored,
        "boards": boards,
        "show": request.address.get("show"),
        "next": next_step(stored),
        "checks": [(check, remedies(check, boards[check.round_number])) for check in stored.checks],
        "unseated": next((photo for photo in photos[:1] if photo.id not in [own.table for own in stored.tables]), None),
        "flips": flips,
    }
    if number in ROUNDS:
        seated = stored.table_of(number)
        table = next((table for table in photos if seated and table.id == seated.table), None)
        missed = table and table.left_over >= MANY_LEFT_OVER and stored.unscored(number)
        marks = seated_marks(table, seated, stored) if table and seated else []
        return "round.html", {
            **values,
            "number": number,
            "table": table,
            "marks": marks,
            "seats": as_seated(seated, stored) if seated else "",
            "missed": missed and LEFT_OVER,
        }
    under_way = bool(values["next"] and not values["next"].untouched)
    in_seats = sorted(stored.standings, key=lambda standing: stored.players.index(standing.player))
    begun = [n for n in ROUNDS if len(stored.unscored(n)) < len(stored.players)]
    values |= {"rows": in_seats if under_way else stored.standings, "latest": boards[begun[-1]] if begun else {}}
    return "game.html", values | (_ending(request, stored) if stored.current_round is None else {})


def _ending(request: ScreenRequest, game: Game) -> dict[str, Any]:
    parts = {player: [Counter(game.parts(player, n)) for n in ROUNDS] for player in game.players}
    used = {part for rounds in parts.values() for own in rounds for part in own if own[part]}
    say = request.visitor.say
    headline = Plural(
        "{players} wins", "{players} share the win", n=len(game.winners), players=say.listed(game.winners)
    )
    if game.provisional:
        headline = Plural("{players} leads", "{players} lead", n=len(game.winners), players=say.listed(game.winners))
    poster = {
        "headline": say(headline),
        "note": " · ".join(
            [say.day(game.created, request.visitor.zone), *[say(Text("provisional"))] * game.provisional]
        ),
        "rows": [{**asdict(standing), "seat": game.players.index(standing.player)} for standing in game.standings],
    }
    return {
        "headline": headline,
        "poster": poster,
        "parts": parts,
        "columns": [part for part in (*TITLES, "other") if part in used],
        "bg_stats": bg_stats_link(game, request.visitor.zone),
    }
