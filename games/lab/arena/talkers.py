"""Pairs that consult aloud before every decision, to measure what talk can gain."""

from enum import Enum, auto
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.bots.replies import candour_after, grade_of
from games.engine.hand import Hand
from games.engine.seats import pair_of, partner_of
from games.engine.talk import (
    ANSWERS,
    FAIR,
    GOOD,
    NO_CANDOUR,
    POOR,
    Candour,
    Spoken,
    allowed_phrases,
    question_in,
    spoken_now,
)
from games.engine.view import SeatView


class Habit(Enum):
    SILENT = auto()
    ASKS = auto()
    #: It asks, and every answer is false. The asker still learns the truth, as by an agreed code.
    LIES = auto()


class Conversation(Struct):
    """One game's talk. `habits` is by pair."""

    habits: tuple[Habit, Habit]
    rng: Random
    aloud: tuple[Spoken, ...] = ()
    #: The same phrases, as the speaker's partner understands them.
    meant: tuple[Spoken, ...] = ()
    candour: Candour = NO_CANDOUR

    def consult(self, hand: Hand, seat: int) -> None:
        habit, question, partner = self.habits[pair_of(seat)], question_in(hand.phase), partner_of(seat)
        if habit is Habit.SILENT or question not in allowed_phrases(hand, self.aloud, seat):
            return
        held = claimed = grade_of(hand.cards[partner], hand.phase, hand.deal.variant)
        if habit is Habit.LIES:
            claimed = self.rng.choice((GOOD, POOR)) if held == FAIR else GOOD + POOR - held
        asked = spoken_now(hand, seat, question)
        self.aloud += (asked, spoken_now(hand, partner, ANSWERS[question][claimed]))
        self.meant += (asked, spoken_now(hand, partner, ANSWERS[question][held]))

    def heard_in(self, view: SeatView, seat: int) -> SeatView:
        if not self.aloud and self.candour is NO_CANDOUR:
            return view
        ours = [pair_of(other) == pair_of(seat) for other in range(4)]
        talk = (
            meant if ours[said.seat] else said for said, meant in zip(self.aloud, self.meant, strict=True)
        )
        # Partners who understand each other hold no lie against each other.
        candour = (NO_CANDOUR[other] if ours[other] else record for other, record in enumerate(self.candour))
        return replace(view, talk=tuple(talk), candour=tuple(candour))

    def end_hand(self, hand: Hand) -> None:
        self.candour, self.aloud, self.meant = candour_after(self.candour, hand, self.aloud), (), ()
