from datetime import timedelta

import pytest
from django.utils import timezone

from games import services as games
from games import store
from games.models import Match
from games.state import moves, seating
from games.state.refusals import TableRefusedError
from games.state.table import Exit
from rooms import limits, refusals
from rooms.common.refusals import TOO_FAST, RefusedError
from rooms.models import Connection, Member
from rooms.screens import screen_for
from rooms.services import chat, claims, lobby, matches, membership, presence
from rooms.state import snapshot
from tests.races import at_once
from tests.rooms.presence import arrive
from tests.tables import redeal, say

ORDAGO = ["0 no_hay_mus", "0 ordago", "1 quiero"]


def names(room):
    current = snapshot.load(room.pk)
    return [one.person.name if (one := current.at(seat)) else None for seat in range(4)]


def refusal_of(action, *arguments):
    with pytest.raises(RefusedError) as refused:
        action(*arguments)
    return refused.value.reason


def finish_match(room):
    room.refresh_from_db()
    Match.objects.filter(pk=room.match_id).update(length="game")
    return say(redeal(room.match_id).match_id, *ORDAGO)


def next_deal(room):
    return games.change(say(redeal(room.match_id).match_id, *ORDAGO), moves.go_on)


def cards_seen_by(room, player):
    return screen_for(snapshot.load(room.pk), player.pk).sight.view.cards


class TestLobby:
    def test_players_move_and_swap(self, room, host, partner, rival):
        membership.join(room.pk, partner)
        membership.join(room.pk, rival)
        lobby.sit(room.pk, partner.pk, 3)
        lobby.swap(room.pk, rival.pk, host.pk)
        assert names(room) == ["Nerea", "Ane", None, "Jon"]

    @pytest.mark.django_db(transaction=True)
    def test_of_two_people_taking_one_seat_one_gets_it_and_the_other_is_told(self, room, host, partner):
        membership.join(room.pk, partner)
        outcomes = at_once(lambda: lobby.sit(room.pk, host.pk, 1), lambda: lobby.sit(room.pk, partner.pk, 1))

        assert [outcome.reason for outcome in outcomes if outcome] == [refusals.SEAT_TAKEN]
        assert names(room) in ([None, "Ane", "Jon", None], ["Ane", "Jon", None, None])

    def test_only_the_host_runs_the_room(self, full_room, host, rival):
        for action, *arguments in (
            (matches.start,),
            (lobby.lock, True),
            (membership.remove, host.pk),
            (lobby.configure, {}),
        ):
            assert refusal_of(action, full_room.pk, rival.pk, *arguments) is refusals.HOST_ONLY

    def test_the_match_uses_the_hosts_rules_and_computers_fill_the_rest(self, room, host, rival):
        membership.join(room.pk, rival)
        lobby.sit(room.pk, rival.pk, 1)
        lobby.configure(room.pk, host.pk, {"reyes": "4", "turn_clock": "30"})
        matches.start(room.pk, host.pk)
        table = snapshot.load(room.pk).table

        assert (table.rules.reyes, table.setup.turn_clock, list(table.people)) == (4, 30, [0, 1])
        assert refusal_of(matches.start, room.pk, host.pk) is refusals.ALREADY_STARTED

    def test_the_role_passes_on_when_the_host_leaves(self, full_room, host, rival):
        arrive(full_room.pk, rival.pk)
        membership.leave(full_room.pk, host.pk)
        assert snapshot.load(full_room.pk).host_id == rival.pk

    def test_the_role_is_lent_while_the_host_is_away(self, full_room, host, rival):
        Member.objects.update(joined_at=timezone.now() - timedelta(minutes=5))
        arrive(full_room.pk, rival.pk)
        assert snapshot.load(full_room.pk).host_id == rival.pk
        arrive(full_room.pk, host.pk)
        assert snapshot.load(full_room.pk).host_id == host.pk


class TestAfterAMatch:
    def test_a_rematch_waits_for_all_who_are_there_and_keeps_the_tally(self, playing_room, host, rival):
        for player in (host, rival):
            arrive(playing_room.pk, player.pk)
        first = finish_match(playing_room)
        matches.ask_for_rematch(playing_room.pk, host.pk)
        assert snapshot.load(playing_room.pk).table.match_id == first.match_id

        matches.ask_for_rematch(playing_room.pk, rival.pk)
        assert finish_match(playing_room).match_id != first.match_id
        tally = [
            ([person.name for person in one.people], one.wins) for one in snapshot.load(playing_room.pk).tally
        ]
        assert tally == [(["Ane", "Jon"], 2), (["Nerea", "Iker"], 0)]

    def test_changing_partners_goes_back_to_the_lobby(self, playing_room, rival):
        assert refusal_of(matches.change_partners, playing_room.pk, rival.pk) is refusals.STILL_PLAYING
        finish_match(playing_room)
        matches.change_partners(playing_room.pk, rival.pk)

        assert snapshot.load(playing_room.pk).table is None
        assert names(playing_room) == ["Ane", "Nerea", "Jon", "Iker"]


