"""Leaving a fixture's table counts in the statistics as it does in the tournament."""

import pytest

from mus_site.personal_data.erasure import erase
from rooms.services import membership
from rooms.tournaments.formats.records import Ending, Result
from stats.models import MatchResult, Unlock
from stats.recount import recount_match
from tests.tournaments.test_online import desk as desk
from tests.tournaments.test_online import four as four

pytestmark = pytest.mark.django_db(transaction=True)


def outcomes():
    return dict(MatchResult.objects.exclude(outcome="void").values_list("player__name", "outcome"))


@pytest.mark.parametrize("deleted", [False, True])
def test_a_forfeit_counts_for_all_four_live_and_in_a_recount(four, rival, deleted):
    table = four.start()
    erase(rival) if deleted else membership.leave(four.room.pk, rival.pk)
    expected = {"Ane": "won", "Jon": "won", "Iker": "lost"} | ({} if deleted else {"Nerea": "left"})
    assert (four.result, outcomes()) == (Result(1, 0, Ending.WALKOVER), expected)
    assert not Unlock.objects.exists()
    recount_match(table.match_id)
    assert outcomes() == expected


def test_a_match_that_the_organiser_calls_off_counts_for_nobody(desk, four, rival):
    four.start()
    desk.agree(f"matches/{four.fixture.id}/", "walkover", winner=four.fixture.b)
    membership.leave(four.room.pk, rival.pk)
    assert outcomes() == {}
