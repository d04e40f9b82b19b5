"""A name in the club is the same person at its tables, and a table's link leads into the club."""

import pytest
from django.urls import reverse

from games.state.seating import BOT_NAMES
from games.table.cast import name_of
from rooms.clubs.services import claims as club_claims
from rooms.clubs.services import clubs, members, tables
from rooms.common.refusals import RefusedError
from rooms.services import claims, lobby, matches, membership, queue, seats
from tests.clubs.ledger import FOUR, ratings_after
from tests.clubs.test_tables import COUNTS, rated, sit, start, table  # noqa: F401
from tests.factories import PlayerFactory

# The fixtures are imported.
# ruff: noqa: F811


@pytest.fixture
def take_name(club, ledger, host, django_capture_on_commit_callbacks):
    def take(name, new=None):
        new = new or PlayerFactory(name="")
        club_claims.ask(club.pk, new, ledger[name].pk)
        with django_capture_on_commit_callbacks(execute=True):
            club_claims.answer(club.pk, host.pk, new.club_claims.get().pk, True)
        return new

    return take


def way_in(life):
    return reverse("club-at-table", args=[life.room.code])


def confirm(life, approver, claimant):
    claims.answer_name_request(life.room.pk, approver.pk, claimant.club_claims.get().pk, True)


@pytest.mark.parametrize("stage", ["lobby", "result"])
def test_a_name_takes_its_seat_along(table, club, take_name, host, partner, other_rival, stage):
    sit(table, other_rival)
    if stage == "result":
        start(table, host)
        table.play()
    lobby.lock(table.room.pk, host.pk, True)
    new = take_name("Jon")
    assert COUNTS not in table.page(host)
    tables.go_to(club, new, table.room.code, watch=False)
    table.connect(new)

    assert (table.now.seat_of(new.pk), table.now.seat_of(partner.pk), queue.waiting(table.now)) == (
        2,
        None,
        [],
    )
    assert COUNTS in table.page(host)
    assert "(2)" not in table.page(host)
    assert "Your place has passed to your other browser" in table.page(partner)


def test_a_name_takes_its_place_in_the_queue_along(rated, club, take_name):
    late = [PlayerFactory(name=name) for name in ("Leire", "Unai")]
    for one in late:
        members.join(club.pk, one, one.name)
        sit(rated, one)
        rated.wait(1)
    new = take_name("Leire")
    assert [one.person.id for one in queue.waiting(rated.now)] == [new.pk, late[1].pk]


def test_a_browser_that_sat_down_as_a_guest_ends_with_one_seat(table, take_name, partner):
    sit(table, new := PlayerFactory(name="Jon"))
    take_name("Jon", new)
    assert [table.now.seat_of(one.pk) for one in (new, partner)] == [2, None]
    assert table.now.at(3) is None


@pytest.mark.parametrize("answer", [True, False, None])
def test_a_seat_in_play_waits_for_the_partner_or_the_end(
    rated, ledger, club, take_name, host, partner, answer
):
    new = take_name("Jon")
    tables.go_to(club, new, rated.room.code, watch=False)
    rated.connect(new)
    assert (rated.now.seat_of(partner.pk), queue.waiting(rated.now)) == (2, [])
    assert "data-card" not in rated.page(new)
    assert "(2)" not in rated.page(host) + rated.page(new)
    assert 'data-test="approve"' in rated.page(host)
    if answer is not None:
        claims.answer(rated.room.pk, host.pk, new.pk, answer)
    assert (rated.now.seat_of(new.pk) == 2) == bool(answer)
    rated.play()
    assert (rated.now.seat_of(new.pk), rated.now.seat_of(partner.pk)) == (2, None)
    assert ledger.ratings() == ratings_after([FOUR])
    assert COUNTS in rated.page(new)


def test_a_second_change_during_one_match_ends_in_the_last_browser(rated, take_name, partner):
    lost, last = take_name("Jon"), take_name("Jon")
    rated.play()
    assert [rated.now.seat_of(one.pk) for one in (partner, lost, last)] == [None, None, 2]


def test_a_seat_that_had_passed_to_a_third_browser_follows_the_name(table, take_name, host, outsider):
    claims.claim(table.room.pk, outsider.pk, 2)
    claims.answer(table.room.pk, host.pk, outsider.pk, True)
    new = take_name("Jon")
    assert (table.now.seat_of(new.pk), table.now.seat_of(outsider.pk)) == (2, None)


def test_the_lost_browser_can_sit_only_as_a_guest(table, take_name, partner):
    new = take_name("Jon")
    seats.stand_up(table.room.pk, new.pk)
    lobby.sit(table.room.pk, partner.pk, 2)
    assert partner.pk not in table.now.sponsor.members
    assert [name_of(table.now.person(one.pk)) for one in (new, partner)] == ["Jon", "Jon\xa0(2)"]


def test_a_listed_member_types_her_name_and_her_match_is_rated(table, ledger, club, host, rival, browser_of):
    amama = PlayerFactory(name="")
    browser, address = browser_of(amama), table.room.get_absolute_url()
    offer = browser.post(address + "join/", {"name": "amama", "wait": ""})
    assert 'data-test="take-name"' in offer.text
    assert (amama.pk in table.now.attendees, club.code in offer.text) == (False, False)
    assert browser.post(way_in(table), {"name": "amama", "member": ledger["Amama"].pk}).url == address
    table.connect(amama)
    number = str(amama.club_claims.get().number)
    assert all(number in table.page(one) for one in (amama, rival))
    assert club.code not in table.page(amama)
    confirm(table, rival, amama)
    start(table, host)
    table.play()
    assert ledger.ratings() == ratings_after(["Ane Jon Nerea Amama"])


