"""The flow of play: each function takes a table and returns the next one, or refuses."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.bots.replies import candour_after
from games.engine import play
from games.engine.calls import Call, Kind
from games.engine.talk import Phrase, spoken_now
from games.engine.tally import tallies_after
from games.state import durations, lesson, seating
from games.state.computers import Taken, chairs_for
from games.state.dealing import SHUFFLED, Dealer, Seeded
from games.state.notices import noted
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Author, Happening, Person, Setup, Source, Table

#: The rules set no limit, but each call stores the whole hand. The refusal's words give this number too.
MOST_MUS_ROUNDS = 500


class Moment(Struct, frozen=True):
    """What a move needs from the world. `pace` multiplies the pauses that exist for show."""

    now: datetime
    rng: Random
    pace: float


def begin(
    setup: Setup,
    people: Sequence[Person | None],
    moment: Moment,
    dealer: Dealer | None = None,
    taken: Taken | None = None,
) -> Table:
    """A new match, not yet stored. Computers take the seats that `people` leaves empty."""
    table = Table(
        match_id=0,
        setup=setup,
        chairs=chairs_for(people, moment.rng, taken),
        gaze_seed=dealer.dice_seed if isinstance(dealer, Seeded) else moment.rng.randbytes(16).hex(),
        dealer=dealer,
        hand_number=1,
        hand=_dealer(setup, dealer).deal(setup.rules, 1, None, moment.rng),
        dealt_to=tuple(person.id if person else None for person in people),
        opens_at=moment.now,
        senas_at=moment.now,
        spoke_at=moment.now,
        woke_at=moment.now,
    )
    return _new_question(table, 0, moment)


def check_prompt(table: Table, prompt: str) -> None:
    if table.closed:
        raise TableRefusedError(TableRefusal.MATCH_OVER)
    if prompt != table.prompt:
        raise TableRefusedError(TableRefusal.TOO_LATE)


def make_call(table: Table, call: Call, author: Author, moment: Moment) -> Table:
    before = table.hand
    if table.policy.guided:
        _check_script(table, call)
    if table.awaits_partner(call.seat):
        raise TableRefusedError(TableRefusal.PARTNER_FIRST)
    if call.kind is Kind.MUS and before.mus_rounds >= MOST_MUS_ROUNDS:
        play.check(before, call)
        if author.source is Source.PLAYER:
            raise TableRefusedError(TableRefusal.MUS_TOO_LONG)
        call = Call(call.seat, Kind.NO_HAY_MUS)
    draws = _dealer(table.setup, table.dealer).draws(table.hand_number, before, call, moment.rng)
    hand = play.apply(before, call, draws)
    if author.source is Source.CLOCK and author.player is not None:
        table = noted(table, Happening.OUT_OF_TIME, call.seat, author.player)
    table = replace(table, hand=hand, authors=(*table.authors, author), spoke_at=moment.now)
    return table if hand.question == before.question else _new_question(table, len(before.events), moment)


def defer(table: Table, seat: int, moment: Moment) -> Table:
    if not table.may_defer(seat):
        raise TableRefusedError(TableRefusal.NOTHING_TO_DEFER)
    talk = (*table.talk, spoken_now(table.hand, seat, Phrase.TU_DIRAS))
    return replace(table, deferred=table.deferred | {seat}, talk=talk, spoke_at=moment.now)


def get_ready(table: Table, seat: int) -> Table:
    if not table.hand.over:
        raise TableRefusedError(TableRefusal.HAND_IN_PLAY)
    return replace(table, ready=table.ready | {seat})


def go_on(table: Table, moment: Moment) -> Table:
    """After a count: deal the next hand, or close a match that has been won."""
    if table.winner is not None:
        return close(table)
    table = seating.seat_heirs(replace(table, notices=()), moment.now)
    number = table.hand_number + 1
    table = replace(
        table,
        hand_number=number,
        hand=_dealer(table.setup, table.dealer).deal(table.rules, number, table.hand, moment.rng),
        dealt_to=tuple(chair.person.id if chair.person else None for chair in table.chairs),
        authors=(),
        senas=(),
        talk=(),
        candour=candour_after(table.candour, table.hand, table.talk),
        notices=tuple(replace(notice, after_call=0) for notice in table.notices),
        previous=table.hand,
        standing=table.standing.after(table.hand, table.rules),
        tallies=tallies_after(table.tallies, table.hand.events),
        ready=frozenset(),
    )
    return _new_question(table, 0, moment)


def close(table: Table) -> Table:
    return replace(table, closed=True)


def _dealer(setup: Setup, chosen: Dealer | None) -> Dealer:
    return chosen or (lesson.DEALER if setup.policy.guided else SHUFFLED)


def _check_script(table: Table, call: Call) -> None:
    play.check(table.hand, call)
    if not lesson.is_scripted(table.hand_number, table.hand, call):
        raise TableRefusedError(TableRefusal.OFF_THE_LESSON)


def _new_question(table: Table, first_event: int, moment: Moment) -> Table:
    events, corrido = table.hand.events, table.hand.deal.corrido
    new = range(first_event, len(events))
    second = timedelta(seconds=moment.pace * table.speed_factor)
    shown_for = sum(
        durations.hold(events, index, senas_on=table.rules.senas, corrido=corrido) for index in new
    )
    opens_at = moment.now + shown_for * second
    fresh_cards = any(durations.opens_senas(events[index], corrido) for index in new)
    senas_at = opens_at - durations.SENA_WINDOW * second if fresh_cards else table.senas_at
    return replace(table, opens_at=opens_at, senas_at=senas_at, deferred=frozenset())
