"""The home page and the profile keep what was chosen, however the page is left."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import choose, delay_first, let_through

pytestmark = pytest.mark.sweep


@pytest.fixture
def visitor(visit, server):
    return visit(server.url)


def checked(page, name):
    return page.locator(f'[name="{name}"]:checked')


def choose_and_save(page, name, value):
    with page.expect_response(lambda response: response.request.method == "POST"):
        choose(page, name, value)


def test_an_old_tab_undoes_nothing_and_a_reload_loses_nothing(visitor, server):
    old, new = visitor.page, visitor.page.context.new_page()
    choose_and_save(old, "speed", "calm")
    new.goto(server.url)
    for name, value in (("deck", "french"), ("speed", "fast"), ("level", "hard")):
        choose_and_save(new, name, value)
    for name, value in (("sounds", "off"), ("target", "30"), ("reyes", "4"), ("reyes", "8")):
        choose_and_save(old, name, value)
    old.reload()

    kept = {"deck": "french", "speed": "fast", "level": "hard", "sounds": "off", "target": "30", "reyes": "8"}
    assert {name: checked(old, name).input_value() for name in kept} == kept


def test_a_reload_that_overtakes_the_save_loses_nothing(visitor):
    page, choices = visitor.page, {"level": "hard", "deck": "french", "reyes": "4"}
    delay_first(page, "**/setup/")
    visitor.choose(**choices)
    page.reload()
    for name, value in choices.items():
        expect(checked(page, name)).to_have_value(value)

    page.get_by_role("link", name="Euskara").click()
    page.wait_for_url("**/eu/")
    assert {name: checked(page, name).input_value() for name in choices} == choices


def test_a_choice_is_taken_back_after_a_save_whose_answer_was_lost(visitor, server):
    page = visitor.page
    choose_and_save(page, "speed", "calm")
    page.route("**/preferences/", lambda route: (route.fetch(), route.abort()), times=1)
    visitor.choose(deck="french")
    expect(page.locator("#toasts")).to_contain_text("could not be saved")
    choose_and_save(page, "deck", "spanish")

    page.goto(server.url)
    expect(checked(page, "deck")).to_have_value("spanish")
    visitor.errors[:] = [error for error in visitor.errors if "htmx:" not in error]
    visitor.forgive_lost_connections()


def test_a_change_of_language_waits_for_a_newcomers_quick_choices(visitor):
    page, choices = visitor.page, {"level": "hard", "deck": "french", "reyes": "4"}
    waiting = delay_first(page, "**/setup/")
    visitor.choose(**choices)
    page.get_by_role("link", name="Euskara").click()
    let_through(visitor.page, waiting)

    page.wait_for_url("**/eu/")
    assert {name: checked(page, name).input_value() for name in choices} == choices


def test_a_room_opened_during_a_newcomers_first_save_is_theirs(visitor):
    waiting = delay_first(visitor.page, "**/preferences/")
    visitor.choose(deck="french")
    visitor.hook("create-room").click()
    let_through(visitor.page, waiting)

    expect(visitor.hook("start")).to_be_visible()
    expect(visitor.page.locator("body")).to_have_attribute("data-deck", "french")


def test_a_name_and_a_face_outlast_the_profiles_other_buttons(visitor, server):
    page = visitor.page
    page.goto(f"{server.url}/profile/")
    buttons = ["[data-test=create-link]", "[data-test=replace-link]", "button[lang=fr]", "[data-test=delete]"]
    for face, button in enumerate(buttons):
        visitor.choose(face=face)
        page.fill("[name=name]", f"Maddi {face}")
        with page.expect_event("load"):
            page.click(button)
        page.goto(f"{server.url}/profile/")
        assert (page.input_value("[name=name]"), checked(page, "face").input_value()) == (
            f"Maddi {face}",
            str(face),
        )


def test_a_name_that_cannot_be_saved_stops_one_tap_and_says_why(visitor, server):
    page = visitor.page
    page.goto(f"{server.url}/profile/")
    page.fill("[name=name]", "x" * 25)
    page.keyboard.press("Tab")
    expect(page.locator("#toasts")).to_contain_text("this one has 25")
    with page.expect_response("**/profile/"):
        visitor.hook("create-link").click()
    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(page.locator("[name=name]")).to_have_value("x" * 25)

    visitor.hook("create-link").click()
    expect(visitor.hook("private-link")).to_be_visible()
    visitor.errors[:] = [error for error in visitor.errors if "400" not in error]


def test_a_private_link_in_the_code_field_signs_in_and_is_in_no_address(visitor, visit, server):
    visitor.page.goto(f"{server.url}/profile/")
    visitor.page.fill("[name=name]", "Maddi")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_text("Saved.", exact=True)).to_be_visible()
    visitor.hook("create-link").click()
    link = visitor.hook("private-link").input_value()

    app, asked = visit(server.url), []
    app.page.on("request", lambda request: asked.append(request.url))
    app.hook("code-input").fill(f"Mi enlace: {link}.")
    app.page.keyboard.press("Enter")
    app.hook("use-link").click()
    expect(app.page.locator("[name=name]")).to_have_value("Maddi")
    assert f"{server.url}/link/" in asked
    assert [url for url in asked if link.split("/")[-2] in url] == []
