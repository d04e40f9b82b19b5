from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Reason

NO_PASSKEYS_HERE = _("Passkeys do not work at this address. Use a code or your private link.")
TOO_MANY_PASSKEYS = _("You can have up to %(limit)s passkeys. Remove one in your profile first.")
PASSKEY_NOT_MADE = _("The passkey could not be saved. Try again from your profile.")
PASSKEY_REFUSED = Reason(
    _("That passkey was not accepted. It may have been removed. Try again, or use a code."),
    403,
)
OPERATOR = Reason(_("Operators sign in with their password, and have no private link."), 403)
DEAD_CODE = Reason(
    _("That code is wrong, has been used or has expired. Show a new one on your other device."), 404
)
OWN_CODE = _("That code is for your other device. This one is already signed in.")
NOT_LET_IN = Reason(
    _("This device was not let in, or the code expired. Show a new one on your other device."), 403
)
TOO_MANY_CODES = Reason(_("Too many wrong codes. Wait ten minutes, and then show a new one."), 429)
