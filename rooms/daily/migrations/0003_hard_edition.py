from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0002_score_edition"),
    ]

    operations = [
        migrations.AddField(
            model_name="day",
            name="hard_edition",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
