"""One scripted series, in Madrid, over the night on which summer time ends (27 October 2030)."""

from datetime import UTC, date, datetime
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from accounts import zones
from games import services, signals, store
from games.bots import Level
from games.engine.match import Length
from games.engine.senas import Sena
from games.models import Hand
from games.state.refusals import TableRefusedError
from games.state.table import Exit, Table
from stats import sample
from stats.careers import totals_of
from stats.totals import Streak
from tests.scripts import CUT, LOSE, PASSES, QUIET, WIN, begin, go_on, play, rebuilt, statistics

#: Grande: 2 raised to 5, accepted. Chica: a bluff, refused. Pares: their bet, refused. Juego: en paso.
LIVELY = (
    f"{CUT}, 0 envido 2, 1 envido 3, 0 quiero, 0 envido 2, 1 no_quiero, 3 no_quiero, "
    "0 paso, 1 envido 2, 0 no_quiero, 0 paso, 3 paso"
)
SENAS = [
    (0, Sena.TRES_REYES, (2,)),
    (0, Sena.TRES_REYES, (1, 2)),
    (0, Sena.TREINTA_Y_UNA, (2,)),
    (1, Sena.DOS_ASES, (0, 3)),
    (3, Sena.DUPLES, (1, 2)),
    (2, Sena.CIEGO, (0,)),
]


@pytest.fixture
def series(clock, host, partner, rival):
    zones.move_to(host, "Europe/Madrid")
    clock.set("2030-10-25T21:59Z")  # Friday, 23:59
    table = play(begin(host, level=Level.EASY, length=Length.VACA), LIVELY, SENAS)
    play(table, WIN)
    clock.set("2030-10-25T22:01Z")  # Saturday, 00:01
    play(table, WIN)
    clock.set("2030-10-27T22:59Z")  # Sunday, 23:59; it would be Monday by summer time
    play(begin(host, level=Level.HARD), WIN)
    play(begin(host, rival, partner), WIN)
    clock.set("2030-10-29T10:00Z")  # Tuesday
    play(begin(host, rival, partner), LOSE)
    return play(begin(host, reyes=4), WIN)


def group(player, *prefixes):
    return {key: count for key, count in totals_of(player).counts.items() if key.startswith(prefixes)}


def test_the_series_gives_exactly_these_figures(series, host):
    assert group(host, "matches.", "games.", "hands.") == {
        **{"matches.easy.played": 1, "matches.easy.won": 1, "games.easy.played": 2, "games.easy.won": 2},
        **{"hands.easy.played": 3, "hands.easy.won": 3},
        **{
            f"{unit}.{level}.{measure}": 1
            for unit in ("matches", "games", "hands")
            for level in ("normal", "hard")
            for measure in ("played", "won")
        },
        **{f"{unit}.friends.played": 2 for unit in ("matches", "games", "hands")},
        **{f"{unit}.friends.won": 1 for unit in ("matches", "games", "hands")},
    }
    assert group(host, "lance.") == {
        **{"lance.grande.played": 6, "lance.grande.won": 6, "lance.grande.for": 5},
        **{"lance.chica.played": 2, "lance.chica.won": 1, "lance.chica.for": 1},
        **{"lance.pares.played": 1, "lance.pares.against": 5},
        **{"lance.juego.played": 1, "lance.juego.won": 1, "lance.juego.for": 3},
    }
    assert group(host, "bets.", "bluffs.", "ordagos.", "senas.") == {
        **{"bets.made": 2, "bets.accepted": 1, "bets.refused": 1, "bets.taken": 1, "bets.declined": 1},
        **{"bluffs.made": 2, "bluffs.worked": 1},
        **{"ordagos.made": 6, "ordagos.accepted": 6, "ordagos.won": 5},
        **{"senas.sent": 2, "senas.caught": 1, "senas.intercepted": 1},
    }
    assert group(host, "dealt.8.") == {
        **{f"dealt.8.you.{name}": 6 for name in ("hands", "pares", "juego", "31")},
        **{"dealt.8.computers.hands": 14, "dealt.8.computers.pares": 10},
        **{"dealt.8.computers.duples": 6, "dealt.8.computers.juego": 6},
    }
    assert totals_of(host).count("dealt.4.you.hands") == 1


