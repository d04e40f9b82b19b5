"""The level and rules chosen for a match, as rooms and players store them."""

from contextlib import suppress

import msgspec
from django.db import transaction

from accounts.changes import changes_in
from accounts.models import Player
from games.engine.record import UnknownRulesError
from games.state.table import Setup
from rooms.terms.forms import SetupForm


def read_setup(stored: object) -> Setup:
    try:
        return msgspec.convert(stored, Setup)
    except msgspec.ValidationError as error:
        raise UnknownRulesError(f"this version of Mus does not know the room's terms: {error}") from None


def remembered_setup(player: Player | None) -> Setup:
    """Choices that this version does not offer give way to the defaults, which the page then shows."""
    with suppress(UnknownRulesError):
        return read_setup(player.last_setup if player else {})
    return Setup()


def remember_setup(player_id: int, setup: Setup) -> None:
    """Without its purpose, which is not the player's to choose."""
    chosen = Setup(setup.rules, setup.level, setup.turn_clock, calm=setup.calm)
    Player.objects.filter(pk=player_id).update(last_setup=msgspec.to_builtins(chosen))


@transaction.atomic
def remember_changes(player_id: int, form: SetupForm) -> None:
    """Keeps the choices that were changed in a valid form, and leaves the rest as they are stored."""
    changed = SetupForm({name: form.data[name] for name in changes_in(form)})
    changed.full_clean()
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    remember_setup(player_id, changed.applied_to(remembered_setup(player)))
