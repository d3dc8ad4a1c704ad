from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedweek",
            name="last_id",
            field=models.BigIntegerField(default=0),
        ),
    ]
