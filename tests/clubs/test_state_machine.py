"""People change and lose browsers in a club, at its table and in its tournament, in any order.

They are honest: each asks only for what is their own, and confirms only a friend whom they recognise.
`MUS_EXAMPLES` and `MUS_SEED` make a longer or another run.
"""

import os
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from itertools import count

import pytest
from django.db import transaction
from django.test import Client, TestCase
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from accounts.models import Player
from games import services as games
from games.engine.match import Length, Rules
from games.state.refusals import TableRefusedError
from games.state.table import Setup
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from rooms.clubs.models import Claim, Club, Member
from rooms.clubs.services import approvals, claims, clubs, members, personal_links, tables
from rooms.common.refusals import RefusedError
from rooms.services import claims as seat_claims
from rooms.services import lobby, matches, membership, queue
from rooms.tournaments.formats.records import Plan
from rooms.tournaments.models import Entrant, Organiser
from rooms.tournaments.services import draws, entries, member_entries, pairs, tournaments
from tests.clubs.people import Person
from tests.factories import PlayerFactory
from tests.rooms.life import Life, page_of
from tests.scripts import Clock

CAST = ("Ane", "Jon", "Nerea", "Iker", "Amama", "Leire")
THREE_DAYS = timedelta(days=3)
ONE_GAME = Setup(Rules(length=Length.GAME))
anyone, any_way = st.integers(0, len(CAST) - 1), st.sampled_from(["admin", "link", "members", "ask"])


def after_commit():
    return TestCase.captureOnCommitCallbacks(execute=True)


