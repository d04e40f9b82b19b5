"""A fixture that is ready, a result to confirm, and what an organiser must judge."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.record import UnknownRulesError
from rooms.clubs.models import Member
from rooms.models import Connection
from rooms.notifications.models import Kind
from rooms.notifications.sources.base import News, Source
from rooms.tournaments import wording
from rooms.tournaments.formats.records import ONLINE, Fixture
from rooms.tournaments.models import Arrangement, Entrant, Organiser, Tournament


class OfAFixture(Source):
    """`about` starts with the id of a fixture, and there is no news of one that is no longer open."""

    def whom_it_may_concern(self) -> Q:
        entrants = Entrant.objects.filter(tournament=self.subject)
        return (
            Q(player__in=entrants.values("player"))
            | Q(player__in=entrants.values("member__player"))
            | Q(player__in=Organiser.objects.filter(tournament=self.subject).values("players"))
        )

    def news(self, *about: int) -> News | None:
        fixture = self._open.get(about[0])
        return self.news_of(self._tournament, fixture, *about[1:]) if self._tournament and fixture else None

    @abstractmethod
    def news_of(self, tournament: Tournament, fixture: Fixture, *details: int) -> News | None: ...

    def for_pairs(
        self, tournament: Tournament, fixture: Fixture, pairs: Iterable[int | None], body: Callable[[], str]
    ) -> News:
        """Not for those who are at its online table, where they see it."""
        entrants = [one for pair in pairs for one in self._entrants[pair]]
        # A pair's link may have taken a member's entry to another browser.
        players = {one.player_id for one in entrants} | {
            one.member.player_id for one in entrants if one.member and one.member.is_active
        }
        room = tournament.fixture_rooms.filter(fixture=fixture.id, current=True).values("room")
        there = Connection.objects.filter(member__room__in=room, expires_at__gt=timezone.now())
        pages = (tournament.get_absolute_url(), _page_of(tournament, fixture))
        players -= {*there.values_list("member__player", flat=True), *self._removed}
        return News(players=players, title=tournament.name, body=lambda zone: body(), pages=pages)

    def for_organisers(self, tournament: Tournament, fixture: Fixture, body: Callable[[], str]) -> News:
        players = set(Organiser.objects.filter(tournament=tournament).values_list("players", flat=True))
        pages = (_page_of(tournament, fixture), reverse("organise", args=[tournament.code]))
        return News(
            players=players - self._removed, title=tournament.name, body=lambda zone: body(), pages=pages
        )

    def name_of(self, pair: int | None) -> str:
        entrants = self._entrants[pair]
        return wording.pair_name(entrants, entrants[0].pair.team) if entrants else ""

    def names(self, fixture: Fixture) -> dict[str, str]:
        return {"a": self.name_of(fixture.a), "b": self.name_of(fixture.b)}

    @cached_property
    def _tournament(self) -> Tournament | None:
        return Tournament.objects.filter(pk=self.subject).first()

    @cached_property
    def _open(self) -> dict[int, Fixture]:
        try:
            contest = self._tournament and self._tournament.contest
        except UnknownRulesError:
            return {}
        return {one.id: one for one in contest.fixtures if one.is_open} if contest else {}

    @cached_property
    def _entrants(self) -> dict[int | None, list[Entrant]]:
        by_pair = defaultdict[int | None, list[Entrant]](list)
        for one in Entrant.objects.playing().filter(tournament=self.subject).select_related("member", "pair"):
            by_pair[one.pair_id].append(one)
        return by_pair

    @cached_property
    def _removed(self) -> set[int | None]:
        """The players who have been removed from the tournament's club."""
        club = Tournament.objects.filter(pk=self.subject).values("club")
        removed = Member.objects.filter(club__in=club, status=Member.Status.REMOVED)
        entered = Entrant.objects.playing().filter(tournament=self.subject, member__in=removed)
        return {*removed.values_list("player", flat=True), *entered.values_list("player", flat=True)}


class FixtureReady(OfAFixture):
    """True while it has the table that it was given, and nobody has dealt it or sent its result."""

    name, kind = "fixture", Kind.FIXTURES

    def news_of(self, tournament: Tournament, fixture: Fixture, *details: int) -> News | None:
        table, _since = details
        seated = any((seat.fixture, seat.table) == (fixture.id, table) for seat in tournament.seating.seats)
        dealt = tournament.fixture_rooms.filter(fixture=fixture.id, current=True).exclude(match=None)
        if not seated or dealt.exists() or _proposal(tournament, fixture):
            return None

        def body() -> str:
            where = _("Online") if table == ONLINE else wording.table_name(table)
            return _("Your match is ready. %(where)s: %(a)s against %(b)s.") % (
                self.names(fixture) | {"where": where}
            )

        return self.for_pairs(tournament, fixture, (fixture.a, fixture.b), body)


class RivalsWaiting(OfAFixture):
    """True while their word stands, and the match has not been dealt."""

    name, kind = "rivals", Kind.FIXTURES

    def news_of(self, tournament: Tournament, fixture: Fixture, *details: int) -> News | None:
        waiting, _event = details
        if not tournament.claims.filter(fixture=fixture.id, pair=waiting).exists():
            return None
        return self.for_pairs(
            tournament,
            fixture,
            {fixture.a, fixture.b} - {waiting},
            lambda: _("%(pair)s are waiting for you at the online table.") % {"pair": self.name_of(waiting)},
        )


class ResultToConfirm(OfAFixture):
    """True while that score is the last that was sent."""

    name, kind = "result", Kind.FIXTURES

    def news_of(self, tournament: Tournament, fixture: Fixture, *details: int) -> News | None:
        sender, *games = details
        sent = _proposal(tournament, fixture)
        if sent is None or (sent.proposed_by_id, sent.proposal) != (sender, games):
            return None
        score = {"games_a": games[0], "games_b": games[1]}
        return self.for_pairs(
            tournament,
            fixture,
            {fixture.a, fixture.b} - {sender},
            lambda: (
                _("Confirm your result: %(a)s %(games_a)s–%(games_b)s %(b)s.") % (self.names(fixture) | score)
            ),
        )


class ResultDisputed(OfAFixture):
    """True while the two pairs stand by different scores."""

    name, kind = "dispute", Kind.APPROVALS

    def news_of(self, tournament: Tournament, fixture: Fixture, *details: int) -> News | None:
        sent = _proposal(tournament, fixture)
        if sent is None or not sent.disputed:
            return None
        return self.for_organisers(
            tournament,
            fixture,
            lambda: _("%(a)s against %(b)s: the pairs disagree on the result.") % self.names(fixture),
        )


class WalkoverClaimed(OfAFixture):
    """True until an organiser has judged it."""

    name, kind = "walkover", Kind.APPROVALS

    def news_of(self, tournament: Tournament, fixture: Fixture, *details: int) -> News | None:
        claimant, _event = details
        if not tournament.claims.filter(fixture=fixture.id, pair=claimant, only_waiting=False).exists():
            return None
        return self.for_organisers(
            tournament,
            fixture,
            lambda: (
                _("%(pair)s claim a walkover, and are waiting for your decision.")
                % {"pair": self.name_of(claimant)}
            ),
        )


def _proposal(tournament: Tournament, fixture: Fixture) -> Arrangement | None:
    return tournament.arrangements.filter(fixture=fixture.id).exclude(proposed_by=None).first()


def _page_of(tournament: Tournament, fixture: Fixture) -> str:
    return reverse("tournament-fixture", args=[tournament.code, fixture.id])
