"""Imported at start-up, so that every process knows the jobs for personal data."""

from mus_site.personal_data import erasure, merge  # noqa: F401
