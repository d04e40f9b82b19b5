from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_changes_to_results"),
    ]

    operations = [
        migrations.AlterField(
            model_name="result",
            name="unrated",
            field=models.CharField(
                blank=True,
                choices=[
                    ("computers", "Computers"),
                    ("guests", "Guests"),
                    ("someone_away", "Someone Away"),
                    ("stood_in", "Stood In"),
                    ("interrupted", "Interrupted"),
                    ("twin", "Twin"),
                ],
                default="",
                max_length=16,
            ),
        ),
    ]