class ClubLife(RuleBasedStateMachine):
    clock = Clock()

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        self.clock.set("2020-06-01T12:00Z")
        games.chance.seed(7)
        self.people, self.numbers = [Person(name) for name in CAST], count(1)
        self.founder = founder = self.people[0]
        self.club = clubs.found(founder.browser, "Los del fondo", founder.name)
        for person in self.people[1:4]:
            members.join(self.club.pk, person.browser, person.name)
        members.add_name(self.club.pk, founder.browser.pk, "Amama")
        self.tournament = tournaments.found(founder.browser, "Copa", Plan(), ONE_GAME, club_id=self.club.pk)
        room = tables.open_table(self.club.pk, founder.browser)
        lobby.configure(room.pk, founder.browser.pk, {"length": "game"})
        self.life = Life(room, self.clock)
        self.life.connect(founder.browser)
        #: Each personal link's secret, and whom it was sent to.
        self.links = []
        #: Those who were made admins, or were left a club with none.
        self.admins = {founder}
        #: The states that a slow check has passed in.
        self.checked = set()
        #: By name, its browser after the last step.
        self.last_browsers = {}

    def teardown(self):
        self.cleanup.close()

    @contextmanager
    def attempt(self):
        """Anything may be refused, but only with a reason for the player."""
        with after_commit(), suppress(RefusedError, TableRefusedError):
            yield
        self.life.wait()

    # What the test knows, and what it reads of the product in order to act.

    def holder_of(self, player_id):
        return next((one for one in self.people if player_id in one.browser_ids), None)

    def names(self):
        return Member.objects.filter(club=self.club.pk).order_by("pk")

    def name_of(self, person):
        return next((one for one in self.names() if person.answers_to(one.name)), None)

    def able(self, **where):
        """Those whose name is in the browser that they are using."""
        held = set(self.names().active().filter(**where).values_list("player", flat=True))
        return [one for one in self.people if one.browser.pk in held]

    def an_admin(self):
        return next((one.browser.pk for one in self.able(admin=True)), 0)

    def request_of(self, person):
        asked = Claim.objects.filter(player=person.browser, refused=False)
        return asked.values_list("pk", flat=True).first() or 0

    def places_of(self, person):
        """Their browsers that are in the room, and have not handed on to another."""
        there = self.life.now.attendees
        inside = (there[key] for key in sorted(person.browser_ids & there.keys()))
        return [one for one in inside if one.inside and not one.moved_to]

    def note_heir(self, before):
        """Call after someone has gone, with the admins' names as they were."""
        if not self.names().filter(pk__in=before, admin=True).exists():
            self.admins |= {self.holder_of(one.player_id) for one in self.names().filter(admin=True)[:1]}

    @contextmanager
    def departure(self):
        before = list(self.names().filter(admin=True).values_list("pk", flat=True))
        with self.attempt():
            yield
        self.note_heir(before)

    @initialize(seated=st.sampled_from([4, 5, 2]), entered=st.sampled_from([4, 2, 0]), dealt=st.booleans())
    def gather(self, seated, entered, dealt):
        for who in range(1, seated):
            self.sit(who)
        for who in range(entered):
            self.enter(who, partner=who ^ 1)
        if dealt:
            self.deal()
            self.draw()

    # Browsers and profiles.

    @rule(who=anyone, lose=st.booleans())
    def change_browser(self, who, lose):
        self.life.disconnect(self.people[who].browser)
        self.people[who].change_browser(lose=lose)
        self.life.wait()

    @rule(who=anyone, lose=st.booleans(), way=any_way)
    def come_back_in_a_new_browser(self, who, lose, way):
        self.change_browser(who, lose)
        self.get_name(who, way)

    @rule(who=anyone, way=any_way)
    def go_back_to_an_earlier_browser(self, who, way):
        if (person := self.people[who]).spare:
            self.life.disconnect(person.browser)
            person.change_browser(lose=False, to=next(iter(person.spare.values())))
            self.get_name(who, way)

    @rule(who=anyone, to=anyone, way=any_way)
    def pass_on_an_old_phone(self, who, to, way):
        """Once nothing is left on it. Its new owner takes their own name there."""
        giver, taker = self.people[who], self.people[to]
        self.come_back_in_a_new_browser(who, lose=False, way="link")
        old = list(giver.spare.values())[-1]
        in_use = old.club_members, old.club_claims, old.entries, old.organising
        placed = any(one.person.id == old.pk for one in self.places_of(giver))
        if giver is taker or placed or any(rows.exists() for rows in in_use):
            return
        if not (self.an_admin() and self.able(admin=True) != [taker]):
            return
        self.life.disconnect(taker.browser)
        taker.change_browser(lose=False, to=giver.spare.pop(old.pk))
        self.get_name(to, "link" if way == "link" else "admin")

    @rule(who=anyone, into_old=st.booleans())
    def combine_profiles(self, who, into_old):
        if not (person := self.people[who]).spare:
            return
        old = person.spare.popitem()[1]
        source, target = (person.browser, old) if into_old else (old, person.browser)
        self.life.disconnect(person.browser)
        with self.attempt():
            merge(Player.objects.get(pk=source.pk), Player.objects.get(pk=target.pk))
        person.browser = target

    @rule(who=anyone)
    def delete_profile(self, who):
        """Every profile of theirs. Someone else takes their part."""
        person = self.people[who]
        if self.able() in ([], [person]):
            return
        self.life.disconnect(person.browser)
        for player in Player.objects.filter(pk__in=person.browser_ids).order_by("pk"):
            with self.departure():
                erase(player)
        self.people[who] = Person(f"{CAST[who]}{next(self.numbers)}")

    @rule(days=st.sampled_from([3, 1, 8]))
    def days_pass(self, days):
        """With every page closed. Then someone visits the club, and opens a new table if need be."""
        for person in self.people:
            self.life.disconnect(person.browser)
        self.clock.now += timedelta(days=days)
        with after_commit():
            approvals.settle(self.club.pk)
        if not self.life.now.is_open:
            self.open_another_table()

    def open_another_table(self):
        player = Player.objects.filter(club_members__in=self.names().active()).order_by("pk").first()
        self.life = Life(tables.open_table(self.club.pk, player), self.clock)

    # The club.

    @rule(who=anyone, way=any_way)
    def get_name(self, who, way):
        """They join, unless the club has their name already."""
        person = self.people[who]
        name = self.name_of(person)
        with self.attempt():
            if name is None or name.player_id == person.browser.pk:
                members.join(self.club.pk, person.browser, name.name if name else person.name)
            elif way == "link":
                self.send_link(who)
                personal_links.use(self.links[-1][0], person.browser.pk)
            else:
                claims.ask(self.club.pk, person.browser, name.pk)
        if way == "admin":
            self.answer(who, approve=True)
        elif way == "members":
            self.members_approve(who)

    @rule(who=anyone)
    def join_twice_and_have_the_names_merged(self, who):
        person, admin = self.people[who], self.an_admin()
        if not (admin and (name := self.name_of(person)) and name.is_active) or name.player_id == admin:
            return
        self.change_browser(who, lose=True)
        with self.attempt():
            members.join(self.club.pk, person.browser, f"{person.name} again{next(self.numbers)}")
        self.enter(who, partner=who)
        # Nothing could tell the club that a guest in some third browser is this person too.
        if all(one.person.id == name.player_id for one in self.places_of(person)):
            with self.attempt():
                tables.go_to(self.club, person.browser, self.life.room.code, watch=self.life.now.playing)
        self.get_name(who, "admin")

    @rule(who=anyone, approve=st.booleans())
    def answer(self, who, approve):
        """To turn down a request that members have approved is to object."""
        with self.attempt():
            claims.answer(self.club.pk, self.an_admin(), self.request_of(self.people[who]), approve)

    @rule(who=anyone)
    def members_approve(self, who):
        for approver in self.able():
            with suppress(RefusedError):
                approvals.approve(self.club.pk, approver.browser.pk, self.request_of(self.people[who]))

    def send_link(self, who):
        name = self.name_of(self.people[who])
        secret = personal_links.make(self.club.pk, self.an_admin(), name.pk)
        self.links.append((secret, self.people[who]))

    @rule(which=st.integers(0, 9))
    def open_an_old_link(self, which):
        if self.links:
            secret, person = self.links[which % len(self.links)]
            if person in self.people:
                with self.attempt():
                    personal_links.use(secret, person.browser.pk)

    @rule(who=anyone)
    def make_admin(self, who):
        if name := self.name_of(self.people[who]):
            with self.attempt():
                members.set_admin(self.club.pk, self.an_admin(), name.pk, True)
                self.admins.add(self.people[who])

    @rule(who=anyone)
    def leave(self, who):
        with self.departure():
            members.leave(self.club.pk, self.people[who].browser.pk)
            self.admins.discard(self.people[who])

    @rule(who=anyone)
    def remove(self, who):
        """Then the admin replaces the link, as the page advises."""
        if name := self.name_of(self.people[who]):
            with self.attempt():
                tables.expel(self.club, members.remove(self.club.pk, self.an_admin(), name.pk) or 0)
                self.admins.discard(self.people[who])
                clubs.replace_link(self.club.pk, self.an_admin(), self.club.code)
            self.club.refresh_from_db()

    @rule(who=anyone)
    def let_back(self, who):
        if name := self.name_of(self.people[who]):
            with self.attempt():
                members.let_back(self.club.pk, self.an_admin(), name.pk)

    # Its table.

    @rule(who=anyone)
    def sit(self, who):
        """Someone who sees their own name in the room taps "I am …", and the first who may confirms it."""
        person, room = self.people[who], self.life.room
        elsewhere = [one for one in self.places_of(person) if one.person.id != person.browser.pk]
        with self.attempt():
            if elsewhere:
                seat_claims.claim_person(room.pk, person.browser.pk, elsewhere[0].person.id)
            else:
                tables.go_to(self.club, person.browser, room.code, watch=False)
            self.life.connect(person.browser)
        for approver in list(self.life.connections) if elsewhere else ():
            with suppress(RefusedError, TableRefusedError):
                seat_claims.answer(room.pk, approver, person.browser.pk, True)
        self.life.wait()

    @rule(who=anyone)
    def leave_the_table(self, who):
        with self.attempt():
            membership.leave(self.life.room.pk, self.people[who].browser.pk)

    @rule()
    def deal(self):
        with self.attempt():
            matches.start(self.life.room.pk, self.life.now.host_id or 0)

    @rule()
    def play_to_the_end(self):
        if self.life.now.playing:
            with after_commit():
                self.life.play()

    # Its tournament.

    @rule(who=anyone, partner=anyone)
    def enter(self, who, partner):
        """A member taps "I'm in". Anyone else types their name."""
        person, name = self.people[who], self.name_of(self.people[partner])
        with self.attempt():
            if person in self.able():
                chosen = name.pk if name and partner != who else None
                member_entries.sign_up(self.tournament.pk, person.browser.pk, chosen)
            else:
                entries.sign_up(self.tournament.pk, person.browser.pk, person.name)

    @rule(who=anyone)
    def be_ticked(self, who):
        if name := self.name_of(self.people[who]):
            with self.attempt():
                member_entries.add(self.tournament.pk, self.founder.browser.pk, [name.pk], as_pair=False)

    @rule(who=anyone)
    def open_the_pairs_link(self, who):
        person = self.people[who]
        for entry in (one for one in Entrant.objects.playing() if person.answers_to(one.name)):
            with self.attempt():
                pairs.take_name(entry.secret, person.browser.pk, entry.pk)

    @rule(who=anyone)
    def leave_the_tournament(self, who):
        with self.attempt():
            entries.leave(self.tournament.pk, self.people[who].browser.pk)

    @rule()
    def draw(self):
        for step in (draws.draw_partners, draws.draw):
            with self.attempt():
                step(self.tournament.pk, self.founder.browser.pk)

    # The promises.

    def is_new(self, *state):
        new = state not in self.checked
        self.checked.add(state)
        return new

    @invariant()
    def one_name_each_and_only_in_their_own_browser(self):
        names = list(self.names().active())
        for person in self.people:
            own = [one for one in names if person.answers_to(one.name)]
            assert len(own) <= 1, f"{person} has two names"
            assert all(one in own for one in names if one.player_id in person.browser_ids)

    @invariant()
    def one_entry_each_and_only_in_their_own_browser(self):
        entered = list(Entrant.objects.playing().select_related("member"))
        for person in self.people:
            own = [one for one in entered if person.answers_to(one.name)]
            assert len(own) <= 1, f"{person} has two entries"
            assert all(one in own for one in entered if one.player_id in person.browser_ids)
            assert all(person.answers_to(one.member.name) for one in own if one.member)

    @invariant()
    def the_table_keeps_its_promises(self):
        known = self.life.now
        self.one_seat_or_place_in_the_queue_each(known)
        self.nobody_is_taken_for_someone_else(known)
        self.a_name_takes_everything_along(known)
        self.only_members_are_shown_the_clubs_link(known)

    def one_seat_or_place_in_the_queue_each(self, known):
        seated = [key for key, one in known.attendees.items() if one.seat is not None]
        placed = [*seated, *(one.person.id for one in queue.waiting(known))]
        holders = [self.holder_of(key) for key in placed]
        assert len(holders) == len(set(holders)), f"two places: {holders}"

    def a_name_takes_everything_along(self, known):
        """Except a seat in a match in play."""
        before, self.last_browsers = self.last_browsers, dict(self.names().values_list("name", "player"))
        for name, new in self.last_browsers.items():
            old, person = before.get(name), self.holder_of(new)
            if old == new or person is None or old not in person.browser_ids:
                continue
            assert known.playing or known.seat_of(old) is None, f"{person}'s seat has stayed behind"
            assert old not in [one.person.id for one in queue.waiting(known)]
            assert not Organiser.objects.filter(players=old).exists()
            assert all(
                one.player_id == new for one in Entrant.objects.playing() if person.answers_to(one.name)
            )

    def nobody_is_taken_for_someone_else(self, known):
        names = dict(self.names().values_list("pk", "name"))
        for key, one in known.attendees.items():
            person = self.holder_of(key)
            assert self.holder_of(one.moved_to or key) is person, f"{person} is shown as someone else"
            if key in known.sponsor.members:
                assert person.answers_to(names[known.sponsor.members[key]])

    def only_members_are_shown_the_clubs_link(self, known):
        inside, code = set(self.names().active().values_list("player", flat=True)), self.club.code
        for key in self.life.connections.keys() - inside:
            if self.is_new(key, code, known.sponsor.members.get(key), known.seat_of(key)):
                assert code not in page_of(known, key)
        for secret, person in self.links:
            key = person.browser.pk
            if person in self.people and key not in inside and self.is_new(key, code, secret):
                browser = Client()
                browser.force_login(Player.objects.get(pk=key))
                answer = browser.get(reverse("member-link", args=[secret]))
                assert code not in answer.text + answer.get("Location", "")

    @invariant()
    def roles_stay_with_their_people(self):
        admins = {self.holder_of(one.player_id) for one in self.names().filter(admin=True)}
        assert admins
        assert admins <= self.admins
        organisers = Organiser.objects.exclude(players=None).values_list("players", flat=True)
        assert [self.holder_of(key) for key in organisers] == [self.founder] * (self.founder in self.people)

    @invariant()
    def three_active_members_have_a_way_to_an_admin_within_three_days(self):
        """An admin's browser goes missing, if it has not yet, and no admin answers."""
        admin = self.names().filter(admin=True).first()
        others = [one for one in self.able() if not one.answers_to(admin.name)]
        rows = *self.names().values_list(), *Claim.objects.values_list()
        if len(others) < 2 or not self.is_new(*others, *rows):
            return
        with self.life.what_if():
            phone, asked_at = PlayerFactory(name=""), self.clock.now
            claims.ask(self.club.pk, phone, admin.pk)
            for approver in others[-2:]:
                approvals.approve(self.club.pk, approver.browser.pk, phone.club_claims.get().pk)
            self.clock.now = asked_at + THREE_DAYS + timedelta(seconds=1)
            approvals.settle(self.club.pk)
            # The same person may have asked earlier from another browser, and that request comes first.
            heir = Member.objects.get(pk=admin.pk).player_id
            assert heir == phone.pk or heir != admin.player_id, "the name has not passed"
            clubs.rename(self.club.pk, heir, "Berriak")
            assert Club.objects.get().name == "Berriak"


@pytest.mark.sweep
def test_a_club_keeps_its_promises_whatever_people_do(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", ClubLife.clock.read)
    run = settings(
        max_examples=int(os.environ.get("MUS_EXAMPLES", 6)),
        stateful_step_count=25,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(seed(int(os.environ.get("MUS_SEED", 1)))(ClubLife), settings=run)
