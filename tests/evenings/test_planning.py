from datetime import UTC, datetime, timedelta

import pytest

from rooms.clubs.services import clubs, members
from rooms.common.refusals import RefusedError
from rooms.evenings import limits
from rooms.evenings.models import Evening
from rooms.evenings.screens import cards, wording
from rooms.evenings.services import dates, plans
from rooms.evenings.services.plans import Plan
from tests.evenings.people import MADRID, THURSDAY, address, come, coming, plain, words

HTMX = {"HX-Request": "true"}


def starts(club, count=3):
    nights = dates.to_come(club.evenings.all())
    return [f"{one.starts_at:%m-%d %H:%M}" for one in nights if not one.skipped][:count]


def test_an_evening_is_planned_by_the_admins_clock_and_only_once(club, host, partner, browser_of):
    for _tap in range(2):
        browser_of(host).post(
            f"/c/{club.code}/evenings/new/", {"starts_at": "2027-03-18T21:00", "weekly": "on"}
        )

    link = club.evenings.get().get_absolute_url()
    assert "Thursday, 18 March, 21:00" in words(browser_of(host).get(link))
    assert "Thursday, 18 March, 17:00" in words(browser_of(partner).get(link))


def test_a_weekly_evening_keeps_its_hour_when_summer_time_begins(club, weekly):
    assert starts(club) == ["03-18 20:00", "03-25 20:00", "04-01 19:00"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Give the day and the time."),
        ("2027-02-30T21:00", "Give the day and the time."),
        ("2027-03-14T21:00", "That time has already passed."),
        ("0001-01-01T00:00", "That time has already passed."),
        ("9999-12-31T23:59", "up to a year ahead"),
        ("2027-03-28T02:30", "may not exist"),
    ],
)
def test_a_bad_time_is_explained_and_the_place_is_kept(club, host, browser_of, typed, cause):
    page = browser_of(host).post(f"/c/{club.code}/evenings/new/", {"starts_at": typed, "place": "Txoko"})

    assert (page.status_code, Evening.objects.count()) == (400, 0)
    assert cause in words(page)
    assert 'value="Txoko"' in page.text


def test_only_an_admin_plans_or_changes(club, weekly, partner, browser_of):
    link = weekly.get_absolute_url()
    forms = (
        f"/c/{club.code}/evenings/new/",
        f"{link}change/",
        f"{link}cancel/",
        f"{link}1/move/",
        f"{link}1/skip/",
    )

    assert {
        browser_of(partner).post(one, {"starts_at": "2027-03-19T21:00"}).status_code for one in forms
    } == {403}


def test_a_club_has_a_limit_of_evenings(club, host):
    for day in range(limits.EVENINGS):
        plans.plan(club.pk, host.pk, Plan(THURSDAY + timedelta(days=day)), MADRID)

    with pytest.raises(RefusedError) as refusal:
        plans.plan(club.pk, host.pk, Plan(THURSDAY, weekly=True), MADRID)
    assert "up to 10 evenings" in refusal.value.message


def test_a_date_is_moved_or_skipped_without_touching_the_others(club, weekly, host, browser_of):
    browser = browser_of(host)
    browser.post(address(weekly, "move/"), {"starts_at": "2027-03-19T22:00"})
    browser.post(address(weekly, "skip/", 2))
    assert starts(club) == ["03-19 21:00", "04-01 19:00", "04-08 19:00"]
    assert dates.occurrences(THURSDAY, THURSDAY + timedelta(hours=1)) == []

    browser.post(address(weekly, "skip/", 2), {"restore": ""})
    assert starts(club, 2) == ["03-19 21:00", "03-25 20:00"]


@pytest.mark.parametrize(("hours", "left"), [(1, ["Jon"]), (24, [])])
def test_answers_outlast_a_change_of_hour_but_not_of_day(club, weekly, host, hours, left):
    come(weekly, club.members.get(name="Jon"))

    plans.move(club.pk, host.pk, weekly.pk, 1, Plan(THURSDAY + timedelta(hours=hours)))

    assert coming(weekly) == left


def test_a_change_of_plan_spares_past_dates_and_those_with_their_own_time(club, weekly, host, clock):
    come(weekly, club.members.get(name="Jon"))
    come(weekly, club.members.get(name="Iker"), number=2)
    plans.move(club.pk, host.pk, weekly.pk, 3, Plan(datetime(2027, 4, 2, 10, tzinfo=UTC)))
    clock.now += timedelta(weeks=1)

    plans.change(club.pk, host.pk, weekly.pk, Plan(THURSDAY + timedelta(weeks=1, hours=1), True, "Txoko"))

    assert starts(club) == ["03-25 21:00", "04-02 10:00", "04-08 20:00"]
    assert list(weekly.nights.order_by("number").values_list("place", flat=True)) == ["", "Txoko", "Txoko"]
    assert (weekly.nights.get(number=1).starts_at, coming(weekly, 2)) == (THURSDAY, ["Iker"])


def test_a_change_of_plan_keeps_the_dates_that_a_later_one_has_overtaken(club, weekly, host):
    plans.move(club.pk, host.pk, weekly.pk, 3, Plan(THURSDAY - timedelta(days=1)))

    plans.change(club.pk, host.pk, weekly.pk, Plan(THURSDAY, True, "Txoko"))

    assert starts(club, 4) == ["03-17 20:00", "03-18 20:00", "03-25 20:00", "04-08 19:00"]


