from django.utils.translation import gettext_lazy as _

UNKNOWN_SERVICE = _(
    "This browser uses a notification service that Mus does not send to. Try Chrome, Edge, Firefox or Safari."
)
BAD_KEYS = _("The browser did not hand over usable keys. Reload the page and try again.")
NOTHING_CHOSEN = _("Choose at least one thing to be told about.")
