from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest

from rooms import models as rooms
from rooms.clubs.models import Member
from rooms.clubs.screens.activity import tonight
from rooms.clubs.services import clubs, members, standings, tables
from rooms.clubs.services import results as club_results
from rooms.clubs.services.results import Entry
from rooms.common.refusals import RefusedError
from rooms.evenings import limits, lineups
from rooms.evenings.models import Table, Turn
from rooms.evenings.screens import cards
from rooms.evenings.screens.summary import summary_of
from rooms.evenings.services import results, seating
from rooms.services import matches, membership
from rooms.state.snapshot import snapshot_of
from tests.evenings.people import THURSDAY, address, come, coming, plain, words
from tests.factories import PlayerFactory
from tests.rooms.life import Life

HTMX = {"HX-Request": "true"}


@pytest.fixture
def nine(club, clock):
    """At the hour, each with a phone and looking at the club."""
    for name in ("Koldo", "Maite", "Unai", "Leire", "Peio"):
        members.join(club.pk, PlayerFactory(name=name), name)
    clock.now = THURSDAY
    club.members.with_browsers().update(seen_at=THURSDAY)
    return list(club.members.with_browsers().order_by("pk"))


def seat(evening, player, after=0, **options):
    return seating.seat(evening.club_id, player.pk, evening.pk, 1, after=after, **options)


def connect(room, clock):
    for one in room.members.all():
        one.connections.create(expires_at=clock.now + timedelta(seconds=30))


@pytest.fixture
def one_table(club, at_the_bar, host, clock):
    come(at_the_bar, *club.members.with_browsers())
    clock.now = THURSDAY
    [sitting] = results.sittings_of(seat(at_the_bar, host))
    return sitting


def type_in(browser, sitting, games_a, games_b):
    typed = {"table": sitting.table.pk, "games_a": games_a, "games_b": games_b}
    return browser.post(address(sitting.table.night.evening, "result/"), typed)


@pytest.mark.parametrize("people", [5, 6, 7, 9, 11, 14])
def test_everyone_sits_out_in_turn_and_never_twice_running(people):
    played, chance = defaultdict(list), Random(people)
    for _round in range(20):
        for place, one in enumerate(lineups.in_order_of_play(range(people), played, chance)):
            played[one].append(place < people - people % 4)
        totals = [sum(rounds) for rounds in played.values()]
        assert max(totals) - min(totals) <= 1
        assert all(rounds[-2:] != [False, False] for rounds in played.values())


def test_balancing_levels_the_pairs_of_each_table():
    ratings = dict(enumerate((700, 800, 900, 1000, 1100, 1200, 1300, 1400)))

    for four in lineups.make_tables(list(ratings), ratings, Counter(), Random(1)):
        assert sum(ratings[one] for one in four[::2]) == sum(ratings[one] for one in four[1::2])


def test_nine_fill_two_tables_and_each_sits_out_once_in_nine_rounds(at_the_bar, nine, host):
    come(at_the_bar, *nine)

    for after in range(9):
        night = seat(at_the_bar, host, after)

    assert Counter(Turn.objects.filter(seat=None).values_list("member", flat=True)) == {
        one.pk: 1 for one in nine
    }
    first_three = results.sittings_of(night)[:6]
    assert len({frozenset(pair) for one in first_three for pair in (one.ids[:2], one.ids[2:])}) == 12


@pytest.mark.parametrize("counted", [True, False])
def test_the_best_two_are_parted_when_seated_by_rating(counted, club, at_the_bar, host, clock):
    four = list(club.members.with_browsers().order_by("pk"))
    club_results.enter(club.pk, host.pk, Entry(tuple(one.pk for one in four), (3, 0), THURSDAY.date()))
    if not counted:
        club.seasons.get().standings.all().delete()
        standings.fall_behind([club.seasons.get().pk])
    come(at_the_bar, *four)
    clock.now = THURSDAY

    for after in range(3):
        ids = results.sittings_of(seat(at_the_bar, host, after, balanced=True))[-1].ids
        assert {four[0].pk, four[1].pk} not in ({*ids[:2]}, {*ids[2:]})


def test_a_second_tap_or_a_second_person_seats_nobody_twice(club, weekly, nine, host, partner, browser_of):
    come(weekly, *nine)

    went = [browser_of(one).post(address(weekly, "seat/"), {"after": 0}).url for one in (host, host, partner)]

    assert (Table.objects.count(), Turn.objects.count(), club.tables.count()) == (2, 9, 2)
    assert went[2] == Turn.objects.get(member__player=partner).table.room.get_absolute_url()


def test_online_tables_are_the_clubs_and_the_ninth_waits_at_one(club, weekly, nine, host):
    come(weekly, *nine)

    sittings = results.sittings_of(seat(weekly, host))

    for sitting in sittings:
        known = snapshot_of(sitting.table.room)
        assert [known.at(seat).person.id for seat in (0, 2, 1, 3)] == [
            one.player_id for one in sitting.people
        ]
        assert (known.sponsor.name, known.seat_of(known.host_id) is None) == ("Los del fondo", False)
    [ninth] = sittings[0].waiting
    assert snapshot_of(sittings[0].table.room).attendees[ninth.player_id].waiting_since


