"""Django's static files, without those that its admin and django-htmx ship and no page of ours loads."""

from django.contrib.staticfiles.apps import StaticFilesConfig

UNUSED = ["htmax-*", "*-4.js", "*-4.min.js", "ext", "select2", "gis", "jquery.js", "xregexp.js"]


class UsedFilesConfig(StaticFilesConfig):
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, *UNUSED]
