"""Each event in a sentence, for the log, screen readers and `mus replay`."""

from collections.abc import Sequence

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.cards import Cards
from games.engine.lances import Phase
from games.engine.seats import SEATS, pair_of, partner_of, rivals_of
from games.engine.senas import Sena
from games.engine.variant import Variant
from games.table import words
from games.table.cast import Cast, Sides
from games.table.wording import gettext as _
from games.table.wording import remembered


def tell(events: Sequence[ev.Event], reyes: Variant | int, cast: Cast, start: int = 0) -> list[str]:
    """One sentence for each event from `start`; empty for those that need none."""
    shown = next((event.cards for event in reversed(events) if isinstance(event, ev.Shown)), ())
    return [sentence(event, shown, reyes, cast) for event in events[start:]]


def sentence(event: ev.Event, shown: tuple[Cards, ...], reyes: Variant | int, cast: Cast) -> str:
    match event:
        case ev.Dealt(mano):
            return _("New hand. Mano: %(name)s") % {"name": cast.name(mano)}
        case ev.Called(kind=Kind.DESCARTE):
            return ""
        case ev.Called(seat=seat, kind=kind, amount=amount, facing=facing):
            return labelled(cast.name(seat), words.call_name(kind, amount, facing=facing))
        case ev.Reshuffled():
            return _("The stock ran out, so the discards are shuffled")
        case ev.Drew(counts):
            return labelled(
                _("Cards drawn"), ", ".join(f"{cast.name(seat)} {counts[seat]}" for seat in SEATS)
            )
        case ev.ManoMoved(mano):
            return _("Mus corrido. Mano: %(name)s") % {"name": cast.name(mano)}
        case ev.Declared(lance, holds):
            holders = ", ".join(cast.name(seat) for seat in SEATS if holds[seat]) or _("nobody")
            return labelled(_("With pares") if lance is Phase.PARES else _("With juego"), holders)
        case ev.Opened(lance):
            return str(words.PHASES[lance])
        case ev.Settled(lance, how):
            silent = how in (ev.How.REFUSED, ev.How.NOBODY)
            return "" if silent else labelled(words.PHASES[lance], outcome(event))
        case ev.DejePaid(lance, pair, amount):
            return labelled(words.PHASES[lance], deje(pair, amount, cast.sides, event.extra))
        case ev.Shown(cards):
            held = map(Variant.of(reyes).strength, cards)
            hands = (
                labelled(cast.name(seat), words.name_in_lance(one, Phase.GRANDE))
                for seat, one in enumerate(held)
            )
            return _("Cards up. %(hands)s") % {"hands": "; ".join(hands)}
        case ev.Counted():
            told = labelled(words.PHASES[event.lance], reason(event, shown, reyes, cast.sides))
            return labelled(told, cast.sides.gain(event.pair, event.amount)) if event.amount else told
        case ev.GameWon(pair):
            return cast.sides.game_won(pair)


def gesture(seat: int, sena: Sena, cast: Cast) -> str:
    return labelled(cast.name(seat), words.SENAS[sena])


def labelled(label: object, text: object) -> str:
    return _("%(label)s: %(text)s") % {"label": label, "text": text}


def outcome(settled: ev.Settled) -> str:
    match settled.how:
        case ev.How.EN_PASO:
            return _("en paso")
        case ev.How.ACCEPTED:
            return _("%(stake)s accepted") % {"stake": settled.stake}
        case ev.How.REFUSED:
            return _("refused")
        case ev.How.ORDAGO:
            return _("órdago accepted")
        case ev.How.UNCONTESTED:
            return _("unopposed")
        case ev.How.NOBODY:
            return _("nobody")


def deje(pair: int, amount: int, sides: Sides, extra: int = 0) -> str:
    told = _("deje, %(gain)s") % {"gain": sides.gain(pair, amount)}
    parts = {"deje": told, "usual": amount - extra, "extra": extra}
    return _("%(deje)s (%(usual)s + %(extra)s extra for the raise)") % parts if extra else told


def reason(
    counted: ev.Counted, shown: tuple[Cards, ...], reyes: Variant | int, sides: Sides | None = None
) -> str:
    """Why a lance paid what it did: the winning cards, with their worth in brackets, and the betting."""
    if counted.settled.how is ev.How.REFUSED and not counted.amount:
        gain = (sides or Sides(None)).gain(counted.pair, counted.settled.stake)
        return _("refused, deje paid: %(gain)s") % {"gain": gain}
    return f"{winning_hand(counted, shown, Variant.of(reyes))}, {outcome(counted.settled)}"


@remembered
def winning_hand(counted: ev.Counted, shown: tuple[Cards, ...], variant: Variant) -> str:
    lance, how = counted.lance, counted.settled.how
    held = [variant.strength(cards) for cards in shown]
    best = held[counted.seat]
    cards = words.name_in_lance(best, lance)
    if how is not ev.How.ORDAGO and lance is Phase.PUNTO:
        cards += " (1)"
    elif how is not ev.How.ORDAGO and lance in (Phase.PARES, Phase.JUEGO):
        holders = [one for one in (best, held[partner_of(counted.seat)]) if one.holds(lance)]
        cards = " + ".join(f"{words.name_in_lance(one, lance)} ({one.worth(lance)})" for one in holders)
    tied = any(held[rival].key(lance) == best.key(lance) for rival in rivals_of(counted.seat))
    if tied and counted.settled.pair != pair_of(counted.seat):
        cards = _("%(cards)s by mano") % {"cards": cards}
    return cards
