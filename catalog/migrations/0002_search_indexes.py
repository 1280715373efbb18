import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import catalog.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SavedSearch",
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
                    "public_id",
                    models.CharField(
                        default=catalog.models.base.new_public_id, editable=False, max_length=32, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("address", models.TextField(max_length=8000)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
            ],
            options={
                "verbose_name_plural": "saved searches",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Touch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=10)),
                ("row_id", models.BigIntegerField()),
                ("token", models.IntegerField()),
            ],
        ),
        migrations.AlterField(
            model_name="claim",
            name="paper",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="catalog.paper"
            ),
        ),
        migrations.AlterField(
            model_name="paperbenchmark",
            name="benchmark",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="paper_links",
                to="catalog.benchmark",
            ),
        ),
        migrations.AlterField(
            model_name="papermethod",
            name="method",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="paper_links",
                to="catalog.method",
            ),
        ),
        migrations.AlterField(
            model_name="papertopic",
            name="topic",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="paper_links",
                to="catalog.topic",
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["paper", "start", "status", "kind", "confidence"], name="claims_by_paper"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["decision", "title_is_provisional", "awaits_extraction"], name="paper_flags"),
        ),
        migrations.AddIndex(
            model_name="paperbenchmark",
            index=models.Index(fields=["benchmark", "status"], name="papers_by_benchmark"),
        ),
        migrations.AddIndex(
            model_name="papermethod",
            index=models.Index(fields=["method", "status"], name="papers_by_method"),
        ),
        migrations.AddIndex(
            model_name="papertopic",
            index=models.Index(fields=["topic", "status"], name="papers_by_topic"),
        ),
        migrations.AddIndex(
            model_name="textversion",
            index=models.Index(condition=models.Q(("kind", "summary")), fields=["kind"], name="summaries"),
        ),
        migrations.AddField(
            model_name="savedsearch",
            name="owner",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
