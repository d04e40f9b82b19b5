import pytest
from django.template.loader import render_to_string
from django.test import Client

from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("asked", "served"), [("es-AR,en;q=0.5", "es"), ("eu", "eu"), ("fr-CA", "fr"), ("de", "en")]
)
def test_the_browsers_language_is_the_default(client, asked, served):
    assert f'<html lang="{served}">' in client.get("/", headers={"accept-language": asked}).text


@pytest.mark.parametrize(
    ("asked", "served"),
    [
        *((tag, "es") for tag in ("ca-ES,ca", "ca-ES-valencia", "gl", "ast", "an-ES", "oc-ES", "oc-aranes")),
        ("ca,en;q=0.8", "es"),
        ("de,GL;q=0.5", "es"),
        ("en-GB,ca;q=0.9", "en"),
        ("ca;q=0.5,eu", "eu"),
        ("eu-ES,es;q=0.9", "eu"),
        ("ca;q=0", "en"),
        ("ca-FR,ca;q=0.9", "fr"),
        ("oc,fr;q=0.9", "fr"),
        ("en-CA", "en"),
        ("ca;;", "en"),
    ],
)
def test_the_languages_of_spain_get_spanish_unless_one_of_ours_comes_first(client, asked, served):
    assert f'<html lang="{served}">' in client.get("/", headers={"accept-language": asked}).text


def test_a_chosen_language_beats_the_nearest_one(client):
    client.get("/en/")
    assert '<html lang="en">' in client.get("/", headers={"accept-language": "ca"}).text


def test_a_language_address_is_remembered_for_the_table(client):
    client.get("/eu/rules/")
    assert "socket/?language=eu" in client.post("/play/", follow=True).text


def test_the_switch_on_a_private_page_comes_back_to_it(client):
    table = client.post("/play/").url
    response = client.post("/language/", {"language": "fr"}, headers={"referer": f"http://testserver{table}"})
    assert '<html lang="fr">' in client.get(response.url).text
    assert response.url.endswith(table)


@pytest.mark.parametrize("path", ["/rules/", "/fr/rules/"])
def test_a_public_page_names_its_address_in_each_language(client, path):
    page = client.get(path).text
    for code in ("es", "en", "eu", "fr"):
        assert f'hreflang="{code}" href="http://testserver/{code}/rules/"' in page
    assert ('name="description"' in page, "noindex" in page) == (True, False)


def test_the_sitemap_lists_only_public_pages_and_the_rest_are_not_indexed(client, room):
    sitemap = client.get("/sitemap.xml").text
    assert "<loc>http://testserver/eu/rules/</loc>" in sitemap
    assert "http://testserver/sitemap.xml" in client.get("/robots.txt").text
    for path in (room.get_absolute_url(), "/profile/", "/stats/"):
        assert (path in sitemap, "noindex" in client.get(path).text) == (False, True)


def test_errors_have_pages_that_say_what_to_do():
    client = Client(enforce_csrf_checks=True)
    assert "There is no such page" in client.get("/nowhere/").text
    assert "needs cookies" in client.post("/play/").text
    # Django renders the 500 page with no request and no context.
    assert "may not have been saved" in render_to_string("500.html")
    assert "This page is private" in render_to_string("403.html")


def test_errors_that_know_their_visitor_keep_large():
    client = Client(enforce_csrf_checks=True)
    client.force_login(PlayerFactory(size="large"))
    for page in (client.get("/nowhere/"), client.post("/play/")):
        assert 'data-size="large"' in page.text
