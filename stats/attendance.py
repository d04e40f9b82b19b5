"""Who played each seat of a finished hand: its person, their stand-in or a computer."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from games.engine.calls import IllegalCallError, parse_call
from games.engine.record import RecordError, check_format
from games.engine.seats import SEATS
from games.models import Hand
from games.state.table import Author, Departure, Exit, SentSena, Source

_COMPUTERS = (Source.BOT, Source.STAND_IN)


class Attendance(Struct, frozen=True):
    #: The seat and the author of each call.
    calls: tuple[tuple[int, Author], ...]
    #: By seat, who was playing it when the hand ended, and when the one before did.
    at_end: Sequence[Source]
    before: Sequence[Source] = (Source.PLAYER,) * len(SEATS)

    def authors(self, seat: int) -> list[Author]:
        return [author for caller, author in self.calls if caller == seat]

    def played(self, seat: int, player: int | None = None) -> bool:
        """Whether `player`, or any person, made half of the seat's calls. If it made none, was there."""
        authors = self.authors(seat)
        own = sum(one.source is Source.PLAYER and player in (None, one.player) for one in authors)
        return 2 * own >= len(authors) if authors else self.at_end[seat] is Source.PLAYER

    def came(self, seat: int) -> bool:
        """False for a computer's seat, and for one whose person never sat down to this hand."""
        sources = (self.at_end[seat], *(author.source for author in self.authors(seat)))
        return any(source is not Source.BOT for source in sources)

    def was_there_for(self, sent: SentSena, seat: int) -> bool:
        """Older señas do not say. Then it takes a person in the seat both before and after."""
        if sent.computers is not None:
            return seat not in sent.computers
        earlier = [author.source for caller, author in self.calls[: sent.after_call] if caller == seat]
        sources = [self.before[seat], *(author.source for author in self.authors(seat)), self.at_end[seat]]
        return not any(source in _COMPUTERS for source in sources[len(earlier) : len(earlier) + 2])


def attendance_in(
    hands: Sequence[Hand], departures: Sequence[Departure], holders: dict[int, Source]
) -> Iterator[Attendance]:
    """For each finished hand of a match. `holders` has, by player id, who plays their seat now."""
    calls = [_calls_of(hand) for hand in hands]
    before = [Source.PLAYER for _ in SEATS]
    for index, hand in enumerate(hands):
        if hand.result is None:
            return
        if stored := hand.result.get("played_by"):
            at_end = [Source(source) for source in stored]
        else:
            at_end = [_inferred(hands, calls, index, seat, departures, holders) for seat in SEATS]
        yield Attendance(calls[index], at_end, before)
        # Whoever takes a seat at the deal owes nothing to the computer that had it.
        following = hands[min(index + 1, len(hands) - 1)].dealt_to
        before = [at_end[seat] if following[seat] == hand.dealt_to[seat] else Source.PLAYER for seat in SEATS]


def _calls_of(hand: Hand) -> tuple[tuple[int, Author], ...]:
    """Without replaying it, which the call that ends a long match could not wait for."""
    check_format(hand.format)
    try:
        seats = [parse_call(text).seat for text in hand.record["calls"]]
    except (KeyError, TypeError, IllegalCallError) as error:
        raise RecordError(f"The calls of hand {hand.number} cannot be read.") from error
    return tuple(zip(seats, msgspec.convert(hand.authors, list[Author]), strict=False))


def _inferred(
    hands: Sequence[Hand],
    calls: Sequence[Sequence[tuple[int, Author]]],
    index: int,
    seat: int,
    departures: Sequence[Departure],
    holders: dict[int, Source],
) -> Source:
    """Older hands do not say who was there. They go by the seat's latest call, or else its first."""
    hand, player = hands[index], hands[index].dealt_to[seat]
    left = any(
        (gone.seat, gone.hand) == (seat, hand.number)
        and gone.why is not Exit.RECLAIMED
        and hand.ended_at is not None
        and gone.at < hand.ended_at
        for gone in departures
    )
    if player is None or left:
        return Source.BOT
    # The seats of a match that is over stay as they ended.
    if hand is hands[-1] and hand.result and hand.result["winner"] is not None and player in holders:
        return holders[player]

    def sources(numbers: range) -> list[Source]:
        theirs = (calls[number] for number in numbers if hands[number].dealt_to[seat] == player)
        return [author.source for made in theirs for caller, author in made if caller == seat]

    if so_far := sources(range(index + 1)):
        return so_far[-1] if so_far[-1] in _COMPUTERS else Source.PLAYER
    # A stand-in begins only when the seat must speak, so all that matters is whether they had come.
    # With no call in the whole match and no seat left to ask, nothing shows that they ever did.
    first = next(iter(sources(range(index + 1, len(hands)))), holders.get(player, Source.BOT))
    return Source.BOT if first is Source.BOT else Source.PLAYER
