import re

import pytest
from playwright.sync_api import expect

from tests.browser.scorer import Scorer
from tests.browser.visitor import play_to_the_end

pytestmark = pytest.mark.sweep

LIST = """*Torneo de mus – San Fermín*

1. Ane y Jon
2) Nerea eta Iker
3 - Marie et Paul
4. Leire / Unai
5. Maite & Peio
6. Begoña y Mariamagdalenaetxeberria
"""


def create(visit, server, format="groups", name="San Fermín", **choices):
    organiser = visit(server.url + "/tournaments/")
    organiser.page.fill("[name=tournament_name]", name)
    organiser.choose(format=format, **choices)
    organiser.hook("create-tournament").click()
    organiser.page.fill("[name=pairs]", LIST)
    organiser.hook("add-pairs").click()
    organiser.hook("preview").locator("[data-test=confirm]").click()
    expect(organiser.page.locator("[data-entry]")).to_have_count(6)
    return organiser, organiser.page.url.removesuffix("organise/")


def fixtures(person, state):
    return person.page.locator(f"[data-fixture={state}]")


def pairs_in(fixture):
    expect(fixture.locator("[data-pair]")).to_have_count(2)
    return [pair.get_attribute("data-pair") for pair in fixture.locator("[data-pair]").all()]


def player(visit, organiser, link, pair, index=0):
    """The organiser sends the pair its link, and one of the two opens it."""
    organiser.page.goto(f"{link}pairs/{pair}/")
    person = visit(organiser.hook("pair-link").input_value())
    person.hook("take-name").nth(index).click()
    person.hook("next").wait_for()
    organiser.page.goto(link + "organise/")
    return person


def send(button):
    """A script posts a result and then leaves the page, and a click waits for neither."""
    with button.page.expect_navigation():
        button.click()


def type_result(person, games_a, games_b, *, answered=True):
    person.page.fill("[name=games_a]", str(games_a))
    person.page.fill("[name=games_b]", str(games_b))
    if answered:
        send(person.hook("save-result"))
    else:
        person.hook("save-result").click()


def forgive(person, *statuses):
    person.errors[:] = [error for error in person.errors if not any(str(one) in error for one in statuses)]


def test_six_pairs_go_through_groups_and_a_final_across_a_crash(visit, server):
    organiser, link = create(visit, server, length="game", target="25", advancing="1")
    expect(organiser.hook("outlook")).to_contain_text("2 groups · 4 rounds · 7 matches")
    television = visit(link + "tv/", viewport={"width": 1280, "height": 720})
    organiser.hook("draw").click()
    expect(television.hook("in-play").locator("[data-fixture]")).to_have_count(2)
    online, typed = (pairs_in(fixtures(organiser, "open").nth(index)) for index in range(2))

    four = [player(visit, organiser, link, pair, index) for pair in online for index in range(2)]
    for person in four:
        person.hook("play-online").click()
        person.hook("ready").click()
    for person in four:
        person.page.wait_for_selector("#table[data-senas]")
    expect(organiser.hook("in-play")).to_contain_text("Being played online")
    before = fixtures(organiser, "open").locator("[data-pair]").all_inner_texts()
    server.kill()
    server.start()
    organiser.page.reload()
    assert fixtures(organiser, "open").locator("[data-pair]").all_inner_texts() == before
    play_to_the_end(four)
    expect(fixtures(organiser, "done")).to_have_count(1)
    winners = online[four[0].page.locator("#result-title").inner_text() != "You win!"]
    expect(fixtures(organiser, "done").locator(".won [data-pair]")).to_have_attribute("data-pair", winners)
    expect(fixtures(organiser, "done").locator("[data-test=replay]")).to_have_count(1)

    sender, confirmer = (player(visit, organiser, link, pair) for pair in typed)
    sender.hook("add-result").click()
    address = sender.page.url
    four[0].page.goto(address)
    expect(four[0].hook("save-result")).to_have_count(0)
    type_result(sender, 1, 0)
    expect(fixtures(organiser, "open").first).to_contain_text("1–0, to be confirmed")
    send(confirmer.hook("confirm"))
    expect(fixtures(organiser, "done")).to_have_count(2)

    fixtures(organiser, "open").first.locator("[data-test=add-result]").click()
    send(organiser.hook("walkover").last)
    expect(fixtures(organiser, "done").first).to_contain_text("Walkover")

    # Two tabs send different results for one match.
    fixtures(organiser, "open").first.locator("[data-test=add-result]").click()
    organiser.page.wait_for_selector("[name=games_a]")
    statuses = organiser.page.evaluate("""() => Promise.all([[1, 0], [0, 1]].map(async ([a, b]) => {
      const body = new FormData(document.querySelector("[name=games_a]").form);
      body.set("games_a", a);
      body.set("games_b", b);
      return (await fetch(location.href, { method: "POST", body })).status;
    }))""")
    assert sorted(statuses) == [200, 409]
    organiser.page.goto(link + "organise/")
    for done in (5, 6):
        fixtures(organiser, "open").first.locator("[data-test=add-result]").click()
        type_result(organiser, 1, 0)
        expect(fixtures(organiser, "done")).to_have_count(done)

    organiser.page.goto(address)
    type_result(organiser, 0, 1)
    organiser.page.wait_for_selector("[data-test=consent], [data-test=standings]")
    if organiser.hook("consent").count():
        expect(organiser.hook("consent")).to_contain_text("New pairings")
        send(organiser.hook("confirm"))
    champions = fixtures(organiser, "open").locator("[data-pair]").first.inner_text()
    fixtures(organiser, "open").locator("[data-test=add-result]").click()
    type_result(organiser, 1, 0)
    for person in (organiser, television, confirmer):
        expect(person.hook("podium").locator(".step-1")).to_contain_text(champions)
    confirmer.page.goto(link + "log/")
    expect(confirmer.hook("journal")).to_contain_text(
        re.compile("Champions.*Corrected from 1–0.*Walkover.*Confirmed.*Played online.*The draw", re.DOTALL)
    )
    for person in (organiser, television, *four):
        person.forgive_lost_connections()
        forgive(person, 409, "htmx:sendError", "htmx:afterRequest")


