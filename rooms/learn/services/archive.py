"""A match's finished hands, and who may see them. A hand in play is never read."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import msgspec
from django.db.models import Q
from django.http import HttpRequest
from msgspec import Struct
from msgspec.structs import replace

from accounts.guests import known_player
from accounts.models import Player
from games import models, store
from games.engine.record import to_record
from games.engine.talk import Spoken
from games.reviews import current_reviews
from games.state.characters import without_twins
from games.state.purpose import Purpose, Replays
from games.state.table import Chair, Departure, Person, SentSena, Setup
from games.study.played import PlayedHand
from games.study.review import HandReview
from rooms.common.refusals import RefusedError
from rooms.daily import days, secrecy
from rooms.learn import refusals
from rooms.learn.services import names
from rooms.models import Member, Room
from rooms.tournaments import lineups


class Archive(Struct, frozen=True):
    match: models.Match
    setup: Setup
    hands: dict[int, PlayedHand]
    bots: tuple[int, ...]
    people: dict[int, Person]

    @property
    def ended(self) -> bool:
        return self.match.ended_at is not None

    @property
    def hides_discards(self) -> bool:
        """They would tell the rivals how someone plays, while there is still a match to use it in."""
        return not self.ended

    @property
    def day(self) -> date | None:
        """The date whose daily game it is."""
        return secrecy.day_of(self.match) if self.setup.policy.duplicate else None

    @property
    def can_be_shared(self) -> bool:
        return self.setup.policy.replays is Replays.OPEN or self.day is not None

    @property
    def links_are_held_back(self) -> bool:
        return (day := self.day) is not None and not days.is_over_everywhere(day)

    def hand(self, number: int) -> PlayedHand:
        if number not in self.hands:
            raise RefusedError(refusals.NO_SUCH_HAND)
        return self.hands[number]

    def chairs(self, played: PlayedHand) -> tuple[Chair, ...]:
        """As they were at that hand's deal."""
        former = names.former_players(self.hands, self.bots, self.people)
        chairs = [
            Chair(self.bots[seat], None if player is None else self.people.get(player) or former[seat])
            for seat, player in enumerate(played.dealt_to)
        ]
        return without_twins(chairs)

    def seats_of(self, player: Player | None) -> dict[int, int]:
        """By hand number, for the hands that the player took part in."""
        seats = {number: played.seat_of(player.pk) for number, played in self.hands.items()} if player else {}
        return {number: seat for number, seat in seats.items() if seat is not None}

    def reviews(self, seats: Mapping[int, int]) -> dict[int, HandReview]:
        """Those made so far and not outdated, by hand number, for one seat in each of some hands."""
        return current_reviews(self.match.pk, seats)

    def record_of(self, played: PlayedHand) -> dict[str, Any]:
        return played.record_since_the_draw() if self.hides_discards else to_record(played.hand)

    def talk_for(self, played: PlayedHand) -> tuple[Spoken, ...]:
        """While the match lasts, only what was said about the cards that were shown."""
        return tuple(said for said in played.talk if self.ended or said.mus_round == played.hand.mus_rounds)

    def senas_for(self, played: PlayedHand, player: Player | None) -> tuple[SentSena, ...]:
        """While the match lasts, only those that the player made or saw, about the cards that were shown."""
        if self.ended:
            return played.senas
        if player is None or player.pk not in played.dealt_to:
            return ()
        seat = played.dealt_to.index(player.pk)
        departures = _departures(self.match)
        left = [one.at for one in departures if (one.player, one.hand) == (player.pk, played.number)]
        return tuple(
            sent
            for sent in played.senas
            if sent.known_to(seat)
            and sent.mus_round == played.hand.mus_rounds
            and all(sent.at < time for time in left)
        )


def is_held_back(match: models.Match) -> bool:
    return match.ended_at is None and store.setup_of(match).policy.replays is Replays.HELD_BACK


def read(match: models.Match) -> Archive:
    if is_held_back(match):
        raise RefusedError(refusals.HELD_BACK)
    setup, hands = store.setup_of(match), store.played_hands(match)
    bots = tuple(match.seats.order_by("position").values_list("bot", flat=True))
    people = names.people_of(hands, bots, _departures(match))
    # A fixture's replay is public, and a profile's name is not.
    if setup.purpose is Purpose.FIXTURE and (entered := lineups.names_by_seat(match)):
        seats = {player: seat for played in hands.values() for seat, player in enumerate(played.dealt_to)}
        people = {
            key: replace(one, name=entered[seats[key]], namesake=0) if key in seats else one
            for key, one in people.items()
        }
    return Archive(match, setup, hands, bots, people)


def visit(request: HttpRequest, match_id: int) -> tuple[Archive, Player]:
    """For those who played the match, and those who are in its room while it is on the table."""
    player, match = known_player(request), models.Match.objects.filter(pk=match_id).first()
    if player and match:
        archive = read(match)
        if archive.seats_of(player) or match.seats.filter(player=player).exists() or table_of(match, player):
            return archive, player
    raise RefusedError(refusals.PLAYERS_ONLY)


def table_of(match: models.Match, player: Player) -> Room | None:
    inside = Q(members__player=player, members__status=Member.Status.INSIDE)
    return Room.objects.open().filter(inside, match=match).first()


def _departures(match: models.Match) -> tuple[Departure, ...]:
    return msgspec.convert(match.departures, tuple[Departure, ...])
