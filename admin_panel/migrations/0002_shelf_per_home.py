from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("admin_panel", "0001_initial")]

    operations = [
        migrations.DeleteModel("Shelf"),
        migrations.CreateModel(
            "Shelf",
            [
                ("folder", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("table", models.CharField(max_length=100)),
                ("last_key", models.BigIntegerField(help_text="Later rows are not in the folder.")),
                ("last_change", models.BigIntegerField(default=0, help_text="Nor are later changes.")),
            ],
        ),
    ]
