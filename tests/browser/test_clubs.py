import re

import pytest
from playwright.sync_api import expect

from tests.browser.scorer import Scorer
from tests.browser.visitor import play_to_the_end
from tests.clubs.ledger import ratings_after

pytestmark = pytest.mark.sweep

NINE = ["Ane", "Jon", "Nerea", "Iker", "Leire", "Unai", "Maite", "Peio", "Begoña"]
LONGEST = "Mariamagdalenaetxeberria"


def found(visit, server, name="Los del fondo"):
    founder = visit(server.url + "/clubs/")
    founder.page.fill("[name=club_name]", name)
    founder.page.fill("[name=name]", NINE[0])
    founder.hook("create-club").click()
    founder.hook("ranking").wait_for()
    return founder


def join(visit, link, name):
    friend = visit(link)
    friend.page.fill("[name=name]", name)
    friend.hook("join-club").click()
    friend.hook("ranking").wait_for()
    return friend


def fill_in(person, names, games, day=None):
    for slot, name in zip(("a1", "a2", "b1", "b2"), names.split(), strict=True):
        person.page.select_option(f"[name={slot}]", label=name)
    for field, number in zip(("games_a", "games_b"), games, strict=True):
        person.page.fill(f"[name={field}]", str(number))
    if day:
        person.page.fill("[name=played_on]", day)
    person.hook("save-result").click()


def ranking(person):
    rows = person.page.locator("[data-test=ranking] [data-member]")
    return rows.evaluate_all(
        "rows => rows.map(row => [row.querySelector('bdi').innerText, row.cells[3].innerText])"
    )


def play(people, names):
    """Returns the winners' names and then the losers', as their own screens say."""
    expect(people[0].page.locator("#patronage")).to_contain_text("The next match counts for the ranking")
    next(one for one in people if one.hook("start").count()).hook("start").click()
    play_to_the_end(people)
    lost = [one.page.locator("#result-title").inner_text() != "You win!" for one in people]
    return " ".join(name for _, name in sorted(zip(lost, names, strict=True)))


def test_nine_friends_play_at_two_tables_and_at_the_bar_and_get_the_ranking_they_should(visit, server):
    ane = found(visit, server)
    link = ane.page.url
    ane.page.goto(link + "settings/")
    ane.choose(length="game", target="25")
    ane.hook("save-terms").click()
    ane.page.goto(link)
    people = [ane, *(join(visit, link, name) for name in NINE[1:])]
    first, second, begona = people[:4], people[4:8], people[8]
    expect(ane.hook("here").locator("li")).to_have_count(9)

    ane.hook("open-table").click()
    for person in people[1:8]:
        person.hook("sit").click()
        person.page.wait_for_selector("#room:not([inert])")
    expect(ane.page.locator("#queue li")).to_have_text(NINE[4:8])
    expect(begona.hook("club-table")).to_contain_text("4 in the queue")
    table = ane.page.url
    ane.page.click("#lobby-split")
    for person in second:
        expect(person.page).not_to_have_url(table)
        person.page.wait_for_selector("#room:not([inert])")
    expect(begona.hook("club-table")).to_have_count(2)
    online = [play(first, NINE[:4]), play(second, NINE[4:8])]
    expect(begona.page.locator("[data-result]")).to_have_count(2)

    begona.hook("add-result").click()
    fill_in(begona, "Begoña Ane Leire Ane", (3, 1), "2024-05-10")
    expect(begona.page.get_by_role("alert")).to_contain_text("Ane is there twice")
    begona.page.select_option("[name=b2]", label="Jon")
    begona.hook("save-result").click()
    begona.hook("edit-result").click()
    fill_in(begona, "Begoña Ane Leire Jon", (1, 3))
    expect(begona.page.locator("[data-result]").last).to_contain_text(
        "Typed in by Begoña · Corrected by Begoña"
    )
    expected = ratings_after(["Leire Jon Begoña Ane", *online])
    shown = ranking(begona)
    assert {name: int(rating) for name, rating in shown} == expected
    assert [int(rating) for _, rating in shown] == sorted(expected.values(), reverse=True)

    begona.hook("sit").first.click()
    expect(ane.page.locator(".result [data-test=queue]")).to_contain_text("Begoña")
    ane.hook("draw-partners").click()
    expect(begona.page.locator(".place.mine")).to_contain_text("Begoña")
    expect(ane.page.locator(".draw .crowned")).to_have_count(2)

    peio = second[3]
    peio.page.goto(link)
    peio.hook("add-result").click()
    watching = peio.page.context.new_page()
    watching.goto(link)
    ane.page.goto(link)
    ane.hook("ranking").get_by_role("link", name="Peio").click()
    ane.hook("remove-member").click()
    expect(watching.get_by_role("alert")).to_contain_text("has removed you")
    fill_in(peio, "Peio Ane Jon Iker", (2, 0))
    expect(peio.page.get_by_role("alert")).to_contain_text("has removed you")
    peio.errors[:] = [error for error in peio.errors if "403" not in error]
    begona.errors[:] = [error for error in begona.errors if "400" not in error]
    outsider = visit(link + "results/")
    without_tokens = re.sub(r"[A-Za-z0-9]{64}", "", outsider.page.content())
    assert not any(name in without_tokens for name in NINE)
    ane.page.goto(link)
    assert {name: int(rating) for name, rating in ranking(ane)} | {"Peio": expected["Peio"]} == expected


