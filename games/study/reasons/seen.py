"""What has happened in a hand, as a player would remember it."""

from itertools import takewhile

from games.bots.hearsay import current_talk
from games.engine.calls import Kind
from games.engine.events import Called, Drew
from games.engine.lances import Phase, Strength
from games.engine.seats import pair_of, partner_of, rivals_of
from games.engine.talk import Phrase
from games.engine.view import SeatView

#: In piedras: a lead that is worth a word, and how near the game a pair is when it is about to go out.
LEAD, NEARLY_OUT = 5, 5


class Seen:
    def __init__(self, view: SeatView) -> None:
        if view.seat is None:
            raise ValueError("a watcher makes no call")
        self.view, self.seat = view, view.seat
        self.partner, self.rivals = partner_of(view.seat), rivals_of(view.seat)
        self.held: Strength = view.variant.strength(view.cards)
        us = pair_of(view.seat)
        #: The piedras that each pair is short of the game, the player's first.
        self.needs = view.target - view.score[us], view.target - view.score[1 - us]
        self.lead = self.needs[1] - self.needs[0]
        self.is_pressed = self.needs[1] <= NEARLY_OUT and self.lead <= -LEAD

    def said(self, phase: Phase, *kinds: Kind) -> set[int]:
        """The seats that have made one of these calls in that phase, since the last draw."""
        recent = takewhile(lambda event: not isinstance(event, Drew), reversed(self.view.events))
        calls = (event for event in recent if isinstance(event, Called))
        return {call.seat for call in calls if call.phase is phase and call.kind in kinds}

    def partner_told(self, phrase: Phrase) -> bool:
        """In the phase being played."""
        talk = current_talk(self.view)
        return any(
            (one.seat, one.phrase, one.phase) == (self.partner, phrase, self.view.phase) for one in talk
        )

    def drew(self, seat: int) -> int | None:
        """At the last draw, if there was one."""
        draws = [event.counts[seat] for event in self.view.events if isinstance(event, Drew)]
        return draws[-1] if draws else None
