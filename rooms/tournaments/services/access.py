"""The checks that every change to a tournament starts with."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.db.models import F
from msgspec import Struct

from rooms.clubs.models import Club
from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.tournaments import refusals
from rooms.tournaments.formats.errors import FormatError, Problem
from rooms.tournaments.formats.records import MOST_PAIRS, Contest, Fixture
from rooms.tournaments.models import Entrant, Event, Organiser, Pair, Tournament
from rooms.tournaments.services import queries


class Actor(Struct, frozen=True):
    """A tournament, and what someone is in it."""

    tournament: Tournament
    organiser: Organiser | None = None
    entrant: Entrant | None = None
    #: None for what follows by itself, such as the result of an online table.
    player_id: int | None = None

    @classmethod
    def of(cls, tournament: Tournament, player_id: int | None) -> "Actor":
        if player_id is None:
            return cls(tournament)
        organiser = queries.as_organiser.first(tournament.pk, player_id)
        entrant = queries.as_entrant.first(tournament.pk, player_id)
        if organiser:
            organiser.tournament = tournament
        if entrant:
            entrant.tournament = tournament
        return cls(tournament, organiser, entrant, player_id)

    @property
    def pair_id(self) -> int | None:
        return self.entrant.pair_id if self.entrant else None

    @property
    def contest(self) -> Contest:
        if self.tournament.contest is None:
            raise RefusedError(refusals.NOT_DRAWN)
        return self.tournament.contest

    def plays_in(self, fixture: Fixture) -> bool:
        return self.pair_id is not None and self.pair_id in (fixture.a, fixture.b)

    def fixture(self, fixture_id: int) -> Fixture:
        """Never a bye."""
        found = next((one for one in self.contest.fixtures if one.id == fixture_id), None)
        if found is None or found.b is None:
            raise RefusedError(refusals.OF_PROBLEM[Problem.UNKNOWN_FIXTURE])
        return found

    def pair(self, pair_id: int) -> Pair:
        """One that they may act for."""
        if not self.organiser and pair_id != self.pair_id:
            raise RefusedError(refusals.NOT_YOUR_PAIR)
        return first_or_refuse(self.tournament.pairs.filter(pk=pair_id), refusals.NOT_FOUND)

    def require_organiser(self) -> Organiser:
        if self.organiser is None:
            raise RefusedError(refusals.ORGANISERS_ONLY)
        return self.organiser

    def require_founder(self) -> None:
        if self.require_organiser().number != 1:
            raise RefusedError(refusals.FOUNDER_ONLY)

    def require_no_draw(self) -> None:
        if self.tournament.drawn:
            raise RefusedError(refusals.ALREADY_DRAWN)

    def log(
        self,
        kind: Event.Kind,
        fixture: Fixture | None = None,
        about: Entrant | None = None,
        **details: object,
    ) -> None:
        if fixture:
            details |= {"a": fixture.a, "b": fixture.b, "round": fixture.round}
        self.tournament.events.create(
            kind=kind,
            by_organiser=self.organiser.number if self.organiser else None,
            by_entrant=None if self.organiser else self.entrant,
            about=about,
            fixture=fixture.id if fixture else None,
            details=msgspec.to_builtins(details),
        )


@contextmanager
def lock(tournament_id: int) -> Iterator[Tournament]:
    with transaction.atomic():
        club = Tournament.objects.filter(pk=tournament_id).values("club")
        Club.objects.select_for_update(no_key=True).filter(pk__in=club).exists()
        if not Tournament.objects.filter(pk=tournament_id).update(revision=F("revision") + 1):
            raise RefusedError(refusals.UNKNOWN)
        try:
            yield Tournament.objects.get(pk=tournament_id)
        except FormatError as error:
            raise refusal_for(error) from None


@contextmanager
def hold(tournament_id: int, player_id: int, *, organiser: bool = False) -> Iterator[Actor]:
    with lock(tournament_id) as tournament:
        actor = Actor.of(tournament, player_id)
        if organiser:
            actor.require_organiser()
        yield actor


def refusal_for(error: FormatError) -> RefusedError:
    return RefusedError(refusals.OF_PROBLEM[error.problem], limit=MOST_PAIRS)
