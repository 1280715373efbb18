"""catalog/schema.py knows this migration by the end of its name."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def bring_back_the_task_table(apps: Any, schema_editor: Any) -> None:
    """0006 drops it, also from catalogs that have the library's migrations on record."""
    model = apps.get_model("django_tasks_database", "DBTaskResult")
    if model._meta.db_table not in schema_editor.connection.introspection.table_names():
        schema_editor.create_model(model)


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0012_name_the_first_extractor"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(bring_back_the_task_table, migrations.RunPython.noop),
        migrations.AddField(
            model_name="import",
            name="task_id",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.CreateModel(
            name="BackgroundJob",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("task_id", models.CharField(blank=True, max_length=64)),
                ("holder", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("failure", models.TextField(blank=True)),
                ("steps_done", models.PositiveIntegerField(default=0)),
                ("steps", models.PositiveIntegerField(null=True)),
                ("summary", models.TextField()),
                (
                    "entrance",
                    models.CharField(
                        choices=[("admin", "Admin"), ("page", "Page"), ("command", "Command"), ("api", "API")],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("queued", "Under way"), ("finished", "Finished"), ("failed", "Failed")],
                        default="queued",
                        max_length=12,
                    ),
                ),
                ("task_path", models.TextField()),
                ("result", models.JSONField(default=dict)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "change_set",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="jobs",
                        to="catalog.changeset",
                    ),
                ),
                (
                    "undoes",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undo_jobs",
                        to="catalog.changeset",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
