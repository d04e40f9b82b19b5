"""Keeps a player's mistakes and the counts behind their habits, and says when each mistake is due."""

from collections.abc import Mapping
from datetime import date, timedelta

import msgspec
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.zones import day_in
from games.study import habits
from games.study.played import PlayedHand
from games.study.positions import authors_by_event
from games.study.review import VERSION, Decision, HandReview, Verdict
from rooms.learn.models import Mistake, StudiedMatch
from rooms.learn.services.archive import Archive

#: Days until a mistake comes back: after a wrong answer, a right one, and a second right one in a row.
DAYS_TO_WAIT = (1, 3, 7)
LEARNT = len(DAYS_TO_WAIT)


def unreviewed() -> QuerySet[StudiedMatch]:
    """Newest first."""
    return StudiedMatch.objects.filter(version__lt=VERSION, player__is_active=True).order_by(
        "-ended_at", "pk"
    )


def remember(found: Archive, player_id: int, reviews: Mapping[int, HandReview]) -> None:
    """Takes in a whole match's reviews, once a version. What is still a mistake keeps its progress."""
    row = StudiedMatch.objects.filter(match=found.match, player=player_id)
    version = row.values_list("version", flat=True).first()
    if not (found.setup.policy.statistics if version is None else version < VERSION):
        return
    own = [
        (number, decision)
        for number, review in reviews.items()
        for decision in _own_decisions(found.hands[number], review, player_id)
    ]
    costs = {(number, one.event): one.cost for number, one in own if one.verdict is Verdict.MISTAKE}
    counts = msgspec.to_builtins(habits.count(decision for _, decision in own))
    with transaction.atomic():
        # The lock keeps a deletion or a merge from beginning meanwhile.
        if not Player.objects.select_for_update(no_key=True).filter(pk=player_id, is_active=True):
            return
        if own:
            row.get_or_create(
                match=found.match, player_id=player_id, defaults={"ended_at": found.match.ended_at}
            )
        for studied in row:
            StudiedMatch.objects.filter(pk=studied.pk).update(version=VERSION, counts=counts)
            gone = [one.pk for one in studied.mistakes.all() if (one.hand_number, one.event) not in costs]
            Mistake.objects.filter(pk__in=gone).delete()
            for (number, event), cost in costs.items():
                studied.mistakes.update_or_create(hand_number=number, event=event, defaults={"cost": cost})


def recent_counts(player: Player) -> list[habits.Counts]:
    """By match, newest first. Each has a decision or more, so the window's size is enough rows."""
    rows = player.studied_matches.filter(version__gte=VERSION).order_by("-ended_at", "-pk")[: habits.WINDOW]
    stored = rows.values_list("counts", flat=True)
    return habits.recent(msgspec.convert(counts, dict[str, habits.Count]) for counts in stored)


def today_for(player: Player) -> date:
    return day_in(player.time_zone, timezone.now())


def mistakes_of(player: Player) -> QuerySet[Mistake]:
    """Without those of an outdated review, which wait for the new one."""
    return Mistake.objects.filter(studied__player=player, studied__version__gte=VERSION)


def due(player: Player) -> QuerySet[Mistake]:
    """Those that are coming back go first, and then the new ones, the costliest first."""
    unlearnt = mistakes_of(player).filter(right_in_a_row__lt=LEARNT)
    ready = unlearnt.filter(Q(due_on=None) | Q(due_on__lte=today_for(player)))
    return ready.order_by(F("due_on").asc(nulls_last=True), "-cost", "pk")


def record_answer(player: Player, mistake: Mistake, *, right: bool) -> None:
    """Only the first answer after it falls due counts, so a second tap changes nothing."""
    in_a_row = mistake.right_in_a_row + 1 if right else 0
    due_on = today_for(player) + timedelta(days=DAYS_TO_WAIT[min(in_a_row, LEARNT - 1)])
    if due(player).filter(pk=mistake.pk).exists():
        unchanged = Mistake.objects.filter(pk=mistake.pk, due_on=mistake.due_on)
        unchanged.update(right_in_a_row=in_a_row, due_on=due_on)


def _own_decisions(played: PlayedHand, review: HandReview, player_id: int) -> list[Decision]:
    """A review is of a seat, which two people may have held during the hand."""
    authors = authors_by_event(played)
    return [one for one in review.decisions if authors[one.event].player == player_id]
