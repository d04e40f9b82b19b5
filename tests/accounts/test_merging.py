"""Combining two players who have both been in a room."""

from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from rooms.models import Alias, Member
from rooms.services import chat, claims, due_actions, membership
from rooms.state.snapshot import load
from tests.factories import PlayerFactory


def muted_by(room, player):
    return room.members.get(player=player).muted


def test_a_mute_follows_a_player_who_has_left_the_room(full_room, host, rival, outsider):
    chat.mute(full_room.pk, host.pk, rival.pk, True)
    membership.leave(full_room.pk, rival.pk)
    merge(rival, outsider)
    assert muted_by(full_room, host) == [outsider.pk]


def test_two_members_keep_the_mutes_of_both_but_not_of_each_other(
    full_room, host, partner, rival, other_rival
):
    for one, other in ((host, rival), (host, partner), (partner, other_rival), (partner, host)):
        chat.mute(full_room.pk, one.pk, other.pk, True)
    merge(partner, host)
    assert muted_by(full_room, host) == sorted([rival.pk, other_rival.pk])


def test_a_deletion_lifts_no_mute_of_a_player_with_a_similar_id(room, host):
    gone, stays = PlayerFactory(pk=70001), PlayerFactory(pk=700012)
    for player in (gone, stays):
        membership.join(room.pk, player)
        chat.mute(room.pk, host.pk, player.pk, True)
    erase(gone)
    assert muted_by(room, host) == [stays.pk]


def pass_seat(room, later, approver):
    claims.claim(room.pk, later.pk, 0)
    claims.answer(room.pk, approver.pk, later.pk, True)


def test_an_earlier_browser_stays_the_same_person(full_room, host, partner, outsider):
    chat.say(full_room.pk, host.pk, "Aupa!")
    pass_seat(full_room, outsider, partner)
    merge(host, third := PlayerFactory())
    known = load(full_room.pk)
    assert (known.attendees[third.pk].moved_to, known.chat[0].person.id) == (outsider.pk, outsider.pk)


def test_a_seated_player_never_becomes_an_earlier_browser(full_room, host, partner, rival, outsider):
    pass_seat(full_room, outsider, partner)
    merge(host, rival)
    assert (Alias.objects.count(), load(full_room.pk).attendees[rival.pk].moved_to) == (0, None)


def test_nobody_succeeds_themselves(playing_room, host, rival, outsider):
    pass_seat(playing_room, outsider, rival)
    membership.leave(playing_room.pk, host.pk)
    merge(outsider, host)
    due_actions.catch_up(playing_room.pk)
    assert (Member.objects.get(player=host).succeeds, Alias.objects.count()) == (None, 0)


def test_an_address_hidden_on_either_device_stays_hidden(db):
    for hidden in ((True, False), (False, True), (False, False)):
        source, target = (PlayerFactory(hide_address=one) for one in hidden)
        merge(source, target)
        target.refresh_from_db()
        assert target.hide_address == any(hidden)
