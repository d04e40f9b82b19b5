"""A player's matches in their export. It is above the apps, since the replay decides what may be shown."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.db.models import Prefetch
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.text import one_line
from games.engine.record import UnknownRulesError
from games.engine.seats import partner_of, rivals_of
from games.models import Hand, Match
from games.state.table import SentSena, Setup
from games.store import senas_of, setup_of, talk_of
from games.study.played import PlayedHand
from rooms.learn.services import archive
from rooms.learn.services.archive import Archive
from stats.models import MatchResult
from stats.people import Directory
from stats.personal_data import matches_of

_MATCHES_AT_ONCE = 100


def export_matches(player: Player) -> dict[str, Any]:
    return {
        "matches": [msgspec.Raw(msgspec.json.encode(match)) for match in _matches(player)],
        "unfinished_matches": list(_unfinished_matches(player)),
        "note": _(
            "Of a match that has not ended, the download has the finished hands, without discards or "
            "unseen señas."
        ),
    }


def _matches(player: Player) -> Iterator[dict[str, Any]]:
    """Those that are over for everyone, and never a hand whose cards were not shown."""
    results = player.match_results.filter(match__ended_at__isnull=False).order_by("at", "match")
    people = Directory(results)
    hands = Hand.objects.filter(ended_at__isnull=False).order_by("number").prefetch_related("senas")
    with_play = results.select_related("match").prefetch_related(
        Prefetch("match__hands", hands), Prefetch("match__hand_results", player.hand_results.all())
    )
    for result in with_play.iterator(_MATCHES_AT_ONCE):
        match = result.match
        counts = {row.number: row.counts for row in match.hand_results.all()}
        yield {
            **_heading(match, result, people),
            "ended_at": match.ended_at,
            "outcome": result.outcome,
            "score": result.score,
            "by_ordago": result.by_ordago,
            "hands": [
                _hand(hand, player.pk, hand.record, senas_of(hand)) | {"counts": counts.get(hand.number, {})}
                for hand in match.hands.all()
                if player.pk in hand.dealt_to
            ],
        }


def _unfinished_matches(player: Player) -> Iterator[dict[str, Any]]:
    """With no more of each hand than its replay would show the player."""
    matches = Match.objects.filter(pk__in=matches_of(player.pk), ended_at=None).order_by("pk")
    for match in matches:
        try:
            if archive.is_held_back(match):
                continue
            found = archive.read(match)
        except UnknownRulesError:
            continue  # This version cannot tell which parts of it are still secret.
        own = [played for played in found.hands.values() if player.pk in played.dealt_to]
        if not own:
            continue
        dealt_to = own[-1].dealt_to
        seat = dealt_to.index(player.pk)
        partner, right, left = (dealt_to[other] for other in (partner_of(seat), *rivals_of(seat)))
        company = MatchResult(level=match.level, partner=partner, right_rival=right, left_rival=left)
        rows = {row.number: row for row in match.hands.all()}
        yield {
            **_heading(match, company, Directory([company])),
            "hands": [_secret_hand(found, played, rows[played.number], player) for played in own],
        }


def _heading(match: Match, company: MatchResult, people: Directory) -> dict[str, Any]:
    # `one_line` drops the marks that fence a right-to-left name off on a page.
    partner, *rivals = (one_line(people.figure(other, company.level).name) for other in company.others)
    return {
        "id": match.pk,
        "started_at": match.started_at,
        "setup": _known_setup(match),
        "partner": partner,
        "rivals": rivals,
    }


def _known_setup(match: Match) -> Setup | None:
    """Unknown terms are not given as they are stored, since they may hold a dealer's seed."""
    try:
        return setup_of(match)
    except UnknownRulesError:
        return None


def _secret_hand(found: Archive, played: PlayedHand, row: Hand, player: Player) -> dict[str, Any]:
    record = found.record_of(played)
    left_out = len(played.hand.calls) - len(record["calls"])
    return _hand(row, player.pk, record, found.senas_for(played, player)) | {"calls_left_out": left_out}


def _hand(hand: Hand, player_id: int, record: object, senas: Iterable[SentSena]) -> dict[str, Any]:
    seat = hand.dealt_to.index(player_id)
    return {
        "number": hand.number,
        "seat": seat,
        "ended_at": hand.ended_at,
        "record": record,
        "hints_after_calls": [hint[1] for hint in hand.hints if hint[0] == seat],
        "senas": [
            {"seat": sent.seat, "sena": sent.sena, "after_call": sent.after_call}
            for sent in senas
            if sent.known_to(seat)
        ],
        "talk": [
            {"seat": said.seat, "phrase": said.phrase, "after_call": said.after_call}
            for said in talk_of(hand)
        ],
    }
