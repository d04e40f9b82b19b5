"""What /stats/ shows. Every query here reads a bounded number of rows."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from accounts.models import Player
from accounts.zones import day_in
from games.bots import Level
from games.engine.match import REYES, Length
from stats import charts
from stats.achievements import ACHIEVEMENTS, next_for
from stats.charts import Rate
from stats.models import COUNTED, DAILY, FRIENDS, Companion, MatchResult, Outcome
from stats.people import Directory, Figure
from stats.totals import Totals

FORM_MATCHES = 40
RECENT_MATCHES = 10
UNFOLDED_MATCHES = 3
COMPANIONS = 8

_UNITS = ("matches", "games", "hands")
_COMPANIES = {
    Level.EASY: _("Easy"),
    Level.NORMAL: _("Normal"),
    Level.HARD: _("Hard"),
    DAILY: _("The daily game"),
    FRIENDS: _("With friends"),
}
_LENGTHS = {Length.GAME: _("One game"), Length.VACA: _("Vaca"), Length.PARTIDA: _("Partida")}
_OUTCOMES = {
    # Translators: These four say how a match ended for the player.
    Outcome.WON: _("Won"),
    Outcome.LOST: _("Lost"),
    Outcome.LEFT: _("Left unfinished"),
    Outcome.STOOD_IN: _("Won by your stand-in"),
}


class Recent(Struct, frozen=True):
    result: MatchResult
    partner: Figure
    rivals: tuple[Figure, ...]

    @property
    def outcome(self) -> str:
        return str(_OUTCOMES[Outcome(self.result.outcome)])

    @property
    def length(self) -> str:
        return str(_LENGTHS[Length(self.result.length)])

    @property
    def company(self) -> str:
        return str(_COMPANIES[self.result.company])


def companions_of(player: Player, *, partners: bool) -> QuerySet[Companion]:
    # `in` keeps the comparison explicit; SQLite uses no index for a bare boolean column.
    return player.companions.filter(is_partner__in=[partners]).order_by("-played", "who")


def records(rows: Iterable[Companion], people: Directory) -> list[tuple[Figure, Rate]]:
    return [(people.companion(row), Rate(row.won, row.played)) for row in rows]


def overview_of(player: Player, totals: Totals) -> dict[str, Any]:
    latest = player.match_results.order_by("-at", "-match_id")
    counted = list(latest.filter(outcome__in=COUNTED)[:FORM_MATCHES])
    recent = list(latest.exclude(outcome=Outcome.VOID).select_related("match")[:RECENT_MATCHES])
    partners, rivals = (
        list(companions_of(player, partners=side)[: COMPANIONS + 1]) for side in (True, False)
    )
    people = Directory(recent, partners + rivals)
    overall = [Rate(totals.overall(unit, "won"), totals.overall(unit, "played")) for unit in _UNITS]
    matches = [_recent(result, people) for result in recent]
    today = day_in(player.time_zone, timezone.now())
    achievement = next_for(totals, today)
    return {
        "totals": totals,
        "days_running": totals.days_running(today),
        "achievement": achievement,
        "progress": achievement.progress_on(totals, today) if achievement else 0,
        "unlocked": Rate(len(ACHIEVEMENTS.keys() & totals.earned), len(ACHIEVEMENTS)),
        "overall": overall,
        "by_company": _by_company(totals),
        "form": charts.form_of(counted[::-1]),
        "lances": charts.lance_bars(totals),
        **{group: _group(totals, group) for group in ("bets", "bluffs", "ordagos", "senas")},
        "partners": records(partners[:COMPANIONS], people),
        "more_partners": len(partners) > COMPANIONS,
        "rivals": records(rivals[:COMPANIONS], people),
        "more_rivals": len(rivals) > COMPANIONS,
        "recent": matches[:UNFOLDED_MATCHES],
        "earlier": matches[UNFOLDED_MATCHES:],
        "deals": [report for reyes in REYES if (report := charts.deal_report(totals, reyes))],
    }


def _by_company(totals: Totals) -> list[tuple[str, list[Rate]]]:
    rows = []
    for company, name in _COMPANIES.items():
        rates = [
            Rate(totals.count(f"{unit}.{company}.won"), totals.count(f"{unit}.{company}.played"))
            for unit in _UNITS
        ]
        if any(rate.played for rate in rates):
            rows.append((str(name), rates))
    return rows


def _group(totals: Totals, group: str) -> dict[str, int]:
    prefix = f"{group}."
    return {key.removeprefix(prefix): count for key, count in totals.counts.items() if key.startswith(prefix)}


def _recent(result: MatchResult, people: Directory) -> Recent:
    partner, *rivals = (people.figure(other, result.level) for other in result.others)
    return Recent(result, partner, tuple(rivals))