def test_streaks_follow_the_players_own_midnight_and_summer_time(series, host, partner):
    totals = totals_of(host)
    assert (totals.wins, totals.days) == (Streak(current=1, best=3), Streak(current=1, best=3))
    assert [totals.days_running(date(2030, 10, day)) for day in (29, 30, 31)] == [1, 1, 0]
    assert totals_of(partner).days == Streak(current=1, best=1)


def test_the_series_unlocks_exactly_these_on_these_days(series, host):
    days = {key: zones.day_in("Europe/Madrid", at).day for key, at in host.unlocks.values_list("key", "at")}
    assert days == {
        **dict.fromkeys(
            ["first_sena", "intercept", "la_una", "bluff", "solomillo", "first_game", "ordago"], 25
        ),
        **dict.fromkeys(["first_vaca", "beat_easy"], 26),
        **dict.fromkeys(["days_3", "beat_hard", "partners", "wins_3"], 27),
        "beat_normal": 29,
    }


def test_each_partner_and_rival_has_a_record(series, host, partner, rival):
    assert {(row.is_partner, row.who): (row.won, row.played) for row in host.companions.all()} == {
        **{(side, level): (1, 1) for side in (True, False) for level in ("easy", "hard")},
        (True, "normal"): (1, 1),
        (False, "normal"): (2, 3),
        (True, str(partner.pk)): (1, 2),
        (False, str(rival.pk)): (1, 2),
    }


def test_the_rebuild_gives_the_same_rows_even_after_a_journey(series, host):
    before = statistics()
    zones.move_to(host, "Pacific/Auckland")
    call_command("rebuild_stats", stdout=StringIO())
    assert statistics() == before
    assert rebuilt() == before


def test_the_rebuild_agrees_with_matches_played_by_computers(host):
    sample.play_matches(host, 3, Random(1))
    before = statistics()
    assert len(before["HandResult"]) > 10
    assert rebuilt() == before


def test_the_rebuild_names_a_match_that_it_cannot_replay_and_keeps_its_results(series):
    before = statistics()
    Hand.objects.filter(match_id=series.match_id).update(record={})
    with pytest.raises(CommandError, match=f"match {series.match_id}: .*reyes"):
        call_command("rebuild_stats", stdout=StringIO())
    assert statistics() == before


def test_repeating_the_last_call_or_restarting_changes_nothing(host, rival):
    asked = play(begin(host, rival), f"{CUT}, 0 ordago")
    go_on(asked, "1 quiero")
    before = statistics()
    assert len(before["MatchResult"]) == 2

    # A restarted server knows only what is stored.
    restarted = store.load(asked.match_id)
    for known in (asked, restarted):
        with pytest.raises(TableRefusedError):
            services.call(known, rival.pk, asked.prompt, "quiero")
    services.come_back_together(restarted, [host.pk], waking=True)
    for signal in (signals.hand_ended, signals.match_ended):
        signal.send(Table, table=restarted, at=datetime.now(UTC))
    services.depart(asked.match_id, host.pk, Exit.LEFT)
    services.close(asked.match_id)
    assert statistics() == before


def test_a_journey_west_does_not_count_a_day_twice(clock, host):
    for moment, zone in (
        ("07-01T15:30", "Asia/Tokyo"),
        ("07-01T16:30", "America/Lima"),
        ("07-03T20:00", "UTC"),
    ):
        clock.set(f"2030-{moment}Z")
        zones.move_to(host, zone)
        play(begin(host), WIN)
    assert totals_of(host).days == Streak(current=2, best=2)


def test_the_end_of_a_hand_costs_five_queries_for_four_players(players, django_assert_num_queries):
    table = play(play(begin(*players), QUIET), f"{CUT}, {PASSES}, {PASSES}, 0 paso, 1 paso, 3 paso, 0 paso")
    # Four are the call's own: the savepoint and its release, the match and the hand.
    with django_assert_num_queries(4 + 5):
        go_on(table, "3 paso")
