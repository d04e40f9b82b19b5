import pytest
from playwright.sync_api import expect

from tests.browser.test_tournaments import create, fixtures, pairs_in, player

pytestmark = pytest.mark.sweep


def test_a_waiting_phone_is_called_to_a_table_that_is_added_and_then_swapped(visit, server):
    organiser, link = create(visit, server, "league")
    organiser.hook("draw").click()
    third = fixtures(organiser, "open").filter(has_text="Table 3")
    pair, address = pairs_in(third)[0], third.locator("[data-test=add-result]").get_attribute("href")
    phone = player(visit, organiser, link, pair)

    def set_tables(count):
        organiser.page.goto(link + "settings/tables/")
        organiser.page.fill("[name=table_count]", count)
        organiser.hook("save-hall").click()

    set_tables("2")
    expect(phone.hook("next")).to_contain_text("Next for a free table")
    set_tables("3")
    expect(phone.hook("next")).to_contain_text("Table 3")
    organiser.page.goto(server.url + address)
    organiser.page.fill("[name=table]", "1")
    organiser.hook("move-fixture").click()
    expect(organiser.hook("swap")).to_contain_text("would move to table 3")
    organiser.hook("confirm").click()
    expect(phone.hook("next")).to_contain_text("Table 1")