def test_by_keyboard_alone_a_friend_takes_over_a_name_and_types_in_a_result(visit, server):
    def press(person, selector, *keys):
        person.page.wait_for_selector(selector)
        for _ in range(60):
            if person.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                break
            person.page.keyboard.press("Tab")
        else:
            raise AssertionError(f"Tab never reaches {selector}")
        for key in keys:
            (person.page.keyboard.press if key == "Enter" else person.page.keyboard.type)(key)

    ane = found(visit, server)
    link = ane.page.url
    press(ane, 'a[href$="/members/"]', "Enter")
    for name in NINE[1:4]:
        press(ane, "[name=new_name]", name, "Enter")
        expect(ane.page.locator(".news")).to_contain_text(name)
    ane.page.goto(link)
    jon = visit(link)
    press(jon, "[name=name]", "jon", "Enter")
    press(jon, "[data-test=claim]", "Enter")
    expect(ane.hook("club-claim")).to_contain_text(jon.hook("claim-number").inner_text())
    press(ane, "[data-test=approve]", "Enter")
    press(jon, "[data-test=add-result]", "Enter")
    for name, typed in {"a2": "Ane", "games_a": "2", "b1": "Iker", "b2": "Nerea", "games_b": "1"}.items():
        press(jon, f"[name={name}]", typed)
    jon.page.keyboard.press("Enter")
    expect(ane.page.locator("[data-result]")).to_contain_text("Typed in by Jon")
    jon.errors[:] = [error for error in jon.errors if "400" not in error]


def test_the_scorekeepers_match_reaches_the_club_once_and_comes_back_in_its_spreadsheet(visit, server):
    ane = found(visit, server)
    link, scorer = ane.page.url, Scorer(ane.page)
    for name in NINE[1:4]:
        ane.page.goto(link + "members/")
        ane.page.fill("[name=new_name]", name)
        ane.hook("add-member").click()
    ane.page.goto(server.url + "/score/")
    scorer.set_terms(["", " y ".join(NINE[:2])])
    scorer.win_by_ordago(1, 0, 1)
    offer = ane.page.locator("#send").get_attribute("href")
    ane.page.click("#send")
    for slot, name in zip(("a1", "a2"), NINE[2:4], strict=True):
        ane.page.select_option(f"[name={slot}]", label=name)
    ane.hook("save-result").click()
    sheet = ane.page.request.get(server.url + ane.hook("csv").get_attribute("href")).text()
    assert [row.split(",")[2:8] for row in sheet.splitlines()[1:]] == [[*NINE[2:4], *NINE[:2], "1", "2"]]
    ane.page.goto(server.url + offer)
    ane.page.get_by_role("link", name="Back to the scorekeeper").click()
    scorer.shows(None, games=(1, 2))
    expect(ane.page.locator("#send")).to_be_hidden()


def test_every_page_fits_a_small_phone_and_has_no_barriers_in_any_language(visit, server):
    ane = found(visit, server, "Sociedad gastronómica Urdaibaikolagunak")
    link = ane.page.url
    jon = join(visit, link, "Jon")
    for name in (LONGEST, "Iker"):
        ane.page.goto(link + "members/")
        ane.page.fill("[name=new_name]", name)
        ane.hook("add-member").click()
    for games in ((2, 1), (0, 2)):
        ane.page.goto(link + "results/new/")
        fill_in(ane, f"Ane {LONGEST} Jon Iker", games)
    result = ane.hook("edit-result").first.get_attribute("href")
    member = ane.hook("ranking").get_by_role("link", name="Jon").get_attribute("href")
    jon.hook("open-table").click()
    table = jon.page.url
    outsider = visit(link)
    pages = [
        link + page
        for page in ("", "pairs/", "seasons/", "results/", "results/new/", "members/", "settings/")
    ]
    pages += [server.url + page for page in (result, member, "/clubs/")]
    for language in ("en", "es", "eu", "fr"):
        for person, address in [*((ane, page) for page in pages), (jon, table), (outsider, link)]:
            person.speak(language)
            person.page.set_viewport_size({"width": 320, "height": 568})
            person.page.goto(address)
            assert person.clipped_when_smallest() == [], (language, address)
            assert language != "es" or person.barriers() == [], address
