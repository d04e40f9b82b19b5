"""Nobody is credited with what a computer did in their seat, or with company that was not there."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone
from msgspec.structs import replace

from games import models, services, store
from games.engine.calls import parse_call
from games.engine.match import Length, Rules
from games.engine.senas import Sena
from games.jobs.models import Job
from games.state import moves, seating, signalling
from games.state.table import Author, Exit, Setup, Source
from games.store import person_of
from stats import careers
from stats.careers import totals_of
from stats.models import HandResult
from tests.factories import PlayerFactory
from tests.jobs import finish_all
from tests.scripts import (
    CUT,
    LOSE,
    PASS_ON,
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

pytestmark = pytest.mark.django_db


def as_a_release_stored_it():
    models.Sena.objects.update(computers=None)
    for hand in models.Hand.objects.exclude(ended_at=None):
        del hand.result["played_by"]
        hand.save()


@pytest.fixture(autouse=True)
def _a_rebuild_agrees_even_from_older_rows(db):
    yield
    live = statistics()
    assert rebuilt() == live
    as_a_release_stored_it()
    assert rebuilt() == live


@pytest.fixture
def four(host, rival, partner):
    return host, rival, partner, PlayerFactory()


def rematch(players, away):
    people = [player and person_of(player) for player in players]
    return services.start_match(Setup(Rules(length=Length.GAME)), people, away=away, gone=away)


def come_back(table, player):
    return services.change(table, lambda known, at: seating.come_back(known, player.pk, at.now, waking=False))


def signal(table, seat, sena, seen_by):
    sent = signalling.send(table, seat, sena, timezone.now(), services.chance)
    return store.add_sena(table, replace(sent, seen_by=seen_by))


def hands_and_games(player):
    return totals_of(player).overall("hands", "played"), totals_of(player).overall("games", "won")


def test_a_partner_who_is_there_shares_a_game_won_before_they_speak(host, partner):
    play(begin(host, None, partner), WIN)
    assert (hands_and_games(partner), partner.match_results.get().outcome) == ((1, 1), "won")
    assert "partners" in unlocked(host) & unlocked(partner)


def test_one_who_went_home_gets_nothing_from_a_rematch_that_ends_before_their_seat_speaks(host, partner):
    play(rematch([host, None, partner, None], away=[2]), WIN)
    assert (totals_of(partner).counts, unlocked(partner)) == ({}, set())


def test_a_friend_who_never_came_is_neither_partner_nor_company(host, partner):
    play(play(rematch([host, None, partner, None], away=[2]), QUIET), WIN)
    assert "partners" not in unlocked(host)
    assert set(host.companions.values_list("who", flat=True)) == {"normal"}
    assert [totals_of(host).count(f"{unit}.normal.played") for unit in ("matches", "hands")] == [1, 2]


def test_a_silent_stand_in_wins_nothing_for_its_player(host, partner):
    play(stand_in(begin(host, None, partner), 2), WIN)
    assert (hands_and_games(partner), partner.match_results.get().outcome) == ((0, 0), "stood_in")
    assert (unlocked(partner), "partners" in unlocked(host)) == (set(), False)


@pytest.mark.parametrize("hands", [[WIN], [QUIET, WIN]], ids=["first hand", "second hand"])
def test_a_game_won_in_silence_stays_theirs_if_they_go_home_afterwards(host, partner, hands):
    table = begin(host, None, partner, length=Length.VACA)
    for calls in hands:
        table = play(table, calls)
    play(stand_in(table, 2), QUIET)
    assert (hands_and_games(partner), "first_game" in unlocked(partner)) == ((len(hands), 1), True)


def test_one_who_is_back_before_the_end_shares_a_game_won_before_they_speak(host, partner):
    table = play(stand_in(play(play(begin(host, None, partner), QUIET), QUIET), 2), QUIET)
    play(come_back(table, partner), WIN)
    assert (hands_and_games(partner), "partners" in unlocked(host)) == ((3, 1), True)


def test_a_hand_that_ends_after_a_player_has_left_in_silence_is_not_theirs(host, partner):
    table = play(play(begin(host, None, partner), QUIET), CUT)
    go_on(services.depart(table.match_id, partner.pk, Exit.LEFT), "0 ordago, 1 quiero")
    assert hands_and_games(partner) == (1, 0)
    assert "partners" not in unlocked(host)
    assert host.match_results.get().partner == partner.pk


def test_a_stand_ins_senas_are_not_the_players_whether_made_or_seen(host, rival):
    table = play(stand_in(play(begin(host, rival), QUIET), 0), CUT)
    table = signal(signal(table, 0, Sena.TRES_REYES, (1, 2)), 1, Sena.DOS_ASES, (0, 3))
    go_on(come_back(table, host), "0 ordago, 1 quiero")
    assert hands_and_games(host) == (2, 1)
    assert not {"first_sena", "intercept"} & unlocked(host)
    assert {"first_sena", "intercept"} <= unlocked(rival)


@pytest.mark.parametrize("source", [Source.STAND_IN, Source.CLOCK])
@pytest.mark.parametrize(
    ("before", "call", "after"),
    [
        ("", "0 ordago", "1 no_quiero, 3 no_quiero, 0 paso, 1 paso, 3 paso, 0 paso, 3 paso"),
        (", 0 paso, 1 ordago", "0 quiero", ""),
        (", 0 paso, 1 envido 2", "0 no_quiero", "2 no_quiero, 0 paso, 1 paso, 3 paso, 0 paso, 3 paso"),
    ],
)
def test_a_bet_made_or_answered_for_the_player_is_not_theirs(host, source, before, call, after):
    table = play(begin(host), f"{CUT}, {PASSES}{before}")
    author = Author(source, host.pk)
    table = services.change(table, lambda known, at: moves.make_call(known, parse_call(call), author, at))
    assert (go_on(table, after) if after else table).hand.over
    counts = totals_of(host).counts
    assert counts["hands.normal.played"] == 1
    assert [key for key in counts if key.startswith(("bets", "ordagos", "bluffs", "feat.bluffed"))] == []


def test_a_full_table_needs_a_friend_who_came(four):
    play(rematch(four, away=[3]), LOSE)
    assert not any("full_table" in unlocked(player) for player in four)


def test_a_full_table_needs_a_friend_who_stayed(four):
    table = play(begin(*four), QUIET)
    play(services.depart(table.match_id, four[3].pk, Exit.LEFT), LOSE)
    assert not any("full_table" in unlocked(player) for player in four)


def test_a_table_that_a_stand_in_finished_is_full_for_nobody(four):
    play(stand_in(play(begin(*four), QUIET), 3), LOSE)
    assert not any("full_table" in unlocked(player) for player in four)


def test_a_friend_who_dropped_out_for_a_moment_still_fills_the_table(four):
    table = go_on(stand_in(play(begin(*four), f"{CUT}, 0 paso, 1 paso, 2 paso"), 3), "3 paso")
    play(go_on(come_back(table, four[3]), PASS_ON), LOSE)
    assert all("full_table" in unlocked(player) for player in four)


def sit_down_after(hands, host, friend, how):
    """The friend has the host's partner's seat from the next deal."""
    table = rematch([host, None, friend, None], away=[2]) if how == "kept" else begin(host)
    if how == "left by another":
        other = PlayerFactory()
        table = begin(host, None, other)
    for _ in range(hands):
        table = play(table, QUIET)
    if how == "kept":
        return come_back(table, friend)
    if how == "left by another":
        services.depart(table.match_id, other.pk, Exit.LEFT)
    services.ask_for_computer_seat(table.match_id, 2, person_of(friend))
    return table


@pytest.mark.parametrize("how", ["a computer's", "kept", "left by another"])
@pytest.mark.parametrize("ending", [WIN, LOSE], ids=["won", "lost"])
def test_one_who_sits_down_late_has_their_hand_but_not_the_match(host, partner, how, ending):
    play(sit_down_after(2, host, partner, how), ending)
    assert (partner.match_results.get().outcome, totals_of(partner).overall("hands", "played")) == ("void", 1)
    assert "partners" not in unlocked(host) | unlocked(partner)


@pytest.mark.parametrize("how", ["a computer's", "kept", "left by another"])
def test_one_who_sits_down_for_half_of_the_hands_has_the_match(host, partner, how):
    play(sit_down_after(1, host, partner, how), WIN)
    assert partner.match_results.get().outcome == "won"
    assert "partners" in unlocked(host) & unlocked(partner)


def test_one_who_finishes_in_another_browser_is_not_late(host, partner):
    table, phone = play(play(begin(host, None, partner), QUIET), QUIET), PlayerFactory()
    services.change(
        table, lambda known, at: seating.hand_over(known, 2, person_of(phone), at.now, at_once=True)
    )
    play(table, WIN)
    assert (phone.match_results.get().outcome, "partners" in unlocked(host)) == ("won", True)


def test_the_upgrade_takes_back_what_was_wrongly_credited(host, partner):
    play(rematch([host, None, partner, None], away=[2]), WIN)
    right, own = statistics(), host.hand_results.get()
    HandResult.objects.create(player=partner, match=own.match, number=1, at=own.at, counts=own.counts)
    host.match_results.update(partner=partner.pk, company="friends", absent=[])
    careers.add_up_again(host.pk), careers.add_up_again(partner.pk)
    assert "first_game" in unlocked(partner)
    assert "partners" in unlocked(host)
    Job.objects.create(key="rebuild-stats", work="rebuild-stats", state={"last_match": own.match_id})

    import_module("stats.migrations.0006_rebuild").start_rebuild(apps, None)
    finish_all()
    assert statistics() == right