class TestComingLater:
    def test_a_player_who_left_after_the_match_can_come_back(self, playing_room, rival):
        finish_match(playing_room)
        membership.leave(playing_room.pk, rival.pk)
        membership.join(playing_room.pk, rival)
        assert names(playing_room)[1] == "Nerea"

    def test_a_newcomer_gets_that_seat_in_the_rematch(self, playing_room, host, rival, outsider):
        arrive(playing_room.pk, host.pk)
        finish_match(playing_room)
        membership.leave(playing_room.pk, rival.pk)
        membership.join(playing_room.pk, outsider)
        matches.ask_for_rematch(playing_room.pk, host.pk)
        assert snapshot.load(playing_room.pk).table.seat_of(outsider.pk) == 1

    def test_next_week_a_newcomer_finds_the_lobby_and_can_clear_old_seats(
        self, playing_room, rival, partner, outsider
    ):
        finish_match(playing_room)
        membership.leave(playing_room.pk, rival.pk)
        Member.objects.update(joined_at=timezone.now() - timedelta(days=7))
        membership.join(playing_room.pk, outsider)
        assert (snapshot.load(playing_room.pk).table, names(playing_room)) == (
            None,
            ["Ane", "", "Jon", "Iker"],
        )

        membership.remove(playing_room.pk, outsider.pk, partner.pk)
        assert names(playing_room)[2] is None
        membership.join(playing_room.pk, partner)
        assert names(playing_room)[2] == "Jon"

    def test_a_watcher_ends_the_result_only_as_acting_host(self, playing_room, outsider):
        finish_match(playing_room)
        membership.join(playing_room.pk, outsider, watch=True)
        assert refusal_of(matches.change_partners, playing_room.pk, outsider.pk) is refusals.HOST_ONLY
        Member.objects.exclude(player=outsider).update(joined_at=timezone.now() - timedelta(days=7))
        matches.change_partners(playing_room.pk, outsider.pk)
        assert snapshot.load(playing_room.pk).table is None

    def test_whoever_misses_the_last_seat_is_told(self, full_room, outsider):
        assert refusal_of(membership.join, full_room.pk, outsider) is refusals.SEAT_TAKEN


class TestSeatsDuringAMatch:
    def test_a_computer_takes_the_seat_of_a_player_who_leaves(self, playing_room, rival):
        membership.leave(playing_room.pk, rival.pk)
        table = store.load(playing_room.match_id)
        assert (list(table.people), table.departures[0].why) == ([0, 2, 3], Exit.LEFT)

    def test_a_match_that_everyone_leaves_is_abandoned(self, playing_room, players):
        for player in players:
            membership.leave(playing_room.pk, player.pk)
        match = Match.objects.get()
        assert (match.winner, bool(match.ended_at), snapshot.load(playing_room.pk).table) == (
            None,
            True,
            None,
        )

    def test_a_latecomer_takes_a_computers_seat_only_at_the_next_deal(self, room, host, partner, rival):
        matches.start(room.pk, host.pk)
        room.refresh_from_db()
        membership.join(room.pk, partner)
        membership.join(room.pk, rival, watch=True)
        with pytest.raises(TableRefusedError, match="SEAT_TAKEN"):
            claims.take_over(room.pk, rival.pk, 2)
        assert cards_seen_by(room, partner) == ()

        games.change_stored(room.match_id, moves.go_on)
        assert names(room) == ["Ane", None, "Jon", None]

    def test_a_return_takes_the_seat_back_from_the_stand_in(self, playing_room, host):
        games.change_stored(playing_room.match_id, lambda table, _: seating.stand_in(table, 0))
        arrive(playing_room.pk, host.pk)
        assert store.load(playing_room.match_id).chairs[0].played_by_person

    def test_a_second_tab_keeps_a_player_present(self, playing_room, host):
        first, second = (arrive(playing_room.pk, host.pk) for _ in range(2))
        presence.depart(first)
        assert snapshot.load(playing_room.pk).is_present(host.pk)
        presence.depart(second)
        assert not snapshot.load(playing_room.pk).is_present(host.pk)

    def test_the_first_back_after_an_outage_restarts_everyones_wait(self, playing_room, host, rival):
        Member.objects.update(joined_at=timezone.now() - timedelta(hours=2))
        arrive(playing_room.pk, rival.pk)
        Connection.objects.update(expires_at=timezone.now() - timedelta(hours=1))
        before = timezone.now()
        arrive(playing_room.pk, host.pk)
        assert store.load(playing_room.match_id).woke_at >= before


