"""Judges a seat's decisions from what it knew at the time, never from how they turned out."""

from collections.abc import Iterable
from enum import StrEnum
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from games.bots.lineup import Lineup
from games.bots.playouts import Choice
from games.bots.review import Option, game_chance
from games.engine.calls import Call
from games.engine.cards import Cards
from games.engine.envites import Envite
from games.engine.lances import Phase
from games.engine.seats import Score, next_seat, pair_of
from games.engine.view import SeatView
from games.state.table import Source
from games.study.advice import NEAR_TIE, runner_up, shown_lances, weigh
from games.study.convention import meaning
from games.study.played import PlayedHand
from games.study.reasons import Reason, reason_for
from games.study.trials import Trials

#: Raise it when stored reviews are wrong, and they are made again.
VERSION = 5
#: A gap is real only beyond this many standard errors.
SURE = 3
#: Sampling error says nothing of the model's own bias, so a mistake must also cost this much.
MISTAKE = 0.03
#: Below this a gap is not worth a word, however sure.
NEGLIGIBLE = 0.005
KEY_MOMENTS = 3
#: Deals for a call that differs from a clear choice, and new ones for a doubtful mistake.
FIRST_LOOK, SECOND_LOOK = 128, 600


class Verdict(StrEnum):
    SAME = "same"
    CLOSE = "close"
    BETTER = "better"
    SLIP = "slip"
    MISTAKE = "mistake"


class Gap(Struct, frozen=True):
    """How much more chance of winning the game another call had than the one that was made."""

    call: Call
    size: float
    error: float
    #: The other call is "Tú dirás".
    defers: bool = False

    @property
    def is_real(self) -> bool:
        return abs(self.size) > max(SURE * self.error, NEGLIGIBLE)


class Decision(Struct, frozen=True):
    """Reviews store these by field name, so a new field needs a default."""

    #: The call's place among the hand's events.
    event: int
    phase: Phase
    cards: Cards
    score: Score
    envite: Envite | None
    made: Call
    #: The pair's chance in the lance being played, or in each lance during the mus.
    lances: dict[Phase, float]
    #: The coach's call, which is the best plain one.
    hard: Gap
    #: The coach's call. If that was made, the best other plain one, or the same again if there is none.
    alternative: Gap
    hinted: bool = False
    #: Of winning the game, after the call that was made.
    chance: float | None = None
    #: What was made is "Tú dirás", and `made` is then a no quiero.
    defers: bool = False
    #: For the coach's call, or for the one that was made if that proved better.
    reason: Reason | None = None

    @property
    def verdict(self) -> Verdict:
        if (self.hard.call, self.hard.defers) == (self.made, self.defers):
            return Verdict.SAME
        # The coach gives up a near tie knowingly, for the conventional call.
        if not self.hard.is_real or -NEAR_TIE <= self.hard.size < 0:
            return Verdict.CLOSE
        if self.hard.size < 0:
            return Verdict.BETTER
        return Verdict.MISTAKE if self.hard.size >= MISTAKE else Verdict.SLIP

    @property
    def cost(self) -> float:
        """The chance of the game that it gave away, if the review faults it."""
        return self.hard.size if self.verdict in (Verdict.SLIP, Verdict.MISTAKE) else 0.0

    @property
    def importance(self) -> tuple[bool, float]:
        """Mistakes first; then the decisions on which most chance surely hung."""
        agreed = self.verdict is Verdict.SAME
        gap = self.alternative if agreed else self.hard
        size = abs(gap.size) if gap.is_real else abs(gap.size) - SURE * gap.error
        if agreed and size > 0:
            # Much hangs on refusing an órdago with nothing, but there is nothing to learn from it.
            chance = fmean(self.lances.values())
            size *= 4 * chance * (1 - chance)
        return self.verdict is Verdict.MISTAKE, size


class HandReview(Struct, frozen=True):
    #: The pair's chance of winning the game, at the deal and after the count.
    before: float
    after: float
    decisions: tuple[Decision, ...]
    #: The `VERSION` that made it. The first stored none.
    version: int = 1


def review_hand(played: PlayedHand, seat: int) -> HandReview:
    """Only the calls that the person made, not a stand-in or the clock, and none in a skipped round."""
    first = played.calls_skipped
    made = zip(played.states(first)[:-1], played.hand.calls[first:], played.authors[first:], strict=True)
    decisions = tuple(
        judge(played.view(state, seat), call, played.lineup, hinted=(seat, len(state.calls)) in played.hints)
        for state, call, author in made
        if call.seat == seat and author.source is Source.PLAYER
    )
    return replace(swing(played, seat), decisions=decisions)


def swing(played: PlayedHand, seat: int) -> HandReview:
    """A review without its decisions, which takes no time."""
    hand, pair = played.hand, pair_of(seat)

    def chance(score: Score, mano: int) -> float:
        return game_chance(score, mano, pair, reyes=hand.deal.variant, target=hand.deal.target)

    after = chance(hand.score, next_seat(hand.mano)) if hand.winner is None else float(hand.winner == pair)
    return HandReview(chance(hand.deal.score, hand.deal.mano), after, (), VERSION)


def judge(
    view: SeatView, made: Call, lineup: Lineup, *, hinted: bool = False, defers: bool = False
) -> Decision:
    """By the estimate that a hint gives, so following one is never a fault. `defers` is "Tú dirás"."""
    weighed = weigh(view, lineup)
    best, trials = weighed.best, weighed.trials
    alike = (one.call for one in weighed.choices if meaning(one.call, view) == meaning(made, view))
    own = Choice(next(alike, made), defers)

    def gap(other: Choice, source: Trials) -> Gap:
        return Gap(other.call, *source.gain(other, own), other.defers)

    source = trials
    if own == best:
        coach, other = Gap(made, 0, 0, defers), runner_up(view, weighed)
        alternative = gap(other, trials) if other else coach
    else:
        if not trials.deals:
            trials.deal(FIRST_LOOK)
        trials.play([own, best])
        coach = gap(best, trials)
        # New deals, so that bad luck in the first look does not carry into the second.
        if coach.size + coach.error >= MISTAKE > coach.size - SURE * coach.error:
            source = Trials(view, lineup, seed=1)
            source.deal(SECOND_LOOK)
            source.play([own, best])
        coach = alternative = gap(best, source)
    share = trials.partners_share
    decision = Decision(
        event=len(view.events),
        phase=view.phase,
        cards=view.cards,
        score=view.score,
        envite=view.envite,
        made=made,
        lances=shown_lances(trials),
        hard=coach,
        alternative=alternative,
        hinted=hinted,
        chance=source.chance(own),
        defers=defers,
    )
    better = own if decision.verdict is Verdict.BETTER else best
    reason = reason_for(view, better, decision.lances, partners_share=share, last_chance=weighed.last_chance)
    return replace(decision, reason=reason)


def gap_between(made: Option, other: Option) -> Gap:
    """Errors are measured against the best option: the sum is exact if either is it, else a ceiling."""
    return Gap(other.call, other.chance - made.chance, made.loss_error + other.loss_error)


def key_moments(reviews: Iterable[tuple[int, HandReview]]) -> list[tuple[int, Decision]]:
    """The decisions that mattered most, each with its hand's number."""
    decisions = [(number, decision) for number, review in reviews for decision in review.decisions]
    return sorted(decisions, key=lambda one: one[1].importance, reverse=True)[:KEY_MOMENTS]
