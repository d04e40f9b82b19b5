from games.table.region import EMPTY, Region
from rooms.state.room_view import RoomView
from stats.achievements import ACHIEVEMENTS, Achievement


class Unlocks(Region, frozen=True):
    """What the viewer has earned in the game. It belongs to its last frame, which follows the count."""

    template = "stats/_unlocks.html"

    keys: tuple[str, ...]

    @property
    def achievements(self) -> list[Achievement]:
        return [ACHIEVEMENTS[key] for key in self.keys if key in ACHIEVEMENTS]


def earned_by(snapshot: RoomView, player_id: int) -> Region:
    # The snapshot keeps its unlocks into the next hand.
    if not (snapshot.table and snapshot.table.hand_is_over):
        return EMPTY
    keys = tuple(key for owner, key in snapshot.unlocks if owner == player_id)
    return Unlocks(keys) if keys else EMPTY