def test_a_list_being_typed_outlasts_a_sign_up_and_the_keyboard_reaches_the_draw(visit, server):
    organiser, link = create(visit, server)
    organiser.page.fill("[name=pairs]", "Eva y Tom")
    organiser.hook("draw").focus()
    newcomer = visit(link)
    newcomer.page.fill("[name=name]", "Luis")
    newcomer.page.fill("[name=partner]", "Sue")
    newcomer.page.keyboard.press("Enter")
    expect(organiser.page.locator("[data-entry]")).to_have_count(7)
    expect(organiser.page.locator("[name=pairs]")).to_have_value("Eva y Tom")
    expect(organiser.hook("draw")).to_be_focused()
    organiser.page.keyboard.press("Enter")
    expect(newcomer.hook("next")).to_contain_text("You play")


def test_the_scorekeeper_takes_a_fixtures_names_and_brings_its_result_back(visit, server):
    organiser, _link = create(visit, server, "knockout", length="vaca", games_per_vaca="2")
    organiser.hook("draw").click()
    names = fixtures(organiser, "open").first.locator("[data-pair]")
    first = names.first.inner_text()
    matches = organiser.page.url
    organiser.hook("add-result").first.click()
    organiser.hook("keep-score").click()
    expect(organiser.page.locator("[name=pair_name]").first).to_have_value(re.compile(f"^{first[:10]}"))
    organiser.page.click("#start-with-terms")
    Scorer(organiser.page).win_by_ordago(1, 0, 1)
    organiser.page.goto(matches)
    organiser.hook("add-result").last.click()
    organiser.hook("keep-score").click()
    organiser.page.click("#start-with-terms")
    organiser.page.click("#open-results")
    organiser.page.click("#results [data-send]")
    send(organiser.hook("save-result"))
    expect(fixtures(organiser, "done").locator("b")).to_have_text(["1", "2"])
    expect(fixtures(organiser, "done").locator("[data-pair]").first).to_contain_text(first)
    organiser.page.goto(server.url + "/score/")
    organiser.hook("undo").click()
    expect(organiser.page.locator("#offer-note")).to_contain_text("Sent")


def test_every_page_fits_a_small_phone_and_has_no_barriers_in_any_language(visit, server):
    def check(person, *addresses):
        person.page.set_viewport_size({"width": 320, "height": 568})
        for address in addresses:
            for language in ("es", "eu", "fr", "en"):
                person.speak(language)
                address() if callable(address) else person.page.goto(address)
                assert person.clipped_when_smallest() == [], (language, address)
            assert person.barriers() == [], address

    def preview():
        organiser.page.goto(link + "organise/")
        organiser.page.fill("[name=pairs]", "Parejas\nEva y Tom\nLuis\nAne y Sue")
        organiser.hook("add-pairs").click()
        organiser.hook("preview").wait_for()

    def question():
        organiser.page.goto(f"{link}pairs/{a}/")
        organiser.hook("withdraw").click()
        organiser.hook("consent").wait_for()

    organiser, link = create(
        visit,
        server,
        name="Urdaibaikolagunak Elkarteko Mus Txapelketa",
        third_place="True",
        games_per_vaca="3",
    )
    outsider = visit(link)
    check(organiser, server.url + "/tournaments/", link + "organise/", link + "settings/", preview)
    check(outsider, link)
    organiser.page.goto(link + "organise/")
    organiser.hook("draw").click()
    a, b = pairs_in(fixtures(organiser, "open").first)
    sender, confirmer = (player(visit, organiser, link, pair) for pair in (a, b))
    sender.hook("add-result").click()
    fixture = sender.page.url
    type_result(sender, 3, 1)
    check(confirmer, link, server.url)
    check(
        organiser,
        fixture,
        question,
        *(link + page for page in ("settings/final/", "settings/tables/", "rounds/1/", f"pairs/{a}/")),
    )
    check(outsider, organiser.hook("pair-link").input_value())
    organiser.page.goto(link + "organise/")
    for done in range(1, 11):
        organiser.hook("add-result").first.click()
        type_result(organiser, 3, done % 3)
        expect(fixtures(organiser, "done")).to_have_count(done)
    check(organiser, link + "organise/")
    check(outsider, *(link + page for page in ("", "matches/", "log/", "tv/", "rounds/1/print/")))