def test_a_guest_who_only_shares_a_members_name_can_go_on(table, browser_of, outsider):
    typed = {"name": "Amama", "wait": "", "not_a_member": "Amama"}
    browser_of(outsider).post(table.room.get_absolute_url() + "join/", typed)
    assert table.now.seat_of(outsider.pk) == 3
    assert way_in(table) in table.page(outsider)


def test_a_newcomer_joins_the_club_and_sits_in_one_tap(table, ledger, host, outsider, browser_of):
    browser = browser_of(outsider)
    assert browser.get(table.room.get_absolute_url()).text.count('data-test="club-name"') == 5
    taken = browser.post(way_in(table), {"name": "Iker"})
    assert (taken.status_code, 'data-test="take-name"' in taken.text) == (400, True)
    assert browser.post(way_in(table), {"name": "Leire"}).url == table.room.get_absolute_url()
    table.connect(outsider)
    assert (ledger["Leire"].player, COUNTS in table.page(host)) == (outsider, True)


def test_only_an_admin_gives_away_a_name_that_has_a_browser(
    table, ledger, host, partner, rival, outsider, browser_of, django_capture_on_commit_callbacks
):
    browser_of(outsider).post(way_in(table), {"member": ledger["Jon"].pk})
    table.connect(outsider)
    assert table.now.seat_of(outsider.pk) is None
    assert ["name-question" in table.page(one) for one in (host, rival)] == [True, False]
    with pytest.raises(RefusedError):
        confirm(table, rival, outsider)
    assert ledger["Jon"].player == partner
    with django_capture_on_commit_callbacks(execute=True):
        confirm(table, host, outsider)
    assert (ledger["Jon"].player, table.now.seat_of(outsider.pk)) == (outsider, 2)


def test_whoever_joined_by_the_table_vouches_for_nobody(table, ledger, outsider, browser_of):
    second = PlayerFactory()
    browser_of(outsider).post(way_in(table), {"name": "Leire"})
    browser_of(second).post(way_in(table), {"member": ledger["Amama"].pk})
    with pytest.raises(RefusedError):
        confirm(table, outsider, second)
    assert ledger["Amama"].player is None


def test_no_guest_confirms_that_someone_is_a_member(table, partner, outsider):
    sit(table, outsider)
    seats.stand_up(table.room.pk, partner.pk)
    claims.claim_person(table.room.pk, (new := PlayerFactory()).pk, partner.pk)
    with pytest.raises(RefusedError):
        claims.answer(table.room.pk, outsider.pk, new.pk, True)


def test_a_table_lets_nobody_in_who_was_removed_or_has_only_the_old_link(
    table, ledger, club, host, other_rival, outsider, browser_of
):
    members.remove(club.pk, host.pk, ledger["Iker"].pk)
    assert browser_of(other_rival).post(way_in(table), {"name": "Iker bis"}).status_code == 403
    clubs.replace_link(club.pk, host.pk, club.code)
    browser = browser_of(outsider)
    assert "Amama" not in browser.get(table.room.get_absolute_url()).text
    for posted in ({"name": "Leire"}, {"member": ledger["Amama"].pk}):
        assert browser.post(way_in(table), posted).url == table.room.get_absolute_url()
    assert (outsider.club_members.count(), outsider.club_claims.count()) == (0, 0)
    club.refresh_from_db()
    assert "Amama" in browser.get(tables.open_table(club.pk, host).get_absolute_url()).text


def test_a_locked_table_takes_requests_but_no_new_members(table, ledger, host, outsider, browser_of):
    lobby.lock(table.room.pk, host.pk, True)
    browser = browser_of(outsider)
    assert browser.post(way_in(table), {"name": "Leire"}).status_code == 400
    asked = browser.post(way_in(table), {"member": ledger["Amama"].pk})
    assert str(outsider.club_claims.get().number) in asked.text
    assert not outsider.club_members.exists()
    assert outsider.pk not in table.now.attendees


def test_no_computer_has_a_members_name(table, club, host, rival):
    membership.leave(table.room.pk, rival.pk)
    matches.start(table.room.pk, host.pk)
    for name in BOT_NAMES:
        members.add_name(club.pk, host.pk, name)
    assert not set(map(name_of, table.now.table.chairs)) & set(BOT_NAMES)


def test_a_seat_given_by_the_table_does_not_give_away_the_clubs_link(
    table, ledger, club, host, outsider, take_name, browser_of
):
    claims.claim(table.room.pk, outsider.pk, 2)
    claims.answer(table.room.pk, host.pk, outsider.pk, True)
    assert (club.code in table.page(outsider), way_in(table) in table.page(outsider)) == (False, True)
    asked = browser_of(outsider).post(way_in(table), {"member": ledger["Jon"].pk})
    assert asked.url == table.room.get_absolute_url()
    take_name("Jon", outsider)
    assert (club.code in table.page(outsider), table.now.seat_of(outsider.pk)) == (True, 2)
