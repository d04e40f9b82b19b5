import pytest
from django.utils import timezone

from games.study import advice, review
from rooms.daily.services import analysis
from tests.scripts import Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    """Noon on Monday 1 June 2020, with that day's cards the same in every run."""
    settings.SECRET_KEY = "the daily game's tests"
    clock = Clock()
    monkeypatch.setattr(timezone, "now", clock.read)
    return clock


@pytest.fixture(autouse=True)
def _small_samples(monkeypatch):
    monkeypatch.setattr(analysis, "PAR_GAMES", 4)
    monkeypatch.setattr(analysis, "GAMES_A_STEP", 2)
    monkeypatch.setattr(advice, "ROUNDS", 1)
    monkeypatch.setattr(review, "SECOND_LOOK", 150)
