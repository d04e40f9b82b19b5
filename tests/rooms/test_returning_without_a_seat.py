"""Someone in the queue, a watcher or a host without a seat comes back in another browser."""

import pytest

from mus_site.personal_data.erasure import erase
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.services import claims, lobby, membership, queue, seats
from tests.factories import PlayerFactory


def queue_up(life, *names):
    people = [PlayerFactory(name=name) for name in names]
    for one in people:
        membership.join(life.room.pk, one, wait=True)
        life.connect(one)
        life.wait(1)
    return people


def ask_to_be(life, old):
    new = PlayerFactory(name="")
    claims.claim_person(life.room.pk, new.pk, old.pk)
    life.connect(new)
    return new


def waiting(life):
    return [one.person.id for one in queue.waiting(life.now)]


@pytest.mark.parametrize("stage", ["gathered", "playing", "finished"])
@pytest.mark.parametrize("locked", [False, True])
def test_a_place_in_the_queue_passes_to_the_new_browser(request, stage, locked, host, rival, browser_of):
    life = request.getfixturevalue(stage)
    old, behind = queue_up(life, "Leire", "Unai")
    lobby.lock(life.room.pk, host.pk, locked)
    new = PlayerFactory(name="")
    browser, address = browser_of(new), life.room.get_absolute_url()
    assert f'name="claim_person" value="{old.pk}"' in browser.get(address).text
    browser.post(address + "join/", {"claim_person": old.pk})
    life.connect(new)
    assert "says they are Leire" in life.page(rival)
    assert "says they are" not in life.page(behind)
    claims.answer(life.room.pk, rival.pk, new.pk, True)

    assert waiting(life) == [new.pk, behind.pk]
    assert life.now.attendees[new.pk].person.name == "Leire"
    assert "Your place has passed to your other browser" in life.page(old)


def test_the_next_seat_goes_to_the_new_browser_although_the_old_one_is_open(gathered, rival, partner):
    old, _behind = queue_up(gathered, "Leire", "Unai")
    new = ask_to_be(gathered, old)
    claims.answer(gathered.room.pk, partner.pk, new.pk, True)
    membership.leave(gathered.room.pk, rival.pk)
    assert (gathered.now.seat_of(new.pk), gathered.now.seat_of(old.pk)) == (1, None)


def test_a_claim_follows_its_person_from_the_queue_to_a_seat(gathered, rival, partner):
    (old,) = queue_up(gathered, "Leire")
    new = ask_to_be(gathered, old)
    membership.leave(gathered.room.pk, rival.pk)
    gathered.disconnect(old)
    gathered.wait()
    claims.answer(gathered.room.pk, partner.pk, new.pk, True)
    assert (gathered.now.seat_of(new.pk), gathered.now.seat_of(old.pk)) == (1, None)


def test_a_host_who_is_watching_stays_the_host(gathered, host, partner):
    lobby.sit(gathered.room.pk, host.pk, None)
    gathered.disconnect(host)
    new = ask_to_be(gathered, host)
    claims.answer(gathered.room.pk, partner.pk, new.pk, True)
    assert (gathered.now.host_id, gathered.now.seat_of(new.pk), waiting(gathered)) == (new.pk, None, [])


def test_the_promise_of_a_seat_passes_too(playing, rival, partner):
    membership.leave(playing.room.pk, rival.pk)
    (old,) = queue_up(playing, "Leire")
    assert playing.now.seat_promised_to(old.pk) == 1
    new = ask_to_be(playing, old)
    claims.answer(playing.room.pk, partner.pk, new.pk, True)
    assert (playing.now.seat_promised_to(new.pk), playing.now.seat_promised_to(old.pk)) == (1, None)


def test_neither_the_claimant_nor_a_watcher_can_confirm_but_the_old_browser_can(gathered, players):
    old, watcher = queue_up(gathered, "Leire", "Unai")
    new = ask_to_be(gathered, old)
    for one in (new, watcher):
        with pytest.raises(RefusedError) as raised:
            claims.answer(gathered.room.pk, one.pk, new.pk, True)
        assert raised.value.reason is refusals.NOT_YOURS_TO_CONFIRM
    for one in (*players, old):
        gathered.disconnect(one)
    assert "Nobody who can confirm" in gathered.page(new)
    gathered.connect(old)
    claims.answer(gathered.room.pk, old.pk, new.pk, True)
    assert waiting(gathered) == [new.pk, watcher.pk]


def test_a_no_leaves_the_place_where_it_was(gathered, partner):
    (old,) = queue_up(gathered, "Leire")
    new = ask_to_be(gathered, old)
    claims.answer(gathered.room.pk, partner.pk, new.pk, False)
    assert (waiting(gathered), "said no" in gathered.page(new)) == ([old.pk], True)


@pytest.mark.parametrize("how", ["leaves", "is deleted"])
def test_nobody_waits_at_the_door_for_someone_who_has_gone(gathered, host, how):
    (old,) = queue_up(gathered, "Leire")
    lobby.lock(gathered.room.pk, host.pk, True)
    new = ask_to_be(gathered, old)
    erase(old) if how == "is deleted" else membership.leave(gathered.room.pk, old.pk)
    gathered.wait()
    assert gathered.room.members.get(player=new).claim_answer == "lapsed"
    assert new.pk not in gathered.now.attendees


def test_someone_who_joined_again_under_their_name_is_offered_their_place(playing, rival):
    old, other, again = queue_up(playing, "Leire", "Unai", "leire")
    button = f'"type":"claim_person","player":{old.pk}'
    assert (button in playing.page(again), button in playing.page(other)) == (True, False)
    claims.claim_person(playing.room.pk, again.pk, old.pk)
    claims.answer(playing.room.pk, rival.pk, again.pk, True)
    assert waiting(playing) == [again.pk, other.pk]
    seats.stand_up(playing.room.pk, rival.pk)
    assert "(2)" not in playing.page(other)
