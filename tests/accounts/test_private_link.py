import re

import pytest
from asgiref.sync import sync_to_async
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import links
from accounts.models import Player
from games import services, store
from games.state.table import Setup
from rooms.services import membership
from rooms.sockets.consumer import NOT_ALLOWED
from stats.careers import totals_of
from tests.scripts import CUT, LOSE, QUIET, WIN, begin, play, rebuilt, statistics
from tests.sockets import Page


def shown_link(page):
    return re.search(r'value="http://testserver(/link/[\w-]+/)"', page.text)[1]


def signed_in_as(browser):
    return browser.get("/profile/").context["player"]


@pytest.fixture
def phone(host, browser_of):
    return browser_of(host)


@pytest.fixture
def link(phone):
    return shown_link(phone.post("/profile/link/", follow=True))


@pytest.fixture
def laptop(outsider, browser_of):
    return browser_of(outsider)


def test_a_link_signs_in_after_a_tap_and_never_on_a_get(link, host):
    browser = Client(enforce_csrf_checks=True)
    page = browser.get(link)
    assert ("Ane" in page.text, "no-store" in page["Cache-Control"]) == (True, True)
    assert (browser.post(link).status_code, signed_in_as(browser)) == (403, None)

    browser.post(link, {"csrfmiddlewaretoken": str(page.context["csrf_token"])})
    assert (signed_in_as(browser), shown_link(browser.get("/profile/"))) == (host, link)


def test_the_secret_is_not_stored(link, host, browser_of):
    stored = str(
        [list(Player.objects.values()), [session.get_decoded() for session in Session.objects.all()]]
    )
    assert link.split("/")[2] not in stored
    assert 'data-test="private-link"' not in browser_of(host).get("/profile/").text


def test_asking_twice_keeps_the_first_link(link, phone):
    assert shown_link(phone.post("/profile/link/", follow=True)) == link


def test_replacing_the_link_signs_out_every_other_device(link, phone, host, client):
    client.post(link)
    new = shown_link(phone.post("/profile/link/replace/", follow=True))
    assert (signed_in_as(phone), signed_in_as(client)) == (host, None)
    assert (client.post(link).status_code, client.post(new).status_code) == (404, 302)


@pytest.mark.django_db(transaction=True)
async def test_replacing_the_link_closes_the_other_devices_sockets(playing_room, phone, host, rival):
    stolen, bystander = Page(playing_room, host), Page(playing_room, rival)
    for page in (stolen, bystander):
        await page.open()
        await page.settle()
    await sync_to_async(phone.post)("/profile/link/replace/")
    await stolen.until(lambda: stolen.close_code == NOT_ALLOWED)

    await host.arefresh_from_db()
    own = Page(playing_room, host)
    await own.open()
    for page in (own, bystander):
        await page.settle()
        assert page.close_code is None
    for page in (stolen, own, bystander):
        await page.close()


@pytest.mark.parametrize(
    ("action", "notice"),
    [
        ("link", "This device is signed in"),
        ("/profile/link/replace/", "your new link"),
        ("/profile/", "Saved."),
    ],
)
def test_a_notice_is_shown_once(link, phone, action, notice):
    landing = phone.post(link if action == "link" else action, {"name": "Ane", "face": "1"}).url
    assert [notice in phone.get(landing).text for _ in range(2)] == [True, False]


def test_an_address_brings_no_notice(link, phone):
    assert 'class="done"' not in phone.get("/profile/?linked&saved&replaced").text


def test_a_device_that_was_signed_out_is_not_told_that_it_is_signed_in(link, phone, client):
    landing = client.post(link).url
    phone.post("/profile/link/replace/")
    assert "This device is signed in" not in client.get(landing).text


def test_a_link_never_opens_an_operators_account(link, host, client):
    Player.objects.filter(pk=host.pk).update(is_staff=True)
    assert (client.post(link).status_code, signed_in_as(client)) == (404, None)


def test_a_device_with_results_must_choose(link, laptop, outsider):
    play(begin(outsider), WIN)
    for page in (laptop.get(link), laptop.post(link), laptop.post(link, {"choice": "whatever"})):
        assert 'data-test="has-results"' in page.text
    assert signed_in_as(laptop) == outsider


def test_switching_deletes_a_player_whom_nothing_else_could_reach(link, laptop, host, outsider):
    play(begin(outsider), WIN)
    laptop.post(link, {"choice": "switch"})
    assert (signed_in_as(laptop), list(Player.objects.all()), totals_of(host).counts) == (host, [host], {})


def test_switching_spares_a_player_who_has_a_link(link, laptop, host, outsider):
    play(begin(outsider), WIN)
    links.create(outsider)
    laptop.post(link, {"choice": "switch"})
    assert (signed_in_as(laptop), totals_of(outsider).wins.best) == (host, 1)


def test_combining_keeps_every_result_in_order(link, laptop, host, outsider, rival):
    for player in (host, outsider, host):
        play(begin(player, rival), WIN)
    laptop.post(link, {"choice": "combine"})

    assert (signed_in_as(laptop), totals_of(host).wins.best) == (host, 3)
    assert rival.companions.get(who=str(host.pk)).played == 3
    assert statistics() == rebuilt()


def test_a_match_in_which_both_sat_counts_once(link, laptop, host, outsider):
    play(begin(host, outsider), LOSE)
    laptop.post(link, {"choice": "combine"})
    assert list(host.match_results.values_list("outcome", flat=True)) == ["lost"]
    assert statistics() == rebuilt()


def test_a_seat_taken_back_from_the_other_browser_is_one_match(link, laptop, host, outsider, rival):
    table = play(play(begin(host, rival), QUIET), QUIET)
    services.hand_over(table.match_id, 0, store.person_of(outsider), at_once=True)
    play(table, WIN)
    laptop.post(link, {"choice": "combine"})
    assert list(host.match_results.values_list("outcome", flat=True)) == ["won"]
    assert (host.hand_results.count(), statistics()) == (3, rebuilt())


def test_a_match_in_play_moves_with_the_device(link, laptop, host, outsider):
    room = membership.play_computer(outsider, Setup())
    room.refresh_from_db()
    stale = play(store.load(room.match_id), CUT)
    assert "1 open table" in laptop.post(link).text
    laptop.post(link, {"choice": "combine"})

    assert 'data-viewer="0"' in laptop.get(room.get_absolute_url()).text
    assert services.call(stale, host.pk, stale.prompt, "paso").dealt_to[0] == host.pk
