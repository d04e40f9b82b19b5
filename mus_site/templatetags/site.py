from django import template

from mus_site.pages.web_app import release

register = template.Library()
register.simple_tag(release)
