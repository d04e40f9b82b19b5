import pytest
from playwright.sync_api import expect

from tests.browser.visitor import STEADY, gather, play_to_the_end, play_until

pytestmark = pytest.mark.sweep

MARKUP = "<img src=x onerror=alert(1)> ñ 😀"


def start(people):
    people[0].hook("start").click()
    for person in people:
        person.page.wait_for_selector("#table[data-prompt]")


def test_four_browsers_join_chat_outlive_the_server_and_finish_a_match(visit, server):
    host, *guests = gather(visit, server, ["Ane", "Jon", "Nerea"], length="game")
    code = host.hook("room-code").inner_text()
    typist = visit(server.url)
    typist.hook("code-input").fill(f" {code[:3].lower()}-{code[3:]}")
    typist.page.keyboard.press("Enter")
    typist.hook("join").click()
    people = [host, *guests, typist]
    expect(host.hook("start")).to_have_text("Start the match")

    typist.page.wait_for_load_state()
    typist.hook("chat-input").fill(MARKUP)
    typist.page.keyboard.press("Enter")
    guests[0].hook("chat-input").fill("half a li")
    start(people)
    for person in people:
        expect(person.page.locator("#chat .text")).to_have_text([MARKUP])

    host.page.click("#open-chat")
    host.page.get_by_role("button", name="A la mano, con un pimiento").click()
    host.page.keyboard.press("Escape")
    expect(typist.page.locator("#seat-0 .chat-bubble")).to_have_text("A la mano, con un pimiento")
    expect(typist.page.locator(".unread")).to_have_text("1")

    play_until(people, lambda: any("paso" in person.look()["calls"] for person in people), ["no_hay_mus"])
    next(person for person in people if "paso" in person.look()["calls"]).call("envido 2")
    for person in people:
        expect(person.page.locator(".ledger .open")).to_contain_text("2 to answer")
    tables = [person.look() for person in people]
    server.kill()
    for person in people:
        expect(person.page.locator("#offline")).to_be_visible()
        person.page.evaluate("delete document.getElementById('table').dataset.senas")
    server.start()
    for person in people:
        person.page.wait_for_selector("#table[data-senas]")
        expect(person.page.locator("#offline")).to_be_hidden()
        person.forgive_lost_connections()
    assert [person.look() for person in people] == tables

    play_to_the_end(people)
    expect(guests[0].hook("chat-input")).to_have_value("half a li")
    headlines = sorted(person.page.locator("#result-title").inner_text() for person in people)
    assert headlines == ["They win this one"] * 2 + ["You win!"] * 2
    typist.page.reload()
    expect(typist.page.locator("#chat li")).to_have_count(2)


def test_two_people_and_two_computers_finish_a_match_then_change_partners(visit, server):
    people = host, guest = gather(visit, server, ["Ane", "Jon"], length="game")
    guest.page.click("#sit-1")
    expect(host.page.locator('.place[data-seat="1"]')).to_contain_text("Jon")
    guest.hook("chat-input").fill("Kaixo")
    guest.page.keyboard.press("Enter")
    expect(host.page.locator(".place .chat-bubble")).to_have_text("Kaixo")
    start(people)
    play_to_the_end(people, STEADY)

    guest.page.click("#change-partners")
    expect(host.page.locator(".tally th")).to_have_count(2)
    guest.page.click("#sit-2")
    expect(host.page.locator('.place[data-seat="2"]')).to_contain_text("Jon")
    start(people)
    expect(host.page.locator(".seat.top .name")).to_have_text("Jon")


def test_a_player_drops_is_stood_in_for_and_returns_first_here_and_then_in_another_browser(visit, serve):
    server = serve(MUS_STAND_IN_SECONDS="0.5", MUS_READY_SECONDS="600")
    people = host, guest = gather(visit, server, ["Ane", "Jon"], length="partida")
    start(people)
    status = host.page.locator("#seat-2 .status")
    guest.page.context.set_offline(True)
    expect(guest.page.locator("#offline")).to_be_visible()
    guest.page.goto("about:blank")
    play_until([host], lambda: status.all_inner_texts() == ["stand-in"], STEADY)

    guest.page.context.set_offline(False)
    guest.page.goto(host.page.url)
    expect(status).to_have_count(0)
    play_until([host], lambda: guest.look()["calls"], STEADY)
    guest.forgive_lost_connections()

    elsewhere = visit(host.page.url)
    elsewhere.page.get_by_role("button", name="I am Jon").click()
    expect(elsewhere.page.locator("#watching")).to_contain_text("Waiting for another player")
    cards = guest.look()["cards"]
    host.hook("approve").click()
    expect(elsewhere.page.locator("#table")).to_have_attribute("data-viewer", "2")
    expect(guest.page.locator("#table.watched")).to_be_visible()
    assert elsewhere.look()["cards"] == cards
