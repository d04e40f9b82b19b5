from django.apps.registry import Apps
from django.db import migrations

KINDS = {
    "mus_site.personal_data.erasure.erasing": "erase-player",
    "mus_site.personal_data.merging.merging": "merge-players",
    "rooms.daily.analysis.finding_par": "daily-par",
    "rooms.daily.analysis.scoring": "daily-score",
    "rooms.tidying.tidying": "retention",
    "stats.rebuilding.rebuilding": "rebuild-stats",
}


def to_kinds(apps: Apps, schema_editor: object) -> None:
    for name, kind in KINDS.items():
        apps.get_model("jobs", "Job").objects.filter(work=name).update(work=kind)


def to_dotted_names(apps: Apps, schema_editor: object) -> None:
    for name, kind in KINDS.items():
        apps.get_model("jobs", "Job").objects.filter(work=kind).update(work=name)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [migrations.RunPython(to_kinds, to_dotted_names)]
