"""Computer players. They see a `SeatView` and nothing else. See docs/developing/computer-players.md."""

from games.bots.levels import Level, choose
from games.bots.manners import Partner

__all__ = ["Level", "Partner", "choose"]
