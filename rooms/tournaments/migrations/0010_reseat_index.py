from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_disputes_and_waiting"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tournament",
            name="reseat_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
    ]
