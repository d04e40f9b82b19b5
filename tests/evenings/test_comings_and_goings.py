import json
import re
from datetime import timedelta

import pytest

from games.jobs import runner
from games.jobs.models import Job
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.clubs.services import claims, clubs, members
from rooms.evenings.models import Answer, Evening, Feed, Night, Turn
from rooms.evenings.screens import cards
from rooms.evenings.services import answers, dates, feeds, results, seating
from rooms.maintenance import retention
from tests.evenings.people import THURSDAY, address, come, coming
from tests.factories import PlayerFactory


@pytest.fixture
def played(club, at_the_bar, host, clock):
    come(at_the_bar, *club.members.with_browsers().order_by("pk"))
    clock.now = THURSDAY
    night = seating.seat(club.pk, host.pk, at_the_bar.pk, 1, after=0)
    return results.enter(club.pk, host.pk, at_the_bar.pk, 1, night.tables.get().pk, (3, 1))


def test_those_who_leave_or_are_removed_are_no_longer_coming(club, played, host, partner, rival, browser_of):
    members.leave(club.pk, partner.pk)
    members.remove(club.pk, host.pk, club.members.get(name="Nerea").pk)

    assert coming(played.evening) == ["Ane", "Iker"]
    assert cards.next_for(partner) == cards.next_for(rival) == []
    assert browser_of(rival).get(address(played.evening)).status_code == 403


def test_an_answer_follows_its_name_to_a_new_browser(club, weekly, host):
    come(weekly, jon := club.members.get(name="Jon"))
    claims.ask(club.pk, new_phone := PlayerFactory(), jon.pk)

    claims.answer(club.pk, host.pk, jon.claims.get().pk, True)

    assert [one.answer for one in cards.next_for(new_phone)] == [True]


def test_of_two_names_that_become_one_the_later_answer_stands(club, weekly, partner, clock):
    other = members.join(club.pk, second_phone := PlayerFactory(), "Jon 2")
    come(weekly, other, number=2)
    answers.answer(club.pk, partner.pk, weekly.pk, 1, False)
    clock.now += timedelta(minutes=1)
    come(weekly, other)

    merge(second_phone, partner)

    assert coming(weekly) == coming(weekly, 2) == ["Jon"]


def test_answers_and_seats_are_exported_without_the_calendars_address(played, partner):
    secret = feeds.feed_of(partner, "eu").secret

    export = json.loads(export_of(partner))

    assert [(one["club"], one["going"]) for one in export["evening_answers"]] == [("Los del fondo", True)]
    assert [(one["round"], one["table_number"]) for one in export["evening_seats"]] == [(1, 1)]
    assert secret not in str(export)


def test_a_deleted_player_leaves_the_others_their_evening(played, host, partner, browser_of):
    erase(partner)

    page = browser_of(host).get(address(played.evening))

    assert (Answer.objects.count(), Turn.objects.count(), re.search(r"\bJon\b", page.text)) == (3, 4, None)
    sides = page.context["rounds"][0].tables[0].sides
    assert [(side.games, side.won) for side in sides] == [(3, True), (1, False)]


def test_a_closed_club_has_no_evenings_until_it_reopens(club, weekly, host, browser_of):
    clubs.set_closed(club.pk, host.pk, True)

    assert cards.next_for(host) == dates.occurrences(THURSDAY, THURSDAY + timedelta(weeks=2)) == []
    assert 'data-test="going"' not in browser_of(host).get(address(weekly)).text
    assert browser_of(host).post(address(weekly, "answer/"), {"going": "yes"}).status_code == 410

    clubs.set_closed(club.pk, host.pk, False)
    assert len(cards.next_for(host)) == 1


def test_after_a_year_a_date_is_deleted_and_its_results_stay(club, played, weekly, host, outsider, clock):
    for one in (host, outsider):
        feeds.feed_of(one, "en")
    clock.now += timedelta(days=367)

    retention.enqueue_cleanup()
    runner.finish(Job.objects.get(work="evening-retention"))

    assert (list(Evening.objects.all()), Night.objects.count(), club.results.count()) == ([weekly], 0, 1)
    assert Feed.objects.get().player == host