def test_an_admin_abroad_does_not_take_the_evening_to_their_zone(club, weekly, host, partner, browser_of):
    members.set_admin(club.pk, host.pk, club.members.get(name="Jon").pk, True)
    browser, form = browser_of(partner), f"{weekly.get_absolute_url()}change/"
    assert 'value="2027-03-18T17:00"' in browser.get(form).text

    browser.post(form, {"starts_at": "2027-03-18T18:00", "weekly": "on"})

    assert starts(club) == ["03-18 21:00", "03-25 21:00", "04-01 20:00"]


def test_a_weekly_evening_made_single_loses_its_later_dates(club, weekly, host):
    come(weekly, club.members.get(name="Jon"), number=2)

    plans.change(club.pk, host.pk, weekly.pk, Plan(THURSDAY))

    assert starts(club) == ["03-18 20:00"]


def test_the_lasting_link_follows_the_dates_and_outlives_the_clubs_link(
    club, weekly, host, browser_of, clock
):
    link = weekly.get_absolute_url()
    clubs.replace_link(club.pk, host.pk, club.code)
    clock.now += timedelta(weeks=1)
    assert "Thursday, 25 March, 21:00 Online" in words(browser_of(host).get(link))

    browser_of(host).post(f"{link}cancel/")
    assert browser_of(host).get(link).status_code == 410
    assert starts(club) == []


def test_a_stranger_with_the_link_is_asked_to_join_and_shown_nobody(club, weekly, client):
    come(weekly, club.members.get(name="Nerea"))

    page = client.get(weekly.get_absolute_url(), follow=True)

    assert 'data-test="join-club"' in page.text
    assert "Nerea" not in page.text


def test_the_message_names_the_club_the_time_and_the_seats_missing(club, weekly, host, browser_of):
    come(weekly, *club.members.filter(name__in=["Jon", "Ane"]))

    invitation = browser_of(host).get(address(weekly)).context["invitation"]

    assert plain(invitation.text) == (
        "Mus with Los del fondo: Thursday, 18 March, 21:00 (Madrid time) · Online · "
        "2 more needed for a table. Are you coming?"
    )
    assert invitation.link == f"http://testserver{weekly.get_absolute_url()}"


@pytest.mark.parametrize(
    ("people", "line"),
    [(0, "4 more needed for a table"), (4, "1 full table"), (9, "2 full tables, 3 more needed for another")],
)
def test_the_seats_missing(people, line):
    assert wording.missing_line(people) == line


@pytest.mark.parametrize("part", ["home", "club", "night"])
def test_one_tap_answers_and_another_takes_it_back(weekly, partner, browser_of, part):
    form = address(weekly, f"answer/?part={part}")

    assert "Jon · 3 more needed" in words(browser_of(partner).post(form, {"going": "yes"}, headers=HTMX))
    assert "Nobody is coming yet" in words(browser_of(partner).post(form, {"going": "no"}, headers=HTMX))
    assert [one.answer for one in cards.next_for(partner)] == [False]


@pytest.mark.parametrize(("name", "status", "left"), [("Amama", 302, ["Amama"]), ("Iker", 403, [])])
def test_anyone_answers_for_a_name_with_no_phone_alone(club, weekly, partner, browser_of, name, status, left):
    answer = {"going": "yes", "member": club.members.get(name=name).pk}

    assert browser_of(partner).post(address(weekly, "answer/"), answer).status_code == status
    assert coming(weekly) == left


def test_a_page_that_missed_a_skip_is_told_why_its_answer_fails(club, weekly, host, browser_of):
    plans.set_skipped(club.pk, host.pk, weekly.pk, 1, True)

    told = browser_of(host).post(address(weekly, "answer/"), {"going": "yes"}, headers=HTMX)

    assert (told.status_code, told.text) == (400, "There is no evening on this date.")


@pytest.mark.parametrize("number", [0, 60, 999_999_999])
def test_a_date_out_of_reach_is_not_found(weekly, host, browser_of, number):
    assert browser_of(host).get(address(weekly, number=number)).status_code == 404


def test_an_open_page_is_sent_news_only_when_there_is_some(club, weekly, host, browser_of):
    browser, news = browser_of(host), f"/c/{club.code}/evenings/news/"
    first = browser.get(news, headers=HTMX).context
    shown = {"revision": first["revision"], "shown": first["poll"].shown}
    assert browser.get(news, shown, headers=HTMX).status_code == 204

    members.add_name(club.pk, host.pk, "Aitona")
    assert words(browser.get(news, shown, headers=HTMX)) == ""

    come(weekly, club.members.get(name="Jon"))
    assert "Jon · 3 more needed" in words(browser.get(news, shown, headers=HTMX))


def test_a_closed_clubs_evening_says_that_it_is_off(club, weekly, host, browser_of):
    clubs.set_closed(club.pk, host.pk, True)
    page = words(browser_of(host).get(address(weekly)))
    assert ("There is no evening on this date" in page, "Other dates" in page) == (True, False)
