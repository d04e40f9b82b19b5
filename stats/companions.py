"""The record with each partner and against each rival. All computers of one level count as one."""

from collections.abc import Iterable, Sequence

from stats.models import COUNTED, Companion, MatchResult

Key = tuple[int, bool, str]


def add(results: Sequence[MatchResult]) -> None:
    """The careers of the results' players must be locked."""
    keys = [key for result in results for key in _keys(result)]
    known = Companion.objects.filter(player__in={key[0] for key in keys}, who__in={key[2] for key in keys})
    _write(results, {(row.player_id, row.is_partner, row.who): (row.played, row.won) for row in known})


def add_up_again(player_id: int) -> None:
    Companion.objects.filter(player_id=player_id).delete()
    _write(MatchResult.objects.filter(player_id=player_id), {})


def _keys(result: MatchResult) -> set[Key]:
    if result.outcome not in COUNTED:
        return set()
    return {
        (result.player_id, place == 0, result.level if other is None else str(other))
        for place, other in enumerate(result.others)
    }


def _write(results: Iterable[MatchResult], records: dict[Key, tuple[int, int]]) -> None:
    for result in results:
        for key in _keys(result):
            played, won = records.get(key, (0, 0))
            records[key] = (played + 1, won + result.won)
    Companion.objects.bulk_create(
        [
            Companion(player_id=player, is_partner=is_partner, who=who, played=played, won=won)
            for (player, is_partner, who), (played, won) in records.items()
        ],
        update_conflicts=True,
        unique_fields=["player", "is_partner", "who"],
        update_fields=["played", "won"],
    )
