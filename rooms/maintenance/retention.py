"""The daily job that deletes what holds no play. docs/operating/maintenance.md states the rule.

A row is kept if anything points to it, unless that is named here. So a new app's rows keep what they need.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Pairing, Passkey, Player, ZoneChange
from accounts.sessions import SessionStore
from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Steps
from games.models import Hand, Match, Seat
from rooms.maintenance import signals
from rooms.models import IDLE_LIFETIME, Room
from stats.models import Career, MatchResult

GRACE = timedelta(days=30)
#: The rows looked at in one step.
BATCH = 20


def enqueue_cleanup() -> Job:
    signals.tidying.send(None)
    return runner.enqueue(delete_expired, "tidy")


@runner.register("retention")
def delete_expired(job: Job) -> Steps:
    """In this order, since each kind may be all that holds the next."""
    now = timezone.now()
    kinds: dict[str, tuple[QuerySet[Any], Callable[[Any], bool]]] = {
        "matches": (_abandoned_matches(now), _nobody_spoke),
        "rooms": (_empty_rooms(now), lambda room: True),
        "players": (_idle_visitors(now), lambda player: True),
        "sessions": (_idle_sessions(now), _signs_nobody_in),
    }
    for name, (rows, is_empty) in kinds.items():
        while True:
            rest = rows.filter(pk__gt=job.state[name]) if name in job.state else rows
            keys = list(rest.order_by("pk").values_list("pk", flat=True)[:BATCH])
            if not keys:
                break
            _delete(rows, keys, is_empty)
            job.state[name] = keys[-1]
            yield None


@transaction.atomic
def _delete(rows: QuerySet[Any], keys: list[Any], is_empty: Callable[[Any], bool]) -> None:
    everything = rows.model._base_manager
    # Judged again once they are locked, when nothing more can come to point to them.
    list(everything.filter(pk__in=keys).select_for_update().values_list("pk"))
    everything.filter(pk__in=[row.pk for row in rows.filter(pk__in=keys) if is_empty(row)]).delete()


def _unneeded(model: type[Model], *, despite: tuple[type[Model], ...] = ()) -> QuerySet[Any]:
    rows = model._base_manager.all()
    for relation in model._meta.get_fields(include_hidden=True):
        # A many-to-many shows here too, as the key in its table.
        if relation.auto_created and (relation.one_to_many or relation.one_to_one) and not relation.concrete:
            key: Any = relation.remote_field
            if key.model not in despite:
                pointing = key.model._base_manager.filter(**{key.attname: OuterRef(key.target_field.name)})
                rows = rows.filter(~Exists(pointing))
    return rows


def _abandoned_matches(now: datetime) -> QuerySet[Match]:
    matches = _unneeded(Match, despite=(Seat, Hand, MatchResult, Room.matches.through))
    return matches.filter(ended_at__lt=now - GRACE, winner=None, hand_number=1)


def _nobody_spoke(match: Match) -> bool:
    hands = match.hands.values_list("authors", flat=True)
    return all(author.get("player") is None for authors in hands for author in authors)


def _empty_rooms(now: datetime) -> QuerySet[Room]:
    """Until then, its link says that it has closed."""
    return _unneeded(Room).filter(closed=True, active_at__lt=now - IDLE_LIFETIME - GRACE)


def _idle_visitors(now: datetime) -> QuerySet[Player]:
    """Whoever made a private link or a passkey means to come back, and gets as long as a cookie lasts."""
    no_way_back = Q(link_digest=None) & ~Exists(Passkey.objects.filter(player=OuterRef("pk")))
    gone = Q(no_way_back, seen_at__lt=now - GRACE) | Q(seen_at__lt=now - _cookie_age())
    return _unneeded(Player, despite=(ZoneChange, Career, Passkey, Pairing)).filter(
        gone, is_staff=False, is_active=True
    )


def _idle_sessions(now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=now - GRACE + _cookie_age())


def _signs_nobody_in(session: Session) -> bool:
    """One that was signed with another secret key stays until it expires, since that key may come back."""
    data = SessionStore().read(session.session_data)
    return data is not None and not Player.objects.filter(pk=data.get(SESSION_KEY, 0)).exists()


def _cookie_age() -> timedelta:
    return timedelta(seconds=settings.SESSION_COOKIE_AGE)
