import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.sweep


def test_a_page_in_the_line_says_so_and_keeps_its_place(server, visit):
    visitor, sockets = visit(server.url), []
    page = visitor.page
    page.route_web_socket("**/socket/**", lambda socket: sockets.append(socket))
    page.clock.install()
    page.reload()
    visitor.hook("play-computer").click()
    while not sockets:
        page.evaluate("0")

    # For longer than the twelve seconds of silence after which it would try again.
    for _ in range(5):
        sockets[0].send('{"waiting":true}')
        expect(page.locator("#offline")).to_be_visible()
        page.evaluate("document.getElementById('offline').hidden = true")
        page.clock.run_for(4000)
    sockets[0].send('{"waiting":true}')
    expect(page.locator("#offline")).to_be_visible()
    assert len(sockets) == 1

    sockets[0].send('{"pace":0}')
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_that_cannot_be_let_in_says_why_until_it_is(server, visit):
    visitor, sockets = visit(server.url), []
    page, banner = visitor.page, visitor.page.locator("#offline")
    page.route_web_socket("**/socket/**", lambda socket: sockets.append(socket))
    page.reload()
    visitor.hook("play-computer").click()
    while not sockets:
        page.evaluate("0")

    sockets[0].send('{"waiting":true}')
    sockets[0].send('{"trouble":"The disk is full."}')
    expect(banner).to_have_text("The disk is full.")
    expect(banner).to_be_visible()

    sockets[0].send('{"pace":0}')
    expect(banner).to_be_hidden()
    expect(banner).to_contain_text("Reconnecting")
