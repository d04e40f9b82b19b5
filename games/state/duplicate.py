"""The computers' dice at a duplicate table, where the same play meets the same answers at any speed.

All chance comes from the table's seed and the occasion, so no process and no clock has a say. Three more
rules keep a person from racing the computers: `Table.awaits_partner`, no question from a computer partner,
which would run out, and `waits_for_a_person`.
"""

from random import Random

from msgspec.structs import replace

from games.bots import hard
from games.bots.simulator import CATCH_RATE
from games.engine.events import Called
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.engine.view import SeatView
from games.state.dealing import Seeded
from games.state.table import SentSena, Table


def dice(table: Table, seat: int) -> Random:
    """A computer's, for its next call. What happened in another lance does not change them."""
    hand = table.hand
    spoken = sum(
        isinstance(event, Called) and (event.seat, event.phase) == (seat, hand.phase) for event in hand.events
    )
    return Random(f"{table.gaze_seed} thinks {table.hand_number} {hand.phase} {seat} {spoken}")


def hard_edition(table: Table) -> int:
    """The same cards meet the same computers, even after Hard has been trained again."""
    return table.dealer.hard_edition if isinstance(table.dealer, Seeded) else hard.EDITION


def catches(table: Table, rival: int, seat: int, sena: Sena) -> bool:
    """As often as with careless timing. Sending it again is no second roll."""
    occasion = f"{table.hand_number} {table.hand.mus_rounds} {seat} {sena} {rival}"
    return Random(f"{table.gaze_seed} catches {occasion}").random() < CATCH_RATE


def waits_for_a_person(table: Table) -> bool:
    """Whoever is asked along with computers speaks first, so that the record has one order."""
    return any(
        table.chairs[seat].played_by_person and not table.awaits_partner(seat) for seat in table.hand.to_act
    )


def computers_view(table: Table, seat: int) -> SeatView:
    """A person's seña counts from their next word, since only that has a fixed place among the calls."""
    return replace(table, senas=tuple(sent for sent in table.senas if _counts(table, sent))).view(seat)


def _counts(table: Table, sent: SentSena) -> bool:
    return (
        not table.chairs[sent.seat].played_by_person
        or any(call.seat == sent.seat for call in table.hand.calls[sent.after_call :])
        or any(
            (said.seat, said.phrase) == (sent.seat, Phrase.TU_DIRAS) and said.after_call >= sent.after_call
            for said in table.talk
        )
    )
