from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0011_reseat_index")]

    operations = [
        migrations.AddField(
            model_name="fixtureroom", name="not_before", field=models.DateTimeField(blank=True, null=True)
        )
    ]
