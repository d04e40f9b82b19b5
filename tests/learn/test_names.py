"""How reviews, replays and shared links name the players, and tell the result."""

import pytest
from django.urls import reverse

from games import services, store
from games.models import Match, Share
from games.state.seating import BOT_NAMES
from games.state.table import Exit
from mus_site.personal_data.erasure import erase
from tests.scripts import LOSE, QUIET, WIN, begin, play


def call(player, name):
    player.name = name
    player.save()


def pages_of(match_id, player, browser):
    link = Share.objects.create(match_id=match_id, creator=player).get_absolute_url()
    own = [reverse("review", args=[match_id]), reverse("replay", args=[match_id, 1])]
    return [browser.get(address).text for address in (*own, link, f"{link}1/")]


def names_in(match_id, number, browser):
    return browser.get(reverse("replay", args=[match_id, number])).context["names"]


def test_a_deleted_partner_is_a_former_player_and_no_computer(finished, host, partner, browser_of):
    computer = BOT_NAMES[store.load(finished).chairs[2].bot]
    erase(partner)
    for page in pages_of(finished, host, browser_of(host)):
        assert "A former player" in page
        assert (computer in page, "Jon" in page, 'aria-label="Computer"' in page) == (False, False, False)


def test_two_deleted_players_are_told_apart(finished, host, rival, other_rival, browser_of):
    erase(rival)
    other_rival.delete()
    names = names_in(finished, 1, browser_of(host))
    assert names == ["Ane", "A former player", "Jon", "A former player\xa0(2)"]


def test_two_people_of_one_name_are_told_apart(finished, host, partner, browser_of):
    call(host, "Jon")
    first, second = ("Jon", "Jon\xa0(2)")[:: 1 if host.pk < partner.pk else -1]
    assert names_in(finished, 1, browser_of(host)) == [first, "Nerea", second, "Iker"]
    for page in pages_of(finished, host, browser_of(host)):
        assert "Jon\xa0(2)" in page


def test_a_person_is_told_apart_from_the_computer_of_their_name(host, browser_of):
    table = play(begin(host), WIN)
    call(host, name := BOT_NAMES[table.chairs[1].bot])
    assert names_in(table.match_id, 1, browser_of(host))[:2] == [f"{name}\xa0(2)", name]


@pytest.mark.parametrize(("why", "later"), [(Exit.LEFT, "Nerea\xa0(2)"), (Exit.RECLAIMED, "Nerea")])
def test_a_namesake_who_follows_in_a_seat_has_a_number_unless_they_took_it_back(
    host, rival, outsider, browser_of, why, later
):
    call(outsider, "Nerea")
    match = Match.objects.get(pk=play(begin(host, rival), QUIET).match_id)
    play(services.depart(match.pk, rival.pk, why), WIN)
    match.hands.filter(number=2).update(dealt_to=[host.pk, outsider.pk, None, None])
    assert [names_in(match.pk, number, browser_of(host))[1] for number in (1, 2)] == ["Nerea", later]


@pytest.mark.parametrize(("calls", "ending"), [(WIN, "We win"), (LOSE, "They win")])
def test_a_game_won_by_ordago_shows_the_score_as_it_stood(host, browser_of, calls, ending):
    match_id = play(begin(host), calls, score=(7, 12)).match_id
    review, _, shared, _ = pages_of(match_id, host, browser := browser_of(host))
    assert f"{ending} the game by órdago" in review
    assert ("by órdago" in shared, ">7–12<" in shared, ">7–12<" in review) == (True, True, True)
    last = browser.get(reverse("replay", args=[match_id, 1])).context["steps"][-1].regions
    assert (last["score-0"].piedras, last["score-1"].piedras) == (7, 12)


def test_a_game_won_on_the_count_is_not_said_to_be_by_ordago(host, browser_of):
    match_id = play(begin(host), QUIET, score=(39, 0)).match_id
    [line] = browser_of(host).get(reverse("review", args=[match_id])).context["summary"].hands
    assert (line.ending, line.score) == ("We win the game", (40, 0))
