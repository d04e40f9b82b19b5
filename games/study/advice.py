"""The coach's advice: a call and its figures, all from one set of `Trials`."""

from statistics import fmean

from msgspec import Struct

from games.bots.hard import trained
from games.bots.last_chance import ALL_BUT_LOST
from games.bots.lineup import ALL_HARD, Lineup
from games.bots.odds import load_tables
from games.bots.playouts import Choice
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.seats import partner_of
from games.engine.view import SeatView
from games.study import convention
from games.study.convention import FAVOURITE
from games.study.trials import Trials

#: The first round has this many deals, and each later one doubles their number.
DEALS = 128
ROUNDS = 3
#: The chance in a lance that is shown comes from at least this many times `DEALS`.
_COUNTED = 3
#: A choice gives way to a less conventional one only if that adds more than this to an even game's chance.
NEAR_TIE = 0.005
#: And this many standard errors.
_BENEFIT_OF_DOUBT = 0.5
#: Both again, for discards: the best of fifteen is often just the luckiest.
_DISCARD_MARGINS = 0.02, 1.5
#: And for a bluff to be worth a mention.
_BLUFF_MARGINS = NEAR_TIE, 2
#: A choice is tried again while it is within this many standard errors of being the advice.
_IN_THE_RUNNING = 1.5
#: But not once the error is this small, since little can then be lost.
_PRECISE = 0.005
#: With less chance of the game than this, to fight is the convention.
_AS_GOOD_AS_LOST = 0.03


class Outlook(Struct, frozen=True):
    choice: Choice
    #: Of winning the game.
    chance: float


class Advice(Struct, frozen=True):
    #: A legal call. With `defers`, it is what to say if "Tú dirás" cannot be said.
    call: Call
    #: The pair's chance in the lance being played, or in each lance during the mus.
    lances: dict[Phase, float]
    defers: bool = False
    #: The chance of winning the game, and the same for the best call of another kind.
    chance: float | None = None
    runner_up: Outlook | None = None
    #: A bluff that clearly does better than the call against these rivals. It is never the call itself.
    bluff: Outlook | None = None
    #: Of the deals in which the pair wins the lance being played, the share that the partner's cards win.
    partners_share: float = 0
    #: Passing or refusing all but loses the game, so the call fights, even as the underdog.
    last_chance: bool = False


class Weighed(Struct, frozen=True):
    best: Choice
    #: A clear choice needs none, so they may be empty until `runner_up` is called.
    trials: Trials
    choices: list[Choice]
    last_chance: bool = False


def prepare() -> None:
    """Builds the tables that the first advice would otherwise wait for."""
    trained()
    load_tables()


def advise(view: SeatView, lineup: Lineup = ALL_HARD, *, may_defer: bool = True) -> Advice:
    """The same arguments give the same advice."""
    weighed = weigh(view, lineup, may_defer=may_defer)
    best, trials, other = weighed.best, weighed.trials, runner_up(view, weighed)
    chance, bluff, share = trials.chance(best), _good_bluff(view, weighed), trials.partners_share
    lances = shown_lances(trials)

    def outlook(choice: Choice | None) -> Outlook | None:
        return Outlook(choice, min(max(chance + trials.gain(choice, best)[0], 0), 1)) if choice else None

    return Advice(
        call=best.call,
        lances=lances,
        defers=best.defers,
        chance=chance,
        runner_up=outlook(other),
        bluff=outlook(bluff),
        partners_share=share,
        last_chance=weighed.last_chance,
    )


def weigh(view: SeatView, lineup: Lineup, *, may_defer: bool = True) -> Weighed:
    """The most conventional plain choice that no other clearly beats. Only close ones are played out."""
    # A review cannot tell whether a person has already handed the answer over, and no computer does.
    beside_a_computer = view.seat is not None and partner_of(view.seat) not in lineup.humans
    choices = convention.choices_at(view, may_defer=may_defer and beside_a_computer)
    trials, desperate = Trials(view, lineup, seed=0), convention.is_desperate(view)
    if clear := convention.clear_choice(view, choices):
        return Weighed(clear, trials, choices, last_chance=clear.call.kind is Kind.ORDAGO)
    beaten: set[Choice] = set()
    for _ in range(ROUNDS):
        trials.deal(trials.deals or DEALS)
        usual = convention.in_usual_order(view, choices, trials.lances, trials.partners_share)
        order = [one for one in usual if one not in beaten] or usual[:1]
        if desperate:
            order = _with_the_fight(view, order, trials)
        best, rivals = _best_of(view, order, trials)
        beaten |= set(order) - {best, *rivals}
        if not rivals:
            break
    return Weighed(best, trials, choices, desperate and _is_last_chance(view, best, trials))


