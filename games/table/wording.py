"""Four seats and many tables need the same words, and translating them costs more than remembering them."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils.translation import get_language, override

P = ParamSpec("P")
T = TypeVar("T")


def in_language(language: str) -> AbstractContextManager[None]:
    """As `translation.override`, which is slow even when there is nothing to change."""
    return nullcontext() if get_language() == language else override(language)


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """For a function of immutable arguments and the current language, whose result nobody changes."""

    @lru_cache(maxsize=1024)
    def by_language(language: str, *args: Any, **kwargs: Any) -> T:
        return function(*args, **kwargs)

    @wraps(function)
    def recalled(*args: P.args, **kwargs: P.kwargs) -> T:
        return by_language(get_language(), *args, **kwargs)  # type: ignore[arg-type]

    return recalled
