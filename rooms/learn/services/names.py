"""Who sat where in a stored match. Each person has one name throughout, and shares it with nobody."""

from collections.abc import Iterable, Mapping, Sequence

from accounts.models import FORMER_PLAYER, Player
from accounts.text import folded
from games.state.namesakes import numbered, numbers_for
from games.state.table import Chair, Departure, Exit, Person
from games.store import person_of
from games.study.played import PlayedHand


def people_of(
    hands: Mapping[int, PlayedHand], bots: Sequence[int], departures: Iterable[Departure]
) -> dict[int, Person]:
    """By player id, those who still have a profile."""
    dealt = {(seat, player) for played in hands.values() for seat, player in enumerate(played.dealt_to)}
    players = Player.objects.filter(pk__in={player for _, player in dealt})
    people = {player.pk: person_of(player) for player in players}
    for gone in departures:
        # Whoever takes their seat back from another browser is no namesake of their own.
        old, new = people.get(gone.player), people.get(_successor(hands, gone))
        if gone.why is Exit.RECLAIMED and old and new and folded(old.name) == folded(new.name):
            people[new.id] = old
    numbers = numbers_for(people.values(), [Chair(bots[seat]) for seat, player in dealt if player is None])
    return {player: numbered(person, numbers) for player, person in people.items()}


def former_players(
    hands: Mapping[int, PlayedHand], bots: Sequence[int], people: Mapping[int, Person]
) -> dict[int, Person]:
    """By seat, which is all that is left to tell them apart. Their faces went with their profiles."""
    seats = {
        seat
        for played in hands.values()
        for seat, player in enumerate(played.dealt_to)
        if player is not None and player not in people
    }
    return {
        seat: Person(FORMER_PLAYER, "", bots[seat], namesake=place if place > 1 else 0)
        for place, seat in enumerate(sorted(seats), 1)
    }


def _successor(hands: Mapping[int, PlayedHand], gone: Departure) -> int:
    following = hands.get(gone.hand + 1)
    return (following and following.dealt_to[gone.seat]) or FORMER_PLAYER
