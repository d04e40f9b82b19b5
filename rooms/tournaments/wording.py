"""Words that several of a tournament's pages share."""

from collections.abc import Sequence
from datetime import datetime
from string import ascii_uppercase
from zoneinfo import ZoneInfo

from django.utils.formats import date_format, time_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from accounts.text import isolated
from games.table.cast import both
from rooms.tournaments.formats.outlook import Outlook
from rooms.tournaments.formats.ranking import TieBreak
from rooms.tournaments.formats.records import Ending, Format
from rooms.tournaments.models import Entrant

FORMATS = {
    Format.LEAGUE: gettext_lazy("League"),
    Format.GROUPS: gettext_lazy("Groups and knockout"),
    Format.KNOCKOUT: gettext_lazy("Knockout"),
    Format.LIVES: gettext_lazy("Lives"),
}
ABOUT_FORMATS = {
    Format.LEAGUE: gettext_lazy("All play all, and the table decides."),
    Format.GROUPS: gettext_lazy("Small leagues first, and their best go through."),
    Format.KNOCKOUT: gettext_lazy("Lose once and you are out. The quickest."),
    Format.LIVES: gettext_lazy("Each round is drawn afresh, and a loss costs a life."),
}
ENDINGS = {
    Ending.PLAYED: "",
    Ending.WALKOVER: gettext_lazy("Walkover"),
    Ending.BOTH_ABSENT: gettext_lazy("Both pairs absent"),
    Ending.WITHDRAWAL: gettext_lazy("Decided by a withdrawal"),
}
TIE_BREAKS = {
    TieBreak.GAME_DIFFERENCE: gettext_lazy("Ahead on game difference"),
    TieBreak.GAMES_WON: gettext_lazy("Ahead on games won"),
    TieBreak.MEETINGS: gettext_lazy("Ahead on the matches between them"),
    TieBreak.LOT: gettext_lazy("Ahead by lot"),
}
_BY_MATCHES = {
    1: pgettext_lazy("a tournament's last match", "Final"),
    2: gettext_lazy("Semi-finals"),
    4: gettext_lazy("Quarter-finals"),
    8: gettext_lazy("Round of 16"),
}


def pair_name(entrants: Sequence[Entrant], team: str) -> str:
    if team:
        return isolated(team)
    names = [one.shown for one in entrants]
    return both(*names) if len(names) > 1 else names[0]


def round_name(number: int) -> str:
    return _("Round %(number)s") % {"number": number}


def bracket_round_name(matches: int) -> str:
    return str(_BY_MATCHES.get(matches) or _("Last %(pairs)s") % {"pairs": 2 * matches})


def group_name(group: int) -> str:
    rest, last = divmod(group, len(ascii_uppercase))
    return _("Group %(letter)s") % {
        "letter": (ascii_uppercase[rest - 1] if rest else "") + ascii_uppercase[last]
    }


def table_name(number: int) -> str:
    return _("Table %(number)s") % {"number": number}


def time_in(zone: str, at: datetime) -> str:
    local = at.astimezone(ZoneInfo(zone))
    return f"{date_format(local, 'MONTH_DAY_FORMAT')}, {time_format(local)}"


def outlook_line(outlook: Outlook) -> str:
    rounds, matches = ("–".join(map(str, sorted(set(span)))) for span in (outlook.rounds, outlook.matches))
    parts = [
        ngettext("%(count)s group", "%(count)s groups", outlook.groups) % {"count": outlook.groups},
        # Translators: each number is more than one, and may be a range such as 7-9.
        _("%(count)s rounds") % {"count": rounds},
        _("%(count)s matches in all") % {"count": matches},
        _("up to %(count)s for one pair") % {"count": outlook.most_for_a_pair},
    ]
    return " · ".join(parts if outlook.groups > 1 else parts[1:])
