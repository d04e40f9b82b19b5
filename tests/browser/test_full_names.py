"""Full Spanish names, and many tables, on a television and at an online table."""

from itertools import combinations, permutations, product

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournaments import fixtures, pairs_in, player, type_result

pytestmark = pytest.mark.sweep

GIVEN = ("José María", "Francisco Javier", "María del Carmen", "Inmaculada")
SURNAMES = ("Fernández", "de la Hoz", "Rodríguez", "Sáenz", "Goikoetxea", "Villanueva", "García")
FULL = [f"{given} {a} {b}" for (a, b), given in product(permutations(SURNAMES, 2), GIVEN)]
SHORT = [f"{name} {initial}." for name, initial in product(("Paco", "Maite", "Antonio", "Begoña"), "BCDFG")]

_OUT_OF_SIGHT = """() => [...document.querySelectorAll("[data-fixture]")].filter((one) => {
  const zone = one.closest("[data-drifts], main").getBoundingClientRect();
  return !one.offsetHeight || one.getBoundingClientRect().bottom > Math.min(zone.bottom, innerHeight) + 1;
}).map((one) => one.innerText)"""


def drawn(visit, server, pairs, tables=""):
    organiser = visit(server.url + "/tournaments/")
    organiser.page.fill("[name=tournament_name]", "XXV Campeonato de Mus Virgen del Carmen")
    organiser.choose(format="groups", games_per_vaca="3")
    organiser.hook("create-tournament").click()
    organiser.page.fill("[name=pairs]", "\n".join(f"{n}. {a} y {b}" for n, (a, b) in enumerate(pairs, 1)))
    organiser.hook("add-pairs").click()
    organiser.hook("confirm").click()
    organiser.page.fill("[name=table_count]", str(tables))
    with organiser.page.expect_navigation():
        organiser.hook("save-tables").click()
    organiser.hook("draw").click()
    organiser.hook("in-play").wait_for()
    return organiser, organiser.page.url.removesuffix("organise/")


def with_full_names(count):
    return list(zip(FULL[:count], FULL[-count:], strict=True))


@pytest.mark.parametrize(
    ("pairs", "tables"),
    [(with_full_names(11), 4), (with_full_names(48), 20), (list(combinations(SHORT, 2))[:128], 60)],
    ids=["4 tables", "20 tables", "60 tables"],
)
def test_a_television_shows_every_table_at_once(visit, server, pairs, tables):
    organiser, link = drawn(visit, server, pairs, tables)
    television = visit(link + "tv/", viewport={"width": 1920, "height": 1080})
    organiser.hook("add-result").first.click()
    type_result(organiser, 3, 1)
    expect(television.hook("latest-results")).to_be_visible()
    expect(television.hook("in-play").locator("[data-fixture]")).to_have_count(tables)
    assert (television.page.evaluate(_OUT_OF_SIGHT), television.clipped()) == ([], [])


def test_a_pair_tells_the_organiser_that_it_is_waiting_and_the_four_then_fit_their_seats(visit, server):
    organiser, link = drawn(visit, server, with_full_names(4))
    pairs = pairs_in(fixtures(organiser, "open").first)
    four = [player(visit, organiser, link, pair, index) for pair in pairs for index in range(2)]
    for person in four[:2]:
        person.hook("play-online").click()
        person.hook("ready").click()
    four[0].hook("tell-waiting").click()
    expect(four[1].hook("waiting-told")).to_be_visible()
    assert four[1].clipped_when_smallest() == []
    organiser.hook("pair-waiting").locator("[data-test=judge-claim]").click()
    organiser.hook("start-grace").click()
    expect(four[0].hook("grace").first).to_be_visible()
    expect(organiser.hook("decisions")).to_have_count(0)

    for person in four[2:]:
        person.hook("play-online").click()
        person.hook("ready").click()
    person.page.wait_for_selector("#table[data-senas] [data-card]")
    assert person.misfits() == []
