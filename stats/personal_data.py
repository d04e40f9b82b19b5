"""A player's results, and with them their place in each stored match."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import ngettext_lazy

from accounts.models import FORMER_PLAYER, Player
from accounts.registry import Handover, Holding, Part, Stage, counted
from accounts.text import one_line
from games.engine.record import UnknownRulesError
from games.jobs.models import RETIRING, Job
from games.jobs.runner import Steps
from games.models import Match, Seat
from games.personal_data import rename, seats_held
from games.state.table import Exit
from stats import careers
from stats.models import Companion, MatchResult, Outcome
from stats.people import Directory
from stats.recount import recount_match

_MATCHES = ngettext_lazy("%(number)s match", "%(number)s matches", "number")
_HANDS = ngettext_lazy("%(number)s hand", "%(number)s hands", "number")
_ACHIEVEMENTS = ngettext_lazy("%(number)s achievement", "%(number)s achievements", "number")


def matches_of(player_id: int) -> list[int]:
    """A player either still has their seat, or got a result on leaving it."""
    seated = Seat.objects.filter(Q(player_id=player_id) | Q(heir_id=player_id))
    left = MatchResult.objects.filter(player_id=player_id)
    return sorted({*seated.values_list("match", flat=True), *left.values_list("match", flat=True)})


def _holdings(player: Player) -> list[Holding]:
    totals = careers.totals_of(player)
    return counted(
        (_MATCHES, player.match_results.exclude(outcome=Outcome.VOID).count()),
        (_HANDS, totals.overall("hands", "played")),
        (_ACHIEVEMENTS, len(totals.earned)),
    )


def _export(player: Player) -> dict[str, Any]:
    rows = player.companions.order_by("-is_partner", "-played", "who")
    people = Directory(companions=rows)
    return {
        "totals": careers.totals_of(player),
        "achievements": list(player.unlocks.order_by("at", "pk").values("key", "at")),
        "partners_and_rivals": [
            {
                "name": one_line(people.companion(row).name),
                "partner": row.is_partner,
                "played": row.played,
                "won": row.won,
            }
            for row in rows
        ],
    }


def _plan_merge(source: Player, target: Player) -> dict[str, Any]:
    """Most often the source is a new device, which brings nothing but a time zone since a moment ago."""
    moved = source.zone_changes.order_by("since").first()
    return {
        "changes_career": source.seats.exists()
        or source.match_results.exists()
        or Seat.objects.filter(heir=source).exists()
        or Job.objects.filter(subject=source.pk, key__startswith=RETIRING).exists()
        or (moved is not None and target.hand_results.filter(at__gte=moved.since).exists())
    }


def _merge(handover: Handover) -> Steps:
    source, target, changes_career = handover.source, handover.target, handover.state["changes_career"]
    adding_up = careers.steps_to_add_up({source, target}) if changes_career else 0
    yield from each_match(handover, lambda match_id: move_match(match_id, source, target), adding_up)
    if changes_career:
        yield from careers.adding_up(target)


def each_match(handover: Handover, settle: Callable[[int], None], afterwards: int = 0) -> Steps:
    """The latest first. Then the records that others keep of their play with this one are counted again."""
    source, target, match_ids = handover.source, handover.target, matches_of(handover.source)
    knowing = Companion.objects.filter(who=str(source)).values_list("player", flat=True).distinct()
    afterwards_with_others = afterwards + knowing.count()
    yield len(match_ids) + afterwards_with_others
    while match_ids:
        settle(match_ids.pop())
        yield len(match_ids) + afterwards_with_others
    others = list(knowing)
    while others:
        careers.add_up_companions(others.pop(), among={str(source), str(target)})
        yield len(others) + afterwards


@transaction.atomic
def move_match(match_id: int, source: int, target: int) -> None:
    match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    if match is None:
        return
    held = seats_held(match)
    if source in held and target in held:
        _make_one_player(match, source, target, same_seat=held[source] == held[target])
        # A match that this version cannot read keeps `target`'s results, until statistics are rebuilt.
        with suppress(UnknownRulesError):
            recount_match(match_id)
        for other in sorted(set(held) - {source, target}):
            careers.add_up_companions(other, among={str(source), str(target), str(FORMER_PLAYER)})
    else:
        if source in held:
            match.seats.filter(heir_id=target).update(heir=None)
        _rename(match, source, target)
        match.hand_results.filter(player_id=source).update(player_id=target)
        match.results.filter(player_id=source).update(player_id=target)


def _make_one_player(match: Match, source: int, target: int, *, same_seat: bool) -> None:
    """A match that both played counts once."""
    seated = {source, target} & set(match.seats.values_list("player", flat=True))
    if same_seat:
        # Taking one's own seat back from another browser was no departure after all.
        own = [gone for gone in match.departures if gone["player"] in (source, target)]
        undone = [gone for gone in (own if seated else own[:-1]) if gone["why"] == Exit.RECLAIMED]
        match.departures = [gone for gone in match.departures if gone not in undone]
    else:
        _rename(match, target if seated == {source} else source, FORMER_PLAYER)
    _rename(match, source, target)


def forget_match(match_id: int, player_id: int) -> None:
    """Call with its room locked. A match stays only while it is someone else's history too."""
    match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    if match is None:
        return
    if set(seats_held(match)) - {player_id}:
        _rename(match, player_id, FORMER_PLAYER)
        match.hand_results.filter(player_id=player_id).delete()
        match.results.filter(player_id=player_id).delete()
    else:
        match.delete()


def _rename(match: Match, old: int, new: int) -> None:
    """It leaves the two players' own results alone."""
    rename(match, old, new)
    for column in ("partner", "right_rival", "left_rival"):
        match.results.filter(**{column: old}).update(**{column: new})


PART = Part(holdings=_holdings, export=_export, merge_now=_plan_merge, merge={Stage.HISTORY: _merge})
