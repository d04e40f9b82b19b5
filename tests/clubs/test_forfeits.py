"""Once a player has left a rated match, every page and record tells one result."""

import pytest
from django.urls import reverse

from rooms.clubs.services import clubs, tables
from rooms.pages.overview import summary_of
from rooms.screens import screen_for
from rooms.screens.notices import line_for
from rooms.services import claims, membership, queue, seats, turns
from stats.models import HandResult, MatchResult, Unlock
from stats.recount import recount_match
from tests.clubs.ledger import ratings_after
from tests.clubs.test_tables import rated as rated
from tests.clubs.test_tables import sit
from tests.clubs.test_tables import table as table
from tests.factories import PlayerFactory

pytestmark = pytest.mark.sweep

FORFEIT = "left the match, so their pair lost it"
JON_LEFT = {"Ane": "lost", "Jon": "left", "Nerea": "won", "Iker": "won"}


@pytest.fixture
def forfeited(rated, partner):
    """Jon has stood up before any call. Ane holds the cards that win an órdago."""
    seats.stand_up(rated.room.pk, partner.pk)
    rated.wait(1)
    return rated


def outcomes():
    return dict(MatchResult.objects.exclude(outcome="void").values_list("player__name", "outcome"))


def headline(life, player):
    return screen_for(life.now, player.pk).result.headline.translate({0x2068: None, 0x2069: None})


def play_out(life):
    life.play()
    assert life.now.table.winner == 0


def test_the_table_says_at_once_what_the_club_has_recorded(forfeited, ledger, players):
    assert (ledger.ratings(), outcomes()) == (ratings_after(["Nerea Iker Ane Jon"]), JON_LEFT)
    known = forfeited.now
    for player in players:
        page = forfeited.page(player)
        assert FORFEIT in page
        assert "The result is in the ranking" in page
        assert "not being played for the ranking" not in page
        assert FORFEIT in line_for(known.table.notices[-1], known, player.pk).text


def test_it_unlocks_nothing_for_playing_with_friends(forfeited):
    assert list(Unlock.objects.values_list("key", flat=True)) == []


def test_nobody_is_warned_of_a_loss_that_leaving_would_not_bring(forfeited, rival, outsider):
    forfeited.play(rash=False, until=lambda table: table.hand_number > 1)
    assert "Leave this room and your seat?" in forfeited.page(rival)
    assert not any(warning in forfeited.page(rival) for warning in ("counts as a loss", "Your pair loses"))
    membership.leave(forfeited.room.pk, rival.pk)
    assert outcomes() == JON_LEFT


def test_winning_with_the_cards_changes_nothing_anywhere(forfeited, players, outsider, browser_of):
    membership.join(forfeited.room.pk, outsider, watch=True)
    play_out(forfeited)
    ane, nerea, jon, iker = players
    assert [headline(forfeited, one) for one in (ane, jon, nerea, iker, outsider)] == [
        *["They win this one"] * 2,
        *["You win!"] * 2,
        "Nerea and Iker win",
    ]
    assert FORFEIT in forfeited.page(ane)
    assert outcomes() == JON_LEFT
    tally = {tuple(one.name for one in pair.people): pair.wins for pair in forfeited.now.tally}
    assert tally == {("Nerea", "Iker"): 1, ("Ane", "Jon"): 0}
    forfeited.room.refresh_from_db()
    assert [summary_of(forfeited.room, one).state for one in (ane, nerea)] == ["lost", "won"]
    review = browser_of(ane).get(reverse("review", args=[forfeited.now.table.match_id]))
    assert "They won this match" in review.text


def test_the_winners_who_stay_are_the_clubs(forfeited, host, partner):
    sit(forfeited, PlayerFactory(name="Leire"))
    turns.wait_for_a_seat(forfeited.room.pk, partner.pk, True)
    play_out(forfeited)
    turns.winners_stay(forfeited.room.pk, host.pk)
    assert [one.person.name for one in queue.waiting(forfeited.now)] == ["Ane"]


def test_the_winners_are_left_behind_in_no_match_and_a_rebuild_agrees(forfeited):
    forfeited.play(rash=False, until=lambda table: table.hand_number > 2)
    forfeited.play()

    def stored():
        columns = ("player", "outcome", "at", "number", "partner", "right_rival", "left_rival")
        hands = HandResult.objects.order_by("player", "number").values_list("counts", flat=True)
        return sorted(MatchResult.objects.values_list(*columns)), list(hands)

    live = stored()
    assert live[1]
    assert not any("ended_behind" in counts for counts in live[1])
    recount_match(forfeited.now.table.match_id)
    assert stored() == live


def test_it_is_nothing_to_whoever_takes_the_empty_seat(forfeited, outsider):
    sit(forfeited, outsider)
    forfeited.play(rash=False, until=lambda table: table.hand_number > 1)
    forfeited.play()
    assert forfeited.now.table.seat_of(outsider.pk) == 2
    assert (headline(forfeited, outsider), outcomes()) == ("Nerea and Iker win", JON_LEFT)


def test_a_winner_who_moves_to_another_browser_has_still_won_once(forfeited, rival, other_rival, outsider):
    claims.claim(forfeited.room.pk, outsider.pk, 1)
    forfeited.connect(outsider)
    claims.answer(forfeited.room.pk, other_rival.pk, outsider.pk, True)
    forfeited.play()
    assert (headline(forfeited, outsider), outcomes()) == ("You win!", JON_LEFT)


def test_the_result_stands_when_the_club_has_closed(forfeited, club, host):
    clubs.set_closed(club.pk, host.pk, True)
    play_out(forfeited)
    assert headline(forfeited, host) == "They win this one"


def test_the_table_hears_that_it_was_voided(forfeited, ledger, club, host, browser_of, monkeypatch):
    heard = []
    monkeypatch.setattr(tables, "announce_change", heard.append)
    browser_of(host).post(ledger.url("void-club-result", club.results.get().pk))
    assert heard == [forfeited.room.pk]
    assert "The result is not in the ranking" in forfeited.page(host)


def test_a_win_by_a_stand_in_is_said_not_to_be_in_the_ranking(rated, ledger, host, players):
    said = {}
    for absent in players[1:]:
        with rated.what_if():
            rated.disconnect(absent)
            rated.play(rash=False, until=lambda table: table.hand_number > 2)
            rated.play()
            said[ledger.club.results.get().unrated] = "The result is not in the ranking" in rated.page(host)
    assert said == {"stood_in": True, "": False}


def test_leaving_after_a_member_was_removed_is_no_forfeit(rated, ledger, host, partner, browser_of):
    browser_of(host).post(ledger.url("remove-club-member", ledger["Nerea"].pk))
    membership.leave(rated.room.pk, partner.pk)
    assert FORFEIT not in rated.page(host)
    assert (ledger.ratings(), outcomes()) == ({}, {})
