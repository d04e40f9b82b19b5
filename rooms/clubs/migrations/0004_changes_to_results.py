import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def list_known_changes(apps: Apps, schema_editor: object) -> None:
    results, change = apps.get_model("clubs", "Result").objects, apps.get_model("clubs", "Change")
    for kind in ("corrected", "voided"):
        rows = results.exclude(**{f"{kind}_by": None}).values_list("pk", f"{kind}_by")
        change.objects.bulk_create(change(result_id=pk, kind=kind, by_id=by) for pk, by in rows)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_missed_seasons")]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("corrected", "Corrected"),
                            ("voided", "Voided"),
                            ("restored", "Restored"),
                            ("entered", "Entered"),
                            ("played_online", "Played Online"),
                            ("taken_back", "Taken Back"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="clubs.member",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="clubs.result"
                    ),
                ),
            ],
        ),
        migrations.RunPython(list_known_changes, migrations.RunPython.noop),
        migrations.RemoveField(model_name="result", name="corrected_by"),
    ]
