from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def move_keys(apps: Any, schema_editor: Any) -> None:
    """A stale tab may have given one key to two fixtures. The first keeps it."""
    keys = apps.get_model("tournaments", "ScoreKey").objects
    keyed = apps.get_model("tournaments", "Arrangement").objects.exclude(score_key="").order_by("pk")
    for pk, key in keyed.values_list("pk", "score_key"):
        keys.get_or_create(key=key, defaults={"arrangement_id": pk})


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_claims"),
    ]

    operations = [
        migrations.CreateModel(
            name="ScoreKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                (
                    "arrangement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="score_keys",
                        to="tournaments.arrangement",
                    ),
                ),
            ],
        ),
        migrations.RunPython(move_keys, migrations.RunPython.noop),
        migrations.RemoveField(model_name="arrangement", name="score_key"),
    ]
