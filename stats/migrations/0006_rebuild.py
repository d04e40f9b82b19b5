"""Earlier versions credited players with hands, bets, señas and company that were a computer's."""

from django.apps.registry import Apps
from django.db import migrations

KEY = "rebuild-stats"


def start_rebuild(apps: Apps, schema_editor: object) -> None:
    """The server runs the job. One that was under way counted by the old rules, so it starts again."""
    jobs = apps.get_model("jobs", "Job").objects
    if apps.get_model("stats", "Career").objects.exists():
        jobs.filter(key=KEY).delete()
        state = {"last_match": 0, "last_player": 0, "matches": 0, "players": 0, "unreadable": []}
        jobs.create(key=KEY, work=KEY, state=state)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_kinds"), ("stats", "0005_absent_players")]

    operations = [migrations.RunPython(start_rebuild, migrations.RunPython.noop)]
