"""Imported at start-up, so that every process knows the jobs for personal data, and watches all jobs."""

from mus_site.operating import job_watch  # noqa: F401
from mus_site.personal_data import erasure, merge  # noqa: F401
