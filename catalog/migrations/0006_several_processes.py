import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0005_citation_keys_and_tokens"),
    ]

    operations = [
        migrations.CreateModel(
            name="Process",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("server", "Server"), ("worker", "Worker"), ("command", "Command")], max_length=10
                    ),
                ),
                ("key_digest", models.CharField(max_length=8)),
                ("heard_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="VocabularyFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40, unique=True)),
                ("text", models.TextField()),
                ("origin", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="import",
            name="holder",
            field=models.TextField(blank=True),
        ),
        # An import that was under way is taken up again, since no process of that name is alive.
        migrations.RunSQL(
            "UPDATE catalog_import SET holder = 'an earlier release' "
            "WHERE heard_at IS NOT NULL AND state IN ('previewing', 'queued', 'reading', 'extracting')",
            migrations.RunSQL.noop,
        ),
        migrations.RemoveField(
            model_name="import",
            name="heard_at",
        ),
        migrations.RunSQL("DROP TABLE IF EXISTS django_tasks_database_dbtaskresult", migrations.RunSQL.noop),
        migrations.CreateModel(
            name="Share",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("owner", models.TextField()),
                ("paper_ids", models.JSONField()),
                ("is_taken", models.BooleanField(default=False)),
                ("changed", models.PositiveIntegerField(null=True)),
                (
                    "change_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="catalog.changeset"
                    ),
                ),
            ],
        ),
    ]
