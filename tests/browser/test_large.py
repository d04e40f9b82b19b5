"""Large, from the invitation on."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import gather

pytestmark = pytest.mark.sweep

SMALLEST = {"width": 320, "height": 568}


def text_size(visitor):
    return visitor.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)")


def invitation_to(kind, visit, server):
    if kind == "room":
        return gather(visit, server, ["Ane"])[0].page.url
    host = visit(f"{server.url}/{kind}s/")
    for field in host.page.locator("main input[name$=name]:visible").all():
        field.fill("Gure Txokoa")
    host.hook(f"create-{kind}").click()
    expect(host.page.locator("h1")).to_have_text("Gure Txokoa")
    return "/".join(host.page.url.split("/")[:5]) + "/"


@pytest.mark.parametrize(
    ("kind", "button"), [("room", "join"), ("club", "join-club"), ("tournament", "enter-tournament")]
)
def test_a_stranger_chooses_large_on_the_invitation_and_keeps_it(visit, server, kind, button):
    guest = visit(invitation_to(kind, visit, server), viewport=SMALLEST, locale="eu")
    page = guest.page
    page.fill("[name=name]", "Amama")
    assert text_size(guest) == 16
    guest.hook("text-size").get_by_label("Handia").check()
    assert (text_size(guest), guest.clipped(), guest.barriers()) == (18, [], [])
    with page.expect_navigation():
        guest.hook(button).click()
    expect(page.locator("body")).to_contain_text("Amama")
    page.goto(f"{server.url}/stats/")
    assert text_size(guest) == 18
    page.set_viewport_size({"width": 360, "height": 640})
    assert text_size(guest) == 20


def test_large_enlarges_the_tables_menu_and_keeps_its_way_out_in_view(player):
    player.turn()
    player.page.set_viewport_size(SMALLEST)
    player.hook("menu").click()
    row = player.hook("preferences")
    expect(row).to_have_css("font-size", "16px")
    row.click()
    player.page.locator("#menu [name=size][value=large]").check()
    expect(row).to_have_css("font-size", "18px")
    expect(player.page.locator("#exits .row")).to_be_in_viewport(ratio=0.99)
    assert player.clipped() == []
