from django.db.models import Subquery
from django.db.models.functions import Coalesce

from games.models import Hand
from games.state.table import Table
from stats.models import Unlock


def unlocked_at(table: Table) -> tuple[tuple[int, str], ...]:
    """(player id, achievement key) for all that the table's game has earned; nothing until it is won."""
    if table.hand.winner is None:
        return ()
    earlier = Hand.objects.filter(match_id=table.match_id, number__lt=table.hand_number)
    last_game = earlier.filter(result__winner__in=(0, 1)).order_by("-number").values("number")[:1]
    earned = Unlock.objects.filter(match_id=table.match_id, number__gt=Coalesce(Subquery(last_game), 0))
    return tuple(earned.order_by("pk").values_list("player_id", "key"))
