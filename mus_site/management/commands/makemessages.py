from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    help = "Bring the translation files up to date with the source. Run it at the top of a checkout."
    # A guessed translation is too easily kept unread.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        translated = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        options |= {"locale": options["locale"] or translated, "add_location": "file", "no_obsolete": True}
        options["ignore_patterns"] += ["tests", "dist"]
        Path(settings.LOCALE_PATHS[0]).mkdir(exist_ok=True)
        super().handle(*args, **options)