def runner_up(view: SeatView, weighed: Weighed) -> Choice | None:
    """The best plain choice that is not much the same: another size of bet would teach little.

    It also plays the advice out, if nothing has yet.
    """
    best, trials = weighed.best, weighed.trials
    if not trials.deals:
        trials.deal(DEALS)
    usual = convention.in_usual_order(view, weighed.choices, trials.lances, trials.partners_share)
    # The other discards are too many to play out for a line that a hint does not show.
    others = [one for one in usual if one != best and not one.call.cards]
    unlike = [one for one in others if one.call.kind is not best.call.kind and not one.defers]
    trials.play([best, *(one for one in unlike or others if not trials.has_played(one))])

    def assured_gain(one: Choice) -> float:
        gain, error = trials.gain(one, best)
        return gain - error

    return max(unlike or others, key=assured_gain, default=None)


def shown_lances(trials: Trials) -> dict[Phase, float]:
    """Counted over more deals than the call needed, unless that would change who is the favourite."""
    weighed = trials.lances
    if (missing := _COUNTED * DEALS - trials.deals) > 0:
        trials.deal(missing)
    before, after = (fmean(one.values()) >= FAVOURITE for one in (weighed, trials.lances))
    return trials.lances if before == after else weighed


def _best_of(view: SeatView, order: list[Choice], trials: Trials) -> tuple[Choice, list[Choice]]:
    """The first that no other beats, and those that more deals might put in its place."""
    if len(order) == 1:
        return order[0], []
    trials.play(order)
    tie, doubt = _DISCARD_MARGINS if view.phase is Phase.DESCARTE else (NEAR_TIE, _BENEFIT_OF_DOUBT)
    # All gaps shrink as a game is decided.
    tie *= 4 * trials.chance(order[0]) * (1 - trials.chance(order[0]))

    def beats(one: Choice, other: Choice, errors: float) -> bool:
        gain, error = trials.gain(one, other)
        return gain > tie + errors * error

    best = next(one for one in order if not any(beats(other, one, doubt) for other in order))
    place = order.index(best)
    close = [
        *(one for one in order[:place] if not beats(best, one, doubt + _IN_THE_RUNNING)),
        *(one for one in order[place + 1 :] if beats(one, best, doubt - _IN_THE_RUNNING)),
    ]
    return best, close if any(trials.gain(one, best)[1] > _PRECISE for one in close) else []


def _with_the_fight(view: SeatView, order: list[Choice], trials: Trials) -> list[Choice]:
    """Adds the órdago, even as the underdog, if every other choice all but loses the game."""
    fight = convention.fighting_choice(view)
    others = [one for one in order if one != fight]
    trials.play([*others, fight])
    otherwise = max(map(trials.chance, others), default=0)
    if otherwise < _AS_GOOD_AS_LOST:
        return [fight, *others]
    return [*others, fight] if otherwise < ALL_BUT_LOST else order


def _is_last_chance(view: SeatView, best: Choice, trials: Trials) -> bool:
    quiet = Choice(Call(best.call.seat, Kind.PASO if Kind.PASO in view.legal else Kind.NO_QUIERO))
    if best.call == quiet.call:
        return False
    trials.play([quiet])
    return trials.chance(quiet) < ALL_BUT_LOST


def _good_bluff(view: SeatView, weighed: Weighed) -> Choice | None:
    """The smallest bet, where the pair is the underdog and it clearly beats giving up."""
    best, trials = weighed.best, weighed.trials
    bluff = Choice(Call(best.call.seat, Kind.ENVIDO, convention.BETS[0]))
    gives_up = best.call.kind in (Kind.PASO, Kind.NO_QUIERO) and not best.defers
    if not gives_up or bluff not in weighed.choices or trials.lances[view.phase] >= FAVOURITE:
        return None
    trials.play([bluff])
    (gain, error), (least, errors) = trials.gain(bluff, best), _BLUFF_MARGINS
    return bluff if gain > least + errors * error else None
