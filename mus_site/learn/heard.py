"""A finished hand with its talk, so that a review knows what the player had heard."""

from msgspec.structs import replace

from games.engine.hand import Hand
from games.engine.talk import Candour, Spoken
from games.engine.view import SeatView
from games.study.played import PlayedHand


class HeardHand(PlayedHand, frozen=True, kw_only=True):
    talk: tuple[Spoken, ...]
    #: As it was at the deal.
    candour: Candour

    def view(self, state: Hand, seat: int) -> SeatView:
        heard = tuple(said for said in self.talk if said.after_call <= len(state.calls))
        return replace(super().view(state, seat), talk=heard, candour=self.candour)


def talk_in(played: PlayedHand) -> tuple[Spoken, ...]:
    return played.talk if isinstance(played, HeardHand) else ()
