from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import Player
from rooms.clubs.services import clubs, members
from rooms.evenings.services import plans
from tests.evenings.people import MADRID, THURSDAY, Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The Monday before `THURSDAY`."""
    stopped = Clock(datetime(2027, 3, 15, 12, tzinfo=UTC))
    # A field holds on to the function that it was given as its default.
    for field in (field for model in apps.get_models() for field in model._meta.fields):
        if field.default is timezone.now:
            monkeypatch.setitem(vars(field), "_get_default", lambda: stopped.now)
    monkeypatch.setattr(timezone, "now", lambda: stopped.now)
    return stopped


@pytest.fixture
def club(host, partner, rival, other_rival):
    """Ane is its admin, in Madrid. Jon is in Buenos Aires, and Amama is just a name."""
    club = clubs.found(host, "Los del fondo")
    for player in (partner, rival, other_rival):
        members.join(club.pk, player, player.name)
    members.add_name(club.pk, host.pk, "Amama")
    Player.objects.filter(pk=host.pk).update(time_zone=MADRID)
    Player.objects.filter(pk=partner.pk).update(time_zone="America/Argentina/Buenos_Aires")
    return club


@pytest.fixture
def weekly(club, host):
    return plans.plan(club.pk, host.pk, plans.Plan(THURSDAY, weekly=True), MADRID)


@pytest.fixture
def at_the_bar(club, host):
    return plans.plan(club.pk, host.pk, plans.Plan(THURSDAY, place="Bar Txoko"), MADRID)
