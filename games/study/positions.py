"""A decision set as an exercise: one from a player's match, or one found in the computers' play."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.bots import Level, choose
from games.bots.lineup import Lineup
from games.bots.playouts import Choice
from games.engine.calls import Call, Kind, parse_words
from games.engine.chance import random_hands
from games.engine.hand import Deal, Hand, start
from games.engine.lances import LANCES, Phase
from games.engine.match import Rules
from games.engine.play import apply
from games.engine.seats import SEATS, partner_of
from games.engine.talk import Phrase
from games.engine.variant import Variant
from games.engine.view import SeatView, view_of
from games.state.table import Author
from games.study.convention import meaning, partner_is_asked
from games.study.played import PlayedHand
from games.study.review import Decision, judge

#: The answer that stands for "Tú dirás".
DEFER = "defer"
#: A drill weighs at most this many positions, and then sets the clearest.
WEIGHED = 6
#: In the last hands, the pair that leads needs at most this many piedras.
LAST_PIEDRAS = 8
_TARGET = Rules().target
#: Each quiet call, and the plainest bold one that can be made in its place.
_BOLDER = {Kind.MUS: "no_hay_mus", Kind.PASO: "envido 2", Kind.NO_QUIERO: "quiero"}


class Topic(StrEnum):
    CUT = "cut"
    DISCARD = "discard"
    BET = "bet"
    ANSWER = "answer"
    ENDGAME = "endgame"


class Position(Struct, frozen=True):
    #: Only to check that an answer is legal. Pages are made from the view.
    state: Hand
    seat: int
    view: SeatView
    lineup: Lineup

    @property
    def may_defer(self) -> bool:
        """Where the coach weighs "Tú dirás", which is only beside a computer."""
        return partner_is_asked(self.view) and partner_of(self.seat) not in self.lineup.humans

    def choice(self, words: str) -> Choice:
        """Reads an answer such as "envido 2", or raises `IllegalCallError`."""
        if words == DEFER and self.may_defer:
            return Choice(Call(self.seat, Kind.NO_QUIERO), defers=True)
        call = parse_words(self.seat, words)
        apply(self.state, call, min)
        return Choice(call)

    def same(self, one: Choice, other: Choice) -> bool:
        return one.defers == other.defers and meaning(one.call, self.view) == meaning(other.call, self.view)


def coach_choice(decision: Decision) -> Choice:
    return Choice(decision.hard.call, decision.hard.defers)


def authors_by_event(played: PlayedHand) -> dict[int, Author]:
    """Who made each studied call, by its place among the hand's events."""
    first = played.calls_skipped
    made = zip(played.states(first), played.authors[first:], strict=False)
    return {len(state.events): author for state, author in made}


def position_before(played: PlayedHand, decision: Decision) -> Position:
    seat = decision.made.seat
    state = next(one for one in played.states(played.calls_skipped) if len(one.events) == decision.event)
    view = played.view(state, seat)
    # This phrase is said with the paso that is being asked for.
    spoken_with_it = (seat, Phrase.HASTA_MI_COMPANERO, len(state.calls))
    talk = tuple(said for said in view.talk if (said.seat, said.phrase, said.after_call) != spoken_with_it)
    return Position(state, seat, replace(view, talk=talk), played.lineup)


def drill_position(topic: Topic, lance: Phase | None, seed: int, reyes: Variant | int) -> Position:
    """The seed picks a quiet answer or a bold one, and the first position where a review faults the other."""
    rng, weighed = Random(seed), []
    quiet = rng.random() < 1 / 2
    if lance is None and topic in (Topic.BET, Topic.ANSWER):
        lance = rng.choice(LANCES)
    candidates = (
        (position, call)
        for position, call in _computers_decisions(rng, Variant.of(reyes), late=topic is Topic.ENDGAME)
        if _is_about(position.view, topic, lance)
    )
    if topic is Topic.DISCARD:
        # The best two or three discards are always close, and the worst is always far behind.
        return next(candidates)[0]
    # A hand that raises is too plainly good to teach when to accept.
    bold = (Kind.QUIERO,) if topic is Topic.ANSWER else [kind for kind in Kind if kind not in _BOLDER]
    wanted = (position for position, call in candidates if call.kind in (_BOLDER if quiet else bold))
    for position in islice(wanted, WEIGHED):
        declining = next(kind for kind in position.view.legal if kind in _BOLDER)
        other = position.choice(_BOLDER[declining] if quiet else declining)
        decision = judge(position.view, other.call, position.lineup)
        if decision.cost:
            return position
        weighed.append((decision.hard.size, position))
    return max(weighed, key=lambda one: one[0])[1]


def _is_about(view: SeatView, topic: Topic, lance: Phase | None) -> bool:
    if view.envite is None:
        return topic is (Topic.CUT if view.phase is Phase.MUS else Topic.DISCARD)
    # While the partner can still answer, a refusal costs nothing, so there is little to choose.
    if partner_is_asked(view) or lance not in (None, view.phase):
        return False
    return topic in (Topic.ENDGAME, Topic.BET if Kind.PASO in view.legal else Topic.ANSWER)


def _computers_decisions(rng: Random, variant: Variant, *, late: bool) -> Iterator[tuple[Position, Call]]:
    """One seat's, in endless hands between four Hard players, each hand at a new score."""
    while True:
        score = [rng.randrange(_TARGET - LAST_PIEDRAS) for _ in range(2)]
        if late:
            score = [_TARGET - rng.randint(1, LAST_PIEDRAS), rng.randrange(_TARGET // 2, _TARGET)]
            rng.shuffle(score)
        mano, pupil, cards = rng.choice(SEATS), rng.choice(SEATS), random_hands(rng)
        deal = Deal(variant.reyes, _TARGET, mano, (score[0], score[1]), cards)
        hand, own = start(replace(deal, house_rules=variant.house_rules)), []
        while not hand.over:
            seat = hand.to_act[0]
            view = view_of(hand, seat, senas_on=False)
            call = choose(view, Level.HARD, rng)
            if seat == pupil:
                own.append((Position(hand, seat, view, Lineup(Level.HARD, frozenset({seat}))), call))
            hand = apply(hand, call, rng.choice)
        # Or the earliest lance would be the one that is always set.
        rng.shuffle(own)
        yield from own
