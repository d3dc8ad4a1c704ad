import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0013_pictures_and_sounds"),
        ("play", "0021_kept_till"),
    ]

    operations = [
        migrations.CreateModel(
            name="PastMemory",
            fields=[
                (
                    "pupil",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="classrooms.pupil",
                    ),
                ),
                ("edition", models.PositiveSmallIntegerField()),
                ("memory", models.TextField()),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("id_sum", models.BigIntegerField(default=0)),
                ("last_id", models.BigIntegerField(default=0)),
                ("last_at", models.DateTimeField(null=True)),
                ("last_day", models.DateField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
