import re

import pytest

from games.engine.calls import Kind
from games.engine.lances import Phase
from games.runtime.workers import BusyError
from games.study import advice, positions, review
from games.study.positions import Topic, drill_position
from rooms.common import workers
from rooms.learn.screens import exercises
from rooms.learn.views import practice

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("in_process")]


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 40)
    monkeypatch.setattr(advice, "ROUNDS", 1)
    monkeypatch.setattr(review, "FIRST_LOOK", 40)
    monkeypatch.setattr(review, "SECOND_LOOK", 40)
    monkeypatch.setattr(positions, "WEIGHED", 1)
    yield
    practice._drill_position.cache_clear()
    exercises._judged.cache_clear()


def test_each_drill_sets_its_own_kind_of_decision():
    for seed in range(3):
        assert drill_position(Topic.CUT, None, seed, 8).view.phase is Phase.MUS
        assert drill_position(Topic.DISCARD, None, seed, 4).view.phase is Phase.DESCARTE
        late = drill_position(Topic.ENDGAME, None, seed, 8).view
        assert late.envite
        assert max(late.score) >= 32
    for topic, kind in ((Topic.BET, Kind.PASO), (Topic.ANSWER, Kind.QUIERO)):
        view = drill_position(topic, Phase.PARES, 1, 8).view
        assert (view.phase, kind in view.legal) == (Phase.PARES, True)


@pytest.mark.parametrize("topic", [Topic.CUT, Topic.BET, Topic.ANSWER, Topic.ENDGAME])
def test_one_button_is_the_coachs_and_only_a_right_answer_extends_the_streak(client, topic):
    address, query = f"/drills/{topic}/", {"deal": 2, "streak": 3}
    asked = client.get(address, query)
    assert 'id="outcome"' not in asked.text
    assert tuple(re.findall(r'data-card="(\w+)"', asked.text))[-4:] == asked.context["cards"]
    answers = [client.get(address, query | {"call": call}).context for call, _ in asked.context["buttons"]]
    assert [one["streak"] for one in answers if one["marked"].is_the_coachs] == [4]
    assert all(one["streak"] == 0 for one in answers if one["marked"].decision.cost)


def test_throwing_two_reyes_is_wrong_and_throwing_nothing_asks_again(client, monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 250)
    monkeypatch.setattr(review, "SECOND_LOOK", 800)
    dealt = ((seed, drill_position(Topic.DISCARD, None, seed, 8).view) for seed in range(100))
    seed, view = next(one for one in dealt if one[1].variant.strength(one[1].cards).ranks[1] == 12)
    query = {"deal": seed, "call": "descarte"}
    assert 'data-test="wrong"' in client.get("/drills/discard/", query | {"card": view.cards[:2]}).text
    nothing = client.get("/drills/discard/", query)
    assert (nothing.status_code, nothing.text.count('name="card"')) == (400, 4)


def test_an_unknown_lance_and_a_busy_server_are_explained(client, monkeypatch):
    assert "grande, chica" in client.get("/drills/bet/?lance=mus").text

    def busy(*_):
        raise BusyError

    monkeypatch.setattr(workers.long_work, "run", busy)
    assert client.get("/drills/cut/").status_code == 503
