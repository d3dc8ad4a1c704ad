from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_match_interrupted_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="digests",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
