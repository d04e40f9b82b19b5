from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Reason

UNKNOWN = Reason(_("This club has no such evening."), 404)
CANCELLED = Reason(_("This evening has been cancelled."), 410)
NO_CALENDAR = Reason(_("This calendar’s address has been replaced, or never existed."), 404)
TOO_MANY = _("A club can have up to %(limit)s evenings planned. Cancel one first.")
IN_THE_PAST = _("That time has already passed.")
TOO_FAR_AHEAD = _("An evening can be up to a year ahead.")
OVER = _("That evening is over.")
SKIPPED = _("There is no evening on this date.")
UNDER_WAY = _("People have already been seated, so this date can no longer change.")
HAS_A_PHONE = Reason(_("%(name)s has a phone, and answers on it."), 403)
NOT_YET = _("People can be seated from an hour before the evening starts.")
NOT_COMING = Reason(_("Only an admin, or someone who is coming, can seat people."), 403)
TOO_FEW = _("A table needs four people, and there are %(count)s to seat.")
CANNOT_SIT = _("%(name)s cannot be seated online now: they are in a match, or have no phone.")
TOO_MANY_ROUNDS = _("An evening can have up to %(limit)s rounds.")
HAS_A_RESULT = _("This table already has a different result. It can be corrected from the club’s results.")
PLAYER_GONE = _("One of this table’s players has left the club, so its result cannot be typed in.")
