"""What a room adds around the table: the stage, and the menu's part of it."""

from games.engine.seats import pair_of, speaking_order
from games.engine.senas import Sena
from games.state.public import PublicTable
from games.state.purpose import Replays
from games.state.table import Table
from games.table import words
from games.table.region import EMPTY, Region, Regions
from rooms.screens import offers, turns
from rooms.screens.lobby import RulesCard
from rooms.screens.offers import Watching
from rooms.screens.sponsorship import sponsorship
from rooms.state.room_view import RoomView


class Door(Region, frozen=True):
    template = "rooms/_door.html"

    answerable: bool
    partner_only: bool
    for_a_seat: bool = True


class Stage(Region, frozen=True):
    template = "rooms/_stage.html"

    match_id: int
    seat: int | None
    solo: bool
    senas: bool
    #: Shows a finished hand, not a live one.
    replay: bool = False
    hints: bool = True
    #: Where anyone looks makes no difference to who sees a seña.
    duplicate: bool = False

    @property
    def places(self) -> list[tuple[str, int]]:
        """The viewer is at the bottom, and the next to speak on their right."""
        return list(zip(("bottom", "right", "top", "left"), speaking_order(self.seat or 0), strict=True))

    @property
    def sena_names(self) -> list[tuple[Sena, str]]:
        return [(sena, str(name)) for sena, name in words.SENAS.items()]

    @property
    def near(self) -> int:
        return pair_of(self.seat or 0)

    @property
    def far(self) -> int:
        return 1 - self.near


class StageAttributes(Region, frozen=True):
    """The stage's attributes on a first load. After that, frames set them."""

    phase: str
    prompt: str


class EarlierHands(Region, frozen=True):
    template = "rooms/_earlier_hands.html"

    match_id: int


class VoiceTools(Region, frozen=True):
    template = "voice/_tool.html"


def regions(snapshot: RoomView, table: PublicTable | Table, viewer_id: int) -> Regions:
    # Once the match is closed, its result has the way to the review.
    replays_open = not table.closed and table.setup.policy.replays is Replays.OPEN
    shown: Regions = {
        "table-rules": RulesCard(table.setup),
        "earlier-hands": EarlierHands(table.match_id) if table.hand_number > 1 and replays_open else EMPTY,
    }
    if not snapshot.solo:
        shown["voice-tools"] = EMPTY if snapshot.seat_of(viewer_id) is None else VoiceTools()
        shown["table-patronage"] = sponsorship(snapshot, viewer_id) or EMPTY
        shown["table-queue"] = turns.queue_for(snapshot, viewer_id, "menu") or EMPTY
    if table.seat_of(viewer_id) is None:
        seated_for_the_next = Watching((), (), claiming=False, inheriting=True)
        # Once the match is closed, its result holds the offers.
        shown["watching"] = (
            EMPTY
            if table.closed or (snapshot.booked and table.ended)
            else offers.watching(snapshot, viewer_id) or seated_for_the_next
        )
    return shown
