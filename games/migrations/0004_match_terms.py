from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_notices_and_reserved_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="terms",
            field=models.JSONField(default=dict),
        ),
    ]
