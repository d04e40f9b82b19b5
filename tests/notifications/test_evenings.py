from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from rooms.evenings.models import Evening
from rooms.evenings.services import dates
from rooms.notifications.sources.evenings import reminder_time

MADRID = "Europe/Madrid"


@pytest.fixture
def night(club):
    """Two hours after the clock's start, and then weekly."""
    evening = Evening.objects.create(
        club=club,
        first_day=date(2030, 1, 10),
        hour=time(21),
        time_zone=MADRID,
        weekly=True,
        place="Bar Txoko",
    )
    night = dates.as_planned(evening, 1)
    night.save()
    return night


def test_members_are_reminded_once_an_hour_before_by_their_own_clocks(night, club, players, subscribe, clock):
    ane, nerea, jon, _iker = players
    for player, going in ((ane, True), (jon, False)):
        night.answers.create(member=club.members.get(player=player), going=going)
    coming, absent = subscribe(ane), subscribe(jon)
    undecided = subscribe(nerea, language="es", zone="America/Buenos_Aires")
    clock.run(minutes=59)
    assert coming.posts == 0
    for _ in range(3):
        clock.run(minutes=1)
    [here], [there] = coming.messages, undecided.messages
    assert here["body"] == "Thursday, 10 January, 21:00 · Bar Txoko\n3 more needed for a table"
    assert (here["title"], here["data"], here["ttl"]) == (club.name, night.get_absolute_url(), 3600)
    assert "10 de enero, 17:00" in there["body"]
    assert absent.posts == 0


def test_each_week_has_its_reminder(night, host, subscribe, clock):
    phone = subscribe(host)
    clock.run(hours=1)
    clock.run(weeks=1)
    assert [body.split(" · ")[0] for body in phone.bodies] == [
        f"Thursday, {day} January, 21:00" for day in (10, 17)
    ]


def test_a_server_that_was_down_reminds_until_the_start_and_not_after(night, host, subscribe, clock):
    phone = subscribe(host)
    clock.run(hours=1, minutes=50)
    clock.run(weeks=1, minutes=10)
    assert [one["ttl"] for one in phone.messages] == [600]


@pytest.mark.parametrize("skipped", [False, True])
def test_a_reminder_on_its_way_goes_with_its_date(night, host, subscribe, clock, skipped):
    phone = subscribe(host)
    phone.answers = [(429, {})]
    clock.run(hours=1)
    night.starts_at, night.skipped = night.starts_at.replace(minute=0 if skipped else 30), skipped
    night.save()
    clock.run(minutes=1)
    assert phone.messages == []
    clock.run(minutes=29)
    assert ["21:30" in body for body in phone.bodies] == ([] if skipped else [True])


@pytest.mark.parametrize(
    ("starts", "reminded"),
    [
        ("01-10 21:00", "01-10 20:00"),
        ("01-10 23:45", "01-10 22:45"),
        ("01-11 00:00", "01-10 22:30"),
        ("01-11 08:15", "01-10 22:30"),
        ("01-11 08:30", "01-11 08:00"),
        ("03-31 08:15", "03-30 22:30"),
        ("10-27 08:29", "10-26 22:30"),
    ],
)
def test_a_reminder_keeps_out_of_the_night(starts, reminded):
    start, expected = (
        datetime.fromisoformat(f"2030-{text}").replace(tzinfo=ZoneInfo(MADRID)).astimezone(ZoneInfo("UTC"))
        for text in (starts, reminded)
    )
    assert reminder_time(start, MADRID) == expected


def test_a_reminder_is_offered_after_saying_yes_until_it_has_been_turned_on(
    night, club, host, browser_of, subscribe, clock
):
    browser = browser_of(host)

    def offered_after(going):
        address = f"{night.get_absolute_url()}answer/?part=home"
        return (
            "offer-notifications"
            in browser.post(address, {"going": going}, headers={"hx-request": "true"}).text
        )

    assert [offered_after("no"), offered_after("yes")] == [False, True]
    pages = ("/", club.get_absolute_url(), night.get_absolute_url())

    def offers():
        return [browser.get(page).text.count("offer-notifications") for page in pages]

    assert offers() == [1, 1, 1]
    clock.run(minutes=5)
    assert offers() == [0, 1, 1]
    subscribe(host)
    assert [offered_after("no"), offered_after("yes"), *offers()] == [False, False, 0, 0, 0]
    assert "looking.js" in browser.get(night.get_absolute_url()).text
