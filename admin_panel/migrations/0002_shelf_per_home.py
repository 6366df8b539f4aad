from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("admin_panel", "0001_initial")]

    operations = [
        migrations.AlterField("shelf", "folder", models.CharField(max_length=100, primary_key=True, serialize=False)),
        migrations.AlterField("shelf", "table", models.CharField(max_length=100)),
        migrations.AddField(
            "shelf", "last_change", models.BigIntegerField(default=0, help_text="Nor are later changes.")
        ),
    ]
