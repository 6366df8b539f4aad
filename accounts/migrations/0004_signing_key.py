from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_key_scope")]

    operations = [
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                ("id", models.SmallIntegerField(primary_key=True, serialize=False)),
                ("secret", models.TextField()),
            ],
        ),
    ]
