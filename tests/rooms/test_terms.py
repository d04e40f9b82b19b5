"""Choosing a table's terms, and reading them."""

import json
import re

import pytest
from django.urls import reverse

from games.bots import Level
from games.engine.match import Length, Rules
from games.engine.variant import HouseRule
from games.state.table import Setup
from games.table.house_rules import HOUSE_RULES
from rooms.services import lobby, matches, membership
from rooms.state import snapshot
from rooms.terms.forms import SetupForm
from rooms.terms.line import terms_line
from rooms.terms.setup import remembered_setup

ODD = Setup(Rules(4, 25, Length.PARTIDA, 5, True, False, frozenset(HouseRule), 3, True), Level.HARD, 15)


def chosen(setup, **choices):
    form = SetupForm(choices)
    assert form.is_valid(), form.causes
    return form.applied_to(setup)


def terms_on(page):
    return re.search(r'data-test="terms">(.*?)<', page)[1].replace("\u00a0", " ")


def test_every_house_rule_has_its_words():
    assert list(HOUSE_RULES) == list(HouseRule)


@pytest.mark.parametrize("setup", [Setup(), ODD, Setup(Rules(corrido=True))])
def test_the_form_says_all_of_a_setup(setup):
    values = {field.name: str(field.value()) for field in SetupForm.showing(setup)}
    assert chosen(Setup(), **values) == chosen(ODD, **values) == chosen(setup) == setup


def test_one_choice_leaves_the_others():
    rules = chosen(ODD, real="False", corrido="True").rules
    assert (rules.house_rules, rules.corrido, rules.corrido_every_game) == (
        {"real_sota", "extra_deje"},
        True,
        False,
    )
    assert rules.vacas_per_partida == 3


def test_the_presets_are_those_of_the_rules_and_replace_every_rule():
    offered = {preset.key: json.loads(values) for preset, values, _ in SetupForm.showing(ODD).presets}
    assert {key: chosen(ODD, **values) for key, values in offered.items()} == {
        "default": Setup(Rules(8, 40, Length.VACA, 2), Level.HARD, 15),
        "euskal-herria": Setup(Rules(4, 30, Length.VACA, 3), Level.HARD, 15),
        "quick": Setup(Rules(8, 30, Length.GAME), Level.HARD, 15),
    }


@pytest.mark.parametrize(("setup", "pressed"), [(Setup(), ["default"]), (ODD, [])])
def test_a_preset_shows_as_chosen_only_while_it_is(setup, pressed):
    assert [preset.key for preset, _, on in SetupForm.showing(setup).presets if on] == pressed


def test_the_line_names_all_that_is_in_force():
    assert terms_line(ODD).replace("\u00a0", " ") == (
        "4 reyes · 25 piedras · First to 3 vacas of 5 games · No señas · Mus corrido in every game · La real"
        " · Extra deje · 15 s a turn · Computers: Hard"
    )


def test_the_invitation_the_lobby_and_the_menu_read_alike(gathered, host, rival, client):
    lobby.configure(gathered.room.pk, host.pk, {"real_sota": "True", "reyes": "4"})
    pages = [client.get(gathered.room.get_absolute_url()).text, gathered.page(host), gathered.page(rival)]
    matches.start(gathered.room.pk, host.pk)
    assert {terms_on(page) for page in [*pages, gathered.page(rival)]} == {
        "4 reyes · 40 piedras · One game · With señas · La real, with a Sota only · Computers: Normal"
    }


def test_the_help_tells_this_tables_house_rules_from_the_others(gathered, host):
    lobby.configure(gathered.room.pk, host.pk, {"extra_deje": "True"})
    matches.start(gathered.room.pk, host.pk)
    here, elsewhere = gathered.page(host).split("House rules at this table")[1].split("of other tables")
    assert ("Madrid" in here, "Three 7s" in here, "Three 7s" in elsewhere) == (True, False, True)


def test_the_guide_has_every_house_rule_and_preset(client, db):
    guide = client.get(reverse("rules"), follow=True).text
    assert all(str(words.meaning) in guide for words in HOUSE_RULES.values())
    assert "First to 3 games" in guide


def test_the_home_page_remembers_house_rules_and_answers_with_the_line(host, browser_of):
    answer = browser_of(host).post(
        reverse("save-setup"), {"extra_deje": "True"}, headers={"HX-Request": "true"}
    )
    host.refresh_from_db()
    assert remembered_setup(host).rules.house_rules == {"extra_deje"}
    assert "Extra deje" in terms_on(answer.text) == terms_on(browser_of(host).get("/").text)


def test_a_host_chooses_calm_for_the_table_but_not_for_their_games_alone(room, host, rival, browser_of):
    membership.join(room.pk, rival)
    lobby.configure(room.pk, host.pk, {"calm": "True"})
    assert "Calm speed" in terms_on(browser_of(rival).get(room.get_absolute_url()).text)

    matches.start(room.pk, host.pk)
    table = snapshot.load(room.pk).table
    assert (len(table.people), table.speed_factor) == (2, 1.5)

    browser = browser_of(host)
    assert "Calm speed" not in terms_on(browser.get("/").text)
    assert "Calm speed" not in terms_on(browser.post(reverse("play-computer"), follow=True).text)
    assert "Calm speed" in terms_on(browser.post(reverse("create-room"), follow=True).text)
