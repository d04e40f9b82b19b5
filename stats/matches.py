"""How a match counts for each of its players. It reads stored rows, so live play and a rebuild agree."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property

import msgspec

from games import terms
from games.engine.events import won_by_ordago
from games.engine.match import Length, Standing
from games.engine.seats import SEATS, pair_of, partner_of, rivals_of
from games.models import Hand, Match, Seat
from games.state.dealing import Seeded
from games.state.forfeits import Forfeit, forfeit_in
from games.state.table import Departure, Exit, Setup, Source
from games.store import hand_of
from stats.attendance import Attendance, attendance_in
from stats.models import DAILY, FRIENDS, MatchResult, Outcome


def company_when_alone(setup: Setup) -> str:
    return DAILY if setup.policy.duplicate else setup.level


class MatchHistory:
    def __init__(self, match: Match) -> None:
        setup, dealer = terms.read(match)
        self.match, self.setup = match, setup
        self.day = dealer.day if isinstance(dealer, Seeded) else None
        self.counts = self.setup.policy.statistics
        self.hands = list(match.hands.order_by("number"))
        self.departures = msgspec.convert(match.departures, list[Departure])

    @cached_property
    def attendance(self) -> list[Attendance]:
        """For each finished hand."""
        holders = {seat.player_id: _played_by(seat) for seat in self._seated if seat.player_id}
        return list(attendance_in(self.hands, self.departures, holders))

    @cached_property
    def _seated(self) -> list[Seat]:
        return list(self.match.seats.exclude(player=None))

    def results(self) -> list[MatchResult]:
        """One for each player whose match is over. Whoever left and came back keeps the loss."""
        results: dict[int, MatchResult] = {}
        forfeit = self.forfeit
        for result in self._of_forfeit(forfeit) if forfeit else (*self._of_leavers(), *self._of_finishers()):
            known = results.get(result.player_id)
            if result.player_id and (known is None or known.outcome == Outcome.VOID):
                results[result.player_id] = result
        return list(results.values())

    @cached_property
    def forfeit(self) -> Forfeit | None:
        if not self.departures:
            return None
        seated = {held.position: held.player_id or 0 for held in self._seated}
        return forfeit_in(self.setup.purpose, self.departures, seated)

    def _of_forfeit(self, forfeit: Forfeit) -> Iterator[MatchResult]:
        """It counts for all four as it does in their club, and for nobody who sat down afterwards."""
        gone = forfeit.departure
        index, leavers = self.departures.index(gone), list(self._of_leavers())
        hands = self.hands[: gone.hand]
        yield from leavers[:index]
        for seat, player in enumerate(forfeit.players):
            loss = Outcome.LEFT if seat == gone.seat else Outcome.LOST
            outcome = Outcome.WON if pair_of(seat) == forfeit.winner else loss
            result = self._result(player, seat, gone.at, outcome, hands, self.departures[:index])
            result.absent = ["own", "partner", "right_rival", "left_rival"]  # Nobody played it through.
            yield result
        for later in (*leavers[index:], *self._of_finishers()):
            later.outcome = Outcome.VOID
            yield later

    def _of_leavers(self) -> Iterator[MatchResult]:
        for index, gone in enumerate(self.departures):
            hands = self.hands[: gone.hand]
            outcome = (
                Outcome.LEFT if _gave_up(gone, hands) and _calls_for(gone.player, hands) else Outcome.VOID
            )
            yield self._result(gone.player, gone.seat, gone.at, outcome, hands, self.departures[:index])

    def _of_finishers(self) -> Iterator[MatchResult]:
        match = self.match
        if match.ended_at is None:
            return
        for held in self._seated:
            seat, player = held.position, held.player_id or 0
            outcome = Outcome.VOID if held.reserved else self._outcome(player, seat)
            result = self._result(player, seat, match.ended_at, outcome, self.hands, self.departures)
            if match.winner is not None:
                result.score, result.by_ordago = self._score(pair_of(seat))
                places = {"own": seat, "partner": partner_of(seat)}
                places["right_rival"], places["left_rival"] = rivals_of(seat)
                result.absent = [place for place, other in places.items() if not self._played_through(other)]
            yield result

    def _outcome(self, player: int, seat: int) -> Outcome:
        calls = _calls_for(player, self.hands)
        if self.match.winner is None:
            return Outcome.LEFT if calls else Outcome.VOID
        if self._came_late(player, seat):
            return Outcome.VOID
        if self.match.winner != pair_of(seat):
            return Outcome.LOST
        own = _mostly_in_person(calls) if calls else self.attendance[-1].played(seat)
        return Outcome.WON if own else Outcome.STOOD_IN

    def _played_through(self, seat: int) -> bool:
        """Whether a person had the seat in the last hand, and made half of the calls that were theirs."""
        player, last = self.hands[-1].dealt_to[seat], self.attendance[-1]
        at_end = last.at_end[seat]
        if player is None or at_end is Source.BOT or (at_end is Source.STAND_IN and not last.played(seat)):
            return False
        theirs = self._dealt_to(player, seat, self.hands)
        sources = [author.source for hand in theirs if hand.came(seat) for author in hand.authors(seat)]
        return _mostly_in_person(sources) and not self._came_late(player, seat)

    def _came_late(self, player: int, seat: int) -> bool:
        """Whether others played most of the seat's hands. Those played in an earlier browser are theirs."""
        browsers = {player}
        for gone in reversed([gone for gone in self.departures if gone.seat == seat]):
            if gone.why is not Exit.RECLAIMED:
                break
            browsers.add(gone.player)
        theirs = [hand for one in browsers for hand in self._dealt_to(one, seat, self.hands)]
        return 2 * sum(hand.came(seat) for hand in theirs) < len(self.attendance)

    def _never_came(self, player: int | None, seat: int, finished: list[Hand]) -> bool:
        theirs = self._dealt_to(player, seat, finished)
        return bool(theirs) and not any(hand.came(seat) for hand in theirs)

    def _dealt_to(self, player: int | None, seat: int, hands: list[Hand]) -> list[Attendance]:
        both = zip(hands, self.attendance, strict=False)
        return [attendance for hand, attendance in both if hand.dealt_to[seat] == player]

    def _score(self, pair: int) -> tuple[list[int], bool]:
        match, last = self.match, hand_of(self.hands[-1])
        standing = msgspec.convert(match.standing, Standing).after(last, self.setup.rules)
        by_length = {Length.GAME: last.score, Length.VACA: standing.games, Length.PARTIDA: standing.vacas}
        score = by_length[Length(match.length)]
        return [score[pair], score[1 - pair]], match.length == Length.GAME and won_by_ordago(last.events)

    def _result(
        self,
        player: int,
        seat: int,
        at: datetime,
        outcome: Outcome,
        hands: list[Hand],
        departures: list[Departure],
    ) -> MatchResult:
        # Someone who has left stays the partner or the rival, although a computer plays on.
        # Someone who never came was neither.
        leavers = {gone.seat: gone.player for gone in departures if gone.player != player}
        dealt_to = hands[-1].dealt_to
        people = [leavers.get(other) if dealt_to[other] is None else dealt_to[other] for other in SEATS]
        finished = [hand for hand in hands if hand.ended_at and hand.ended_at <= at]
        for other in SEATS:
            if people[other] is not None and self._never_came(people[other], other, finished):
                people[other] = None
        partner, right, left = (people[other] for other in (partner_of(seat), *rivals_of(seat)))
        alone = partner is None and right is None and left is None
        return MatchResult(
            player_id=player,
            match=self.match,
            number=hands[-1].number,
            at=at,
            outcome=outcome if self.counts else Outcome.VOID,
            company=company_when_alone(self.setup) if alone else FRIENDS,
            level=self.match.level,
            length=self.match.length,
            hinted=any(hand.hints for hand in hands),
            partner=partner,
            right_rival=right,
            left_rival=left,
            day=self.day,
        )


def _played_by(seat: Seat) -> Source:
    return Source.BOT if seat.reserved else Source.STAND_IN if seat.stand_in else Source.PLAYER


def _mostly_in_person(calls: Sequence[str]) -> bool:
    return 2 * calls.count(Source.PLAYER) >= len(calls)


def _calls_for(player: int, hands: list[Hand]) -> list[str]:
    """The `Source` of each call made by the player, or on their behalf."""
    return [author["source"] for hand in hands for author in hand.authors if author.get("player") == player]


def _gave_up(gone: Departure, hands: list[Hand]) -> bool:
    if gone.why in (Exit.LEFT, Exit.CALLED_OFF):
        return gone.why is Exit.LEFT
    # Losing a seat is not the player's choice, but it must not be a way out of a lost match.
    return _is_behind(hands[:-1], pair_of(gone.seat))


def _is_behind(finished: list[Hand], pair: int) -> bool:
    """In games won; or, level in those, in piedras."""
    winners = [hand.result["winner"] for hand in finished if hand.result]
    last = finished[-1].result if finished else None
    score = last["score"] if last and last["winner"] is None else (0, 0)
    return (winners.count(pair), score[pair]) < (winners.count(1 - pair), score[1 - pair])
