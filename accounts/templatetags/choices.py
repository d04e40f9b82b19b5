from django import template
from django.forms.boundfield import BoundWidget
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def choice_input(option: BoundWidget) -> SafeString:
    """As `option.tag`, which renders three templates for each of a page's dozens of radio buttons."""
    data = option.data
    attributes = flatatt(data["attrs"])
    return format_html(
        '<input type="{}" name="{}" value="{}"{}>', data["type"], data["name"], data["value"], attributes
    )
