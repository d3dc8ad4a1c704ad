from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0002_mail_guardian"),
    ]

    operations = [
        migrations.AddField(
            model_name="mail",
            name="was_saved_as_file",
            field=models.BooleanField(default=False),
        ),
    ]
