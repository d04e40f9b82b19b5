from urllib.parse import urlencode

import pytest

from rooms.tournaments.models import Entrant
from tests.tournaments.desk import problem, soup, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def desk(desk_for):
    return desk_for(pairs=0)


def entries(desk):
    return [one.get_text() for one in soup(desk.get("pairs/")).select("[data-entry] a")]


def news(desk):
    return words(desk.get("organise/"), ".news")


def correct(page, line, *names):
    """Ticks that line, and types those names on it."""
    row = page.select_one(f"[data-line='{line}']")
    row.select_one("[name=take]")["checked"] = ""
    for field, name in zip(row.select("[name=first], [name=second]"), names, strict=False):
        field["value"] = name
    return page


def test_even_a_plain_list_is_shown_first_and_a_second_tap_adds_nothing(desk):
    preview = desk.preview("Bar Sol y Sombra\r\n\r\nAna y Luis\r\nJon eta Miren\r\nLuis y Eva\r\n")
    assert (entries(desk), soup(preview).select(".doubtful")) == ([], [])
    desk.confirm(preview)
    assert news(desk) == "3 pairs added."
    desk.confirm(preview)
    assert news(desk) == "Nothing new was added. 3 were already entered."
    assert entries(desk) == ["Ana and Luis", "Jon and Miren", "Luis and Eva"]


def test_a_line_that_was_left_out_takes_one_tick(desk):
    page = soup(desk.preview("Ana y Luis\nJon y Miren\nReservas: Eva y Tom"))
    desk.confirm(correct(page, 3))
    assert entries(desk) == ["Ana and Luis", "Jon and Miren", "Eva and Tom"]


def test_a_pair_that_repeats_is_asked_about_under_the_lists_own_number(desk):
    page = soup(desk.preview("Torneo de mus\n\n1. Ana y Luis\n2. Luis y Ana\n3. Jon y Eva"))
    [doubtful] = page.select(".doubtful")
    assert "Line 2" in doubtful.text
    assert not doubtful.select("[checked]")
    again = desk.confirm(correct(page, 2))
    assert "Correct the marked lines" in problem(again)
    assert entries(desk) == []
    desk.confirm(correct(soup(again), 2, "Luis Gil y Sanz", "Ana"))
    assert entries(desk) == ["Ana and Luis", "Luis Gil y Sanz and Ana", "Jon and Eva"]


def test_a_list_that_has_grown_adds_what_is_new_and_completes_whoever_was_alone(desk):
    desk.enter_list("1. Ana y Luis\n2. Jon y ?\n3. Los Pitos\n4. Eva y Tom")
    assert news(desk) == "3 pairs added. 1 player added."
    jon = Entrant.objects.get(name="Jon")
    preview = desk.preview("1. Luis y Ana ✅\n2. Miren y Jon\n3. los pitos\n4. Eva y Tom\n5. Luis y Sue")
    assert words(preview, "[data-test=already] p") == "Luis and Ana · los pitos · Eva and Tom"
    desk.confirm(preview)
    assert news(desk) == "2 pairs added. 3 were already entered."
    assert entries(desk) == ["Ana and Luis", "Jon and Miren", "Los Pitos", "Eva and Tom", "Luis and Sue"]
    assert Entrant.objects.get(name="Jon").secret == jon.secret


def test_after_the_draw_the_whole_list_brings_in_its_late_pair_alone(desk_for):
    desk = desk_for("knockout", 3)
    desk.enter_list("A1 y B1\nA2 y B2\nA3 y B3\nAne y Jon\nEva")
    assert (entries(desk)[3:], len(desk.contest.entries)) == (["Ane and Jon"], 4)


def test_it_asks_whether_a_line_is_a_pair_or_one_person(desk):
    text = "García López, Ana\nPérez Ruiz, Luis"
    assert "a pair, or one person?" in words(desk.preview(text), "[data-test=question]")
    desk.enter_list(text)
    desk.enter_list(text, each="pair")
    assert entries(desk) == [
        "Ana García López",
        "Luis Pérez Ruiz",
        "García López and Ana",
        "Pérez Ruiz and Luis",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "at least one line"),
        ("🃏" * 20_000, "at least one line"),
        ("🃏" * 20_001, "20000 characters"),
        ("a y b\n" * 301, "300 lines"),
    ],
    ids=["empty", "emoji", "long", "many"],
)
def test_a_list_that_is_refused_is_still_in_its_box(desk, text, cause):
    response = send_as_a_browser(desk, text)
    assert cause in problem(response)
    assert soup(response).select_one("[name=pairs]").get_text().strip() == text.strip()


def test_a_list_too_large_to_read_gets_the_lists_own_refusal(desk):
    response = send_as_a_browser(desk, "🃏" * 50_000)
    assert (response.status_code, "20000 characters" in words(response)) == (413, True)


def test_the_longest_preview_can_be_sent_back(desk):
    pairs = (f"{number}. Ana{number} y Luis{number}" for number in range(1, 129))
    reserves = (f"~Los Otros{number}~" for number in range(172))
    page = soup(desk.preview("\n".join((*pairs, *reserves))))
    assert len(page.select("[data-line]")) == 300
    assert desk.confirm(page).status_code == 302
    assert len(entries(desk)) == 128


def send_as_a_browser(desk, text):
    body = urlencode({"do": "paste", "pairs": text})
    return desk.browser.post(desk.url + "organise/", body, content_type="application/x-www-form-urlencoded")
