"""To the scorekeeper with a fixture's names and terms, and back with its result."""

import json
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from msgspec import Struct

from accounts.guests import known_player
from accounts.text import one_line
from games.engine.record import UnknownRulesError
from rooms.common.refusals import RefusedError
from rooms.scorekeeper.offers import Offer, is_sent
from rooms.scorekeeper.views import terms_of
from rooms.tournaments.formats.records import Fixture
from rooms.tournaments.models import Tournament
from rooms.tournaments.screens import overview
from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.fixture_rows import FixtureRow
from rooms.tournaments.services import public_links, score_keys
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views.access import visit

_SCORING = "scoring"


class Choice(Struct, frozen=True):
    """A fixture that the offered result may be for."""

    tournament: Tournament
    line: FixtureRow
    offer: Offer
    #: How many of the offer's two names are this fixture's, in its order and in the other.
    straight: int
    crossed: int

    @classmethod
    def of(cls, board: Board, fixture: Fixture, offer: Offer, named: list[set[int]]) -> "Choice":
        def fitting(*pairs: int | None) -> int:
            return sum(pair in meant for pair, meant in zip(pairs, named, strict=True))

        straight, crossed = fitting(fixture.a, fixture.b), fitting(fixture.b, fixture.a)
        return cls(board.tournament, board.line(fixture), offer, straight, crossed)

    @property
    def has_both_pairs(self) -> bool:
        return {self.straight, self.crossed} == {0, 2}

    @property
    def readings(self) -> list[tuple[str, list[tuple[str, int | str]]]]:
        """The form's address, and each pair with its games: both ways round, unless the names tell."""
        games: tuple[int | str, ...] = self.offer.games or ("", "")
        orders = [games, games[::-1]]
        if self.has_both_pairs:
            orders = [orders[bool(self.crossed)]]
        return [
            (
                f"{self.line.address}?{urlencode({'games_a': a, 'games_b': b, 'key': self.offer.key})}",
                [(self.line.sides[0].name, a), (self.line.sides[1].name, b)],
            )
            for a, b in dict.fromkeys(orders)
        ]


def keep_score(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    """The scorekeeper reads the fragment, and asks before it leaves a match that it has."""
    fixture, board = actor.fixture(fixture_id), Board(actor.tournament)
    if actor.organiser or actor.plays_in(fixture):
        request.session[_SCORING] = [actor.tournament.code, fixture_id]
    match = {
        "names": [one_line(board.name_of(pair)) for pair in (fixture.a, fixture.b) if pair],
        "terms": terms_of(actor.tournament.terms_of(fixture).rules),
        "fixture": f"{actor.tournament.code}-{fixture_id}",
    }
    return redirect(f"{reverse('score')}#{quote(json.dumps(match), safe='')}")


def resolve_offer(request: HttpRequest) -> HttpResponse | None:
    """Leads a match from the scorekeeper to its fixture, if there is one that might take it."""
    offer = Offer.of(request)
    if taken := score_keys.taken_by(offer.key):
        return redirect("tournament-fixture", public_links.first_code(taken.tournament), taken.fixture)
    if "club" in request.GET or is_sent(offer.key):
        return None
    code, _dash, number = request.GET.get("fixture", "").rpartition("-")
    own, choices = None, []
    for actor in _tournaments(request, code):
        board = Board(actor.tournament, actor.pair_id)
        named = [_pairs_named(board, offer, side) for side in (0, 1)]
        for fixture in board.fixtures if _has_code(actor.tournament, code) else ():
            is_named = str(fixture.id) == number and fixture.b is not None
            if is_named and (choice := Choice.of(board, fixture, offer, named)).has_both_pairs:
                if _may_type(actor, fixture):
                    return redirect(choice.readings[0][0])
                own = choice
        choices += _choices(actor, board, offer, named, request.session.get(_SCORING))
    choices = [] if own else [one for one in choices if one.has_both_pairs] or choices
    if not (choices or code):
        return None
    return render(request, "tournaments/send.html", {"offer": offer, "own": own, "choices": choices})


def _tournaments(request: HttpRequest, named: str) -> Iterator[Actor]:
    """The one that the link names, the last that score was kept for, and those with a match to play."""
    playing = [one.tournament.code for one in overview.next_at_home(known_player(request)) if one.line]
    seen = set()
    for code in dict.fromkeys([named, *request.session.get(_SCORING, [])[:1], *playing]):
        if code.isalnum():
            with suppress(RefusedError, UnknownRulesError):
                tournament = (actor := visit(request, code)).tournament
                if tournament.contest and tournament not in seen:
                    seen.add(tournament)
                    yield actor


def _choices(
    actor: Actor, board: Board, offer: Offer, named: list[set[int]], last_scored: object
) -> list[Choice]:
    """The open fixtures that have the offer's names, and those that the visitor is likely to have scored."""
    own_next = overview.next_for(board).line

    def is_likely(one: Fixture) -> bool:
        return (
            all(not pairs.isdisjoint((one.a, one.b)) for pairs in named)
            or (own_next is not None and one.id == own_next.fixture.id)
            or [actor.tournament.code, one.id] == last_scored
            or (bool(actor.organiser) and one.round == board.current_round)
        )

    possible = (one for one in board.fixtures if one.is_open and _may_type(actor, one))
    return [Choice.of(board, one, offer, named) for one in possible if is_likely(one)]


def _pairs_named(board: Board, offer: Offer, side: int) -> set[int]:
    """Those that fit best. One player's name may do, since the other may have been substituted."""

    def fit(pair: int) -> int:
        if offer.names[side] == one_line(board.name_of(pair)):
            return 3
        return sum(one.folded in players for one in board.entrants[pair])

    players = offer.players[side]
    fits = {pair: fit(pair) for pair in board.entrants}
    best = max(fits.values(), default=0)
    return {pair for pair, found in fits.items() if found == best > 0}


def _has_code(tournament: Tournament, code: str) -> bool:
    return code == tournament.code or (code.isalnum() and tournament.former_codes.filter(code=code).exists())


def _may_type(actor: Actor, fixture: Fixture) -> bool:
    if actor.organiser:
        return not fixture.void
    return fixture.is_open and actor.plays_in(fixture) and actor.tournament.venue != Tournament.Venue.ONLINE
