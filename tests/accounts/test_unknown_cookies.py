"""A guest outlasts a server that does not know them for a while, and an operator's sign-in."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.test import Client, override_settings
from django.utils import timezone

from accounts.models import Player
from rooms import routing
from rooms.maintenance import retention
from tests.jobs import finish_all

pytestmark = pytest.mark.django_db
ROOMS = "/admin/rooms/room/"


@contextmanager
def empty_database():
    """Leaving it is the restore."""
    with transaction.atomic():
        Session.objects.all().delete(), Player.objects.all().delete()
        yield
        transaction.set_rollback(True)


def another_key():
    return override_settings(SECRET_KEY="that of another data folder")


def name_in(browser):
    player = browser.get("/profile/").context["player"]
    return player and player.name


@pytest.fixture
def browser(client):
    client.post("/profile/", {"name": "Ane"})
    return client


@pytest.mark.parametrize("mishap", [empty_database, another_key])
class TestAfterARestore:
    def test_a_browser_that_only_looked_is_the_same_player(self, browser, mishap):
        with mishap():
            for address in ("/", "/stats/", "/profile/delete/", "/admin/"):
                assert "mus_player" not in browser.get(address, follow=True).cookies
            assert name_in(browser) is None
        assert name_in(browser) == "Ane"

    def test_so_is_one_that_became_a_new_guest_meanwhile(self, browser, mishap):
        own = browser.cookies["mus_player"].value
        with mishap():
            browser.post("/profile/", {"name": "Stranger"})
            assert name_in(browser) == "Stranger"
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in browser.cookies.items())
        assert routing._user(cookies).name == "Ane"
        assert (name_in(browser), browser.cookies["mus_player"].value) == ("Ane", own)


def test_each_of_two_installations_keeps_its_own_guest(browser):
    with another_key():
        browser.post("/profile/", {"name": "Jon"})
    assert name_in(browser) == "Ane"
    with another_key():
        assert name_in(browser) == "Jon"
    assert name_in(browser) == "Ane"


def test_the_first_player_outlasts_any_number_of_empty_databases(browser):
    for _ in range(12):
        with empty_database():
            browser.post("/profile/", {"name": "Stranger"})
    earlier = browser.cookies["mus_earlier"]
    assert (len(earlier.value.split(".")), earlier["httponly"], name_in(browser)) == (8, True, "Ane")


def test_a_server_with_another_key_tidies_no_session_away(browser):
    Session.objects.update(expire_date=timezone.now() + timedelta(days=300))
    with another_key():
        retention.enqueue_cleanup()
        finish_all()
    assert name_in(browser) == "Ane"


def test_a_deleted_player_leaves_no_cookie(browser):
    browser.post("/profile/delete/", follow=True)
    assert (browser.cookies["mus_player"].value, "mus_earlier" in browser.cookies) == ("", False)


def sign_in(browser):
    Player.objects.create_superuser("operator", "a long password")
    browser.post("/admin/login/", {"username": "operator", "password": "a long password"})


def test_signing_in_and_out_as_an_operator_leaves_the_guest_alone(browser):
    sign_in(browser)
    cookie = browser.cookies["mus_operator"]
    assert (cookie["path"], cookie["httponly"]) == ("/admin/", True)
    assert (browser.get(ROOMS).status_code, name_in(browser)) == (200, "Ane")
    browser.post("/admin/logout/")
    assert (browser.get(ROOMS).status_code, name_in(browser)) == (302, "Ane")


def form_at(browser, address):
    """Opens the page now, and returns what sends one of its forms later."""
    token = {"csrfmiddlewaretoken": str(browser.get(address).context["csrf_token"])}
    return lambda to=address, **fields: browser.post(to, token | fields).status_code


def test_the_guests_open_forms_outlast_an_operators_sign_in():
    browser = Client(enforce_csrf_checks=True)
    save = form_at(browser, "/profile/")
    save(name="Ane")
    Player.objects.create_superuser("operator", "a long password")
    before = form_at(browser, "/admin/login/")
    assert before(username="operator", password="a long password") == 302
    assert (save(name="Ane B."), name_in(browser)) == (302, "Ane B.")
    # The operator's own token has changed, as it must.
    assert (before("/admin/logout/"), form_at(browser, ROOMS)("/admin/logout/")) == (403, 200)


def test_they_outlast_opening_ones_own_private_link_too():
    browser = Client(enforce_csrf_checks=True)
    save = form_at(browser, "/profile/")
    save("/profile/link/")
    assert form_at(browser, f"/link/{browser.cookies['mus_link'].value}/")() == 302
    assert (save(name="Ane"), name_in(browser)) == (302, "Ane")


def test_the_guest_outlasts_signing_in_to_an_empty_database(browser):
    with empty_database():
        sign_in(browser)
        assert browser.get(ROOMS).status_code == 200
    assert name_in(browser) == "Ane"


def test_a_browser_without_a_guest_plays_as_the_operator():
    browser = Client()
    sign_in(browser)
    assert (browser.get(ROOMS).status_code, browser.get("/profile/").context["player"].is_staff) == (
        200,
        True,
    )
