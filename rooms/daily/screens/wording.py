"""An attempt in words, and as a message that gives away no card."""

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from rooms.daily.models import Attempt

SYMBOLS = {"won": "🟩", "lost": "🟥", "level": "⬜"}


def outcome_of(attempt: Attempt) -> str:
    if not attempt.played_out:
        return _("Still playing") if attempt.playing else _("Given up")
    won = attempt.outcome == Attempt.Outcome.WON
    if attempt.by_ordago:
        return _("Won by órdago") if won else _("Lost by órdago")
    piedras = {"piedras": "–".join(map(str, attempt.piedras))}
    return _("Won %(piedras)s") % piedras if won else _("Lost %(piedras)s") % piedras


def par_in_words(par: float) -> str:
    """By the percentage that is shown beside it."""
    percent = round(100 * par)
    if percent < 40:
        return _("The day’s cards were very bad.") if percent < 20 else _("The day’s cards were bad.")
    if percent > 60:
        return _("The day’s cards were very good.") if percent > 80 else _("The day’s cards were good.")
    return _("The day’s cards were even.")


def summary_of(attempt: Attempt) -> str:
    parts = [_("Practice")] if attempt.practice else []
    parts.append(outcome_of(attempt))
    if attempt.score is not None:
        parts.append(_("Decisions: %(score)s") % {"score": number_format(attempt.score, 1)})
    return " · ".join(parts)


def message_for(attempt: Attempt) -> str:
    """Without par, which would tell those who have yet to play how good their cards will be."""
    heading = _("Mus · The daily game, %(date)s") % {"date": date_format(attempt.day_id, "DATE_FORMAT")}
    symbols = "".join(SYMBOLS[hand] for hand in attempt.hands)
    return "\n".join(filter(None, (heading, symbols, summary_of(attempt))))
