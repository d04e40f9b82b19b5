from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def queue_recent_matches(apps: Apps, schema_editor: object) -> None:
    """Those of the last 30 days. An older one is taken in when its player opens its review."""
    studied_match = apps.get_model("learn", "StudiedMatch")
    results = apps.get_model("stats", "MatchResult").objects.exclude(outcome="void")
    recent = results.filter(match__ended_at__gte=timezone.now() - timedelta(days=30))
    studied_match.objects.bulk_create(
        (
            studied_match(player_id=player, match_id=match, ended_at=ended_at)
            for player, match, ended_at in recent.values_list("player", "match", "match__ended_at")
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("learn", "0001_initial"), ("stats", "0004_honours")]

    operations = [migrations.RunPython(queue_recent_matches, migrations.RunPython.noop)]
