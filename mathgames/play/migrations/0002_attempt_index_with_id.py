from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0004_audit_and_retention"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="attempt",
            name="attempt_by_pupil_and_day",
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["pupil", "day", "id"], name="attempt_by_pupil_and_day"),
        ),
    ]
