from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0008_mark_generated_quotes"),
    ]

    operations = [
        migrations.AddField(
            model_name="vote",
            name="blind_decision",
            field=models.CharField(
                blank=True,
                choices=[("include", "Include"), ("exclude", "Exclude"), ("unsure", "Unsure")],
                default="",
                max_length=10,
            ),
        ),
    ]
