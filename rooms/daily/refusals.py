from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Reason

NO_SUCH_DATE = Reason(_("That is not a date. Choose a day from the calendar."), 404)
NOT_BEGUN = Reason(_("That day has not begun where you are. Come back for its game when it has."), 404)
NOT_PAST = _("Only a past day can be played for practice.")
TOO_LONG_AGO = Reason(_("Practice goes back one year, and that day is older."), 404)
NOT_YOURS = Reason(_("Only its player can open this result. Play the daily game to get your own."), 404)
HELD_BACK = Reason(
    _(
        "This is a daily game, and others can still get its cards. It opens once you have finished that "
        "day’s game, or the day is over everywhere."
    ),
    403,
)
