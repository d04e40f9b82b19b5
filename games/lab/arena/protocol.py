"""The line of JSON that an `exec:` player reads for each decision."""

import json

from games.engine.calls import Call, Kind
from games.engine.events import Called, Drew
from games.engine.lances import Phase
from games.engine.variant import HouseRules
from games.engine.view import SeatView


def request_line(view: SeatView) -> str:
    return json.dumps(
        {
            "seat": view.seat,
            "reyes": view.reyes,
            **house_rules_entry(view.house_rules),
            "target": view.target,
            "mano": view.mano,
            "score": view.score,
            "cards": " ".join(view.cards),
            "phase": view.phase,
            "stake": view.envite.stake if view.envite else 0,
            "deje": view.envite.deje if view.envite else 0,
            "legal": view.legal,
            "calls": _calls(view),
            "declared": {lance: view.declared(lance) for lance in (Phase.PARES, Phase.JUEGO)},
            "senas": {seat: seen for seat, seen in enumerate(view.senas) if seen and seat != view.seat},
        }
    )


def house_rules_entry(house_rules: HouseRules) -> dict[str, list[str]]:
    """Nothing without any, as in a hand record."""
    return {"house_rules": sorted(house_rules)} if house_rules else {}


def _calls(view: SeatView) -> list[tuple[Phase, str]]:
    """A round's discards are listed once all four have chosen, since their counts are secret till then."""
    calls: list[tuple[Phase, str]] = []
    discarding: list[int] = []
    for event in view.events:
        if isinstance(event, Drew):
            calls += [(Phase.DESCARTE, f"{seat} descarte {event.counts[seat]}") for seat in discarding]
            discarding = []
        elif isinstance(event, Called) and event.kind is Kind.DESCARTE:
            discarding.append(event.seat)
        elif isinstance(event, Called):
            calls.append((event.phase, str(Call(event.seat, event.kind, event.amount))))
    return calls
