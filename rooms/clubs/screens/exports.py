"""What leaves a club's pages: its invitation, the ranking as a message, and spreadsheets."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.text import isolated
from rooms.clubs.models import Club, Season
from rooms.clubs.ranking import Row
from rooms.clubs.screens.result_rows import ResultRow
from rooms.common.invitations import Invitation
from rooms.common.spreadsheets import sheet

PLACES_SHARED = 10


def invitation_to(club: Club, request: HttpRequest) -> Invitation:
    words = _("Join %(name)s, our Mus club! No sign-up. Code %(code)s:")
    return Invitation.to(club, request, words % {"name": isolated(club.name), "code": club.code})


def ranking_message(club: Club, season: Season, rows: Sequence[Row]) -> str:
    """Without the club's link, since a ranking gets forwarded and the link lets anyone in."""
    heading = f"{isolated(club.name)} · " + _("Season %(number)s") % {"number": season.number}
    lines = [f"{row.place}. {row.name} {row.rating} ({row.won}–{row.lost})" for row in rows if row.played]
    return "\n".join([heading, *lines[:PLACES_SHARED]])


def ranking_sheet(rows: Sequence[Row]) -> bytes:
    heading = [_("Place"), _("Name"), _("Rating"), _("Matches"), pgettext("matches won", "Wins"), _("Losses")]
    body = (
        [row.place, row.name, row.rating if row.played else None, row.played, row.won, row.lost]
        for row in rows
    )
    return sheet(heading, body)


def results_sheet(lines: Sequence[ResultRow]) -> bytes:
    a, b, games, yes, no = _("Pair A"), _("Pair B"), _("Games"), _("Yes"), _("No")
    heading = [_("Date"), _("Season"), f"{a} 1", f"{a} 2", f"{b} 1", f"{b} 2", f"{games} A", f"{games} B"]
    body = (
        [
            line.played_on,
            line.season,
            *(name for side in line.sides for name in side.names),
            *(side.games for side in line.sides),
            "A" if line.sides[0].won else "B",
            yes if line.rated else no,
            line.entered_by,
            ". ".join(line.notes),
        ]
        for line in lines
    )
    return sheet([*heading, _("Winners"), _("Rated"), _("Typed in by"), _("Notes")], body)
