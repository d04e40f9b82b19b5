from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="edition",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
