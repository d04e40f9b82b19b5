"""The parts of pages that keep themselves up to date. Each has the `poll` with which it asks."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language
from msgspec import Struct

from rooms.clubs.models import Member
from rooms.common import polling
from rooms.common.invitations import Invitation
from rooms.evenings.models import Night
from rooms.evenings.screens import cards, rounds, wording
from rooms.evenings.screens.summary import summary_of
from rooms.evenings.services import dates, feeds, results

#: What only the clock or someone's presence changes shows within so many seconds.
_REBUILT_EVERY = 20


class Poll(Struct, frozen=True):
    address: str
    shown: str
    seconds: int

    @classmethod
    def of(cls, page: str, part: str, shown: object, *, is_on: bool) -> "Poll":
        return cls(f"{page}news/?part={part}", polling.digest(shown), 3 if is_on else 10)


def revision_for(me: Member) -> str:
    """Moves whenever a part may have changed, and takes no query."""
    # The id spreads a crowd's rebuilding over the period.
    period = (int(timezone.now().timestamp()) + me.pk) // _REBUILT_EVERY
    return polling.digest((me.club.revision, zone_of(me), period))


def zone_of(me: Member) -> str:
    return me.player.time_zone if me.player else "UTC"


def club_panel(me: Member) -> dict[str, Any]:
    occurrences = dates.with_answers(dates.next_of_each(me.club.evenings.all()))
    offers = [
        rounds.offer_to(me, one, results.sittings_of(one.night)) if one.night.is_on else None
        for one in occurrences
    ]
    last = cards.just_played(me)
    assert me.player is not None
    shown = {
        "cards": list(zip(cards.cards_of(occurrences, [me], zone_of(me)), offers, strict=True)),
        "summary_address": last.get_absolute_url() if last and results.results_of(last).exists() else "",
        "calendar": feeds.feed_of(me.player, get_language()).get_absolute_url(),
    }
    is_on = any(one.night.is_on for one in occurrences)
    poll = Poll.of(f"{me.club.get_absolute_url()}evenings/", "club", shown, is_on=is_on)
    return {"club": me.club, "me": me, "poll": poll, **shown}


def home_card(me: Member, night: Night) -> dict[str, Any]:
    [card] = cards.cards_of(dates.with_answers([night]), [me], zone_of(me))
    return card_context(card)


def card_context(card: cards.Card) -> dict[str, Any]:
    return {"card": card, "poll": Poll.of(card.address, "home", card, is_on=card.is_on)}


def night_page(request: HttpRequest, me: Member, night: Night) -> dict[str, Any]:
    [occurrence] = dates.with_answers([night])
    [card] = cards.cards_of([occurrence], [me], zone_of(me))
    sittings = results.sittings_of(night)
    summary = summary_of(night) if (night.is_on or night.is_over) and not night.skipped else None
    names = me.club.members.active().filter(player=None).order_by("folded") if card.takes_answers else ()
    text = wording.invitation_text(night, len(card.coming))
    shown = {
        "card": card,
        "skipped": night.skipped,
        "is_over": night.is_over,
        "takes_results": bool(night.place) and not me.club.closed,
        "not_coming": [answer.member.shown for answer in occurrence.answers if not answer.going],
        "names": [(one.pk, one.shown, occurrence.answer_of(one.pk)) for one in names],
        "offer": rounds.offer_to(me, occurrence, sittings),
        "rounds": rounds.rounds_of(me, sittings),
        "summary": summary,
        "summary_link": summary and Invitation.to(night, request, summary.text),
        "invitation": Invitation.to(night.evening, request, text),
        "may_change": me.admin and not (me.club.closed or night.is_over or sittings),
    }
    poll = Poll.of(card.address, "night", shown, is_on=card.is_on)
    return {"club": me.club, "me": me, "night": night, "poll": poll, **shown}
