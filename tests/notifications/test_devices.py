"""Turning notifications on and off, and what follows a person through their browsers."""

import json

import pytest
from django.test import Client

from accounts import links
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.clubs.services import tables
from rooms.notifications import limits
from rooms.notifications.models import Device, Kind, Subscriber
from tests.tournaments.desk import problem, soup

PAGE, RENEW = "/notifications/", "/notifications/renew/"


@pytest.fixture
def told(club, host, clock):
    """Opens a table, and says which of these phones hear of it."""

    def hear(*phones):
        tables.open_table(club.pk, host)
        clock.run()
        return [bool(phone.messages) for phone in phones]

    return hear


def ticked(response):
    return [box["value"] for box in soup(response).select("[name=kinds][checked]")]


def test_nothing_is_on_until_it_is_asked_for(db, client):
    assert ticked(client.get(PAGE)) == []
    assert ticked(client.get(PAGE, {"kind": "tables"})) == ["tables"]
    assert not Subscriber.objects.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"endpoint": "https://example.invalid/a"}, "notification service that Mus does not send to"),
        ({"p256dh": "BAAA"}, "usable keys"),
        ({"p256dh": "ñ"}, "usable keys"),
        ({"auth": "AAAA"}, "usable keys"),
        ({"kinds": []}, "at least one"),
        ({"kinds": ["tables", "gossip"]}, "gossip"),
    ],
)
def test_a_subscription_that_cannot_be_used_is_refused_with_its_cause(
    host, browser_of, service, change, cause
):
    fields = {"kinds": ["tables"], **service.phone().subscription, **change}
    response = browser_of(host).post(PAGE, fields)
    assert cause in problem(response)
    assert ticked(response) == fields["kinds"][:1]
    assert (Subscriber.objects.count(), service.connections) == (0, 0)


@pytest.mark.parametrize(
    ("back", "shown"), [("/c/ABC/", ["/c/ABC/"]), ("//example.invalid/", []), ("x:y", [])]
)
def test_the_way_back_stays_on_the_site(host, browser_of, back, shown):
    page = browser_of(host).post(f"{PAGE}?kind=tables&next={back}", follow=True)
    assert [link["href"] for link in soup(page).select("[data-test=back]")] == shown
    assert ticked(page) == []


def test_a_kind_that_is_turned_off_on_one_device_stops_on_all(partner, subscribe, told):
    phone, tablet = subscribe(partner), subscribe(partner)
    tablet.browser.post(PAGE, {"kinds": [Kind.EVENINGS]})
    assert told(phone, tablet) == [False, False]


def test_a_device_is_turned_off_by_its_owner_alone(partner, rival, subscribe, told):
    phone, tablet, others = subscribe(partner), subscribe(partner), subscribe(rival)
    for gone in (tablet, others):
        phone.browser.post(PAGE, {"remove": Device.objects.get(address=gone.endpoint).pk})
    assert told(phone, tablet, others) == [True, False, True]


def test_a_browser_that_subscribes_again_is_still_one_device(partner, subscribe, told):
    old = subscribe(partner)
    assert told(old, subscribe(partner, browser=old.browser)) == [False, True]


def test_one_device_too_many_takes_the_place_of_the_oldest(partner, subscribe, told, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 2)
    assert told(*(subscribe(partner) for _ in range(3))) == [False, True, True]


def test_the_service_worker_renews_an_address_and_a_language_but_turns_nothing_on(
    partner, browser_of, subscribe, service, told
):
    old, new, unasked = subscribe(partner), service.phone(), service.phone()
    assert old.browser.get(RENEW).json().keys() == {"key", "token"}
    old.browser.post(RENEW, new.subscription, headers={"accept-language": "fr"})
    assert browser_of(partner).get(RENEW).status_code == 204
    browser_of(partner).post(RENEW, unasked.subscription)
    assert told(old, new, unasked) == [False, True, False]
    assert new.messages[0]["lang"] == "fr"


def test_signing_the_other_devices_out_ends_their_notifications(partner, subscribe, told):
    phone, lost = subscribe(partner), subscribe(partner)
    phone.browser.post("/profile/link/replace/")
    assert told(phone, lost) == [True, False]


@pytest.mark.parametrize(("choice", "still_told"), [("switch", False), ("combine", True)])
def test_a_browser_that_signs_in_as_another_keeps_its_notifications_only_by_combining(
    partner, outsider, subscribe, told, choice, still_told
):
    phone = subscribe(partner)
    links.create(partner)
    assert phone.browser.post(f"/link/{links.create(outsider)}/", {"choice": choice}).status_code == 302
    assert told(phone) == [still_told]


def test_a_browser_that_has_lost_its_cookies_belongs_to_its_new_player(partner, subscribe, told):
    phone = subscribe(partner)
    Client().post(PAGE, {"kinds": Kind.values, **phone.subscription})
    assert told(phone) == [False]


def test_two_who_are_combined_keep_every_device_and_kind(partner, outsider, subscribe, told):
    phone, tablet = subscribe(partner, [Kind.EVENINGS]), subscribe(outsider, [Kind.TABLES])
    merge(outsider, partner)
    assert ticked(phone.browser.get(PAGE)) == ["evenings", "tables"]
    assert told(phone, tablet) == [True, True]


def test_a_deleted_player_gets_nothing_more(partner, subscribe, told):
    phone = subscribe(partner)
    erase(partner)
    assert (told(phone), Device.objects.count()) == ([False], 0)


def test_the_export_names_devices_without_the_means_to_write_to_them(partner, subscribe, told):
    phone = subscribe(partner, [Kind.TABLES], language="eu")
    told(phone)
    export = export_of(partner)
    mine = json.loads(export)["notifications"]
    assert (mine["kinds"], mine["devices"][0]["language"], mine["lately"][0]["source"]) == (
        ["tables"],
        "eu",
        "table",
    )
    assert [secret for secret in phone.subscription.values() if secret in str(export)] == []
