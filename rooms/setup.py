"""The level and rules chosen for a match, as rooms and players store them."""

import msgspec

from accounts.models import Player
from games.state.table import Setup


def read_setup(stored: object) -> Setup:
    return msgspec.convert(stored, Setup)


def remembered_setup(player: Player | None) -> Setup:
    return read_setup(player.last_setup) if player else Setup()


def remember_setup(player_id: int, setup: Setup) -> None:
    Player.objects.filter(pk=player_id).update(last_setup=msgspec.to_builtins(setup))
