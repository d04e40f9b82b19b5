"""Secret links, which make a browser an organiser."""

from rooms.common.refusals import first_or_refuse
from rooms.tournaments import limits, refusals
from rooms.tournaments.models import Event, Organiser, Tournament, new_secret
from rooms.tournaments.services.access import Actor, hold, lock


def with_secret(secret: str) -> Organiser:
    return first_or_refuse(
        Organiser.objects.filter(secret=secret.lower()).select_related("tournament"), refusals.UNKNOWN_LINK
    )


def admit(secret: str, player_id: int) -> None:
    with lock(with_secret(secret).tournament_id):
        with_secret(secret).players.add(player_id)


def add_second(tournament_id: int, player_id: int) -> None:
    with hold(tournament_id, player_id) as actor:
        actor.require_founder()
        actor.tournament.organisers.get_or_create(number=limits.ORGANISERS)


def remove_second(tournament_id: int, player_id: int) -> None:
    with hold(tournament_id, player_id) as actor:
        actor.require_founder()
        actor.tournament.organisers.exclude(number=1).delete()


def replace_link(tournament_id: int, player_id: int, old_secret: str) -> None:
    """Their other browsers lose the role. Only the link that they meant, so a second tap does nothing."""
    with hold(tournament_id, player_id) as actor:
        me = actor.require_organiser()
        if me.secret == old_secret:
            me.secret = new_secret()
            me.save(update_fields=["secret"])
            me.players.set([player_id])


def replacements(tournament: Tournament) -> int:
    return tournament.events.filter(kind=Event.Kind.NEW_ORGANISER).count()


def replace_founder(tournament_id: int, after: int) -> Organiser | None:
    """For the site's operator, who saw so many `replacements`, so a second press does nothing."""
    with lock(tournament_id) as tournament:
        if after != replacements(tournament):
            return None
        founder = tournament.organisers.update_or_create(number=1, defaults={"secret": new_secret()})[0]
        founder.players.clear()
        Actor(tournament).log(Event.Kind.NEW_ORGANISER)
        return founder
