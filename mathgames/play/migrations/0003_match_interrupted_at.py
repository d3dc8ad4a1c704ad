from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_attempt_index_with_id"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="interrupted_at",
            field=models.DateTimeField(null=True),
        ),
    ]
