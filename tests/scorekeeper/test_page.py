import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from accounts.models import Player

pytestmark = pytest.mark.django_db

SCRIPTS = Path(__file__).parents[2] / "static/js/score"


def test_it_creates_no_player_and_asks_the_database_nothing(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = client.get("/score/")
    assert (response.status_code, dict(response.cookies), Player.objects.count()) == (200, {}, 0)


def test_it_is_a_public_page_in_each_language(client):
    sitemap = client.get("/sitemap.xml").text
    for language, us in {"es": "Nosotros", "en": "Us", "eu": "Gu", "fr": "Nous"}.items():
        page = client.get(f"/{language}/score/").text
        assert f'data-key="pair-0">{us}<' in page
        assert (f"/{language}/score/" in sitemap, "noindex" in page) == (True, False)


def test_the_page_has_every_word_and_element_that_its_scripts_name(client):
    page = BeautifulSoup(client.get("/score/").text, "html.parser")
    source = "".join(script.read_text() for script in SCRIPTS.glob("*.js"))
    words = {*re.findall(r'say\("([\w-]+)"', source), *re.findall(r'need\(.*, "([\w-]+)"\);', source)}
    ids = set(re.findall(r'(?:byId\("|"#)([\w-]+)', source))

    assert ("past-vacas" in words, "rub-out" in ids) == (True, True)
    assert words - {line["data-key"] for line in page.select("[data-key]")} == set()
    assert ids - {element["id"] for element in page.select("[id]")} == set()


def test_other_pages_load_nothing_of_it(client):
    for path in ("/", "/offline/", "/service-worker.js"):
        assert not re.search(r"/static/(js|css)/score", client.get(path).text), path
    assert 'href="/score/"' in client.get("/offline/").text
