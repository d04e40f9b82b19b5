from datetime import timedelta
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from games.bots import Level
from games.engine.match import Rules
from games.engine.senas import Sena
from games.state import gaze, signalling
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Setup
from tests.tables import NOON, after, unstored_table

MOMENTS = [NOON + timedelta(seconds=7.3 * step) for step in range(6000)]
DRAW = [
    "0 mus",
    "1 mus",
    "2 mus",
    "3 mus",
    "0 descarte 1o",
    "1 descarte 7o",
    "2 descarte 4o",
    "3 descarte 11o",
]


def caught_by_seat_1(table, moments):
    rng = Random(5)
    return mean(1 in signalling.send(table, 0, Sena.TRES_REYES, at, rng).seen_by for at in moments)


def refusal_of(action, *arguments):
    with pytest.raises(TableRefusedError) as refused:
        action(*arguments)
    return refused.value.refusal


def test_the_partner_always_sees_it():
    table, rng = unstored_table(), Random(1)
    assert all(2 in signalling.send(table, 0, Sena.TRES_REYES, at, rng).seen_by for at in MOMENTS[:200])


def test_careless_timing_is_caught_one_time_in_five():
    assert caught_by_seat_1(unstored_table(), MOMENTS) == pytest.approx(0.20, abs=0.015)


def test_waiting_for_a_gap_lowers_the_risk_but_a_glance_can_still_arrive():
    table = unstored_table()
    gaps = [at for at in MOMENTS if gaze.looks_at(table, 1, at.timestamp()) != 0]
    assert 0.07 < caught_by_seat_1(table, gaps) < 0.12


def test_a_rival_who_watches_catches_six_in_ten_and_one_who_looks_away_one_in_twenty():
    table, during = unstored_table(), [NOON + timedelta(seconds=1)] * 3000
    watching, away = (gaze.start_watching(table, 1, target, NOON.timestamp()) for target in (0, 2))

    assert caught_by_seat_1(watching, during) == pytest.approx(0.60, abs=0.03)
    assert caught_by_seat_1(away, during) == pytest.approx(0.05, abs=0.015)


def test_a_watch_is_for_rivals_and_must_be_followed_by_a_rest():
    table = gaze.start_watching(unstored_table(), 0, 1, 100)

    assert refusal_of(gaze.start_watching, table, 1, 3, 100) is TableRefusal.NOT_A_RIVAL
    assert refusal_of(gaze.start_watching, table, 0, 3, 109.9) is TableRefusal.EYES_RESTING
    assert gaze.looks_at(gaze.start_watching(table, 0, 3, 110), 0, 113.9) == 3


def test_the_glances_sent_to_pages_are_the_ones_that_count():
    table = gaze.start_watching(unstored_table(), 1, 0, 1003.3)
    glances = gaze.glances(table, 1, 1000, 1020)
    for time in (1000 + step / 7 + 0.001 for step in range(139)):
        assert [target for start, target in glances if start <= time][-1] == gaze.looks_at(table, 1, time)


@pytest.mark.parametrize(
    ("table", "sena", "refusal"),
    [
        (unstored_table(), Sena.DOS_REYES, TableRefusal.SENA_NOT_TRUE),
        (after(unstored_table(), *DRAW[:4]), Sena.TRES_REYES, TableRefusal.SENA_NOT_NOW),
        (unstored_table(setup=Setup(Rules(senas=False))), Sena.TRES_REYES, TableRefusal.SENAS_OFF),
    ],
)
def test_what_may_not_be_sent(table, sena, refusal):
    assert refusal_of(signalling.send, table, 0, sena, NOON, Random(1)) is refusal


def test_a_draw_puts_earlier_senas_out_of_date():
    table = unstored_table()
    table = replace(table, senas=(signalling.send(table, 0, Sena.TRES_REYES, NOON, Random(1)),))

    assert after(table, *DRAW[:7]).view(2).senas[0] == (Sena.TRES_REYES,)
    assert after(table, *DRAW).view(2).senas[0] == ()


def test_better_levels_time_their_senas_better_and_all_signal_before_the_question():
    def risk_run_by(level):
        risks = []
        for seed in range(600):
            table = unstored_table(setup=Setup(level=level), pace=1, seed=seed, at=MOMENTS[seed])
            at, _ = signalling.next_computer_sena(table, 0, 1)
            assert table.senas_at <= at < table.opens_at
            risks += [signalling.risk(table, 0, rival, at.timestamp()) for rival in (1, 3)]
        return mean(risks)

    easy, normal, hard = map(risk_run_by, Level)
    assert easy == pytest.approx(0.20, abs=0.02)
    assert hard + 0.015 < normal < easy - 0.015
