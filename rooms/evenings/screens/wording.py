"""An evening in words."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.text import isolated
from rooms.evenings.lineups import AT_A_TABLE
from rooms.evenings.models import Night
from rooms.tournaments.wording import time_in


def when(at: datetime, zone: str) -> str:
    return f"{date_format(at.astimezone(ZoneInfo(zone)), 'l')}, {time_in(zone, at)}"


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def title_of(night: Night) -> str:
    return _("Mus with %(club)s") % {"club": isolated(night.evening.club.name)}


def where(night: Night) -> str:
    return isolated(night.place) or _("Online")


def missing_line(coming: int) -> str:
    tables, left_over = divmod(coming, AT_A_TABLE)
    missing = AT_A_TABLE - left_over
    if not tables:
        words = ngettext("%(count)s more needed for a table", "%(count)s more needed for a table", missing)
        return words % {"count": missing}
    full = ngettext("%(count)s full table", "%(count)s full tables", tables) % {"count": tables}
    if not left_over:
        return full
    words = ngettext("%(count)s more needed for another", "%(count)s more needed for another", missing)
    return f"{full}, {words % {'count': missing}}"


def invitation_text(night: Night, coming: int) -> str:
    """One text goes to everybody, so it has the evening's own time. Online it says whose time that is."""
    zone = night.evening.time_zone
    time = when(night.starts_at, zone)
    if not night.place:
        time = _("%(time)s (%(city)s time)") % {"time": time, "city": city_of(zone)}
    values = {"title": title_of(night), "time": time, "place": where(night), "seats": missing_line(coming)}
    return _("%(title)s: %(time)s · %(place)s · %(seats)s. Are you coming?") % values
