"""A large tournament's page is mostly rows that the last visitor was shown too."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts import dates

register = template.Library()


@register.simple_tag(takes_context=True)
def row(context: template.Context, name: str, **values: Hashable) -> SafeString:
    """As `include … only`, but equal values share one rendering for each language and style of date."""
    if __name__ not in context.render_context:
        # Asking takes longer than finding the row.
        context.render_context[__name__] = get_language(), dates.style()
    return _rendered(name, *context.render_context[__name__], **values)


@lru_cache(maxsize=4096)
def _rendered(name: str, _language: str, _dates: dates.Style, /, **values: Hashable) -> SafeString:
    return render_to_string(name, values)
