"""A form saves what was changed in it, and nothing else."""

import re

from accounts.models import Player
from rooms.terms.setup import remembered_setup


def form_in(page, address):
    """The hidden, checked and typed fields of the form that saves to the address."""
    form = re.search(rf'hx-post="{address}".*?</form>', page.text, re.DOTALL)[0]
    sent = (tag for tag in re.findall(r"<input[^>]*>", form) if "radio" not in tag or "checked" in tag)
    return dict(re.search(r'name="(.*?)" value="(.*?)"', tag).groups() for tag in sent)


def change_in_two_tabs(browser, path, address, first, second):
    form = form_in(browser.get(path), address)
    for change in (first, second):
        assert browser.post(address, form | change).status_code in (204, 302)
    return Player.objects.get()


def test_preferences(host, browser_of):
    player = change_in_two_tabs(browser_of(host), "/", "/preferences/", {"deck": "french"}, {"sounds": "off"})
    assert (player.deck, player.sounds) == ("french", "off")


def test_name_and_face(host, browser_of):
    face = (host.face + 1) % 12
    player = change_in_two_tabs(browser_of(host), "/profile/", "/profile/", {"name": ""}, {"face": face})
    assert (player.name, player.face) == ("", face)


def test_match_settings(host, browser_of):
    first, second = {"level": "hard", "senas": "False"}, {"reyes": "4"}
    setup = remembered_setup(change_in_two_tabs(browser_of(host), "/", "/setup/", first, second))
    assert (setup.level, setup.rules.senas, setup.rules.reyes) == ("hard", False, 4)


def test_impossible_match_settings_are_named_and_make_no_guest(client, db):
    response = client.post("/setup/", {"target": "41"})
    assert (response.status_code, "Piedras to win" in response.text, Player.objects.count()) == (400, True, 0)
