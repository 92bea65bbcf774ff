"""Two phones do anything in any order, each from what it last looked at."""

import shutil
from collections import Counter
from functools import cache, partial
from operator import attrgetter
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec import to_builtins

from pixies.play.asks import asks_at, asks_of_round
from pixies.play.derive_game import derive_game, derive_single
from pixies.play.facts import GALLERY
from pixies.play.journal import Journal
from pixies.play.steps import Reach, to_undo
from pixies.service import camera
from pixies.service.actions import new_id
from pixies.service.reading_process import Read
from pixies.storage import entries, photos, replies, seats, tables
from pixies.storage.files import StorageError, home
from scoring.cards import CARDS, GIANTS, twin_of
from tests.decks import naming
from tests.helpers import board
from tests.pixies.page.routes.playing import button, start
from tests.pixies.stored import game, made_up_photo, photographed_table, read, seat, written
from tests.vision.factories import SINGLE, dropped, seen_board

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"
BLUE = "giant-column-blue-validated"
#: What lies on the table, with what its photo shows of the stacks.
DEALT = [
    (board("red-1-s3*", "red-5", "red-9", facedown="234678", top1=A), {"1": SINGLE}),
    (board("blue-1-s6*", "blue-4", "blue-5", facedown="23678", top1=B, top3=BLUE), {"4": dropped(-1)}),
    (board("green-1-s5*", "green-5*", "green-6-x1", facedown="234789"), {}),
]
ANSWERS = [("5", "yellow-5"), ("5", "facedown"), ("9", "blue-9-x6"), ("9", "empty")]
ANSWERS += [(space, giant) for space in ("top1", "top3") for giant in (A, B, BLUE, "empty")]
#: Two rounds of two players, and a single board.
SEATS = st.integers(0, 4)
#: Which phone, whether it looks first, what it says to a conflict, and what happens on the way and afterwards.
WAYS = st.tuples(
    st.integers(0, 1), st.booleans(), st.booleans(), st.sampled_from(["", "", "undo", "undo", "twice", "fails"])
)


@cache
def cards_of(dealt):
    return seen_board(DEALT[dealt][0], beneath=DEALT[dealt][1])


def journal(db):
    return Journal(partial(entries.about, db))


