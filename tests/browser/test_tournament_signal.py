"""Results and screens in a bar with bad signal."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournaments import create, fixtures, forgive, pairs_in, player, send, type_result

pytestmark = pytest.mark.sweep


def drawn(visit, server):
    organiser, link = create(visit, server, "league", games_per_vaca="3")
    organiser.hook("draw").click()
    organiser.hook("in-play").wait_for()
    return organiser, link


def forgive_the_signal(*people):
    for person in people:
        person.forgive_lost_connections()
        forgive(person, 409, "htmx:sendError", "htmx:afterRequest")


def logged(person, link, text):
    return person.page.request.get(link + "log/").text().count(text)


def test_a_pairs_result_outlasts_a_reload_with_no_connection_and_arrives_once(visit, server):
    organiser, link = drawn(visit, server)
    organiser.page.goto(f"{link}pairs/{pairs_in(fixtures(organiser, 'open').first)[0]}/")
    sender = visit(organiser.hook("pair-link").input_value(), service_workers="allow")
    sender.hook("take-name").first.click()
    sender.hook("add-result").click()
    sender.hook("save-result").wait_for()
    sender.page.wait_for_function("navigator.serviceWorker.controller")
    server.kill()
    type_result(sender, 3, 1, answered=False)
    expect(sender.hook("result-kept")).to_contain_text("3–1")
    expect(sender.page.locator("[name=games_a]")).to_have_value("3")
    sender.page.reload()
    expect(sender.page.locator("h1")).to_have_text("You are offline")
    expect(sender.hook("result-kept")).to_contain_text("3–1")
    server.start()
    expect(sender.hook("next")).to_contain_text("waiting for the other pair")
    expect(sender.hook("result-kept")).to_have_count(0)
    assert logged(sender, link, "Reported, to be confirmed") == 1
    forgive_the_signal(organiser, sender)


def test_an_organiser_goes_on_typing_with_no_connection_and_replaces_nothing_newer(visit, server):
    organiser, link = drawn(visit, server)
    overtaken = pairs_in(fixtures(organiser, "open").nth(1))
    two = [player(visit, organiser, link, pair) for pair in overtaken]
    organiser.hook("to-play").locator("summary").click()
    organiser.page.context.set_offline(True)
    expect(organiser.hook("connection-lost")).to_be_visible()
    for index in range(2):
        organiser.hook("add-result").nth(index).click()
        assert (organiser.clipped(), organiser.barriers()) == ([], [])
        type_result(organiser, 3, index, answered=False)
        expect(organiser.hook("result-kept")).to_have_count(index + 1)
    two[0].hook("add-result").click()
    type_result(two[0], 2, 3)
    send(two[1].hook("confirm"))
    expect(two[1].hook("latest-results")).to_be_visible()

    organiser.page.context.set_offline(False)
    expect(organiser.hook("result-arrived")).to_contain_text("3–0")
    expect(organiser.hook("result-held")).to_contain_text("Someone else has just changed this result")
    expect(fixtures(organiser, "done").locator("b")).to_have_text(["3", "0", "2", "3"])
    expect(organiser.hook("connection-lost")).to_be_hidden()
    expect(organiser.hook("to-play")).to_have_attribute("open", "")
    organiser.page.reload()
    assert (organiser.clipped(), organiser.barriers()) == ([], [])
    organiser.hook("check-result").click()
    send(organiser.hook("save-result"))
    expect(fixtures(organiser, "done").locator("b")).to_have_text(["3", "0", "3", "1"])
    expect(organiser.hook("result-held")).to_have_count(0)
    forgive_the_signal(organiser)


def test_a_result_whose_answer_is_lost_is_not_entered_again(visit, server):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    organiser, link = drawn(visit, server)
    organiser.hook("add-result").first.click()
    organiser.hook("save-result").wait_for()
    organiser.page.route(organiser.page.url, lose_the_answer, times=1)
    type_result(organiser, 3, 2, answered=False)
    expect(organiser.hook("result-kept")).to_be_visible()
    expect(fixtures(organiser, "done")).to_have_count(1)
    assert logged(organiser, link, "3–2") == 1
    forgive_the_signal(organiser)


def test_a_television_says_when_it_has_lost_the_server(visit, server):
    organiser, link = drawn(visit, server)
    television = visit(link + "tv/", viewport={"width": 1280, "height": 720})
    expect(television.hook("connection-lost")).to_be_hidden()
    server.kill()
    expect(television.hook("connection-lost")).to_contain_text("No connection")
    expect(television.hook("connection-lost")).to_be_in_viewport(ratio=1)
    server.start()
    expect(television.hook("connection-lost")).to_be_hidden()
    forgive_the_signal(organiser, television)


def test_a_kept_result_is_sent_from_any_page_of_the_site(visit, server):
    organiser, link = drawn(visit, server)
    organiser.hook("add-result").first.click()
    organiser.hook("save-result").wait_for()
    organiser.page.route(organiser.page.url, lambda route: route.abort())
    type_result(organiser, 3, 2, answered=False)
    expect(organiser.hook("result-kept")).to_be_visible()
    organiser.page.goto("about:blank")
    organiser.page.unroute_all()
    with organiser.page.expect_response(lambda response: "/matches/" in response.url):
        organiser.page.goto(server.url)
    assert logged(organiser, link, "3–2") == 1
    forgive_the_signal(organiser)
