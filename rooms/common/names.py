"""Names as they are typed: cleaned, or refused."""

from django.core.exceptions import ValidationError
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.profile import clean_name
from accounts.text import one_line
from rooms.common.refusals import RefusedError

LONG_NAME = _("A name can have up to %(limit)s characters; this one has %(length)s.")
NO_NAME = _("Type a name, so that the others know who it is.")


def checked_name(text: str) -> str:
    """A player's name, which may be empty."""
    try:
        return clean_name(text)
    except ValidationError as error:
        raise RefusedError(error.message) from None


def member_name(text: str) -> str:
    """A player's name in a club or a tournament, where everyone needs one."""
    name = checked_name(text)
    if not name:
        raise RefusedError(NO_NAME)
    return name


def group_name(text: str, limit: int, if_empty: Promise) -> str:
    """A club's name, or a tournament's."""
    name = one_line(text)
    if not name:
        raise RefusedError(if_empty)
    if len(name) > limit:
        raise RefusedError(LONG_NAME, limit=limit, length=len(name))
    return name
