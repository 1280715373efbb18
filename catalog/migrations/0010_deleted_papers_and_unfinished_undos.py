from collections.abc import Iterator
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

_KEYS = {
    "paper": ("public_id", "title_key", "former_title_key"),
    "mergedpaper": ("public_id", "title_key"),
    "identifier": ("value",),
    "textversion": ("fingerprint",),
}


def fill(apps: Any, schema_editor: Any) -> None:
    key_model = apps.get_model("catalog", "DeletedPaperKey")
    key_model.objects.bulk_create(
        (key_model(key=key, paper_id=paper, change_set_id=action) for key, paper, action in sorted(set(_keys(apps)))),
        batch_size=2000,
    )
    # An undo that came to its end and left no paper has forgotten all the records of its import.
    remembered = apps.get_model("catalog", "ImportedRecord").objects.values("change_set")
    apps.get_model("catalog", "ChangeSet").objects.filter(undoes__in=remembered).update(extent="part")
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # a table with checks pending cannot get its indexes


def _keys(apps: Any) -> Iterator[tuple[str, int, int]]:
    """Of the papers that were deleted, other than by a merge or an undo."""
    changes = apps.get_model("catalog", "Change").objects.filter(change_set__undoes=None)
    merges = changes.filter(model="mergedpaper", action="create").values_list("after", "change_set")
    deletions = changes.filter(action="delete")
    deleted = set(deletions.filter(model="paper").values_list("paper_id", "change_set"))
    deleted -= {(after.get("former_pk"), action) for after, action in merges}
    rows = deletions.filter(model__in=_KEYS).values_list("model", "before", "paper_id", "change_set")
    for model, before, paper, action in rows.iterator():
        if (paper, action) in deleted:
            yield from ((before[name], paper, action) for name in _KEYS[model] if before.get(name))


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0009_revised_votes"),
    ]

    operations = [
        migrations.AddField(
            model_name="changeset",
            name="extent",
            field=models.CharField(
                choices=[("whole", "Undone"), ("part", "Undone in part"), ("unfinished", "Undo cut short")],
                default="whole",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="changeset",
            name="finished_by",
            field=models.CharField(blank=True, max_length=150),
        ),
        migrations.AddField(
            model_name="import",
            name="deletions",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="kept_out",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="DeletedPaperKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(db_index=True)),
                ("paper_id", models.BigIntegerField(db_index=True)),
                (
                    "change_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.changeset",
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
