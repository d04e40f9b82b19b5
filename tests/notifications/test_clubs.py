"""Tables that are opened, and requests for a name."""

import pytest

from rooms.clubs.models import Claim
from rooms.clubs.services import claims, members, tables
from rooms.notifications.models import Kind
from rooms.services import membership
from tests.rooms.presence import arrive

OPENED = "Ane has opened a table. 3 seats are free."


def test_a_table_is_told_once_to_each_device_of_those_who_asked(
    club, host, partner, rival, outsider, subscribe, clock
):
    opener, stranger, not_asking = subscribe(host), subscribe(outsider), subscribe(rival, [Kind.EVENINGS])
    phone, tablet = subscribe(partner), subscribe(partner, language="es")
    tables.open_table(club.pk, host)
    assert phone.posts == 0
    clock.run()
    clock.run(minutes=1)
    [message] = phone.messages
    assert (message["title"], message["body"], message["data"]) == (
        club.name,
        OPENED,
        club.get_absolute_url(),
    )
    assert message["ttl"] == 15 * 60
    assert tablet.bodies == ["Ane ha abierto una mesa. Quedan 3 sitios."]
    assert (opener.posts, stranger.posts, not_asking.posts) == (0, 0, 0)


def test_opening_tables_again_and_again_tells_once_an_hour_and_three_times_a_day(
    club, players, subscribe, clock
):
    *openers, reader = players
    phone, told = subscribe(reader, zone="America/Buenos_Aires"), []
    for turn in range(15):
        tables.open_table(club.pk, openers[turn % 3])
        clock.run()
        told.append(len(phone.messages))
        clock.run(minutes=20)
    assert told == [1, 1, 1, 2, 2, 2] + [3] * 9


def test_the_same_empty_table_is_news_again_another_day(club, host, partner, subscribe, clock):
    phone, room = subscribe(partner), tables.open_table(club.pk, host)
    clock.run()
    clock.run(days=1)
    assert tables.open_table(club.pk, host) == room
    clock.run()
    assert phone.bodies == [OPENED] * 2


def test_a_table_that_was_left_is_not_told_and_does_not_silence_the_next(
    club, host, partner, rival, subscribe, clock
):
    phone = subscribe(partner)
    tables.open_table(club.pk, host)
    membership.leave(tables.rooms_of(club.pk).get().pk, host.pk)
    clock.run()
    assert phone.posts == 0
    tables.open_table(club.pk, rival)
    clock.run()
    assert phone.bodies == ["Nerea has opened a table. 3 seats are free."]


def test_a_table_is_not_told_late(club, host, partner, subscribe, clock):
    phone = subscribe(partner)
    tables.open_table(club.pk, host)
    clock.run(minutes=15)
    assert phone.posts == 0


def test_whoever_is_at_a_table_or_has_the_club_in_view_is_not_told(club, players, subscribe, clock):
    host, playing, looking, put_away = players
    arrive(tables.open_table(club.pk, playing).pk, playing.pk)
    phones = [subscribe(one) for one in (playing, looking, put_away)]
    for phone, in_view in ((phones[1], "true"), (phones[2], "true"), (phones[2], "false")):
        phone.browser.post("/notifications/looking/", {"page": club.get_absolute_url(), "in_view": in_view})
    tables.open_table(club.pk, host)
    clock.run()
    assert [phone.posts for phone in phones] == [0, 0, 1]


def test_a_page_that_says_no_more_is_soon_not_believed(club, host, partner, subscribe, clock):
    phone = subscribe(partner)
    phone.browser.post("/notifications/looking/", {"page": club.get_absolute_url(), "in_view": "true"})
    clock.run(minutes=1)
    tables.open_table(club.pk, host)
    clock.run()
    assert phone.bodies == [OPENED]


@pytest.mark.parametrize("waiting", [False, True])
def test_someone_who_has_been_removed_gets_nothing(club, host, partner, subscribe, clock, waiting):
    phone = subscribe(partner)
    if waiting:
        phone.answers = [(429, {})]
        tables.open_table(club.pk, host)
        clock.run()
    members.remove(club.pk, host.pk, club.members.get(player=partner).pk)
    tables.open_table(club.pk, host)
    clock.run(minutes=1)
    assert phone.messages == []


def test_night_is_by_each_persons_own_clock(club, host, partner, rival, subscribe, clock):
    madrid, buenos_aires = subscribe(partner), subscribe(rival, zone="America/Buenos_Aires")
    clock.run(hours=4)
    tables.open_table(club.pk, host)
    clock.run()
    clock.run(hours=9)
    assert (madrid.bodies, buenos_aires.bodies) == ([], [OPENED])


def test_a_push_service_may_not_keep_a_message_into_the_night(club, host, partner, subscribe, clock):
    phone = subscribe(partner)
    clock.run(hours=3, minutes=55)
    tables.open_table(club.pk, host)
    clock.run()
    assert phone.messages[0]["ttl"] == 5 * 60


@pytest.mark.parametrize("answered", [False, True])
def test_a_request_made_at_night_reaches_the_admins_in_the_morning_if_it_still_waits(
    club, host, partner, outsider, subscribe, clock, answered
):
    admin, member = subscribe(host), subscribe(partner)
    clock.run(hours=5)
    claims.ask(club.pk, outsider, club.members.get(name="Amama").pk)
    clock.run()
    clock.run(hours=7, minutes=59)
    assert admin.posts == 0
    if answered:
        claims.answer(club.pk, host.pk, Claim.objects.get().pk, False)
    clock.run(minutes=1)
    asked = ["Someone says that they are Amama, and is waiting for your approval."]
    assert (admin.bodies, member.bodies) == ([] if answered else asked, [])
