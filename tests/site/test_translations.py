"""Every string in the source has a sound translation in each language."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from tests.programs import require

CHECKOUT = Path(__file__).parents[2]
SOURCES = ("accounts", "games", "mus_site", "rooms", "stats", "templates")
LANGUAGES = ("es", "eu", "fr")


@pytest.fixture(scope="module")
def fresh_catalogs(tmp_path_factory):
    """The translation files as `make messages` would leave them."""
    require("xgettext")
    copy = tmp_path_factory.mktemp("messages")
    for folder in SOURCES:
        shutil.copytree(CHECKOUT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(CHECKOUT / "manage.py", copy)
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "mus_site.settings"}
    subprocess.run(
        [sys.executable, "manage.py", "makemessages", "-v0"], cwd=copy, env=environment, check=True
    )
    catalogs = {}
    for language in LANGUAGES:
        with (copy / f"mus_site/locale/{language}/LC_MESSAGES/django.po").open("rb") as file:
            catalogs[language] = [message for message in read_po(file) if message.id]
    return catalogs


def forms(text):
    return (text,) if isinstance(text, str) else text


def machinery(text):
    """The placeholders and tags, which a translation must keep."""
    return set(re.findall(r"%\(\w+\)[\d.]*[a-z]|</?\w+", text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_missing_fuzzy_or_broken(fresh_catalogs, language):
    messages = fresh_catalogs[language]
    assert len(messages) > 300
    assert [message.id for message in messages if message.fuzzy or not all(forms(message.string))] == []

    for message in messages:
        for source, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert machinery(source) == machinery(translated), source
            # Translations are not escaped in templates, so a straight quote could end an attribute.
            assert '"' not in re.sub(r"<[^>]*>", "", translated), source


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", ["Grande", "No hay mus", "Quiero", "No quiero", "Órdago"]),
        ("eu", ["Handia", "Mintza", "Eduki", "Tira", "Hordago"]),
        ("fr", ["Grand", "Mintza", "Iduki", "Tira", "Hordago"]),
    ],
)
def test_the_compiled_translations_use_the_games_own_words(language, words):
    with translation.override(language):
        assert (
            list(map(translation.gettext, ["Grande", "No hay mus", "Quiero", "No quiero", "Órdago"])) == words
        )
