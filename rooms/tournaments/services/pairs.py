"""What happens to a pair once it is entered: its link, its names, a substitute, a withdrawal."""

from django.db.models import Q

from accounts.text import isolated
from rooms.common.handover import Approver
from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.tournaments import refusals
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.lists import folded
from rooms.tournaments.models import Entrant, Event, Pair
from rooms.tournaments.services import consent, entries, identity, naming, progress, roster, tables
from rooms.tournaments.services.access import hold


def with_secret(secret: str) -> Pair:
    found = Pair.objects.filter(entrants__secret=secret.lower(), entrants__replaced=False)
    return first_or_refuse(found.select_related("tournament"), refusals.UNKNOWN_LINK)


def take_name(secret: str, player_id: int, entrant_id: int, name: str | None = None) -> None:
    """The link is all the proof there is, so it also takes a name back from a browser that was lost.

    One of a team, who has no name yet, may give theirs.
    """
    with hold(with_secret(secret).tournament_id, player_id) as actor:
        entrant = _entrant_of(with_secret(secret), entrant_id)
        if name is not None and entrant.player_id not in (None, player_id):
            # Both of a team were offered the same place, and the other was quicker.
            entrant = entrant.pair.entrants.playing().filter(unnamed=True, player=None).first() or entrant
        if actor.entrant == entrant or (name is not None and actor.pair_id == entrant.pair_id):
            return
        if actor.entrant and actor.pair_id != entrant.pair_id:
            raise RefusedError(refusals.ENTERED_AS, name=actor.entrant.shown)
        if actor.entrant:
            identity.release(actor.entrant)
        me = roster.member_with(actor.tournament, player_id)
        if (own := roster.entry_of(actor.tournament, me)) and own != entrant:
            raise RefusedError(refusals.ENTERED_AS, name=own.shown)
        if me and entrant.member and entrant.member != me and entrant.member.is_active:
            raise RefusedError(refusals.ANOTHER_MEMBER, own=me.shown)
        if entrant.unnamed and (name := (name or "").strip() or (me.name if me else "")):
            naming.named(entrant, name).save()
        identity.pass_entry(entrant, player_id, Approver.PAIR_LINK)
        if me:
            roster.recognise(actor.tournament, me)


def join_as_partner(secret: str, player_id: int, name: str) -> None:
    with hold(with_secret(secret).tournament_id, player_id) as actor:
        pair = with_secret(secret)
        if actor.entrant:
            if actor.pair_id == pair.pk and actor.entrant.folded == folded(name):
                return
            raise RefusedError(refusals.ENTERED_AS, name=actor.entrant.shown)
        entries.require_choice_of_partner(actor.tournament)
        entries.complete(pair, name, player_id)


def give_up_name(tournament_id: int, player_id: int) -> None:
    """For someone who took the wrong one. It stays entered."""
    with hold(tournament_id, player_id) as actor:
        if actor.entrant:
            identity.release(actor.entrant)


def replace_link(tournament_id: int, player_id: int, pair_id: int, old_secret: str) -> None:
    with hold(tournament_id, player_id) as actor:
        pair = actor.pair(pair_id)
        if old_secret in pair.entrants.values_list("secret", flat=True):
            entries.renew_link(pair)


def rename(tournament_id: int, player_id: int, pair_id: int, entrant_id: int, name: str) -> None:
    """After the draw a new name could hide a substitute, so only an organiser may, and it is logged."""
    with hold(tournament_id, player_id) as actor:
        entrant = _entrant_of(actor.pair(pair_id), entrant_id)
        former, was_unnamed = entrant.name, entrant.unnamed
        if naming.checked(name) == former:
            return
        naming.require_own_place(naming.named(entrant, name))
        entrant.save()
        namesakes = actor.tournament.entrants.playing().filter(folded=folded(former)).exclude(pk=entrant.pk)
        roster.link(actor.tournament, [entrant, *namesakes], strict=False)
        if actor.tournament.drawn:
            if not was_unnamed:
                actor.require_organiser()
            actor.log(Event.Kind.RENAMED, about=entrant, former=former)
            tables.tell_pair(entrant.pair)


def rename_team(tournament_id: int, player_id: int, pair_id: int, name: str) -> None:
    with hold(tournament_id, player_id, organiser=True) as actor:
        pair, name = actor.pair(pair_id), naming.checked(name)
        if folded(name) in (folded(one.team) for one in naming.entered_in(actor.tournament, but=pair)):
            raise RefusedError(refusals.NAME_TAKEN, name=isolated(name))
        if actor.tournament.drawn and pair.team not in ("", name):
            actor.log(Event.Kind.RENAMED, former=pair.team, team=name)
        pair.team = name
        pair.save(update_fields=["team"])
        for entrant in pair.entrants.filter(unnamed=True):
            naming.after_team(entrant, name, int(entrant.name[-1])).save()
        tables.tell_pair(pair)


def substitute(tournament_id: int, player_id: int, pair_id: int, entrant_id: int, name: str) -> None:
    """The pair gets a new link, since whoever goes has the old one. They may come back to this pair."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        pair = actor.pair(pair_id)
        going = _entrant_of(pair, entrant_id)
        if tables.is_playing(pair):
            raise RefusedError(refusals.BEING_PLAYED)
        key = folded(name)
        back = pair.entrants.filter(Q(folded=key) | Q(member__folded=key), replaced=True).first()
        coming = naming.named(back or Entrant(tournament=actor.tournament, pair=pair), name)
        if actor.tournament.entrants.playing().filter(player=coming.player_id or 0).exists():
            coming.player = None
        coming.replaced, going.replaced = False, True
        going.save()
        naming.require_own_place(coming)
        member = coming.member or roster.members_of(actor.tournament).filter(folded=key).first()
        if entered := roster.entry_of(actor.tournament, member):
            raise RefusedError(refusals.NAME_TAKEN, name=entered.shown)
        coming.save()
        roster.link(actor.tournament, [coming])
        if coming.member and coming.member.is_active:
            roster.recognise(actor.tournament, coming.member)
        entries.renew_link(pair)
        if actor.tournament.drawn:
            beside = pair.entrants.playing().exclude(pk=coming.pk).get()
            actor.log(Event.Kind.SUBSTITUTED, about=going, coming=coming.pk, beside=beside.pk)
        else:
            going.delete()
        tables.tell_pair(pair)


def withdraw(tournament_id: int, player_id: int, pair_id: int, agreed: str) -> None:
    with hold(tournament_id, player_id) as actor:
        after = contests.withdraw(actor.contest, actor.pair(pair_id).pk)
        if after != actor.contest:
            if not actor.organiser and consent.needs_an_organiser(actor, after):
                raise RefusedError(refusals.UPSETTING_WITHDRAWAL)
            consent.require(actor, after, agreed, withdrawing=pair_id)
            actor.log(Event.Kind.WITHDREW, pair=pair_id)
            progress.move_on(actor, after)


def reinstate(tournament_id: int, player_id: int, pair_id: int, agreed: str) -> None:
    with hold(tournament_id, player_id, organiser=True) as actor:
        after = contests.reinstate(actor.contest, actor.pair(pair_id).pk)
        if after != actor.contest:
            consent.require(actor, after, agreed)
            actor.log(Event.Kind.REINSTATED, pair=pair_id)
            progress.move_on(actor, after)


def _entrant_of(pair: Pair, entrant_id: int) -> Entrant:
    return first_or_refuse(pair.entrants.playing().filter(pk=entrant_id), refusals.NOT_FOUND)
