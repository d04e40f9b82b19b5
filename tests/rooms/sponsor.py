"""A small sponsor that books one room, and remembers all that it is told."""

from datetime import timedelta

from msgspec.structs import replace

from accounts.models import Player
from games import signals
from rooms.state import sponsors
from rooms.state.sponsors import BookedSeat, Booking, Sponsor

NAMES = ("Ane Etxeberria", "Nerea Goñi", "Jon Arrieta", "Iker Sanz")
GRACE = timedelta(minutes=15)
ADDRESS = "/rules/"


class Cup:
    def __init__(self, player_ids, starts_at, grace=GRACE):
        places = tuple(map(BookedSeat, NAMES, player_ids))
        self.booking = Booking(places=places, watchers=True, starts_at=starts_at, grace=grace)
        self.heard = []
        self._receivers = {
            sponsors.dealt: lambda **_: self.heard.append("dealt"),
            sponsors.walkover_claimed: self._note_walkover,
            signals.player_departed: lambda departure, **_: self.heard.append(
                (departure.why, departure.seat)
            ),
            signals.match_ended: lambda table, **_: self.heard.append(("ended", table.winner)),
        }

    def __enter__(self):
        self._real_reader, sponsors.readers["tournament"] = sponsors.readers["tournament"], self.describe
        for signal, receiver in self._receivers.items():
            signal.connect(receiver)
        return self

    def __exit__(self, *exception):
        sponsors.readers["tournament"] = self._real_reader
        for signal, receiver in self._receivers.items():
            signal.disconnect(receiver)

    def describe(self, room=None):
        return self.booking and Sponsor("Copa de San Fermín", ADDRESS, {}, booking=self.booking)

    def change(self, **fields):
        self.booking = replace(self.booking, **fields)

    def give(self, seat, player_id, name=None):
        places = list(self.booking.places)
        places[seat] = BookedSeat(name or places[seat].name, player_id)
        self.change(places=tuple(places))

    def _note_walkover(self, pair, **_):
        """It leaves `decided` alone, so that tests show what the room guarantees by itself."""
        self.heard.append(("walkover", pair))
        self.change(walkover_for=pair)


class CupByName(Cup):
    """For a real server: a place is held by the latest player whose profile has its first name."""

    def describe(self, room=None):
        ids = dict(Player.objects.order_by("pk").values_list("name", "pk"))
        for seat, name in enumerate(NAMES):
            self.give(seat, ids.get(name.split()[0]))
        return super().describe()