def test_an_open_page_is_taken_to_its_table_once(club, weekly, nine, host, partner, browser_of):
    come(weekly, *nine)
    seat(weekly, host)

    first, second = (
        browser_of(partner).get(f"/c/{club.code}/evenings/news/", headers=HTMX) for _ in range(2)
    )

    table = Turn.objects.get(member__player=partner).table.room.get_absolute_url()
    assert (first["HX-Redirect"], second.get("HX-Redirect")) == (table, None)
    assert f'href="{table}" data-test="my-table"' in second.text


def test_a_table_that_someone_has_left_is_no_longer_offered_to_them(weekly, nine, host, partner):
    come(weekly, *nine)
    seat(weekly, host)

    membership.leave(Turn.objects.get(member__player=partner).table.room_id, partner.pk)

    assert [(one.seated, one.table) for one in cards.next_for(partner)] == [(True, "")]


def test_someone_who_missed_a_round_is_not_sent_to_the_table_that_it_emptied(
    club, weekly, nine, host, partner, browser_of
):
    come(weekly, *nine)
    seat(weekly, host)
    seat(weekly, host, 1, chosen=[one.pk for one in nine if one.player != partner])

    news = browser_of(partner).get(f"/c/{club.code}/evenings/news/", headers=HTMX)

    assert (news.get("HX-Redirect"), cards.next_for(partner)[0].table) == (None, "")


def test_someone_who_waits_at_another_table_is_fetched_from_it(club, weekly, nine, host, partner, clock):
    come(weekly, *nine)
    connect(early := tables.open_table(club.pk, partner), clock)
    Member.objects.filter(player=partner).update(seen_at=None)

    seat(weekly, host)

    assert (
        snapshot_of(early).attendees[partner.pk].sent_to
        == Turn.objects.get(member__player=partner).table.room.code
    )


def test_online_nobody_is_seated_who_is_away_or_has_no_phone(club, weekly, nine, host):
    come(weekly, *nine, club.members.get(name="Amama"))
    club.members.filter(name__in=["Koldo", "Maite"]).update(seen_at=THURSDAY - timedelta(hours=1))

    seat(weekly, host)

    assert Table.objects.count() == 1
    assert not Turn.objects.filter(member__name__in=["Koldo", "Maite", "Amama"]).exists()


def test_the_next_round_leaves_a_match_in_play_alone(club, weekly, nine, host, clock, browser_of):
    come(weekly, *nine)
    first, second = results.sittings_of(seat(weekly, host))
    connect(second.table.room, clock)
    matches.start(second.table.room_id, second.table.room.host_id)

    assert "Round 2 · 5 ready to play · 4 still playing" in words(browser_of(host).get(address(weekly)))
    with pytest.raises(RefusedError):
        seat(weekly, host, 1, chosen=[one.pk for one in nine])
    third = results.sittings_of(seat(weekly, host, 1))[-1]

    assert first.waiting[0] in third.people
    assert not set(second.people) & {*third.people, *third.waiting}
    assert not rooms.Member.objects.filter(room=second.table.room).exclude(sent_to=None).exists()


def test_the_club_lists_only_the_new_rounds_tables(club, weekly, nine, host, clock):
    come(weekly, *nine)
    seat(weekly, host)
    clock.now += timedelta(seconds=30)

    latest = results.sittings_of(seat(weekly, host, 1))[2:]

    assert [one.code for one in tonight(club, nine[0]).tables] == [one.table.room.code for one in latest]


def test_a_match_played_online_is_its_tables_result(club, weekly, nine, host, clock):
    come(weekly, *nine)
    sitting = results.sittings_of(night := seat(weekly, host))[1]
    connect(room := sitting.table.room, clock)
    matches.start(room.pk, room.host_id)

    membership.leave(room.pk, sitting.people[0].player_id)

    assert [bool(one.result) for one in results.sittings_of(night)] == [False, True]
    winners = {plain(line.name) for line in summary_of(night).lines if line.won}
    assert winners == {one.name for one in sitting.people[2:]}


def test_the_result_sheet_leads_members_to_the_next_round_while_the_evening_lasts(
    weekly, nine, host, outsider, clock
):
    come(weekly, *nine)
    sitting = results.sittings_of(seat(weekly, host))[1]
    life, one = Life(sitting.table.room, clock), sitting.people[0].player
    membership.join(life.room.pk, outsider, watch=True)
    life.connect(*(member.player for member in sitting.people))
    matches.start(life.room.pk, life.room.host_id)
    life.play()

    assert [address(weekly, "#next-round") in life.page(player) for player in (one, outsider)] == [
        True,
        False,
    ]
    clock.now = THURSDAY + limits.LASTS
    assert "next-round" not in life.page(one)


