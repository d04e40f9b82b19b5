"""The feed is read back by vobject, which shares no code with the library that writes it."""

import logging
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import vobject
from django.test import Client

from games.state.table import Setup
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from mus_site.serving.logs import Discreet
from rooms.clubs.services import clubs, members
from rooms.evenings.services import feeds, plans
from rooms.evenings.services.plans import Plan
from rooms.tournaments.formats import records
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import draws, entries, schedule, tournaments
from tests.evenings.people import MADRID, THURSDAY
from tests.factories import PlayerFactory


@pytest.fixture
def feed(partner):
    return feeds.feed_of(partner, "en")


def read(feed):
    """As a calendar program does, with no cookie."""
    answer = Client().get(feed.get_absolute_url())
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return vobject.readOne(answer.text, validate=True).contents.get("vevent", [])


def test_a_weekly_evening_keeps_its_hour_across_both_changes_of_summer_time(weekly, feed):
    starts = [one.dtstart.value for one in read(feed)]

    assert {f"{one.astimezone(ZoneInfo(MADRID)):%a %H:%M}" for one in starts} == {"Thu 21:00"}
    abroad = {
        f"{one:%Y-%m-%d}": one.astimezone(ZoneInfo("America/Argentina/Buenos_Aires")).hour for one in starts
    }
    assert [abroad[day] for day in ("2027-03-25", "2027-04-01", "2027-10-28", "2027-11-04")] == [
        17,
        16,
        16,
        17,
    ]


def test_a_moved_date_moves_and_a_skipped_one_goes(club, weekly, host, feed):
    before = read(feed)

    plans.move(club.pk, host.pk, weekly.pk, 1, Plan(friday := THURSDAY + timedelta(days=1)))
    plans.set_skipped(club.pk, host.pk, weekly.pk, 2, True)

    after = read(feed)
    assert [one.uid.value for one in after] == [one.uid.value for one in (before[0], *before[2:])]
    assert after[0].dtstart.value == friday
    assert int(after[0].sequence.value) > int(before[0].sequence.value)


def test_a_change_of_weekday_moves_every_date(club, weekly, host, feed):
    before = {one.uid.value: one.dtstart.value for one in read(feed)}

    plans.change(club.pk, host.pk, weekly.pk, Plan(THURSDAY + timedelta(days=1), weekly=True))

    assert {one.dtstart.value - before[one.uid.value] for one in read(feed)} == {timedelta(days=1)}


def test_names_stay_text(club, host, feed):
    place = "Bar; Txoko, \\n END:VEVENT «ñ» " + "é" * 40
    plans.plan(club.pk, host.pk, Plan(THURSDAY, place=place.replace("\\n", "")), MADRID)

    [event] = read(feed)

    assert (event.summary.value, event.location.value) == ("Mus with Los del fondo", place.replace("\\n", ""))


@pytest.fixture
def league(host, partner):
    tournament = tournaments.found(host, "Fiestas", records.Plan(), Setup())
    Tournament.objects.update(time_zone=MADRID)
    entries.sign_up(tournament.pk, partner.pk, "Jon", "Ane")
    for pair in (("Nerea", "Iker"), ("Koldo", "Maite"), ("Unai", "Leire")):
        entries.sign_up(tournament.pk, PlayerFactory().pk, *pair)
    draws.draw(tournament.pk, host.pk)
    return tournament


def test_a_players_own_fixtures_are_in_it_and_move(league, host, feed):
    schedule.time_round(league.pk, host.pk, 1, THURSDAY, None, every_days=7)
    before = read(feed)
    rivals = {one.summary.value.removeprefix("Fiestas: against ") for one in before}
    assert rivals == {"Nerea and Iker", "Koldo and Maite", "Unai and Leire"}
    assert [one.dtstart.value for one in before] == [THURSDAY + timedelta(weeks=week) for week in range(3)]

    later, fixture_id = datetime(2027, 3, 20, 17, tzinfo=UTC), int(before[0].url.value.split("/")[-2])
    schedule.move_fixture(league.pk, host.pk, fixture_id, later, None)

    after = read(feed)[0]
    assert (after.uid.value, after.dtstart.value) == (before[0].uid.value, later)
    assert int(after.sequence.value) > int(before[0].sequence.value)


def test_a_fixture_with_only_a_deadline_says_so(league, host, feed):
    schedule.time_round(league.pk, host.pk, 1, None, THURSDAY)

    [event] = read(feed)

    assert (event.dtstart.value, event.summary.value[:25]) == (THURSDAY, "Fiestas: deadline to play")


@pytest.mark.parametrize("how", ["left", "removed", "closed", "cancelled"])
def test_evenings_leave_the_calendar(club, weekly, host, partner, feed, how):
    {
        "left": lambda: members.leave(club.pk, partner.pk),
        "removed": lambda: members.remove(club.pk, host.pk, club.members.get(name="Jon").pk),
        "closed": lambda: clubs.set_closed(club.pk, host.pk, True),
        "cancelled": lambda: plans.cancel(club.pk, host.pk, weekly.pk),
    }[how]()

    assert read(feed) == []


def test_its_player_is_shown_how_to_subscribe_and_can_replace_it_once(feed, partner, browser_of, client):
    browser = browser_of(partner)
    page = browser.get(feed.get_absolute_url(), headers={"Accept": "text/html"}, follow=True)
    assert f'href="webcal://testserver{feed.get_absolute_url()}"' in page.text

    first, second = (
        browser.post("/calendar/", {"replace": feed.pk}, follow=True).context["link"] for _ in range(2)
    )

    assert first == second
    assert [client.get(one).status_code for one in (feed.get_absolute_url(), first)] == [404, 200]


def test_it_outlasts_a_merge_but_not_a_deletion(at_the_bar, feed, partner, client):
    merge(partner, new_phone := PlayerFactory())
    assert len(read(feed)) == 1

    erase(new_phone)
    assert client.get(feed.get_absolute_url()).status_code == 404


def test_its_address_is_kept_out_of_logs_and_caches(feed, client):
    link = feed.get_absolute_url()
    record = logging.makeLogRecord(
        {"name": "django.request", "msg": "Too Many Requests: %s", "args": (link,)}
    )

    assert feed.secret not in Discreet().format(record)
    assert "no-store" in client.get(link)["Cache-Control"]
