"""A player's part in clubs: exporting it, merging it with another's, and deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.registry import Handover, Holding, Part, Stage
from accounts.text import isolated, one_line
from rooms.clubs import member_signals
from rooms.clubs.models import Change, Claim, Club, Member, Result
from rooms.clubs.screens.result_rows import lines_of
from rooms.clubs.services import claims, members, tables
from rooms.clubs.services.access import lock
from rooms.realtime.channel_layer import announce_change
from stats.ratings import rating_of

#: Of two names for one person, the one that stays.
_PRECEDENCE = (Member.Status.ACTIVE, Member.Status.REMOVED, Member.Status.LEFT)


def _holdings(player: Player) -> Iterator[Holding]:
    for member in player.club_members.select_related("club").order_by("pk"):
        if not member.is_active:
            words = _("The club “%(name)s”, as a former member")
        elif member.admin:
            words = _("The club “%(name)s”, as an admin")
        else:
            words = _("The club “%(name)s”, as a member")
        sole = not member.club.members.with_browsers().exclude(player=player).exists()
        yield Holding(words % {"name": isolated(member.club.name)}, sole)
    for name in player.club_claims.filter(refused=False).values_list("member__club__name", flat=True):
        yield Holding(_("A request to join the club “%(name)s”") % {"name": isolated(name)})


def _export(player: Player) -> dict[str, Any]:
    asked = player.club_claims.select_related("member__club").order_by("pk")
    return {
        "clubs": [
            _membership(member) for member in player.club_members.select_related("club").order_by("pk")
        ],
        "club_names_asked_for": [
            {
                "club": claim.member.club.name,
                "name": claim.member.name,
                "refused": claim.refused,
                "takes_effect_at": claim.due_at,
            }
            for claim in asked
        ],
    }


def _merge(handover: Handover) -> None:
    """Doing it again changes nothing. Two names that have met in a match stay two: one is just a name."""
    source_id, target_id = handover.source, handover.target
    for club_id in list(Member.objects.filter(player_id=source_id).values_list("club", flat=True)):
        with _changing(club_id) as club:
            both = club.members.filter(player_id__in=(source_id, target_id))
            kept, *others = sorted(
                both, key=lambda one: (_PRECEDENCE.index(one.status), one.player_id != target_id)
            )
            for other in others:
                if claims.have_met(kept, other):
                    kept.admin |= other.admin
                    members.cancel_links(other)
                    Member.objects.filter(pk=other.pk).update(player=None, admin=False)
                else:
                    claims.absorb(kept, other)
            kept.player_id = target_id
            kept.save()
            if kept.is_active:
                member_signals.arrived.send(Member, member=kept)
    asking_in = Claim.objects.filter(player_id=target_id).values("member__club")
    Claim.objects.filter(player_id=source_id).exclude(member__club__in=asking_in).update(player_id=target_id)
    Claim.objects.filter(player_id=target_id, member__player_id=target_id).delete()


def _erase(handover: Handover) -> None:
    """Their results stay, without their name, so the others' ratings do not move."""
    player_id = handover.source
    for club_id in list(Member.objects.filter(player_id=player_id).values_list("club", flat=True)):
        with _changing(club_id) as club:
            for member in club.members.filter(player_id=player_id):
                member_signals.erased.send(Member, member=member)
                member.access_entries.all().delete()
                member.player, member.name, member.folded, member.seen_at = None, "", "", None
                members.retire(member, Member.Status.DELETED)


@contextmanager
def _changing(club_id: int) -> Iterator[Club]:
    """Its tables say who is a member, so they are told afterwards, even if the club has gone."""
    with lock(club_id, even_closed=True) as club:
        room_ids = list(tables.rooms_of(club.pk).values_list("pk", flat=True))
        yield club
    for room_id in room_ids:
        announce_change(room_id)


def _membership(member: Member) -> dict[str, Any]:
    """Someone who has gone gets the matches that they played, but not the link."""
    results = Result.objects.of(member).filter(ended=True).in_order()
    return {
        "club": member.club.name,
        "code": member.club.code if member.is_active else None,
        "name": member.name,
        "status": member.status,
        "admin": member.admin,
        "joined_at": member.joined_at,
        "seen_at": member.seen_at,
        "seasons": [
            {"season": row.season.number, "rating": rating_of(row.mu), "played": row.played, "won": row.won}
            for row in member.standings.select_related("season").order_by("season__number")
        ],
        "results": [
            {
                "date": line.played_on,
                "pairs": [[one_line(name) for name in side.names] for side in line.sides],
                "games": [side.games for side in line.sides],
                "rated": line.rated,
            }
            for line in lines_of(results)
        ],
        "results_typed_in": Result.objects.filter(entered_by=member).count(),
        "access": list(member.access_entries.order_by("pk").values("kind", "at")),
        "access_given_to_others": list(member.access_given.order_by("pk").values("kind", "at")),
        "requests_approved": member.approved_claims.count(),
        "changes_to_results": Change.objects.filter(by=member).count(),
    }


PART = Part(
    holdings=_holdings,
    export=_export,
    erase_now=lambda player: player.club_claims.all().delete(),
    merge={Stage.GROUPS: _merge},
    erase={Stage.GROUPS: _erase},
)
