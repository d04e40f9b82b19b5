"""The result, the rematch, standing up and leaving."""

import pytest
from django.urls import reverse

from games import store
from games.models import Match
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from rooms.models import Room
from rooms.screens.people import Tally
from rooms.services import matches, membership, seats
from stats.models import Outcome
from tests.scripts import go_on
from tests.tables import redeal, say


def outcomes(player):
    return list(player.match_results.order_by("match").values_list("outcome", flat=True))


def all_but_the_last_ask(life, players):
    for player in players[:-1]:
        matches.ask_for_rematch(life.room.pk, player.pk)
    return life.now.table.match_id


def test_an_ordago_at_nought_all_is_shown_as_that(finished, host, browser_of):
    page = finished.page(host)
    assert ("<td>0</td><td>0</td>" in page, "Decided by órdago" in page) == (True, True)
    assert "Won 0–0 by órdago" in browser_of(host).get("/stats/").text
    home = browser_of(host).get("/").text
    assert ("0–0 by órdago" in home, "games 1–0" in home) == (True, False)


def test_a_partner_who_is_deleted_on_the_result_does_not_become_a_computer(finished, host, partner):
    finished.disconnect(partner)
    erase(partner)
    page = finished.page(host)
    assert "<bdi>A former player</bdi>" in page
    assert "Next match: Ane and a computer against" in page
    assert Tally(finished.now.tally).rows[0] == ("Ane and A former player", 1)


def test_a_computer_that_finished_for_a_deleted_player_keeps_its_name(playing, host, partner):
    playing.disconnect(partner)
    erase(partner)
    playing.play()
    assert playing.now.table.ended
    assert "A former player</bdi>" not in playing.page(host)


def test_the_rematch_starts_when_the_last_player_goes_home(finished, players):
    first = all_but_the_last_ask(finished, players)
    finished.wait(600)
    assert "Waiting for Iker" in finished.page(players[0])

    finished.disconnect(players[3])
    finished.wait(5)
    assert finished.now.table.match_id == first, "it may be only a reload"
    finished.wait(2)
    table = finished.now.table
    assert table.match_id != first
    assert (table.chairs[3].person.name, table.chairs[3].stand_in) == ("Iker", True)


@pytest.mark.parametrize("go", [membership.leave, seats.stand_up])
def test_the_rematch_starts_at_once_when_the_last_player_gives_up_the_seat(finished, players, go):
    first = all_but_the_last_ask(finished, players)
    go(finished.room.pk, players[3].pk)
    assert finished.now.table.match_id != first
    assert finished.now.table.chairs[3].person is None


def test_a_rematch_dealt_after_a_player_went_home_is_not_their_match(finished, players):
    all_but_the_last_ask(finished, players)
    finished.disconnect(players[3])
    finished.wait(10)
    finished.play()
    assert finished.now.table.winner is not None
    assert outcomes(players[3]) == [Outcome.LOST, Outcome.VOID]


@pytest.mark.parametrize(("seconds", "stand_in"), [(1, False), (600, True)])
def test_nor_is_it_theirs_if_they_had_asked_for_it_before_they_went(finished, players, seconds, stand_in):
    gone, *others = reversed(players)
    matches.ask_for_rematch(finished.room.pk, gone.pk)
    finished.disconnect(gone)
    finished.wait(seconds)
    for player in others:
        matches.ask_for_rematch(finished.room.pk, player.pk)
    assert finished.now.table.chairs[3].stand_in == stand_in, "only a reload is waited for"
    finished.play()
    assert outcomes(gone) == [Outcome.LOST, Outcome.VOID]


def test_the_rematch_waits_for_someone_whose_phone_is_on_the_review(finished, players):
    first = all_but_the_last_ask(finished, players)
    matches.step_out(finished.room.pk, players[3].pk, True)
    finished.disconnect(players[3])
    finished.wait(110)
    assert finished.now.table.match_id == first
    finished.wait(20)
    assert finished.now.table.match_id != first


def test_opening_the_room_another_day_deals_nothing(finished, players):
    first = all_but_the_last_ask(finished, players)
    for player in players:
        finished.disconnect(player)
    finished.wait(86400)
    finished.connect(players[0])
    finished.wait(60)
    assert finished.now.table.match_id == first


