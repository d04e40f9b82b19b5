"""Logs say what happened and where in the code, and never hold cards, secrets or chat."""

import copy
import logging
import re
import traceback
from time import monotonic

#: These describe the machine, the network or the code. Any other exception may quote the data that caused it.
_MAY_SPEAK = {
    *("OSError", "OperationalError", "InterfaceError", "ConnectionError", "TimeoutError", "DisallowedHost"),
    *("AttributeError", "ImportError", "NameError", "TemplateDoesNotExist"),
}
#: These quote the addresses asked for, where invitation codes and sign-in links are.
_QUOTE_ADDRESSES = ("django.request", "django.security", "daphne")
_ADDRESS = re.compile(r"(?<![\w/:.])/[^\s'\">]*")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        if isinstance(record.args, tuple):
            record.args = tuple(_told(arg) if isinstance(arg, BaseException) else arg for arg in record.args)
        # Libraries put the values of things on the lines that follow.
        message = record.getMessage().partition("\n")[0]
        if record.name.startswith(_QUOTE_ADDRESSES):
            message = _ADDRESS.sub(lambda found: _route(found[0]), message)
        error = record.exc_info[1] if record.exc_info else None
        record.msg, record.args, record.exc_info = message, None, None
        record.exc_text = _trace(error) if error else None
        return super().format(record)


class Repeats(logging.Filter):
    """When the database is away every table says so. One trouble is told now and then, with a count."""

    QUIET_SECONDS = 10.0

    def __init__(self) -> None:
        super().__init__()
        self._told: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind = (record.name, record.pathname, record.lineno, record.exc_info and record.exc_info[0])
        until, skipped = self._told.get(kind, (0.0, 0))
        if monotonic() < until:
            self._told[kind] = (until, skipped + 1)
            return False
        self._told[kind] = (monotonic() + self.QUIET_SECONDS, 0)
        if skipped:
            record.msg = f"[after {skipped} more like it] {record.msg}"
        return True


def _told(error: BaseException) -> str:
    name = type(error).__name__
    if _MAY_SPEAK.isdisjoint(kind.__name__ for kind in type(error).__mro__):
        return name
    return f"{name}: {next(iter(str(error).splitlines()), '')}"


def _trace(error: BaseException) -> str:
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    return "\n".join(
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(one.__traceback__))}{_told(one)}"
        for one in reversed(chain)
    )


def _route(address: str) -> str:
    """The pattern that the address matches, such as /r/<str:code>/."""
    # Logging is set up before the apps are.
    from django.urls import Resolver404, resolve

    try:
        return f"/{resolve(address.partition('?')[0]).route}"
    except Resolver404:
        return "/…"
