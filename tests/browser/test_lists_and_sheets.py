"""A list from the clipboard to the draw, and a round from the draw to paper."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

pytestmark = pytest.mark.sweep

LONG = "María del Carmen Olano Fernández"
LIST = f"""Bar Sol y Sombra

1. Paco y Luis (Haro)
2. Luis y {LONG} (Briones)
3. Los Pitos
4. Eva y Jon (Haro)
5. Luis y Paco

Reservas:
Begoña y Beñat
"""


def paste(visit, server, text, format="league"):
    organiser = visit(server.url + "/tournaments/")
    organiser.page.fill("[name=tournament_name]", "San Fermín")
    organiser.choose(format=format)
    organiser.hook("create-tournament").click()
    organiser.page.fill("[name=pairs]", text)
    organiser.hook("add-pairs").click()
    organiser.hook("preview").wait_for()
    return organiser


def confirm(organiser):
    organiser.hook("preview").locator("[data-test=confirm]").click()


def test_a_list_is_read_another_way_and_back_and_a_reserve_is_ticked_in(visit, server):
    organiser = paste(visit, server, LIST)
    page = organiser.page
    page.set_viewport_size({"width": 320, "height": 568})
    assert (organiser.clipped(), organiser.barriers()) == ([], [])
    for each in ("player", "pair"):
        organiser.hook(f"each-{each}").click()
        expect(organiser.hook(f"each-{each}")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Begoña y Beñat").check()
    confirm(organiser)
    expect(page.locator("[data-entry] a")).to_have_text(
        ["Paco and Luis", f"Luis and {LONG}", "Los Pitos", "Eva and Jon", "Begoña and Beñat"]
    )


@pytest.mark.parametrize(("pairs", "most_pages"), [(11, 1), (128, 6)])
def test_the_printed_sheet_has_every_pair_whole_under_a_heading_on_each_page(
    visit, server, pairs, most_pages
):
    names = [(f"Begoña{number}", LONG if number % 5 == 0 else f"Iñaki{number}") for number in range(pairs)]
    organiser = paste(visit, server, "\n".join(map(" y ".join, names)), "knockout")
    confirm(organiser)
    link = organiser.page.url.removesuffix("organise/")
    with organiser.page.expect_navigation():
        organiser.hook("draw").click()
    organiser.page.goto(link + "rounds/1/print/")
    pages = [
        " ".join(one.extract_text().split())
        for one in PdfReader(BytesIO(organiser.page.pdf(format="A4"))).pages
    ]
    assert len(pages) <= most_pages
    assert all("Pair A" in page and "Back to the tournament" not in page for page in pages)
    assert "San Fermín" in pages[0]
    assert [sum(page.count(" and ".join(pair)) for page in pages) for pair in names] == [1] * pairs
