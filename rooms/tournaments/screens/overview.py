"""The one thing that a player needs to know of each of their tournaments."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from accounts.models import Player
from games.compiled import Ago, Select
from games.engine.record import UnknownRulesError
from rooms.clubs.models import Member
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.awaited import awaited
from rooms.tournaments.formats.records import Fixture
from rooms.tournaments.models import Entrant, Organiser, Tournament
from rooms.tournaments.screens import decisions
from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.fixture_rows import FixtureRow
from rooms.tournaments.services import seats

SHOWN_AT_HOME = 5
AWAITED_NAMED = 2
#: A finished tournament stays on the home page for so long.
AFTERGLOW = timedelta(days=3)


class Next(Struct, frozen=True):
    tournament: Tournament
    headline: str
    line: FixtureRow | None = None
    #: They have no entry, so it leads to the organiser's page.
    organising: bool = False
    #: Its table is named only once that is theirs, or two pairs would be sent to one.
    where: str = ""
    wait: str = ""
    rivals_may_change: bool = False


def tournaments_of(player_id: int) -> QuerySet[Tournament]:
    entered = entries_of(player_id).values("tournament")
    organised = Organiser.objects.filter(players=player_id).values("tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=organised)).order_by("-created_at")


def next_at_home(player: Player | None) -> list[Next]:
    """Those with a match to play come first."""
    latest = _current(player.pk) if player else []
    return sorted((_or_just_its_name(one, one.my_pair) for one in latest), key=lambda one: one.line is None)


@Select
def _current(player_id: int) -> QuerySet[Any]:
    """Each has `my_pair`."""
    recent = tournaments_of(player_id).filter(Q(finished_at=None) | Q(finished_at__gt=Ago(AFTERGLOW)))
    mine = entries_of(player_id).filter(tournament=OuterRef("pk"))
    found = recent.annotate(my_pair=Subquery(mine.values("pair")[:1]), entered=Exists(mine))
    return found.order_by("-entered", "-created_at")[:SHOWN_AT_HOME]


def next_for(board: Board) -> Next:
    tournament, contest, pair = board.tournament, board.contest, board.my_pair
    if pair is None:
        to_decide = decisions.of(board)
        return Next(tournament, to_decide.headline if to_decide else state_of(board), organising=True)
    if contest is None:
        alone = len(board.my_entrants) == 1 and tournament.partners_are_chosen
        return Next(
            tournament, _("You need a partner") if alone else _("You are in. The draw is still to come.")
        )
    if line := _next_line(board, pair):
        return _to_play(board, line)
    if board.podium:
        won = pair in contests.podium(contest)[0]
        return Next(tournament, _("You are the champions!") if won else state_of(board))
    if any(entry.withdrawn for entry in contest.entries if entry.pair == pair):
        return Next(tournament, _("Your pair has withdrawn."))
    if contests.is_out(contest, pair):
        return Next(tournament, _("You have no more matches to play."))
    return Next(
        tournament, _("Your next match depends on the others. It will show here."), wait=_awaited(board, pair)
    )


def state_of(board: Board) -> str:
    if board.podium:
        return _("Champions: %(pair)s") % {"pair": board.podium[0][0]}
    return board.round_name(board.current_round) if board.contest else _("Taking entries")


def entries_of(player_id: int) -> QuerySet[Entrant]:
    """A member's too, while a pair's link has it in another browser."""
    names = Member.objects.active().filter(player=player_id).values("pk")
    return Entrant.objects.playing().filter(Q(player=player_id) | Q(member__in=names))


def _to_play(board: Board, line: FixtureRow) -> Next:
    tournament, fixture = board.tournament, line.fixture
    [rivals] = (side.name for side in line.sides if not side.mine)
    is_ahead = any(seat.fixture == fixture.id for seat in tournament.seating.ahead)
    table = line.table if line.since or is_ahead or board.hall.online else ""
    choices = sum(one.is_open for one in board.fixtures if board.my_pair in (one.a, one.b))
    return Next(
        tournament,
        _("You play %(rivals)s") % {"rivals": rivals},
        line,
        where=" · ".join(filter(None, (line.round, line.part, table, line.time))),
        wait="" if line.proposal or (line.time and is_ahead) else line.wait,
        rivals_may_change=choices > 1
        and not (line.since or line.proposal or line.time or is_ahead or tournament.by_rounds),
    )


def _awaited(board: Board, pair: int) -> str:
    assert board.contest
    fixtures = awaited(board.contest, pair)
    if not fixtures:
        return ""
    named = "; ".join(board.line(one).sentence for one in fixtures[:AWAITED_NAMED])
    return ngettext(
        "Waiting for %(count)s result: %(matches)s",
        "Waiting for %(count)s results: %(matches)s",
        len(fixtures),
    ) % {"count": len(fixtures), "matches": named + ("…" if len(fixtures) > AWAITED_NAMED else "")}


def _next_line(board: Board, pair: int) -> FixtureRow | None:
    """In a league a match may be played early or put off, so its round does not always give its turn."""
    fixtures = [one for one in board.fixtures if pair in (one.a, one.b) and one.is_open]
    if fixtures and (first := board.due(fixtures[0])):
        fixtures.sort(key=lambda one: board.due(one) or first)
    seating = board.tournament.seating
    order = [*(seat.fixture for seat in (*seating.seats, *seating.ahead)), *seating.queue]
    turns = {key: turn for turn, key in enumerate(dict.fromkeys(order))}

    def urgency(fixture: Fixture) -> tuple[bool, bool, int]:
        own, seat = board.arrangements.get(fixture.id), seating.seat_of(fixture.id)
        to_answer = own is not None and (own.disputed is not None or own.proposed_by_id not in (None, pair))
        is_dealt = seat is not None and board.line(fixture).being_played
        return is_dealt, to_answer, -turns.get(fixture.id, len(turns))

    return board.line(max(fixtures, key=urgency)) if fixtures else None


def _or_just_its_name(tournament: Tournament, pair: int | None) -> Next:
    """The page of one that a newer version made says why it cannot be read."""
    try:
        return next_for(Board(seats.caught_up(tournament), pair))
    except UnknownRulesError:
        return Next(tournament, "")
