import pytest
from django.utils import timezone

from tests.scripts import Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", clock.read)
    return clock
