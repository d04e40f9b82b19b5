"""A finished hand, with what it takes to see it again as each seat saw it."""

from typing import Any

from msgspec import Struct

from games.bots import Level
from games.bots.lineup import NO_CHARACTERS, Characters, Lineup
from games.engine.calls import Kind
from games.engine.cards import sort_cards
from games.engine.hand import Hand
from games.engine.match import Rules, Standing
from games.engine.record import replay_steps, to_record
from games.engine.talk import NO_CANDOUR, Candour, Spoken
from games.engine.tally import BettingHabits
from games.engine.view import SeatView, view_of
from games.state.table import Author, SentSena, senas_in_view

STUDIED_MUS_ROUNDS = 10
#: Four ask for mus, and four discard.
_CALLS_A_ROUND = 8


class PlayedHand(Struct, frozen=True, kw_only=True):
    number: int
    rules: Rules
    hand: Hand
    dealt_to: tuple[int | None, ...]
    authors: tuple[Author, ...]
    senas: tuple[SentSena, ...]
    #: Hints taken, as (seat, number of calls made so far).
    hints: frozenset[tuple[int, int]] = frozenset()
    talk: tuple[Spoken, ...] = ()
    #: `standing`, `tallies` and `candour` are as they were at the deal.
    standing: Standing
    tallies: tuple[BettingHabits, ...]
    candour: Candour = NO_CANDOUR
    #: The computers' level, and the character who plays each seat while no person holds it.
    level: Level = Level.HARD
    characters: Characters = NO_CHARACTERS

    @property
    def lineup(self) -> Lineup:
        """As it was at the deal."""
        humans = frozenset(seat for seat, player in enumerate(self.dealt_to) if player is not None)
        characters = (None if seat in humans else one for seat, one in enumerate(self.characters))
        return Lineup(self.level, humans, tuple(characters))

    @property
    def standing_after(self) -> Standing:
        return self.standing.after(self.hand, self.rules)

    def record_since_the_draw(self) -> dict[str, Any]:
        """As if the cards that were played had been dealt, so that it tells nothing of the discards."""
        discards = (at for at, call in enumerate(self.hand.calls, 1) if call.kind is Kind.DESCARTE)
        skipped = max(discards, default=0)
        state, record = next(replay_steps(to_record(self.hand), skipped)), to_record(self.hand)
        record.pop("draws", None)
        # Sorted, or their order would tell which were drawn.
        hands = [" ".join(sort_cards(cards, self.rules.reyes)) for cards in state.cards]
        return record | {"mano": state.mano, "hands": hands, "calls": record["calls"][skipped:]}

    @property
    def rounds_skipped(self) -> int:
        """The early rounds of a very long mus, which are neither replayed nor reviewed."""
        return max(self.hand.mus_rounds - STUDIED_MUS_ROUNDS, 0)

    @property
    def calls_skipped(self) -> int:
        return _CALLS_A_ROUND * self.rounds_skipped

    def states(self, first: int = 0) -> list[Hand]:
        """The hand after `first` calls, by default as dealt, and then after each of the others."""
        return list(replay_steps(to_record(self.hand), first))

    def seat_of(self, player_id: int) -> int | None:
        """The seat that the player was dealt, or took over during the hand."""
        if player_id in self.dealt_to:
            return self.dealt_to.index(player_id)
        made = zip(self.hand.calls, self.authors, strict=True)
        return next((call.seat for call, author in made if author.player == player_id), None)

    def view(self, state: Hand, seat: int) -> SeatView:
        """What the seat knew at one of `states`."""
        seen = senas_in_view(self.senas, state, seat)
        heard = tuple(said for said in self.talk if said.after_call <= len(state.calls))
        return view_of(
            state,
            seat,
            senas_on=self.rules.senas,
            senas=seen,
            tallies=self.tallies,
            talk=heard,
            candour=self.candour,
        )