class TestReclaiming:
    @pytest.fixture
    def room_with_claim(self, playing_room, outsider):
        claims.claim(playing_room.pk, outsider.pk, 0)
        return playing_room

    def test_the_partners_word_gives_the_seat_at_once(self, room_with_claim, host, partner, outsider):
        cards = cards_seen_by(room_with_claim, host)
        claims.answer(room_with_claim.pk, partner.pk, outsider.pk, True)

        assert (cards_seen_by(room_with_claim, outsider), cards_seen_by(room_with_claim, host)) == (cards, ())
        assert names(room_with_claim)[0] == "Ane"

    def test_a_rivals_word_gives_it_from_the_next_deal(self, room_with_claim, rival, outsider):
        claims.answer(room_with_claim.pk, rival.pk, outsider.pk, True)
        assert cards_seen_by(room_with_claim, outsider) == ()
        assert next_deal(room_with_claim).seat_of(outsider.pk) == 0

    def test_the_holders_return_cancels_a_rivals_word(self, room_with_claim, host, rival, outsider):
        claims.answer(room_with_claim.pk, rival.pk, outsider.pk, True)
        arrive(room_with_claim.pk, host.pk)
        assert next_deal(room_with_claim).seat_of(host.pk) == 0

    def test_a_rival_cannot_give_away_the_seat_of_someone_who_is_there(
        self, room_with_claim, host, rival, outsider
    ):
        arrive(room_with_claim.pk, host.pk)
        assert (
            refusal_of(claims.answer, room_with_claim.pk, rival.pk, outsider.pk, True)
            is refusals.NOT_YOURS_TO_ANSWER
        )

    def test_someone_who_held_other_cards_this_hand_waits_even_on_the_partners_word(
        self, playing_room, partner, rival
    ):
        membership.leave(playing_room.pk, rival.pk)
        claims.claim(playing_room.pk, rival.pk, 0)
        claims.answer(playing_room.pk, partner.pk, rival.pk, True)
        assert cards_seen_by(playing_room, rival) == ()

    def test_at_a_locked_room_the_claimant_sees_nothing_until_let_in(
        self, playing_room, host, partner, outsider
    ):
        lobby.lock(playing_room.pk, host.pk, True)
        claims.claim(playing_room.pk, outsider.pk, 0)
        assert screen_for(snapshot.load(playing_room.pk), outsider.pk).mode == "door"
        assert refusal_of(chat.say, playing_room.pk, outsider.pk, "hello") is refusals.NOT_INSIDE

        claims.answer(playing_room.pk, partner.pk, outsider.pk, False)
        assert outsider.pk not in snapshot.load(playing_room.pk).attendees


class TestChat:
    @pytest.mark.parametrize(
        ("typed", "kept"),
        [
            ("  ¡Aupa!\r\n 你好 ", "¡Aupa! 你好"),
            ("👨‍👩‍👧", "👨‍👩‍👧"),
            ("a\x00b\u202ec", "abc"),
            ("n\u0303" * 300, "ñ" * 300),
        ],
    )
    def test_what_is_typed_is_kept(self, room, host, typed, kept):
        chat.say(room.pk, host.pk, typed)
        assert snapshot.load(room.pk).chat[0].text == kept

    def test_empty_and_long_messages_are_refused(self, room, host):
        assert refusal_of(chat.say, room.pk, host.pk, " \u200b ") is refusals.EMPTY_MESSAGE
        assert refusal_of(chat.say, room.pk, host.pk, "x" * 301) is refusals.LONG_MESSAGE

    def test_only_recent_history_is_kept_and_the_rate_is_limited(self, room, host, monkeypatch):
        monkeypatch.setattr(limits, "CHAT_HISTORY", 3)
        for number in range(limits.CHAT_MESSAGES.amount):
            chat.say(room.pk, host.pk, str(number))

        assert [message.text for message in room.messages.order_by("pk")] == ["37", "38", "39"]
        assert refusal_of(chat.say, room.pk, host.pk, "more") is TOO_FAST
