import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import catalog.models.history


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0002_search_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Column",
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
                ("name", models.CharField(max_length=100)),
                ("slug", models.TextField(editable=False, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("text", "Text"), ("number", "Number"), ("choice", "Choice"), ("yes/no", "Yes or no")],
                        default="text",
                        max_length=10,
                    ),
                ),
                ("choices", models.JSONField(blank=True, default=list)),
                ("hint", models.CharField(blank=True, help_text="Shown to whoever fills it in.", max_length=200)),
                ("position", models.PositiveSmallIntegerField(default=0, help_text="Lower ones come first.")),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="SignInAttempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name_digest", models.CharField(max_length=32)),
                ("address", models.CharField(max_length=64)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.AlterField("paper", "search_text", models.TextField(default="")),  # for the way back
        migrations.RemoveField(
            model_name="paper",
            name="search_text",
        ),
        migrations.AddField(
            model_name="annotation",
            name="confidence",
            field=models.PositiveSmallIntegerField(
                blank=True, choices=[(1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5")], null=True
            ),
        ),
        migrations.AddField(
            model_name="annotation",
            name="is_private",
            field=models.BooleanField(default=False, verbose_name="private"),
        ),
        migrations.AddField(
            model_name="annotation",
            name="rating",
            field=models.PositiveSmallIntegerField(
                blank=True, choices=[(1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5")], null=True
            ),
        ),
        migrations.AddField(
            model_name="annotation",
            name="reply_to",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="replies",
                to="catalog.annotation",
            ),
        ),
        migrations.AddField(
            model_name="annotation",
            name="resolved_by",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="annotation",
            name="search_text",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="annotation",
            name="surroundings",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="change",
            name="private_to",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="changeset",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="changeset",
            name="undoes",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="undone_by", to="catalog.changeset"
            ),
        ),
        migrations.AddField(
            model_name="importedrecord",
            name="change_set",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalog.changeset",
            ),
        ),
        migrations.AlterField(
            model_name="change",
            name="after",
            field=models.JSONField(default=dict, encoder=catalog.models.history.ExactEncoder),
        ),
        migrations.AlterField(
            model_name="change",
            name="before",
            field=models.JSONField(default=dict, encoder=catalog.models.history.ExactEncoder),
        ),
        migrations.CreateModel(
            name="Invitation",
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
                ("digest", models.CharField(editable=False, max_length=32, unique=True)),
                ("label", models.CharField(max_length=150, verbose_name="for whom")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("reader", "Reader"),
                            ("reviewer", "Reviewer"),
                            ("curator", "Curator"),
                            ("administrator", "Administrator"),
                        ],
                        default="reviewer",
                        max_length=15,
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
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
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("reader", "Reader"),
                            ("reviewer", "Reviewer"),
                            ("curator", "Curator"),
                            ("administrator", "Administrator"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="membership",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Survey",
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
                ("name", models.CharField(max_length=100)),
                ("slug", models.TextField(editable=False, unique=True)),
                ("criteria", models.TextField(max_length=20000)),
                ("reasons", models.JSONField(default=list)),
                ("keywords", models.JSONField(blank=True, default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "lead",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("reviewers", models.ManyToManyField(related_name="surveys", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Candidate",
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
                ("source", models.TextField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("included", "Included"),
                            ("excluded", "Excluded"),
                            ("conflict", "Conflict"),
                            ("waiting", "Waiting"),
                            ("duplicate", "Duplicate"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="candidacies", to="catalog.paper"
                    ),
                ),
                (
                    "settled_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "survey",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="catalog.survey",
                    ),
                ),
            ],
            options={
                "verbose_name": "place in a survey",
                "verbose_name_plural": "places in surveys",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Vote",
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
                    "decision",
                    models.CharField(
                        blank=True,
                        choices=[("include", "Include"), ("exclude", "Exclude"), ("unsure", "Unsure")],
                        max_length=10,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "candidate",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="catalog.candidate",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="votes", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ClaimLink",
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
                    "relation",
                    models.CharField(choices=[("supports", "Supports"), ("contradicts", "Contradicts")], max_length=12),
                ),
                ("reason", models.TextField(max_length=5000)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "author",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.claim",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.claim",
                    ),
                ),
            ],
            options={
                "verbose_name": "link between claims",
                "verbose_name_plural": "links between claims",
                "ordering": ["-id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("first", models.F("second")), _negated=True), name="claim_link_joins_two"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Cell",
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
                ("value", models.TextField()),
                ("number", models.FloatField(editable=False, null=True)),
                (
                    "paper",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cells",
                        to="catalog.paper",
                    ),
                ),
                (
                    "column",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cells", to="catalog.column"
                    ),
                ),
            ],
            options={
                "verbose_name": "column",
                "ordering": ["column__position", "column_id"],
                "constraints": [models.UniqueConstraint(fields=("paper", "column"), name="cell_once")],
            },
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(fields=["survey", "outcome", "paper"], name="candidates_by_outcome"),
        ),
        migrations.AddIndex(
            model_name="change", index=models.Index(fields=["model", "action"], name="changes_by_kind")
        ),
        migrations.AddConstraint(
            model_name="candidate",
            constraint=models.UniqueConstraint(
                condition=models.Q(("outcome", "duplicate"), _negated=True),
                fields=("survey", "paper"),
                name="candidate_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(fields=("candidate", "reviewer"), name="vote_once"),
        ),
    ]
