"""A finished hand as one player lived it, which is all that counters and achievements look at."""

from collections.abc import Sequence

from msgspec import Struct

from games.engine.events import Counted, DejePaid
from games.engine.hand import Hand
from games.engine.lances import Phase, Strength
from games.engine.match import Standing
from games.engine.seats import SEATS, Score, pair_of
from games.state.table import SentSena, Source
from stats.attendance import Attendance
from stats.bets import Bet, bets_in
from stats.models import FRIENDS


class Played(Struct, frozen=True, kw_only=True):
    """A finished hand with what surrounds it. Live play and a rebuild both make one."""

    hand: Hand
    #: The company of someone who is alone with computers: their level, or `DAILY`.
    level: str
    dealt_to: tuple[int | None, ...]
    attendance: Attendance
    senas: tuple[SentSena, ...]
    before: Standing
    after: Standing
    #: The score after each earlier hand of this game. Needed only if this hand ends the game.
    earlier_scores: Sequence[Score]
    #: The players whose match was over before this hand was.
    departed: frozenset[int]


class Taken(Struct, frozen=True):
    """A lance that was decided, and the piedras that it brought, dejes included."""

    pair: int
    piedras: int


class Story(Struct, frozen=True, kw_only=True):
    played: Played
    seat: int
    #: Those that the player made or answered in person.
    bets: tuple[Bet, ...]
    lances: dict[Phase, Taken]
    #: The cards that the player ended with.
    held: Strength

    @property
    def pair(self) -> int:
        return pair_of(self.seat)

    @property
    def company(self) -> str:
        played = self.played
        others = (seat for seat in SEATS if seat != self.seat and played.dealt_to[seat] is not None)
        return FRIENDS if any(map(played.attendance.came, others)) else played.level

    @property
    def won_game(self) -> bool:
        return self.played.hand.winner == self.pair

    @property
    def worst_deficit(self) -> int:
        scores = self.played.earlier_scores
        return max((score[1 - self.pair] - score[self.pair] for score in scores), default=0)

    @property
    def behind(self) -> bool:
        """In the match, once this hand is over. Whoever has left it is behind in nothing."""
        if self.played.dealt_to[self.seat] in self.played.departed:
            return False
        after, hand = self.played.after, self.played.hand
        piedras = hand.score if hand.winner is None else (0, 0)
        by_pair = list(zip(after.vacas, after.games, piedras, strict=True))
        return by_pair[self.pair] < by_pair[1 - self.pair]

    @property
    def own_bets(self) -> list[Bet]:
        return [bet for bet in self.bets if bet.seat == self.seat]

    def took(self, lance: Phase) -> bool:
        return lance in self.lances and self.lances[lance].pair == self.pair


def stories_of(played: Played) -> dict[int, Story]:
    """By player id. A hand is not theirs if a computer made most of their calls, or had their silent seat."""
    hand = played.hand
    bets, lances, strengths = tuple(bets_in(hand)), _lances(hand), hand.strengths()
    stories = {}
    for seat, player in enumerate(played.dealt_to):
        if player and played.attendance.played(seat, player):
            own = tuple(bet for bet in bets if _spoke_to(bet, seat, played.attendance))
            stories[player] = Story(played=played, seat=seat, bets=own, lances=lances, held=strengths[seat])
    return stories


def _spoke_to(bet: Bet, seat: int, attendance: Attendance) -> bool:
    call = bet.call_of(seat)
    return call is not None and attendance.calls[call][1].source is Source.PLAYER


def _lances(hand: Hand) -> dict[Phase, Taken]:
    taken: dict[Phase, Taken] = {}
    score = hand.deal.score
    for event in hand.events:
        if isinstance(event, DejePaid | Counted):
            so_far = taken[event.lance].piedras if event.lance in taken else 0
            taken[event.lance] = Taken(event.pair, so_far + event.score[event.pair] - score[event.pair])
            score = event.score
    return taken
