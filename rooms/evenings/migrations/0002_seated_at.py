import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evenings", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="seated_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