def test_a_fifth_friend_takes_the_seat_of_one_who_stands_up_after_the_match(finished, partner, outsider):
    room_id = finished.room.pk
    membership.join(room_id, outsider, watch=True)
    finished.connect(outsider)
    assert not any(
        hook in finished.page(outsider) for hook in ('"rematch"', '"take-over"', "change-partners")
    )

    seats.stand_up(room_id, partner.pk)
    assert "Sit with Ane" in finished.page(outsider)
    seats.take_over(room_id, outsider.pk, 2)
    assert "You have a seat." in finished.page(outsider)
    assert 'data-test="rematch"' not in finished.page(partner)

    for one in finished.now.attendees.values():
        if one.seat is not None:
            matches.ask_for_rematch(room_id, one.person.id)
    assert (finished.now.table.seat_of(outsider.pk), finished.now.table.seat_of(partner.pk)) == (2, None)
    assert outcomes(partner) == [Outcome.WON]


def test_standing_up_in_play_is_leaving_the_match_but_not_the_room(playing, host):
    say(playing.now.table.match_id, "0 mus")
    seats.stand_up(playing.room.pk, host.pk)
    assert (playing.now.attendees[host.pk].seat, playing.now.host_id) == (None, host.pk)
    assert outcomes(host) == [Outcome.LEFT]
    assert "data-card" not in playing.page(host)


def test_the_menu_warns_of_a_loss_only_when_one_would_be_counted(gathered, host, rival):
    def warned():
        return [player for player in (host, rival) if "counts as a loss" in gathered.page(player)]

    assert warned() == []
    matches.start(gathered.room.pk, host.pk)
    say(redeal(gathered.now.table.match_id).match_id, "0 no_hay_mus")
    assert warned() == [host]
    gathered.play()
    assert warned() == []


def test_the_guided_game_warns_of_no_loss(host, browser_of):
    browser = browser_of(host)
    url = browser.post(reverse("lesson")).url
    say(Match.objects.get().pk, "0 mus")
    assert "as a loss" not in browser.get(url).text


def test_a_room_closed_by_the_operator_costs_nobody_a_loss(playing, players, admin_client):
    say(playing.now.table.match_id, "0 mus", "1 mus")
    admin_client.post("/admin/rooms/room/", {"action": "close", "_selected_action": playing.room.pk})
    assert {outcome for player in players for outcome in outcomes(player)} == {Outcome.VOID}


def test_leaving_twice_or_leaving_a_closed_table_lands_at_home(client, db):
    url = client.post("/play/").url
    assert [client.post(f"{url}leave/").url for _ in range(2)] == ["/", "/"]
    assert "This table against the computer has closed" in client.get(url).text


def paused_match_of(browser, **choices):
    url = browser.post("/play/", choices).url
    return say(redeal(Room.objects.get(code=url.split("/")[2]).match_id).match_id, "0 no_hay_mus")


def test_the_home_pages_button_asks_before_it_gives_up_a_match(host, browser_of):
    browser = browser_of(host)
    first = paused_match_of(browser)
    assert 'name="give_up" value="none" data-test="play-computer"' in browser.get("/").text
    assert 'data-test="confirm"' in browser.post("/play/", {"give_up": "none", "reyes": "4"}).text
    assert outcomes(host) == []

    browser.post("/play/", {"give_up": first.match_id})
    second = say(redeal(Match.objects.latest("pk").pk).match_id, "0 mus")
    assert (outcomes(host), second.rules.reyes) == ([Outcome.LEFT], 4)
    # The same answer again, from an old tab.
    assert browser.post("/play/", {"give_up": first.match_id}).status_code == 200
    assert not store.load(second.match_id).ended


def test_after_combining_two_players_a_rematch_at_one_table_leaves_the_other(host, outsider, browser_of):
    paused = paused_match_of(browser_of(outsider))
    won = paused_match_of(browser := browser_of(host), length="game", reyes="4")
    say(won.match_id, "0 ordago")
    go_on(store.load(won.match_id), "1 quiero")
    merge(outsider, host)
    url, home = Room.objects.get(match=won.match_id).get_absolute_url(), browser.get("/").text
    assert all(f'data-test="{hook}"' in home for hook in ("resume", "rematch", "result", "review"))

    assert [browser.post(f"{url}rematch/").url for _ in range(2)] == [url, url]
    assert (Match.objects.count(), Match.objects.latest("pk").reyes) == (3, 4)
    assert not store.load(paused.match_id).ended
    assert browser.get("/").text.count('data-test="resume"') == 2


def test_the_home_page_leads_to_the_review_of_a_match_with_friends(finished, host, browser_of):
    review = reverse("review", args=[finished.now.table.match_id])
    matches.change_partners(finished.room.pk, host.pk)
    assert review in browser_of(host).get("/").text


def test_the_last_player_is_not_offered_to_watch_a_match_that_would_end(playing, players):
    assert 'data-test="stand-up"' in playing.page(players[0])
    for player in players[1:]:
        membership.leave(playing.room.pk, player.pk)
    assert 'data-test="stand-up"' not in playing.page(players[0])
