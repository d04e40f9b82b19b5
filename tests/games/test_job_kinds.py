import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from games.jobs import runner
from games.jobs.models import Job
from mus_site.personal_data import erasure, merge
from rooms.daily.services import analysis
from rooms.maintenance import retention
from stats import rebuild_job

ROOT = Path(__file__).parents[2]
RELEASED = {
    "mus_site.personal_data.erasure.erasing": erasure.erasing,
    "mus_site.personal_data.merging.merging": merge.merging,
    "rooms.daily.analysis.finding_par": analysis.finding_par,
    "rooms.daily.analysis.scoring": analysis.scoring,
    "rooms.tidying.tidying": retention.delete_expired,
    "stats.rebuilding.rebuilding": rebuild_job.rebuild,
}


@pytest.mark.django_db
def test_a_job_that_a_release_stored_under_its_dotted_name_is_found_after_the_upgrade():
    Job.objects.bulk_create(Job(key=name, work=name, subject=7) for name in RELEASED)
    import_module("games.jobs.migrations.0002_kinds").to_kinds(apps, None)
    assert [runner.pending(work, 7).get().key for work in RELEASED.values()] == list(RELEASED)


def test_a_kind_names_one_function():
    with pytest.raises(ValueError, match="retention"):
        runner.register("retention")(lambda job: iter(()))


def test_a_new_worker_process_knows_every_kind():
    packages = ("accounts", "games", "stats", "rooms", "mus_site")
    sources = [path.read_text() for name in packages for path in (ROOT / name).rglob("*.py")]
    written = {kind for text in sources for kind in re.findall(r'@runner\.register\("([^"]+)"', text)}
    code = "import django; django.setup(); from games.jobs import runner; print(*runner._kinds)"
    known = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert set(known.split()) == written
