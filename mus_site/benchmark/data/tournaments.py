"""The club's tournaments: one that takes entries, one just drawn, and one of each format part of the way."""

from random import Random

from msgspec.structs import replace

from accounts.models import Player
from games.state.table import Setup
from mus_site.benchmark.steps import Facts
from mus_site.loadtest.people import new_players
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.records import Fixture, Format, Plan, Result
from rooms.tournaments.models import Event, Tournament
from rooms.tournaments.services import entries, seats, tournaments
from rooms.tournaments.services.access import Actor
from rooms.tournaments.services.results import token_of

#: Ten times this leaves room for late entries.
PAIRS = 12
#: The club's last members are in none, so that they can be entered.
NOT_ENTERED = 4


def add(facts: Facts, scale: int, rng: Random) -> None:
    size = len(facts["members"])
    names = facts["names"][: size - NOT_ENTERED] + facts["names"][size:]
    rows = [names[first : first + 2] for first in range(0, 2 * PAIRS * scale, 2)]
    entering, drawn = (_found(facts, name, Format.LEAGUE, rows) for name in ("entering", "drawn"))
    _play(drawn, facts["me"], 0, rng)
    for kind in Format:
        tournament = _found(facts, str(kind), kind, rows)
        _play(tournament, facts["me"], PAIRS * scale // 2 if kind is Format.LEAGUE else 1, rng)
        _note_fixtures(facts, tournament, kind)
    league = Tournament.objects.get(code=facts["league"])
    mine, other = league.entrants.get(player=facts["me"]), league.entrants.get(player=facts["third"])
    numbers = [str(number) for number in range(len(rows))]
    facts |= {
        "pair": mine.pair_id,
        "entrant": mine.pk,
        "pair_link": mine.secret,
        "other_pair": other.pair_id,
        "organiser_link": league.organisers.get().secret,
        "entering_pair": entering.entrants.get(player=facts["me"]).pair_id,
        "parted": entering.entrants.get(player=facts["second"]).pk,
        "last_pair": entering.pairs.latest("pk").pk,
        "ticked": facts["members"][-NOT_ENTERED:],
        "not_entered": facts["companions"][size - NOT_ENTERED - 5],
        "list": "\n".join(f"{number + 1}. {' y '.join(row)}" for number, row in enumerate(rows)),
        "lines": numbers,
        "firsts": [first for first, _second in rows],
        "seconds": [second for _first, second in rows],
        "fixture_room": lambda: league.fixture_rooms.get().room.code,
    }


def _found(facts: Facts, name: str, kind: Format, rows: list[list[str]]) -> Tournament:
    me = Player.objects.get(pk=facts["me"])
    tournament = tournaments.found(me, name.title(), Plan(format=kind), Setup(), club_id=facts["club_id"])
    entries.enter(tournament, rows)
    facts[name] = tournament.code
    return tournament


def _play(tournament: Tournament, organiser_id: int, rounds: int, rng: Random) -> None:
    """Draws it, and stores and logs the results of its first rounds all at once."""
    pair_ids = list(tournament.pairs.order_by("pk").values_list("pk", flat=True))
    contest = contests.draw(tournaments.plan_of(tournament), pair_ids, rng.getrandbits(63))
    actor, to_win = Actor.of(tournament, organiser_id), contest.plan.to_win
    actor.log(Event.Kind.DRAWN, pairs=len(pair_ids), seeded=False)
    results = {}
    for fixture in (one for one in contest.fixtures if one.is_open and one.round <= rounds):
        games_a, games_b = rng.sample((to_win, rng.randrange(to_win)), 2)
        results[fixture.id] = Result(games_a, games_b)
        actor.log(Event.Kind.ENTERED, fixture, result=results[fixture.id], former=None)
    if results:
        last, result = results.popitem()
        fixtures = tuple(replace(one, result=results.get(one.id)) for one in contest.fixtures)
        contest = contests.record(replace(contest, fixtures=fixtures), last, result)
    tournament.store(contest)
    seats.reseat(tournament)


def _note_fixtures(facts: Facts, tournament: Tournament, kind: Format) -> None:
    assert tournament.contest
    fixtures = tournament.contest.fixtures
    facts[f"{kind}_open"] = next(one.id for one in fixtures if one.is_open)
    if kind is not Format.LEAGUE:
        return
    pair_id = tournament.entrants.get(player=facts["me"]).pair_id
    own: Fixture = next(one for one in fixtures if one.is_open and pair_id in (one.a, one.b))
    played = next(one for one in fixtures if one.result)
    assert played.result
    rivals = tournament.entrants.filter(pair=own.b if own.a == pair_id else own.a)
    if not (rival := rivals.exclude(player=None).first()):
        rival = rivals[0]
        rival.player = new_players(1, Random(own.id))[0]
        rival.save()
    facts |= {
        "fixture": own.id,
        "round": own.round,
        "rival": rival.player_id,
        "played": played.id,
        "seen": token_of(played.result),
        "name_a": " y ".join(one.name for one in tournament.entrants.filter(pair=own.a)),
        "name_b": " y ".join(one.name for one in tournament.entrants.filter(pair=own.b)),
    }
