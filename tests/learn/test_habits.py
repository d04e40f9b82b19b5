from random import Random

import msgspec
import pytest

from games.engine.calls import parse_words
from games.engine.lances import Phase
from games.study import habits
from games.study.habits import Count, Lean, Trend
from games.study.review import VERSION, Decision, Gap
from rooms.learn.models import StudiedMatch
from tests.scripts import WIN, begin, play
from tests.tables import after as after_calls
from tests.tables import unstored_table

OPEN = after_calls(unstored_table(), "0 no_hay_mus").hand.envite
FACING = after_calls(unstored_table(), "0 no_hay_mus", "0 envido 2").hand.envite
#: Each kind of decision, with the calls that it allows.
QUESTIONS = [
    (Phase.MUS, None, ("mus", "no_hay_mus")),
    *((lance, OPEN, ("paso", "envido 2")) for lance in (Phase.GRANDE, Phase.CHICA, Phase.PARES)),
    *((lance, FACING, ("no_quiero", "quiero")) for lance in (Phase.GRANDE, Phase.CHICA, Phase.PARES)),
]


def decision(phase, envite, coach, made, cost=0.04, defers=False, **named):
    gap = Gap(parse_words(0, coach), cost if made != coach else 0, 0, defers)
    return Decision(1, phase, (), (0, 0), envite, parse_words(0, made), {phase: 0.7}, gap, gap, **named)


def career(rng, matches, careless, accepts_at_chica=lambda match: 0):
    """Newest first, of 25 decisions each."""

    def answer(match):
        phase, envite, calls = rng.choice(QUESTIONS)
        coach, other = calls if rng.random() < 0.7 else calls[::-1]
        rate = (
            max(careless, accepts_at_chica(match)) if (phase, other) == (Phase.CHICA, "quiero") else careless
        )
        return decision(phase, envite, coach, other if rng.random() < rate else coach)

    return [habits.count(answer(match) for _ in range(25)) for match in range(matches)]


def names(matches):
    return [(habit.lean, habit.lance) for habit in habits.find(matches)]


@pytest.mark.parametrize(
    ("made", "keys"),
    [
        (decision(Phase.MUS, None, "mus", "no_hay_mus"), {"cuts"}),
        (decision(Phase.MUS, None, "no_hay_mus", "mus"), {"asks_for_mus"}),
        (decision(Phase.DESCARTE, None, "descarte 4o", "descarte 12o"), {"discards"}),
        (decision(Phase.GRANDE, OPEN, "paso", "ordago"), {"bets:grande", "ordagos"}),
        (decision(Phase.PARES, OPEN, "envido 2", "paso"), {"passes:pares"}),
        (decision(Phase.PARES, OPEN, "envido 2", "envido 5"), set()),
        (decision(Phase.CHICA, FACING, "no_quiero", "envido 2"), {"accepts:chica"}),
        (decision(Phase.PUNTO, FACING, "quiero", "no_quiero"), {"refuses:punto"}),
        (decision(Phase.CHICA, FACING, "no_quiero", "quiero", defers=True), set()),
        (decision(Phase.CHICA, FACING, "no_quiero", "quiero", cost=0.001), set()),
        (decision(Phase.CHICA, FACING, "no_quiero", "quiero", hinted=True), set()),
    ],
)
def test_a_fault_counts_towards_the_way_it_leans(made, keys):
    assert {key for key, one in habits.count([made]).items() if one.faults} - {habits.ALL} == keys


def test_a_planted_habit_is_found_and_little_else():
    rng = Random(1)
    found = [names(career(rng, 12, 0.08, lambda _: 0.6)) for _ in range(100)]
    assert sum(one == [(Lean.ACCEPTS, Phase.CHICA)] for one in found) >= 95


@pytest.mark.parametrize("careless", [0, 0.1, 0.3])
def test_errors_with_no_pattern_are_not_called_a_habit(careless):
    rng = Random(2)
    assert sum(bool(names(career(rng, 12, careless))) for _ in range(100)) <= 3


def test_nothing_is_said_of_too_little_play():
    assert names([{"all": Count(99, 9), "cuts": Count(9, 9)}]) == []
    assert names([{"all": Count(100, 3), "cuts": Count(3, 3)}]) == []
    assert names([{"all": Count(100, 9), "cuts": Count(9, 9)}]) == [(Lean.CUTS, None)]


def test_only_the_two_costliest_are_named_and_a_long_career_does_not_overflow():
    counts = {"cuts": Count(50, 40, 1), "discards": Count(50, 40, 3), "ordagos": Count(1500, 700, 2)}
    assert names([counts | {"all": Count(9000, 780)}]) == [(Lean.DISCARDS, None), (Lean.ORDAGOS, None)]


@pytest.mark.parametrize(
    ("lately", "earlier", "trend"),
    [(0.2, 0.9, Trend.BETTER), (0.9, 0.2, Trend.WORSE), (0.6, 0.6, Trend.UNCLEAR)],
)
def test_the_trend_compares_the_later_half_with_the_earlier(lately, earlier, trend):
    [habit] = habits.find(career(Random(3), 20, 0, lambda match: lately if match < 10 else earlier))
    assert habit.trend is trend


def test_a_habit_that_was_given_up_is_forgotten():
    matches = career(Random(4), 80, 0, lambda match: match >= 40)
    assert names(matches)
    assert names(habits.recent(matches)) == []


@pytest.mark.usefixtures("in_process")
def test_the_statistics_name_a_habit_with_its_trend_and_its_drill(host, browser_of):
    for _ in range(2):
        play(begin(host), WIN)
    browser = browser_of(host)
    assert "Decisions reviewed: 0 of the 100 needed." in browser.get("/stats/").text

    def page(*faults):
        for row, some in zip(StudiedMatch.objects.order_by("ended_at"), faults, strict=True):
            counts = {"all": Count(60, some, 0.3), "accepts:chica": Count(10, some, 0.3)}
            row.version, row.counts = VERSION, msgspec.to_builtins(counts)
            row.save()
        return browser.get("/stats/").text

    assert "No bad habit stands out in your last 120 decisions." in page(1, 1)
    named = page(9, 2)
    assert "You accept too much at Chica" in named
    assert "Getting better: 9 of 10 before, 2 of 10 lately." in named
    assert 'href="/drills/answer/?lance=chica"' in named
    assert "at Chica" in browser.get("/drills/answer/?lance=chica&deal=1").context["question"]
