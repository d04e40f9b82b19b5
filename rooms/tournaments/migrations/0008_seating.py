from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def keep_table_numbers(apps: Apps, _editor: object) -> None:
    """Their numbers were fixed by the draw, and may be on paper. Each is seated when it is next opened."""
    drawn = apps.get_model("tournaments", "Tournament").objects.exclude(drawn="")
    drawn.exclude(venue="online").update(by_rounds=True)
    drawn.filter(finished_at=None).update(reseat_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_link_entries"),
    ]

    operations = [
        migrations.AddField(
            model_name="fixtureroom",
            name="on_hold",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="by_rounds",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ends_by",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="reseat_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="seated",
            field=models.TextField(default="{}"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="table_count",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.RunPython(keep_table_numbers, migrations.RunPython.noop),
    ]
