"""How a match counts when it is left, or finished by a stand-in."""

import pytest

from games import services
from games.state import lesson, moves
from games.state.table import Exit, Setup
from games.store import load, person_of
from rooms.services import membership
from stats.careers import totals_of
from tests.scripts import (
    CUT,
    LOSE,
    PASSES,
    QUIET,
    WIN,
    begin,
    go_on,
    play,
    rebuilt,
    stand_in,
    statistics,
    unlocked,
)


@pytest.fixture(autouse=True)
def _on_a_streak_and_rebuildable(host):
    play(begin(host), WIN)
    yield
    assert statistics() == rebuilt()


def standing(player):
    totals = totals_of(player)
    return player.match_results.latest("at").outcome, totals.overall("matches", "played"), totals.wins.current


def test_leaving_is_a_loss_that_ends_the_streak(host):
    services.depart(play(begin(host), CUT).match_id, host.pk, Exit.LEFT)
    assert standing(host) == ("left", 2, 0)


def test_starting_another_match_in_its_place_is_leaving(host):
    membership.play_computer(host, Setup())
    play(load(host.memberships.get().room.match_id), QUIET)
    membership.play_computer(host, Setup())
    assert standing(host) == ("left", 2, 0)


def test_pausing_a_lost_match_to_play_elsewhere_ends_the_streak_once(host, rival):
    paused = play(begin(host, rival), QUIET)
    play(begin(host), WIN)
    assert standing(host) == ("won", 2, 1)
    play(begin(host), WIN)
    play(paused, WIN)
    assert standing(host) == ("won", 4, 3)


def test_pausing_a_match_while_ahead_keeps_the_streak(host, rival):
    play(begin(rival, host), QUIET)
    play(begin(host), WIN)
    assert standing(host) == ("won", 2, 2)


def test_leaving_before_any_call_counts_for_nothing(host):
    services.depart(begin(host).match_id, host.pk, Exit.LEFT)
    assert standing(host) == ("void", 1, 1)


def test_coming_back_to_win_does_not_undo_leaving(host, partner):
    table = play(begin(host, None, partner), QUIET)
    services.depart(table.match_id, host.pk, Exit.LEFT)
    services.ask_for_computer_seat(table.match_id, 0, person_of(host))
    play(table, WIN)
    assert (standing(host), standing(partner)) == (("left", 2, 0), ("won", 1, 1))


def test_one_who_left_without_a_call_may_come_back_and_win(host, partner):
    table = begin(host, None, partner)
    services.depart(table.match_id, host.pk, Exit.LEFT)
    services.ask_for_computer_seat(table.match_id, 0, person_of(host))
    play(play(table, QUIET), WIN)
    assert standing(host) == ("won", 2, 2)


@pytest.mark.parametrize("why", [Exit.REMOVED, Exit.RECLAIMED])
def test_losing_the_seat_is_a_loss_only_for_one_who_was_behind(host, rival, partner, why):
    table = play(play(begin(host, rival, partner), QUIET), CUT)
    for player in (host, rival):
        services.depart(table.match_id, player.pk, why)
    assert (standing(host), standing(rival)) == (("left", 2, 0), ("void", 0, 0))


def test_a_rival_who_left_is_still_the_one_beaten(host, rival):
    table = play(begin(host, rival), QUIET)
    services.depart(table.match_id, rival.pk, Exit.LEFT)
    play(table, WIN)
    assert host.companions.filter(who=str(rival.pk), is_partner=False, won=1).exists()
    assert totals_of(host).count("matches.friends.won") == 1


def test_a_stand_in_can_lose_a_match_for_its_player(host, rival):
    play(stand_in(begin(host, rival), 0), LOSE)
    assert standing(host) == ("lost", 2, 0)


def test_a_win_mostly_by_the_stand_in_is_not_counted_and_nor_is_its_hand(host, rival):
    play(stand_in(begin(host, rival), 0), WIN)
    assert (standing(host), totals_of(host).overall("hands", "played")) == (("stood_in", 1, 1), 1)


def test_a_win_that_the_stand_in_only_finished_counts(host, rival):
    table = play(play(begin(host, rival), QUIET), CUT)
    go_on(stand_in(table, 0), "0 ordago, 1 quiero")
    assert standing(host) == ("won", 2, 2)


def test_the_guided_game_counts_for_nothing(outsider):
    table = services.start_match(Setup(lesson.RULES, lesson=True), [person_of(outsider), None, None, None])
    for number, hand in enumerate(lesson.HANDS):
        table = services.change(table, moves.go_on) if number else table
        table = go_on(table, ", ".join(map(str, hand.calls)))
    assert table.winner == 0
    totals = totals_of(outsider)
    assert (totals.counts, totals.days.best, unlocked(outsider)) == ({}, 0, set())


def test_a_hand_lost_after_a_player_was_removed_leaves_their_streak_alone(host, rival):
    table = play(begin(host, rival), f"{CUT}, {PASSES}, {PASSES}, 0 paso")
    table = services.depart(table.match_id, host.pk, Exit.REMOVED)
    go_on(table, "1 paso, 3 paso, 0 paso, 3 paso")
    play(begin(host), WIN)
    assert (totals_of(host).overall("hands", "played"), totals_of(host).wins.current) == (3, 2)


def test_a_player_who_sat_down_again_stays_behind_when_another_leaves(host, rival, partner):
    table = begin(host, rival, partner)
    services.depart(table.match_id, host.pk, Exit.LEFT)
    services.ask_for_computer_seat(table.match_id, 0, person_of(host))
    table = play(play(table, QUIET), QUIET)
    services.depart(table.match_id, partner.pk, Exit.LEFT)
    assert totals_of(host).behind_in == [table.match_id]
