"""People do anything in a room, in any order. `MUS_EXAMPLES` and `MUS_SEED` make a longer or another run."""

import os
from contextlib import ExitStack, contextmanager, suppress

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec import convert

from accounts.models import Player
from games import services
from games.bots import Level
from games.engine.calls import IllegalCallError
from games.engine.match import Length, Rules
from games.engine.seats import SEATS, pair_of
from games.state.refusals import TableRefusedError
from games.state.table import Exit, Setup
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from rooms.common.refusals import RefusedError
from rooms.services import claims, lobby, matches, membership, seats
from stats.models import MatchResult, Outcome
from stats.totals import Totals
from tests.factories import PlayerFactory
from tests.rooms.life import Life, page_of
from tests.scripts import Clock, rebuilt, statistics

CAST = 6
anyone, any_seat = st.integers(0, CAST - 1), st.sampled_from(SEATS)


def without_blank_careers(rows):
    """A merge locks a career, and so makes one. A blank one reads the same as none."""
    return rows | {"Career": [row for row in rows["Career"] if convert(row["totals"], Totals) != Totals()]}


class RoomLife(RuleBasedStateMachine):
    clock = Clock()

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        self.clock.set("2020-06-01T12:00Z")
        services.chance.seed(7)
        self.players = [PlayerFactory(name="Jon") for _ in range(CAST)]
        room = membership.open_room(self.players[0], Setup(Rules(length=Length.GAME), Level.EASY))
        self.life, self.room_id = Life(room, self.clock), room.pk
        #: (player id, match id) for each who has chosen to give up a seat.
        self.quitters = set()

    def teardown(self):
        self.cleanup.close()

    @contextmanager
    def attempt(self):
        """Anything may be refused, but only with a reason for the player."""
        with suppress(RefusedError, TableRefusedError, IllegalCallError):
            yield
        self.life.wait()

    def member(self, number):
        """One of those with the room's page open, since only they can press its buttons."""
        there = [player for player in self.players if player.pk in self.life.connections] or self.players
        return there[number % len(there)]

    def quits(self, player):
        if table := self.life.now.table:
            self.quitters.add((player.pk, table.match_id))

    @initialize(guests=st.sampled_from([3, 1, 4, 2, 0]), stage=st.sampled_from(["ended", "playing", "lobby"]))
    def gather(self, guests, stage):
        self.life.connect(self.players[0])
        for number in range(1, guests + 1):
            self.join(number, watch=number > 3)
        if stage != "lobby":
            self.start()
            self.play_on(rash=stage == "ended", hands=1 if stage == "playing" else 100)

    @rule(who=anyone, watch=st.booleans())
    def join(self, who, watch):
        with self.attempt():
            membership.join(self.room_id, self.players[who], watch=watch)
            self.life.connect(self.players[who])

    @rule(who=anyone, seat=any_seat)
    def sit(self, who, seat):
        with self.attempt():
            (seats.take_over if self.life.now.table else lobby.sit)(self.room_id, self.member(who).pk, seat)

    @rule(who=anyone, other=anyone)
    def swap(self, who, other):
        with self.attempt():
            lobby.swap(self.room_id, self.member(who).pk, self.players[other].pk)

    @rule(who=anyone)
    def stand(self, who):
        self.quits(player := self.member(who))
        with self.attempt():
            seats.stand_up(self.room_id, player.pk)

    @rule()
    def start(self):
        with self.attempt():
            matches.start(self.room_id, self.life.now.host_id)

    @rule(locked=st.booleans())
    def lock(self, locked):
        with self.attempt():
            lobby.lock(self.room_id, self.life.now.host_id, locked)

    @rule(who=anyone, rash=st.booleans())
    def call(self, who, rash):
        if (player := self.member(who)).pk in self.life.connections:
            with self.attempt():
                self.life.speak(player.pk, rash=rash)

    @rule(rash=st.booleans(), hands=st.sampled_from([100, 1]))
    def play_on(self, rash, hands):
        if first := self.life.now.table:
            self.life.play(
                rash=rash or hands > 1,
                until=lambda table: table.closed or table.hand_number >= first.hand_number + hands,
            )

    @rule(who=anyone)
    def disconnect(self, who):
        with self.attempt():
            self.life.disconnect(self.member(who))

    @rule(who=anyone)
    def come_back(self, who):
        if self.players[who].pk in self.life.now.attendees:
            self.life.connect(self.players[who])

    @rule(who=anyone, seat=any_seat)
    def claim(self, who, seat):
        with self.attempt():
            claims.claim(self.room_id, self.players[-1 - who].pk, seat)
            self.life.connect(self.players[-1 - who])

    @rule(who=anyone, approve=st.sampled_from([True, True, False]))
    def answer(self, who, approve):
        asking = [key for key, one in self.life.now.attendees.items() if one.asking]
        with self.attempt():
            claims.answer(self.room_id, self.member(who).pk, asking[0] if asking else 0, approve)

    @rule(who=anyone, seat=any_seat, approver=anyone)
    def change_browser(self, who, seat, approver):
        self.claim(who, seat)
        self.answer(approver, approve=True)

    @rule(who=anyone, old=anyone, approver=anyone)
    def change_browser_wherever_they_are(self, who, old, approver):
        with self.attempt():
            claims.claim_person(self.room_id, self.players[-1 - who].pk, self.member(old).pk)
            self.life.connect(self.players[-1 - who])
        self.answer(approver, approve=True)

    @rule(who=anyone, old=anyone)
    def change_browser_at_the_clubs_word(self, who, old):
        with self.attempt():
            claims.follow_sponsor(self.room_id, self.member(old).pk, self.players[-1 - who].pk)

    @rule(who=anyone)
    def remove(self, who):
        with self.attempt():
            membership.remove(self.room_id, self.life.now.host_id, self.players[who].pk)

    @rule(who=anyone)
    def leave(self, who):
        self.quits(player := self.member(who))
        with self.attempt():
            membership.leave(self.room_id, player.pk)

    @rule(who=st.lists(anyone, min_size=1, max_size=3))
    def rematch(self, who):
        for number in who:
            with self.attempt():
                matches.ask_for_rematch(self.room_id, self.member(number).pk)

    @rule(who=anyone, then=st.sampled_from(["disconnect", "leave", "stand", "step_out"]))
    def all_but_one_want_a_rematch(self, who, then):
        """Single steps hardly ever come to this by chance: the room empties first."""
        for number in range(4):
            if len(self.life.connections) < 2:
                self.join(number, watch=False)
        self.start()
        self.play_on(rash=True, hands=100)
        there = len(self.life.connections) or 1
        self.rematch([number for number in range(there) if number != who % there])
        getattr(self, then)(who)

    @rule(who=anyone)
    def step_out(self, who):
        with self.attempt():
            matches.step_out(self.room_id, self.member(who).pk, True)

    @rule(who=anyone)
    def change_partners(self, who):
        with self.attempt():
            matches.change_partners(self.room_id, self.member(who).pk)

    @rule(who=anyone, into=anyone)
    def merge(self, who, into):
        if who != into:
            source, target = (Player.objects.get(pk=self.players[number].pk) for number in (who, into))
            self.quitters |= {(target.pk, match) for player, match in self.quitters if player == source.pk}
            self.life.disconnect(source)
            merge(source, target)
            self.replace(who)

    @rule(who=anyone)
    def delete(self, who):
        self.life.disconnect(self.players[who])
        erase(Player.objects.get(pk=self.players[who].pk))
        self.replace(who)

    def replace(self, who):
        self.players[who] = PlayerFactory(name="Ane")
        # A page whose membership was moved reconnects.
        still_there = self.life.now.attendees.keys() & self.life.connections.keys()
        for player in self.players:
            if player.pk in still_there and not self.life.now.is_present(player.pk):
                del self.life.connections[player.pk]
                self.life.connect(player)
        self.life.wait()

    @rule(seconds=st.sampled_from([3, 20, 60, 600, 7200]))
    def time_passes(self, seconds):
        self.life.wait(seconds)

    @invariant()
    def a_room_with_anyone_connected_has_a_host(self):
        known = self.life.now
        if any(one.inside and one.present for one in known.attendees.values()):
            assert known.attendees[known.host_id].inside

    @invariant()
    def nobody_holds_two_seats(self):
        known = self.life.now
        held = [one.seat for one in known.attendees.values() if one.seat is not None]
        assert len(held) == len(set(held))
        if known.table and not known.table.ended:
            chairs = known.table.chairs
            ids = [one.id for chair in chairs for one in (chair.person, chair.heir) if one]
            assert len(ids) == len(set(ids))
            assert all(known.attendees[player_id].inside for player_id in ids)

    @invariant()
    def every_open_page_can_be_drawn(self):
        known = self.life.now
        for player_id in self.life.connections:
            assert 'data-test="leave"' in page_of(known, player_id)

    @invariant()
    def nothing_waits_for_ever_on_someone_who_has_gone(self):
        if not self.life.connections:
            return
        with self.life.what_if():
            self.life.wait(300)
            known = self.life.now
            table, there = (
                known.table,
                [one for one in known.attendees.values() if one.present and one.inside],
            )
            players = [one for one in there if one.seat is not None]
            assert not there or known.is_present(known.host_id), "the host has gone"
            if table and table.ended:
                assert not players or not all(one.wants_rematch for one in players), "the rematch hangs"
            heirs = [chair.heir for chair in table.chairs if chair.heir] if table else []
            if table and not table.closed and (players or any(known.is_present(one.id) for one in heirs)):
                awaited = set(SEATS) - table.ready if table.hand.over else table.hand.to_act
                people = [person for seat, person in table.people.items() if seat in awaited]
                assert any(known.is_present(person.id) for person in people), "the table hangs"
            for player_id, one in known.attendees.items():
                if one.present and one.asking and not one.inherits and not claims.has_an_approver(known, one):
                    assert "Nobody who can confirm" in page_of(known, player_id), "the claim hangs"

    @invariant()
    def losses_are_those_of_the_manual(self):
        for result in MatchResult.objects.filter(outcome__in=[Outcome.LOST, Outcome.LEFT]):
            match, player = result.match, result.player_id
            hands = list(match.hands.filter(number__lte=result.number).order_by("number"))
            if result.outcome == Outcome.LOST:
                assert match.winner == 1 - pair_of(match.seats.get(player=player, reserved=False).position)
                continue
            assert any(author.get("player") == player for hand in hands for author in hand.authors)
            if (player, match.pk) not in self.quitters:
                gone = next(one for one in match.departures if one["player"] == player)
                score, pair = hands[-1].record["score"], pair_of(gone["seat"])
                assert gone["why"] in (Exit.REMOVED, Exit.RECLAIMED)
                assert score[pair] < score[1 - pair]

    @invariant()
    def statistics_equal_a_rebuild(self):
        live = without_blank_careers(statistics())
        with self.life.what_if():
            assert without_blank_careers(rebuilt()) == live


@pytest.mark.sweep
def test_a_room_keeps_its_promises_whatever_people_do(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", RoomLife.clock.read)
    run = settings(
        max_examples=int(os.environ.get("MUS_EXAMPLES", 12)),
        stateful_step_count=25,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(seed(int(os.environ.get("MUS_SEED", 2)))(RoomLife), settings=run)
