"""How each person did in a night."""

from collections import Counter

from django.utils.translation import ngettext
from msgspec import Struct

from rooms.clubs.models import SLOTS, Member
from rooms.evenings.models import Night
from rooms.evenings.screens import wording
from rooms.evenings.services.results import results_of

#: A message has to fit in WhatsApp's link.
_LINES_SHARED = 24


class Line(Struct, frozen=True):
    place: int
    name: str
    won: int
    lost: int


class Summary(Struct, frozen=True):
    matches: int
    lines: tuple[Line, ...]
    text: str


def summary_of(night: Night) -> Summary | None:
    """By most wins, and then fewest losses. Those who are level share a place."""
    results = list(results_of(night).values_list("a_won", *SLOTS))
    if not results:
        return None
    won, lost = Counter[int](), Counter[int]()
    for a_won, *people in results:
        won.update(people[:2] if a_won else people[2:])
        lost.update(people[2:] if a_won else people[:2])
    members = Member.objects.filter(pk__in=list(filter(None, won + lost))).order_by("folded")
    ranked = sorted(members, key=lambda one: (-won[one.pk], lost[one.pk]))
    records = [(won[one.pk], lost[one.pk]) for one in ranked]
    lines = tuple(
        Line(records.index(record) + 1, one.shown, *record)
        for one, record in zip(ranked, records, strict=True)
    )
    matches = ngettext("%(count)s match", "%(count)s matches", len(results)) % {"count": len(results)}
    heading = (
        f"{wording.title_of(night)}: {wording.when(night.starts_at, night.evening.time_zone)} · {matches}"
    )
    shared = (f"{one.place}. {one.name} {one.won}–{one.lost}" for one in lines[:_LINES_SHARED])
    return Summary(len(results), lines, "\n".join((heading, *shared, "")))
