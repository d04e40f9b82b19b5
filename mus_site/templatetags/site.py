from django import template

from mus_site.home_screen import release

register = template.Library()
register.simple_tag(release)