@pytest.mark.parametrize(
    ("hours", "people", "asker", "cause"),
    [
        (-2, 4, "Ane", "from an hour before"),
        (7, 4, "Ane", "That evening is over."),
        (0, 3, "Ane", "there are 3 to seat"),
        (0, 4, "Peio", "Only an admin, or someone who is coming"),
    ],
)
def test_seating_is_refused(club, at_the_bar, nine, clock, browser_of, hours, people, asker, cause):
    come(at_the_bar, *nine[:people])
    clock.now += timedelta(hours=hours)

    page = browser_of(club.members.get(name=asker).player).post(address(at_the_bar, "seat/"), {"after": 0})

    assert cause in words(page)
    assert not Table.objects.exists()


def test_choosing_by_hand_corrects_who_is_there(club, at_the_bar, nine, host, browser_of):
    come(at_the_bar, *nine[:4])
    there = [*nine[1:4], club.members.get(name="Amama")]

    browser_of(host).post(
        address(at_the_bar, "seat/"), {"after": 0, "by_hand": "", "member": [one.pk for one in there]}
    )

    assert coming(at_the_bar) == ["Jon", "Nerea", "Iker", "Amama"]
    assert {one.member for one in Turn.objects.all()} == set(there)


def test_a_tables_result_counts_once_for_the_club(club, one_table, host, partner, browser_of):
    statuses = [
        type_in(browser_of(one), one_table, *games).status_code
        for one, games in ((host, (3, 1)), (partner, (3, 1)), (partner, (1, 3)))
    ]

    assert statuses == [302, 302, 400]
    assert Entry.of(club.results.get()) == Entry(one_table.ids, (3, 1), THURSDAY.date())
    assert clubs.current_season(club).standings.count() == 4


@pytest.mark.parametrize(("games", "cause"), [((40, 32), "not the piedras"), ((2, 2), "cannot end level")])
def test_a_bad_score_is_explained_and_kept(one_table, host, browser_of, games, cause):
    page = type_in(browser_of(host), one_table, *games)

    assert cause in words(page)
    assert f'value="{games[1]}"' in page.text


def test_a_result_that_came_through_the_club_is_not_counted_again(club, one_table, host, browser_of):
    entry = Entry(one_table.ids[::-1], (1, 3), THURSDAY.date())
    club_results.enter(club.pk, host.pk, entry)

    assert type_in(browser_of(host), one_table, 3, 1).status_code == 302
    assert club.results.count() == 1


@pytest.mark.parametrize(("minutes", "games"), [(-10, None), (30, (2, 1))])
def test_a_result_typed_in_at_the_club_is_a_tables_only_if_it_came_after_the_seating(
    club, one_table, host, clock, minutes, games
):
    clock.now += timedelta(minutes=minutes)
    club_results.enter(club.pk, host.pk, Entry(one_table.ids, (2, 1), THURSDAY.date()), "a" * 32)
    [sitting] = results.sittings_of(one_table.table.night)
    assert (sitting.result and sitting.games) == games


def test_a_voided_result_can_be_typed_in_again(club, one_table, host, browser_of):
    type_in(browser_of(host), one_table, 3, 1)
    club_results.set_void(club.pk, host.pk, club.results.get().pk, True)

    type_in(browser_of(host), one_table, 0, 3)

    assert [one.games for one in results.sittings_of(one_table.table.night)] == [(0, 3)]


def test_the_summary_is_there_to_share_the_next_day(club, one_table, host, browser_of, clock):
    type_in(browser_of(host), one_table, 3, 1)
    clock.now += timedelta(days=1)
    a, b, c, d = (
        name
        for pair in (one_table.people[:2], one_table.people[2:])
        for name in sorted(one.name for one in pair)
    )

    page = browser_of(host).get(club.evenings.get().get_absolute_url())

    assert plain(page.context["summary_link"].text) == (
        f"Mus with Los del fondo: Thursday, 18 March, 21:00 · 1 match "
        f"1. {a} 1–0 1. {b} 1–0 3. {c} 0–1 3. {d} 0–1"
    )
    assert 'data-test="last-evening"' in browser_of(host).get(f"/c/{club.code}/evenings/news/").text


def test_a_table_that_has_lost_a_member_says_why_it_takes_no_result(
    club, one_table, host, partner, browser_of
):
    members.leave(club.pk, partner.pk)

    page = words(type_in(browser_of(host), one_table, 3, 1))

    assert "has left the club" in page
    assert "A former player" in page


def test_a_date_with_people_seated_stays_as_it_is(club, one_table, at_the_bar, host, browser_of):
    assert "already been seated" in words(browser_of(host).post(address(at_the_bar, "skip/")))

    browser_of(host).post(f"{at_the_bar.get_absolute_url()}cancel/")
    assert type_in(browser_of(host), one_table, 3, 1).status_code == 302