class Evening(RuleBasedStateMachine):
    def __init__(self, new_visitor):
        super().__init__()
        shutil.rmtree(home(), ignore_errors=True)
        self.phones = [new_visitor(), new_visitor()]
        self.game_id = start(self.phones[0], "A", "B", little_giants=True)
        self.ids = [held.id for held in game(self.game_id).seats[:4]] + [written(board("yellow-6"))]
        #: By step: the space that an answer took a Giant from.
        self.taken_from = {}
        self.seen = [self.revisions(), self.revisions()]
        self.tables, self.shown_in, self.undone = [], {}, set()
        #: Each as its step, phone, tableau, space and what was said.
        self.answers = []

    def seats(self):
        return read(lambda db: [seats.get(db, seat_id) for seat_id in self.ids])

    def revisions(self):
        return {held.id: held.revision for held in self.seats()}

    def results(self):
        return [held.result for held in self.seats()]

    def state(self):
        stored, lessons = game(self.game_id), naming().names
        return self.results(), stored.tables, stored.clockwise, stored.flower_power, lessons

    def send(self, way, action, **arguments):
        """Returns the step, if it stands."""
        number, looks, insists, then = way
        phone, before, last = self.phones[number], self.state(), max(self.revisions().values())
        self.seen[number] = seen = self.revisions() if looks else self.seen[number]
        given = {name: value(seen) if callable(value) else value for name, value in arguments.items()}
        request = partial(phone.send, action, id=new_id(), **given)
        if then == "fails":
            with patch.object(replies, "add", side_effect=StorageError("The disk is full.")):
                assert request().status_code != 200
            assert self.state() == before
        status = request().status_code
        if status == 409 and insists:
            assert self.state() == before
            status = request(overrule=True).status_code
        elif status == 200:
            self.check_nothing_unseen_went(number, seen, before[0], action)
        after, step = self.state(), max(self.revisions().values())
        assert status == 200 or (status in (400, 409) and after == before)
        if then == "twice" and status == 200:
            assert (request().status_code, self.state()) == (200, after)
        if then == "undo" and step > last and action not in ("undo", "redo", "set_game_expansion"):
            changed = [other_id for other_id, revision in self.revisions().items() if revision == step]
            (at, *_) = [other_id for other_id in changed if self.to_undo(number, other_id) == step] or [None]
            assert at or after[0] == before[0]
            if at:
                phone.do("undo", board=at)
                assert self.state() == before
                return None
        return step if step > last else None

    def to_undo(self, number, seat_id):
        entry = read(lambda db: to_undo(journal(db), Reach(seat_id), self.author(number)))
        return entry and entry.step

    def check_nothing_unseen_went(self, number, seen, before, action):
        held, other = {shown.tableau for shown in self.results()}, self.author(1 - number)
        for seat_id, was in zip(self.ids, before, strict=True):
            if was.tableau not in held and was.total is not None and action not in ("undo", "redo"):
                said = read(entries.about, seat_id) + read(entries.about, was.tableau)
                assert all(entry.revision <= seen[seat_id] for entry in said if entry.author == other)

    def author(self, number):
        return self.phones[number].client.headers["Pixies-Author"]

    def standing(self):
        return [answer for answer in self.answers if answer[0] not in self.undone]

    def on_seat(self, way, action, at, **arguments):
        seat_id = self.ids[at]
        return self.send(way, action, board=seat_id, seen=lambda seen: seen[seat_id], **arguments)

    def answered(self, step, way, space, said):
        if step:
            (entry,) = (entry for entry in read(entries.of_step, step) if entry.subject != GALLERY)
            self.answers.append((step, way[0], entry.subject, space, said))

    @initialize(first=st.integers(0, 2))
    def begin(self, first):
        self.photograph_the_table(first)
        self.seat_the_table((0, True, False, ""), 0, [0, 1], 0)

    @rule(way=WAYS, at=SEATS, dealt=st.integers(0, 2))
    def photograph(self, way, at, dealt):
        photo = made_up_photo(cards_of(dealt))
        self.shown_in[photo.id] = DEALT[dealt][0]
        with patch.object(camera, "reading_process") as process:
            process().read.return_value = Read(photo, None, ())
            self.on_seat(way, "photograph", at, body=b"\xff\xd8\xff", name="photo.jpg")

    @rule(first=st.integers(0, 2))
    def photograph_the_table(self, first):
        dealt = [first, (first + 1) % 3]
        self.tables.append(table := photographed_table(self.game_id, 1, map(cards_of, dealt)))
        self.shown_in |= {photo: DEALT[n][0] for photo, n in zip(read(tables.get, table).photo_ids, dealt, strict=True)}

    @rule(
        way=WAYS, table=st.integers(0, 1), order=st.sampled_from([[0, 1], [1, 0], [None, 0], []]), later=st.booleans()
    )
    def seat_the_table(self, way, table, order, later):
        seated = {n: None if player is None else self.ids[2 * later + player] for n, player in enumerate(order)}
        self.send(way, "seat_table", table=self.tables[-table], seated=seated, seen=lambda seen: seen)

    @rule(way=WAYS, at=SEATS, answer=st.sampled_from(ANSWERS))
    def name_a_card(self, way, at, answer):
        before = {shown.tableau: shown.contents for shown in self.results()}
        self.answered(step := self.on_seat(way, "set_card", at, space=answer[0], content=answer[1]), way, *answer)
        for space, held in before[self.answers[-1][2]].items() if step and answer[1] in GIANTS else ():
            self.taken_from |= {step: space} if held == answer[1] and space != answer[0] else {}

    @rule(phone=st.integers(0, 1), at=SEATS, then=st.sampled_from(["empty", BLUE, A, B]))
    def move_a_giant_and_think_again(self, phone, at, then):
        for giant in [giant.id for giant in seat(self.ids[at]).result.board.giants.values()][:1]:
            for content in (giant, then):
                self.name_a_card((phone, True, True, ""), at, ("top2", content))

    @rule(phone=st.integers(0, 1), number=st.integers(1, 2))
    def change_the_round(self, phone, number):
        before = game(self.game_id)
        holders = [*map(before.seat_of, table.tableaux)] if (table := before.table_of(number)) else []
        is_whole = len({holder.id for holder in holders if holder and holder.round_number == number}) == 2
        if is_whole and len(before.unscored(3 - number)) == 2:
            seated = {n: before.round(3 - number)[holder.player].id for n, holder in enumerate(holders)}
            self.send((phone, True, True, ""), "seat_table", table=table.table, seated=seated, seen=lambda seen: seen)
            after = game(self.game_id)
            for player, held in before.round(number).items():
                moved = after.round(3 - number)[player].result
                assert (moved.tableau, moved.contents, moved.typed) == attrgetter("tableau", "contents", "typed")(
                    held.result
                )
            assert {key[1:] for key in before.dismissed} <= {key[1:] for key in after.dismissed}

    @rule(way=WAYS, number=st.integers(1, 2))
    def call_it_a_misplay(self, way, number):
        for check in [check for check in game(self.game_id).checks if check.round_number == number][:1]:
            self.send((*way[:3], ""), "dismiss_check", game=self.game_id, key=check.key)

    @rule(phone=st.integers(0, 1), swaps=st.booleans(), who=st.integers(0, 2))
    def edit_the_players(self, phone, swaps, who):
        """One phone may swap two names while the other has Players open, and removes someone."""
        mine, theirs, before, scores = self.phones[phone], self.phones[1 - phone], self.state(), self.scores()
        mine.do("rename_players", game=self.game_id, names={}, added="C")
        shown = game(self.game_id)
        first, second, _ = shown.players
        removal = button(mine, f"?game={self.game_id}&show=players", f"Remove {shown.players[who]}")
        if swaps:
            names = {first: second, second: first}
            theirs.do("rename_players", game=self.game_id, names=names, seats_of=shown.first_seats)
        if mine.send(**removal).status_code == 409:
            mine.do(**removal, overrule=True)
        left = [seat_id for n, seat_id in enumerate(shown.first_seats.values()) if n != who]
        assert [*game(self.game_id).first_seats.values()] == left
        for undoing in (mine, *[theirs] * swaps, mine):
            undoing.do("undo", game=self.game_id)
        assert (self.scores(), self.state()) == (scores, before)

    def scores(self):
        return {row.player: row.rounds for row in game(self.game_id).standings}

    @rule(at=SEATS)
    def save_and_load(self, at):
        def meant(shown):
            asks = [(q.space, q.kind, q.options, q.cause) for q in (*shown.questions, *shown.unseen)]
            return shown.total, shown.provisional, asks, shown.notices

        if (saved := seat(self.ids[at]).result).contents:
            loaded = self.phones[0].upload(self.phones[0].client.get(f"/files/board/{self.ids[at]}.json").content, "a")
            assert meant(seat(loaded).result) == meant(saved)

    @rule(way=WAYS, at=SEATS, space=st.sampled_from("159"), checked=st.booleans())
    def tick(self, way, at, space, checked):
        self.answered(self.on_seat(way, "tick", at, space=space, checked=checked), way, space, checked)

    @rule(way=WAYS, at=SEATS)
    def confirm(self, way, at):
        self.on_seat(way, "vouch_for", at, codes=[], no_giants=["top2"])

    @rule(way=WAYS, at=SEATS, total=st.sampled_from(["7", "20", None]))
    def type_or_clear(self, way, at, total):
        self.on_seat(way, "type_total", at, total=total) if total else self.on_seat(way, "clear_board", at)

    @rule(way=WAYS, at=SEATS, by=st.integers(1, 4))
    def move(self, way, at, by):
        to = (at + by) % len(self.ids)
        self.on_seat(way, "swap_boards", at, other=self.ids[to], other_seen=lambda seen: seen[self.ids[to]])

    @rule(way=WAYS, on=st.booleans())
    def switch_flower_power(self, way, on):
        self.send(way, "set_game_expansion", game=self.game_id, expansion="flower_power", on=on)

    @rule(way=WAYS, at=SEATS, again=st.booleans())
    def undo(self, way, at, again):
        step = self.to_undo(way[0], self.ids[at])
        if self.send(way, "undo", board=self.ids[at]):
            assert all(phone == way[0] for made_in, phone, *_ in self.answers if made_in == step)
            self.undone.add(step)
            if again:
                self.redo((way[0], False, False, ""), at)

    @rule(way=WAYS, at=SEATS)
    def redo(self, way, at):
        if step := self.send(way, "redo", board=self.ids[at]):
            redone = read(entries.of_step, step)[0].fact.step
            self.answers += [(step, *answer) for made_in, *answer in self.answers if made_in == redone]
            self.taken_from |= {step: self.taken_from[redone]} if redone in self.taken_from else {}

    @invariant()
    def the_stored_results_equal_a_fresh_derivation(self):
        def fresh(db):
            sources = journal(db), photos.sightings(db)
            whole = derive_game(*sources, naming().names, game(self.game_id), (1, 2, 3))
            return whole, derive_single(*sources, seat(self.ids[-1]))

        assert to_builtins(read(fresh)) == to_builtins((game(self.game_id), seat(self.ids[-1])))
        assert max(Counter(shown.tableau for shown in self.results()).values()) == 1

    @invariant()
    def whatever_is_provisional_has_a_question(self):
        stored, single = game(self.game_id), seat(self.ids[-1])
        assert stored.provisional == any(asks_of_round(stored, number) for number in (1, 2))
        assert single.result.provisional == bool(asks_at(single, None))
        for doubted in filter(stored.is_in_doubt, stored.seats):
            assert asks_of_round(stored, doubted.round_number)

    @invariant()
    def each_answer_stands(self):
        for shown in self.results():
            cards, stacks = {}, {}
            for space, said in (answer[3:] for answer in self.standing() if answer[2] == shown.tableau):
                if isinstance(said, bool):
                    stacks[space] = said
                else:
                    cards = {at: held for at, held in cards.items() if held != said or held not in GIANTS} | {
                        space: said
                    }
                    stacks = {at: on for at, on in stacks.items() if at != space or said in CARDS}
            assert {space: shown.board[space] for space in cards} == cards
            assert all((space in shown.validated) == on for space, on in stacks.items() if space in shown.board.faceup)

    @invariant()
    def a_moved_giant_is_gone_from_its_old_place(self):
        for shown in self.results():
            left = {}
            for step, _, _, space, said in (answer for answer in self.standing() if answer[2] == shown.tableau):
                left.pop(space, None)
                left |= {self.taken_from[step]: said} if step in self.taken_from else {}
            assert all(shown.board[space] != giant for space, giant in left.items())

    @invariant()
    def each_score_counts_once(self):
        totals = [shown.total or 0 for shown in self.results()[:4]]
        assert sorted(row.total for row in game(self.game_id).standings) == sorted(
            map(sum, (totals[::2], totals[1::2]))
        )
        photos = [photo for shown in self.results() for photo in shown.photos]
        assert len(photos) == len({*photos})

    @invariant()
    def nothing_is_invented(self):
        for board_now in self.results():
            said = {answer[3:] for answer in self.standing() if answer[2] == board_now.tableau}
            shown = {item for photo in board_now.photos for item in self.shown_in[photo].contents.items()} | {
                ("6", "yellow-6")
            }
            shown |= {(space, twin_of(card)) for space, card in shown}  # no photo tells twins apart
            swapped = {
                (space, twin_of(card)) for space in board_now.contents for _, card in said if not board_now.photos
            }
            assert board_now.contents.items() <= said | shown | swapped
        named = Counter(said for *_, said in self.standing())
        assert not Counter(picture.said for picture in naming().pictures.values()) - named


@pytest.mark.slow
def test_two_phones_lose_nothing_and_invent_nothing(new_visitor):
    # Shrinking a failure would take many minutes.
    how = settings(max_examples=20, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(new_visitor), settings=how)
