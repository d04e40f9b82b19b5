from games.state.table import Table
from stats.models import Unlock


def unlocked_at(table: Table) -> tuple[tuple[int, str], ...]:
    """(player id, achievement key) for all that the table's hand has earned; nothing while it is in play."""
    if not table.hand.over:
        return ()
    earned = Unlock.objects.filter(match_id=table.match_id, number=table.hand_number)
    return tuple(earned.order_by("pk").values_list("player_id", "key"))
