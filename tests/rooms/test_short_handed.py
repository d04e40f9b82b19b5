"""Two or three people, with computers in the other seats."""

import pytest
from django.conf import settings

from games.state.table import Setup
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.screens.people import Tally
from rooms.services import claims, lobby, matches, membership, seats, turns
from rooms.state import snapshot
from tests.rooms.life import page_of
from tests.tables import redeal


def names(known):
    return [one.person.name if (one := known.at(seat)) else None for seat in range(4)]


def with_the_computer(life):
    seated = names(life.now)
    return seated[(seated.index(None) + 2) % 4]


def play_out(life):
    """Returns the names of the people who won."""
    redeal(life.now.table.match_id)
    life.play()
    table = life.now.table
    return [person.name for seat, person in table.people.items() if seat % 2 == table.winner]


def rematch(life):
    for one in life.now.attendees.values():
        if one.seat is not None and one.present:
            matches.ask_for_rematch(life.room.pk, one.person.id)


@pytest.fixture
def three(gathered, host, other_rival):
    """Ane and Jon have played a match against Nerea and a computer."""
    membership.leave(gathered.room.pk, other_rival.pk)
    gathered.wait()
    matches.start(gathered.room.pk, host.pk)
    gathered.winners = play_out(gathered)
    return gathered


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("hosts_seat", [0, 3])
@pytest.mark.parametrize(("button", "together"), [("wait", True), ("against", False)])
def test_the_second_person_is_asked_at_the_door(
    room, host, partner, browser_of, started, hosts_seat, button, together
):
    lobby.sit(room.pk, host.pk, hosts_seat)
    if started:
        matches.start(room.pk, host.pk)
    browser = browser_of(partner)
    assert "Play against Ane" in browser.get(room.get_absolute_url()).text
    browser.post(room.get_absolute_url() + "join/", {button: ""})
    known = snapshot.load(room.pk)
    seat = known.seat_promised_to(partner.pk) if started else known.seat_of(partner.pk)
    assert (seat % 2 == hosts_seat % 2) == together


def test_a_third_is_not_asked_and_gets_a_seat_from_a_page_that_still_asks(room, partner, rival, browser_of):
    membership.join(room.pk, partner, against=True)
    browser = browser_of(rival)
    assert "Play against" not in browser.get(room.get_absolute_url()).text
    browser.post(room.get_absolute_url() + "join/", {"against": ""})
    assert names(snapshot.load(room.pk)) == ["Ane", "Jon", "Nerea", None]


def test_either_of_two_may_change_the_answer_and_a_claim_follows(room, host, partner, outsider):
    membership.join(room.pk, partner)
    claims.claim(room.pk, outsider.pk, 2)
    for who, together, seat in [(partner, False, 1), (host, False, 1), (host, True, 2)]:
        lobby.choose_sides(room.pk, who.pk, together=together)
        known = snapshot.load(room.pk)
        assert [known.seat_of(host.pk), known.seat_of(partner.pk)] == [0, seat]
        assert known.attendees[outsider.pk].claim == seat
    asked = ['data-test="sides"' in page_of(known, one.pk) for one in (host, partner, outsider)]
    assert asked == [True, True, False]
    with pytest.raises(RefusedError):
        lobby.choose_sides(room.pk, outsider.pk, together=False)


def test_an_answer_that_comes_after_a_third_person_moves_nobody(host, partner, rival):
    room = membership.open_room(host, Setup())
    for player in (partner, rival):
        membership.join(room.pk, player)
    with pytest.raises(RefusedError) as refusal:
        lobby.choose_sides(room.pk, host.pk, together=False)
    assert refusal.value.message == refusals.NOT_TWO
    assert "take turns with the computer" in page_of(snapshot.load(room.pk), rival.pk)


def test_each_of_three_has_the_computer_in_turn_and_the_tally_is_by_person(three, host):
    had_it, winners = [with_the_computer(three)], three.winners
    assert "Next match: " in three.page(host)
    for _ in range(3):
        rematch(three)
        had_it.append(with_the_computer(three))
        winners += play_out(three)
    assert had_it == ["Nerea", "Ane", "Jon", "Nerea"]
    assert dict(Tally(three.now.tally).rows) == {name: winners.count(name) for name in had_it}


def test_going_back_to_the_lobby_passes_the_turn_once(three, host):
    matches.change_partners(three.room.pk, host.pk)
    assert with_the_computer(three) == "Ane"
    matches.start(three.room.pk, host.pk)
    assert with_the_computer(three) == "Ane"


def test_the_same_again_keeps_the_pairs(three, host):
    turns.same_again(three.room.pk, host.pk)
    assert (three.now.playing, with_the_computer(three)) == (True, "Nerea")


def test_a_fourth_takes_the_computers_seat_and_nobody_moves(three, other_rival):
    membership.join(three.room.pk, other_rival)
    three.connect(other_rival)
    rematch(three)
    assert (three.now.playing, names(three.now)) == (True, ["Ane", "Nerea", "Jon", "Iker"])


def test_when_one_of_four_leaves_their_partner_has_the_computer_first(finished, partner):
    membership.leave(finished.room.pk, partner.pk)
    finished.wait()
    rematch(finished)
    assert (finished.now.playing, with_the_computer(finished)) == (True, "Ane")
    play_out(finished)
    rematch(finished)
    assert with_the_computer(finished) != "Ane"


def test_when_one_of_three_stands_up_the_other_two_stay_as_they_are(three, partner):
    seats.stand_up(three.room.pk, partner.pk)
    rematch(three)
    assert (three.now.playing, names(three.now)) == (True, ["Ane", "Nerea", None, None])


@pytest.mark.parametrize(("gone_home", "seat"), [(False, 2), (True, 1)])
def test_a_stand_in_moves_with_one_who_is_away_unless_they_have_gone_home(three, rival, gone_home, seat):
    three.disconnect(rival)
    three.wait(settings.MUS_STAND_IN_WAIT.total_seconds() + 1 if gone_home else 10)
    rematch(three)
    chairs = three.now.table.chairs
    assert (three.now.playing, three.now.seat_of(rival.pk)) == (True, seat)
    assert [chair.stand_in for chair in chairs] == [one == seat for one in range(4)]


def test_a_claim_and_a_new_browser_keep_their_persons_turn_and_wins(three, host, partner, outsider):
    claims.claim(three.room.pk, outsider.pk, 2)
    three.connect(outsider)
    claims.answer(three.room.pk, host.pk, outsider.pk, True)
    claims.claim(three.room.pk, partner.pk, 0)
    rematch(three)
    assert names(three.now) == ["Jon", "Ane", "Nerea", None]
    assert (three.now.seat_of(outsider.pk), three.now.attendees[partner.pk].claim) == (0, 1)
    winners = three.winners + play_out(three)
    assert dict(Tally(three.now.tally).rows) == {one: winners.count(one) for one in ("Ane", "Jon", "Nerea")}


def test_two_partners_are_counted_beside_the_computers(gathered, host, rival, other_rival):
    for player in (rival, other_rival):
        membership.leave(gathered.room.pk, player.pk)
    gathered.wait()
    matches.start(gathered.room.pk, host.pk)
    won = len(play_out(gathered)) // 2
    assert dict(Tally(gathered.now.tally).rows) == {"Ane": won, "Jon": won, "The computers": 1 - won}
