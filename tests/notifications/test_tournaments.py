import re
from datetime import timedelta

import pytest

from rooms.clubs.services import members
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import claims, schedule
from rooms.tournaments.services.access import Actor
from tests.rooms.presence import arrive
from tests.tournaments.four import Four


@pytest.fixture
def phone_of(subscribe, players):
    """Of the first player of a pair."""
    free = iter(players)

    def entered(desk, pair, **options):
        phone = subscribe(next(free), **options)
        desk.sit(pair, 0, phone.browser)
        return phone

    return entered


def test_a_pair_is_told_of_each_match_as_it_gets_its_table(desk_for, phone_of, clock):
    desk = desk_for("knockout", drawn=False)
    pair = desk.tournament.pairs.first().pk
    phone = phone_of(desk, pair)
    desk.do("organise/", "draw")
    clock.run()
    mine, other = sorted(desk.open, key=lambda one: pair not in (one.a, one.b))
    [seat] = (one for one in desk.tournament.seating.seats if one.fixture == mine.id)
    assert phone.bodies == [
        f"Your match is ready. Table {seat.table}: {desk.name(mine.a)} against {desk.name(mine.b)}."
    ]
    assert (phone.messages[0]["title"], phone.messages[0]["data"]) == ("San Fermín", desk.url)
    desk.win(mine, side=int(mine.b == pair))
    clock.run(minutes=30)
    assert phone.posts == 1
    desk.win(other)
    clock.run()
    assert phone.posts == 2


def test_a_match_with_a_time_is_told_then_though_nobody_opens_the_tournament(
    desk_for, organiser, phone_of, clock
):
    desk = desk_for("knockout")
    schedule.time_round(desk.tournament.pk, organiser.pk, 1, clock.now + timedelta(hours=1), None)
    phone = phone_of(desk, desk.open[0].a)
    clock.run(minutes=59)
    assert phone.posts == 0
    clock.run(minutes=1)
    assert [body.split(".")[0] for body in phone.bodies] == ["Your match is ready"]


def test_a_draw_that_is_undone_at_once_tells_nobody(desk_for, phone_of, clock):
    desk = desk_for(drawn=False)
    phone = phone_of(desk, desk.tournament.pairs.first().pk)
    desk.do("organise/", "draw")
    desk.tournament.store(None)
    clock.run()
    assert phone.posts == 0


def test_a_result_goes_to_the_rivals_to_confirm_and_a_dispute_to_the_organiser(
    desk, organiser, phone_of, subscribe, clock
):
    fixture, judge = desk.open[0], subscribe(organiser)
    a, b = phone_of(desk, fixture.a), phone_of(desk, fixture.b, language="es")
    names = desk.name(fixture.a), desk.name(fixture.b)
    desk.send(fixture, 3, 1, a.browser)
    clock.run()
    assert b.bodies == ["Confirma el resultado: {} 3–1 {}.".format(*names).replace(" and ", " y ")]
    assert (a.posts, judge.posts) == (0, 0)
    desk.send(fixture, 2, 3, b.browser)
    clock.run()
    assert a.bodies == ["Confirm your result: {} 2–3 {}.".format(*names)]
    assert judge.bodies == ["{} against {}: the pairs disagree on the result.".format(*names)]


def test_a_result_that_has_been_confirmed_is_not_asked_for(desk, phone_of, clock):
    fixture = desk.open[0]
    a, b = phone_of(desk, fixture.a), phone_of(desk, fixture.b)
    for phone in (a, b):
        desk.send(fixture, 3, 1, phone.browser)
    clock.run()
    assert [body for body in a.bodies + b.bodies if body.startswith("Confirm")] == []


def test_a_claim_goes_to_the_organiser_and_to_the_rivals_who_are_not_at_the_table(
    desk, organiser, players, browser_of, subscribe, clock
):
    four = Four(desk, desk.open[0], players, browser_of).gather()
    judge, away, there = subscribe(organiser), subscribe(players[1]), subscribe(players[3])
    arrive(four.room.pk, players[3].pk)
    claims.refer(Actor(desk.tournament), desk.tournament.fixture_rooms.get(), 0)
    clock.run()
    waiting = desk.name(four.fixture.a)
    assert judge.bodies == [f"{waiting} claim a walkover, and are waiting for your decision."]
    assert (away.bodies, there.bodies) == ([f"{waiting} are waiting for you at the online table."], [])


def test_someone_removed_from_the_club_hears_nothing_of_its_tournament(
    desk, club, host, rival, phone_of, clock
):
    fixture = desk.open[0]
    a, b = phone_of(desk, fixture.a), phone_of(desk, fixture.b)
    Tournament.objects.update(club=club)
    members.remove(club.pk, host.pk, club.members.get(player=rival).pk)
    assert desk.send(fixture, 3, 1, a.browser).status_code == 302
    clock.run()
    assert b.posts == 0


def test_a_pairs_page_offers_notifications_to_its_players_until_they_have_them(
    desk, host, browser_of, subscribe
):
    pair = desk.open[0].a
    browser, page = desk.sit(pair, 0, browser_of(host)), f"pairs/{pair}/"
    assert ["offer-notifications" in desk.get(page, by).text for by in (browser, None)] == [True, False]
    assert "looking.js" not in desk.get(page, browser).text
    subscribe(host)
    assert [text in desk.get(page, browser).text for text in ("offer-notifications", "looking.js")] == [
        False,
        True,
    ]


def test_a_team_is_called_by_its_own_name(desk_for, phone_of, clock):
    desk = desk_for(pairs=0)
    desk.enter_list("Los Pitos\nLos Reyes\nLos Ases\nLos Sotas")
    phone = phone_of(desk, desk.tournament.pairs.get(team="Los Pitos").pk)
    desk.do("organise/", "draw")
    clock.run()
    [body] = phone.bodies
    assert re.fullmatch(r"Your match is ready. Table \d: Los [A-Z][a-z]+ against Los [A-Z][a-z]+\.", body)
