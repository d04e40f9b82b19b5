"""Results that are typed in, corrected and voided."""

from datetime import date

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from rooms.clubs import limits, refusals
from rooms.clubs.models import SLOTS, Change, Club, Member, Result, Season, TwinKey
from rooms.clubs.services import clubs, standings, twins
from rooms.clubs.services.access import hold
from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.scorekeeper.offers import is_sent

TWICE = _("%(name)s is there twice. A match needs four different people.")
TIED = _("A match cannot end level: one pair must have won more games.")


class DoubtError(Exception):
    """The change may be a slip, so it is made only when it is sent again with `sure`."""

    def __init__(self, twin: Result | None, closed_seasons: list[int]) -> None:
        super().__init__()
        #: A result that may be of the same match, and the numbers of the closed seasons that would change.
        self.twin, self.closed_seasons = twin, closed_seasons


class Entry(Struct, frozen=True):
    #: Members' ids, in the order of `SLOTS`.
    people: tuple[int, ...]
    games: tuple[int, int]
    played_on: date

    @classmethod
    def of(cls, result: Result) -> "Entry":
        people = tuple(getattr(result, f"{slot}_id") for slot in SLOTS)
        return cls(people, (result.games_a, result.games_b), result.played_on)

    @property
    def meaning(self) -> object:
        """Equal for entries that differ only in who is named first."""
        return self.played_on, {
            frozenset(self.people[:2]): self.games[0],
            frozenset(self.people[2:]): self.games[1],
        }


def enter(
    club_id: int, player_id: int, entry: Entry, key: str | None = None, *, sure: bool = False
) -> Result:
    with hold(club_id, player_id) as me:
        if key and (sent := Result.objects.filter(key=key).first()):
            if sent.club_id != club_id or Entry.of(sent).meaning != entry.meaning:
                raise RefusedError(refusals.ALREADY_SENT)
            return sent
        if key and is_sent(key):
            raise RefusedError(refusals.ALREADY_SENT)
        result = Result(
            club=me.club, season=clubs.season_on(me.club, entry.played_on), entered_by=me, key=key
        )
        _fill(result, entry, former=())
        if result.season.results.count() >= limits.RESULTS_A_SEASON:
            raise RefusedError(refusals.SEASON_FULL, limit=limits.RESULTS_A_SEASON)
        if not sure:
            _ask_about(result)
        try:
            with transaction.atomic():
                result.save()
        except IntegrityError:
            # Another tab has just sent it to another club.
            raise RefusedError(refusals.ALREADY_SENT) from None
        standings.add(result)
        return result


def note_same_match(club_id: int, player_id: int, result_id: int, key: str) -> None:
    """The answer that the scorekeeper's match is the twin that was asked about."""
    with hold(club_id, player_id) as me:
        if not me.club.results.rated().filter(pk=result_id).exists():
            raise RefusedError(refusals.NOT_FOUND)
        TwinKey.objects.get_or_create(key=key, defaults={"result_id": result_id})


def correct(
    club_id: int, player_id: int, result_id: int, entry: Entry, version: int, *, sure: bool = False
) -> Result:
    """`version` is that of the result which the form showed."""
    with hold(club_id, player_id) as me:
        result = changeable(me, result_id)
        before, old_season = Entry.of(result), result.season
        if result.entered_by_id is None:
            raise RefusedError(refusals.PLAYED_ONLINE)
        if entry == before:
            return result
        if version != result.version:
            raise RefusedError(refusals.CHANGED_MEANWHILE)
        # A season's last day may be the next one's first, so a result moves only with its date.
        if entry.played_on != before.played_on:
            result.season = clubs.season_on(me.club, entry.played_on)
        _fill(result, entry, former=before.people)
        if entry.meaning != before.meaning:
            # Only a twin is unrated among typed results, and this one is now another match.
            result.unrated = ""
            if not sure:
                _ask_about(result, twin=result.is_rated, former_season=old_season)
        result.version += 1
        result.save()
        result.changes.create(kind=Change.Kind.CORRECTED, by=me)
        standings.fall_behind({old_season.pk, result.season_id})
        return result


def set_void(club_id: int, player_id: int, result_id: int, void: bool, *, sure: bool = False) -> Result:
    with hold(club_id, player_id) as me:
        result = changeable(me, result_id)
        if void == (result.voided_by_id is not None):
            return result
        if not void and not me.admin and result.voided_by_id != me.pk:
            raise RefusedError(refusals.ADMINS_ONLY)
        if not void and not result.unrated:
            # Two of its names may have become one since.
            _require_four(me.club, Entry.of(result).people)
        if not (sure or result.unrated):
            _ask_about(result, twin=not void)
        result.voided_by, result.version = me if void else None, result.version + 1
        result.save()
        result.changes.create(kind=Change.Kind.VOIDED if void else Change.Kind.RESTORED, by=me)
        standings.fall_behind([result.season_id])
        if void and result.event:
            twins.release_twin(result)
        return result


def count_as_another(club_id: int, player_id: int, result_id: int, *, sure: bool = False) -> None:
    """The answer for a result that was taken for the twin of a tournament's."""
    with hold(club_id, player_id) as me:
        result = changeable(me, result_id)
        if result.unrated != Result.Unrated.TWIN:
            return
        _require_four(me.club, Entry.of(result).people)
        if not sure:
            _ask_about(result, twin=False)
        result.unrated, result.version = "", result.version + 1
        result.save()
        result.changes.create(kind=Change.Kind.RESTORED, by=me)
        standings.fall_behind([result.season_id])


def changeable(me: Member, result_id: int) -> Result:
    result = first_or_refuse(me.club.results.filter(pk=result_id, ended=True), refusals.NOT_FOUND)
    if not result.may_be_changed_by(me):
        raise RefusedError(refusals.NOT_YOUR_RESULT)
    return result


def _fill(result: Result, entry: Entry, former: tuple[int, ...]) -> None:
    """Those of `former` may stay in a result although they have left the club."""
    active = result.club.members.active().filter(pk__in=entry.people).values_list("pk", flat=True)
    if not set(entry.people) <= {*active, *former}:
        raise RefusedError(refusals.NOT_FOUND)
    _require_four(result.club, entry.people)
    if entry.games[0] == entry.games[1]:
        raise RefusedError(TIED)
    for slot, member_id in zip(SLOTS, entry.people, strict=True):
        setattr(result, f"{slot}_id", member_id)
    result.games_a, result.games_b = entry.games
    result.a_won, result.played_on = entry.games[0] > entry.games[1], entry.played_on


def _require_four(club: Club, people: tuple[int, ...]) -> None:
    if twice := next((one for one in people if people.count(one) > 1), None):
        raise RefusedError(TWICE, name=club.members.get(pk=twice).shown)


def _ask_about(result: Result, *, twin: bool = True, former_season: Season | None = None) -> None:
    """All the doubts at once, so that one answer settles them."""
    other = twins.first_twin(result) if twin else None
    closed = {one.number for one in (result.season, former_season) if one and one.ended_at}
    if other or closed:
        raise DoubtError(other, sorted(closed))
