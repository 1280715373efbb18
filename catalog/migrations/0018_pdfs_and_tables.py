import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import catalog.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0017_namesakes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="annotation",
            name="place",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="upload",
            name="sha256",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.CreateModel(
            name="Document",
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
                ("sha256", models.CharField(editable=False, max_length=64, unique=True)),
                ("name", models.TextField(help_text="The file's name when it was added.")),
                ("size", models.PositiveBigIntegerField(default=0, editable=False)),
                ("pages", models.PositiveIntegerField(default=0, editable=False)),
                ("arxiv_version", models.PositiveSmallIntegerField(editable=False, null=True)),
                ("is_current", models.BooleanField(default=True, editable=False)),
                ("failure", models.TextField(blank=True, editable=False)),
                ("awaits_extraction", models.BooleanField(default=True, editable=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("is_supplement", models.BooleanField(default=False, editable=False)),
                ("filled_fields", models.JSONField(default=list, editable=False)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "verbose_name": "PDF",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="DocumentPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("document", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                ("width", models.FloatField()),
                ("height", models.FloatField()),
                ("text", models.TextField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("document", "number"), name="document_page_once")],
            },
        ),
        migrations.CreateModel(
            name="PaperTable",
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
                (
                    "status",
                    models.CharField(
                        choices=[("suggested", "Suggested"), ("confirmed", "Confirmed"), ("rejected", "Rejected")],
                        default="confirmed",
                        max_length=10,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[("extracted", "Extracted"), ("imported", "Imported"), ("person", "Added by a person")],
                        default="person",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("extractor", models.CharField(blank=True, editable=False, max_length=30)),
                ("document", models.CharField(blank=True, editable=False, max_length=64)),
                ("confidence", models.FloatField(editable=False, null=True)),
                ("decided_at", models.DateTimeField(editable=False, null=True)),
                (
                    "public_id",
                    models.CharField(
                        default=catalog.models.base.new_public_id, editable=False, max_length=32, unique=True
                    ),
                ),
                ("number", models.CharField(max_length=20)),
                ("page", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("results", "Results"), ("ablation", "Ablation"), ("other", "No results")],
                        default="other",
                        max_length=10,
                    ),
                ),
                ("systems_are_columns", models.BooleanField(default=False)),
                ("header_rows", models.PositiveIntegerField(default=0)),
                ("caption", models.TextField(blank=True)),
                ("box", models.JSONField(default=list, editable=False)),
                ("rules_above", models.JSONField(default=list, editable=False)),
                ("cells", models.JSONField(default=list, editable=False)),
                (
                    "decided_by",
                    models.ForeignKey(
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tables", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "ordering": ["page", "id"],
            },
        ),
        migrations.AddField(
            model_name="annotation",
            name="table",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="annotations",
                to="catalog.papertable",
            ),
        ),
        migrations.CreateModel(
            name="Reference",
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
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                ("first_author", models.CharField(blank=True, max_length=200)),
                ("year", models.PositiveSmallIntegerField(null=True)),
                ("arxiv", models.CharField(blank=True, db_index=True, max_length=300)),
                ("doi", models.CharField(blank=True, db_index=True, max_length=300)),
                ("title_key", models.CharField(db_index=True, editable=False, max_length=200)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="references", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="TableResult",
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
                ("row", models.PositiveIntegerField()),
                ("column", models.PositiveIntegerField()),
                ("part", models.PositiveSmallIntegerField(default=0)),
                ("value", models.FloatField()),
                ("written", models.CharField(max_length=40)),
                ("error", models.CharField(blank=True, max_length=40)),
                ("unit", models.CharField(blank=True, max_length=30)),
                ("system", models.CharField(blank=True, max_length=200)),
                ("is_own", models.BooleanField(default=False)),
                ("cited_key", models.CharField(blank=True, editable=False, max_length=200)),
                ("metric", models.CharField(blank=True, max_length=200)),
                ("condition", models.CharField(blank=True, max_length=200)),
                ("is_ablation", models.BooleanField(default=False)),
                ("is_rejected", models.BooleanField(default=False)),
                ("system_key", models.TextField(blank=True, editable=False)),
                (
                    "benchmark",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="table_results",
                        to="catalog.benchmark",
                    ),
                ),
                (
                    "method",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="table_results",
                        to="catalog.method",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="catalog.papertable"
                    ),
                ),
            ],
            options={
                "verbose_name": "number of a table",
                "verbose_name_plural": "numbers of tables",
                "ordering": ["row", "column", "part", "id"],
                "indexes": [
                    models.Index(fields=["benchmark", "table"], name="numbers_by_benchmark"),
                    models.Index(fields=["method", "benchmark"], name="numbers_by_method"),
                    models.Index(fields=["system_key", "benchmark"], name="numbers_by_system"),
                    models.Index(fields=["cited_key", "benchmark"], name="numbers_by_citation"),
                ],
            },
        ),
    ]
