from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def move_keys(apps: Any, schema_editor: Any) -> None:
    keys = apps.get_model("catalog", "CitationKey").objects
    for name in ("Paper", "MergedPaper"):
        rows = apps.get_model("catalog", name).objects.filter(citation_key__gt="")
        for row in rows.values("public_id", "title_key", key=models.F("citation_key")):
            keys.get_or_create(folded=row["key"].lower(), defaults=row)


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0004_roles_of_earlier_accounts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CitationKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200)),
                ("folded", models.CharField(max_length=200, unique=True)),
                ("public_id", models.CharField(db_index=True, max_length=32)),
                ("title_key", models.CharField(max_length=200)),
            ],
        ),
        migrations.AddField(
            model_name="mergedpaper",
            name="joined_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterModelOptions(name="mergedpaper", options={"ordering": ["joined_at", "id"]}),
        migrations.RunPython(move_keys, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="mergedpaper",
            name="citation_key",
        ),
        migrations.RemoveField(
            model_name="paper",
            name="citation_key",
        ),
        migrations.AlterField(
            model_name="changeset",
            name="entrance",
            field=models.CharField(
                choices=[("admin", "Admin"), ("page", "Page"), ("command", "Command"), ("api", "API")], max_length=10
            ),
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                (
                    "edited_fields",
                    models.JSONField(
                        default=list,
                        editable=False,
                        help_text="Set by a person, and so safe from imports and extraction.",
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="what it is for")),
                ("digest", models.CharField(editable=False, max_length=32, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("last_used_on", models.DateField(editable=False, null=True)),
                ("revoked_at", models.DateTimeField(editable=False, null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
                "ordering": ["id"],
            },
        ),
    ]
