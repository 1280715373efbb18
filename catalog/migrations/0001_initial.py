import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import catalog.models.base


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Benchmark",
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
                ("name", models.CharField(max_length=200)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("slug", models.TextField(editable=False)),
                ("key", models.TextField(editable=False, unique=True)),
                ("alias_keys", models.TextField(blank=True, editable=False)),
                (
                    "family",
                    models.CharField(
                        blank=True, db_index=True, help_text="The name that its versions share.", max_length=200
                    ),
                ),
                ("homepage", models.URLField(blank=True, max_length=500)),
            ],
            options={
                "ordering": ["key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Clue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.IntegerField(db_index=True)),
                ("paper_id", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Method",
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
                ("name", models.CharField(max_length=200)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("slug", models.TextField(editable=False)),
                ("key", models.TextField(editable=False, unique=True)),
                ("alias_keys", models.TextField(blank=True, editable=False)),
            ],
            options={
                "ordering": ["key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Paper",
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
                (
                    "title",
                    models.TextField(
                        blank=True, help_text="May hold Markdown and TeX. Leave it empty for a provisional title."
                    ),
                ),
                ("title_is_provisional", models.BooleanField(default=False, editable=False)),
                ("authors", models.JSONField(blank=True, default=list)),
                ("links", models.JSONField(blank=True, default=list)),
                ("code_links", models.JSONField(blank=True, default=list)),
                ("keywords", models.JSONField(blank=True, default=list)),
                ("citation_key", models.CharField(editable=False, max_length=200, null=True, unique=True)),
                ("former_title_key", models.CharField(db_index=True, editable=False, max_length=200, null=True)),
                ("awaits_extraction", models.BooleanField(default=True, editable=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("year", models.PositiveSmallIntegerField(db_index=True, editable=False, null=True)),
                (
                    "decision",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("oral", "Oral"),
                            ("spotlight", "Spotlight"),
                            ("poster", "Poster"),
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("plain_title", models.TextField(editable=False, verbose_name="title")),
                ("title_key", models.CharField(db_index=True, editable=False, max_length=200)),
                ("search_text", models.TextField(editable=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RequestTurn",
            fields=[
                ("service", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Tag",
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
                ("name", models.CharField(max_length=200)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("slug", models.TextField(editable=False)),
                ("key", models.TextField(editable=False, unique=True)),
                ("alias_keys", models.TextField(blank=True, editable=False)),
            ],
            options={
                "ordering": ["key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Venue",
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
                ("name", models.CharField(max_length=200)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("slug", models.TextField(editable=False)),
                ("key", models.TextField(editable=False, unique=True)),
                ("alias_keys", models.TextField(blank=True, editable=False)),
            ],
            options={
                "ordering": ["key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChangeSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("actor_name", models.CharField(blank=True, max_length=150, verbose_name="who")),
                (
                    "entrance",
                    models.CharField(
                        choices=[("admin", "Admin"), ("page", "Page"), ("command", "Command")], max_length=10
                    ),
                ),
                ("summary", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "action",
                    models.CharField(
                        choices=[("create", "Added"), ("update", "Changed"), ("delete", "Deleted")], max_length=10
                    ),
                ),
                ("model", models.CharField(max_length=40)),
                ("row_ids", models.JSONField()),
                ("paper_id", models.BigIntegerField(db_index=True, null=True)),
                ("label", models.TextField(blank=True)),
                ("before", models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("after", models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "change_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="catalog.changeset"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Claim",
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
                ("confidence", models.FloatField(editable=False, null=True)),
                ("decided_at", models.DateTimeField(editable=False, null=True)),
                (
                    "public_id",
                    models.CharField(
                        default=catalog.models.base.new_public_id, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("contribution", "Contribution"), ("finding", "Finding"), ("theory", "Theory")],
                        default="finding",
                        max_length=12,
                    ),
                ),
                (
                    "quote",
                    models.TextField(help_text="Words of the abstract, or of the page or table named as the source."),
                ),
                ("start", models.PositiveIntegerField(editable=False, null=True)),
                ("end", models.PositiveIntegerField(editable=False, null=True)),
                (
                    "source",
                    models.CharField(
                        blank=True,
                        help_text="For a claim from outside the abstract: “Table 2”, “p. 7”.",
                        max_length=200,
                    ),
                ),
                ("benchmarks", models.ManyToManyField(blank=True, related_name="claims", to="catalog.benchmark")),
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("start"), nulls_last=True), "id"],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("summary", models.TextField(verbose_name="import")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("previewing", "Preparing the preview"),
                            ("previewed", "Waiting for confirmation"),
                            ("queued", "Waiting for the worker"),
                            ("reading", "Reading"),
                            ("extracting", "Extracting"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                        ],
                        default="reading",
                        max_length=12,
                    ),
                ),
                ("sources", models.JSONField(default=list)),
                ("options", models.JSONField(default=dict)),
                ("wanted", models.JSONField(default=list)),
                ("authors_wanted", models.JSONField(default=list)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_confirmed", models.BooleanField(default=True)),
                ("heard_at", models.DateTimeField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("finished_at", models.DateTimeField(null=True)),
                ("failure", models.TextField(blank=True)),
                ("created", models.PositiveIntegerField(default=0)),
                ("updated", models.PositiveIntegerField(default=0)),
                ("unchanged", models.PositiveIntegerField(default=0)),
                ("refused", models.PositiveIntegerField(default=0)),
                ("doubtful", models.PositiveIntegerField(default=0)),
                ("refusals", models.JSONField(default=list)),
                ("notices", models.JSONField(default=list)),
                ("plan", models.JSONField(default=list)),
                ("steps_done", models.PositiveIntegerField(default=0)),
                ("steps", models.PositiveIntegerField(null=True)),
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
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="import_run",
                        to="catalog.changeset",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="MergedClaim",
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
                ("public_id", models.CharField(max_length=32, unique=True)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="merged", to="catalog.claim"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MergedPaper",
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
                ("former_pk", models.BigIntegerField(unique=True)),
                ("public_id", models.CharField(max_length=32, unique=True)),
                ("title", models.TextField(blank=True)),
                ("title_key", models.CharField(blank=True, db_index=True, max_length=200)),
                ("authors", models.JSONField(default=list)),
                ("citation_key", models.CharField(blank=True, max_length=200)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="merged", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ImportedRecord",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "paper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="imported_records",
                        to="catalog.paper",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Annotation",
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
                ("quote", models.TextField(blank=True, help_text="The phrase that the note is about, if any.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("note", "Note"),
                            ("question", "Question"),
                            ("strength", "Strength"),
                            ("weakness", "Weakness"),
                            ("reproduced", "Reproduced"),
                            ("failed to reproduce", "Failed to reproduce"),
                        ],
                        default="note",
                        max_length=20,
                    ),
                ),
                ("body", models.TextField(help_text="Markdown.", max_length=20000)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "author",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="annotations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="annotations",
                        to="catalog.claim",
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="annotations", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=40)),
                ("key", models.TextField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("model", "key"), name="removal_once")],
            },
        ),
        migrations.CreateModel(
            name="Result",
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
                ("value", models.FloatField()),
                ("high", models.FloatField(blank=True, help_text="The top of a range.", null=True)),
                (
                    "unit",
                    models.CharField(blank=True, help_text="%, points, x for a factor, or as written.", max_length=30),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[("level", "Level"), ("change", "Change")],
                        default="level",
                        help_text="A score reached, or a difference from another.",
                        max_length=10,
                    ),
                ),
                (
                    "bound",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("up to", "up to"),
                            ("at least", "at least"),
                            ("under", "under"),
                            ("about", "about"),
                            ("average", "on average"),
                        ],
                        max_length=10,
                    ),
                ),
                ("metric", models.CharField(blank=True, max_length=200)),
                (
                    "system",
                    models.CharField(
                        blank=True, help_text="Whose number it is. Empty for the paper's own method.", max_length=200
                    ),
                ),
                ("condition", models.CharField(blank=True, help_text="Such as “7B”.", max_length=200)),
                ("written", models.CharField(blank=True, editable=False, max_length=200)),
                ("offset", models.PositiveIntegerField(editable=False, null=True)),
                ("baselines", models.ManyToManyField(blank=True, related_name="results", to="catalog.method")),
                ("benchmarks", models.ManyToManyField(blank=True, related_name="results", to="catalog.benchmark")),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="catalog.claim"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TextVersion",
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
                    "kind",
                    models.CharField(
                        choices=[("abstract", "Abstract"), ("summary", "Model-written summary")], max_length=10
                    ),
                ),
                ("source", models.TextField()),
                ("plain", models.TextField()),
                ("fingerprint", models.CharField(blank=True, db_index=True, max_length=32)),
                ("is_variant", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="texts", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="paper",
            name="text",
            field=models.OneToOneField(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="current_of",
                to="catalog.textversion",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="text",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to="catalog.textversion",
            ),
        ),
        migrations.CreateModel(
            name="Topic",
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
                ("name", models.CharField(max_length=200)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("slug", models.TextField(editable=False)),
                ("key", models.TextField(editable=False, unique=True)),
                ("alias_keys", models.TextField(blank=True, editable=False)),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="catalog.topic",
                    ),
                ),
            ],
            options={
                "ordering": ["key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PaperTopic",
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
                ("confidence", models.FloatField(editable=False, null=True)),
                ("decided_at", models.DateTimeField(editable=False, null=True)),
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
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="topic_links",
                        to="catalog.paper",
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="paper_links", to="catalog.topic"
                    ),
                ),
            ],
            options={
                "verbose_name": "topic of a paper",
                "verbose_name_plural": "topics of papers",
                "ordering": [models.OrderBy(models.F("confidence"), descending=True, nulls_first=True), "id"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("content", models.BinaryField()),
                ("failure", models.TextField(blank=True)),
                (
                    "import_run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="catalog.import"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="paper",
            name="venue",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="papers",
                to="catalog.venue",
            ),
        ),
        migrations.CreateModel(
            name="Appearance",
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
                    "year",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1000),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                (
                    "decision",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("oral", "Oral"),
                            ("spotlight", "Spotlight"),
                            ("poster", "Poster"),
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("review_scores", models.JSONField(blank=True, default=list)),
                (
                    "mean_score",
                    models.FloatField(blank=True, help_text="Where each reviewer's score is not known.", null=True),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="appearances", to="catalog.paper"
                    ),
                ),
                (
                    "venue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="catalog.venue",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Comparison",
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
                    "outcome",
                    models.CharField(
                        choices=[("better", "Better than"), ("on par", "On par with"), ("worse", "Worse than")],
                        max_length=10,
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comparisons",
                        to="catalog.claim",
                    ),
                ),
                (
                    "method",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="comparisons", to="catalog.method"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("claim", "method"), name="comparison_once")],
            },
        ),
        migrations.CreateModel(
            name="Identifier",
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
                    "scheme",
                    models.CharField(
                        choices=[
                            ("openreview", "OpenReview"),
                            ("doi", "DOI"),
                            ("arxiv", "arXiv"),
                            ("acl", "ACL Anthology"),
                            ("pubmed", "PubMed"),
                            ("openalex", "OpenAlex"),
                            ("semantic_scholar", "Semantic Scholar"),
                            ("papers_with_code", "Papers with Code"),
                        ],
                        max_length=20,
                    ),
                ),
                ("value", models.CharField(help_text="The identifier, or a link that holds it.", max_length=300)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="identifiers", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("value", "scheme"),
                        name="identifier_names_one_paper",
                        violation_error_message="A paper already has this identifier.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="DoubtfulPair",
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
                    "reason",
                    models.CharField(
                        choices=[
                            ("same abstract", "The same abstract under two titles"),
                            ("similar abstract", "Similar abstracts"),
                            ("title alone", "The same title, with no authors or abstract to confirm it"),
                            ("other authors", "The same title, but other authors"),
                            ("other edition", "The same title and authors, but listed as different items"),
                            ("shared identifier", "A file gave both the same identifier, but they differ otherwise"),
                            ("named", "A curator asked to compare them"),
                        ],
                        max_length=20,
                    ),
                ),
                ("are_different", models.BooleanField(default=False, verbose_name="kept apart")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="found")),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.paper",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="catalog.paper"
                    ),
                ),
            ],
            options={
                "verbose_name": "possible duplicate",
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="doubtful_pair_once"),
                    models.CheckConstraint(
                        condition=models.Q(("first__lt", models.F("second"))), name="doubtful_pair_in_order"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PaperBenchmark",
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
                ("confidence", models.FloatField(editable=False, null=True)),
                ("decided_at", models.DateTimeField(editable=False, null=True)),
                (
                    "role",
                    models.CharField(
                        choices=[("used", "Used"), ("introduced", "Introduced")], default="used", max_length=10
                    ),
                ),
                ("mention", models.CharField(blank=True, help_text="As the paper spells it.", max_length=200)),
                (
                    "benchmark",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="paper_links", to="catalog.benchmark"
                    ),
                ),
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
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="benchmark_links",
                        to="catalog.paper",
                    ),
                ),
            ],
            options={
                "verbose_name": "benchmark of a paper",
                "verbose_name_plural": "benchmarks of papers",
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("paper", "benchmark"), name="paper_benchmark_once")],
            },
        ),
        migrations.CreateModel(
            name="PaperMethod",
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
                ("confidence", models.FloatField(editable=False, null=True)),
                ("decided_at", models.DateTimeField(editable=False, null=True)),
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
                    "method",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="paper_links", to="catalog.method"
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="method_links",
                        to="catalog.paper",
                    ),
                ),
            ],
            options={
                "verbose_name": "method that a paper introduces",
                "verbose_name_plural": "methods that papers introduce",
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("paper", "method"), name="paper_method_once")],
            },
        ),
        migrations.CreateModel(
            name="PaperTag",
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
                    "paper",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tag_links",
                        to="catalog.paper",
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="paper_links", to="catalog.tag"
                    ),
                ),
            ],
            options={
                "verbose_name": "tag of a paper",
                "verbose_name_plural": "tags of papers",
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("paper", "tag"), name="paper_tag_once")],
            },
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("end__gt", models.F("start")),
                        ("end__isnull", False),
                        ("start__isnull", False),
                        ("text__isnull", False),
                    ),
                    models.Q(("source", ""), _negated=True),
                    _connector="OR",
                ),
                name="claim_shows_its_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="papertopic",
            constraint=models.UniqueConstraint(fields=("paper", "topic"), name="paper_topic_once"),
        ),
    ]
