"""Caches of translated words. Many seats need the same ones, and translating costs more than a look-up."""

from collections.abc import Callable
from contextvars import Context, ContextVar
from functools import cache, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils import translation
from django.utils.functional import lazy

from games.table.decks import is_french

P = ParamSpec("P")
T = TypeVar("T")

# Asking Django which language is active takes longer than finding the remembered words.
_language: ContextVar[str] = ContextVar("language", default="")


@cache
def context_for(language: str) -> Context:
    """Whatever the event loop `run`s in it speaks that language, at no cost for changing to it and back."""
    context = Context()
    context.run(translation.activate, language)
    context.run(_language.set, language)
    return context


def current_language() -> str:
    return _language.get() or translation.get_language()


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """For a function of immutable arguments, the language and the deck, whose result nobody changes."""
    return _remembered_for(lambda: (current_language(), is_french()), function)


def _remembered_for(reader: Callable[[], object], function: Callable[P, T]) -> Callable[P, T]:
    @lru_cache(maxsize=1024)
    def by_reader(who: object, *args: Any, **kwargs: Any) -> T:
        return function(*args, **kwargs)

    @wraps(function)
    def recalled(*args: P.args, **kwargs: P.kwargs) -> T:
        return by_reader(reader(), *args, **kwargs)  # type: ignore[arg-type]

    return recalled


gettext = _remembered_for(current_language, translation.gettext)
gettext_lazy = lazy(gettext, str)
