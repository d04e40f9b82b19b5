"""Importing this loads what every worker needs. It must open no connection and start no thread."""

import gc

import django
from django.conf import settings
from django.urls import resolve
from django.utils import translation

from games.runtime import heap, worker_views
from games.study import advice

# A worker does one thing at a time, and is often idle, so it keeps no pool of connections.
settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
django.setup()
worker_views.handler()
for language, _ in settings.LANGUAGES:
    with translation.override(language):
        resolve(f"/{language}/")
advice.prepare()
# A collection writes to every object that it visits, and a page that is written to is no longer shared.
gc.collect()
gc.freeze()
heap.give_back()
