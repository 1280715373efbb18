import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0018_pdfs_and_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="annotation",
            name="imported_as",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="appearance",
            name="accessed",
            field=models.CharField(blank=True, help_text="When the link was read: 2026-03-09.", max_length=200),
        ),
        migrations.AddField(
            model_name="appearance",
            name="address",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="appearance",
            name="bibtex_type",
            field=models.CharField(
                blank=True,
                help_text="If not the usual one for its type: “inbook”, “online”.",
                max_length=200,
                verbose_name="BibTeX type",
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="chapter",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="appearance",
            name="container",
            field=models.CharField(
                blank=True,
                help_text="The full name of the journal, proceedings or book that it is in.",
                max_length=1000,
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="day",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(31)],
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="edition",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="appearance",
            name="editors",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="appearance",
            name="genre",
            field=models.CharField(blank=True, help_text="The kind of thesis or report: “PhD thesis”.", max_length=200),
        ),
        migrations.AddField(
            model_name="appearance",
            name="howpublished",
            field=models.CharField(blank=True, max_length=1000, verbose_name="how published"),
        ),
        migrations.AddField(
            model_name="appearance",
            name="institution",
            field=models.CharField(
                blank=True, help_text="The school of a thesis, or the institution of a report.", max_length=1000
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="isbn",
            field=models.CharField(blank=True, max_length=200, verbose_name="ISBN"),
        ),
        migrations.AddField(
            model_name="appearance",
            name="issn",
            field=models.CharField(blank=True, max_length=200, verbose_name="ISSN"),
        ),
        migrations.AddField(
            model_name="appearance",
            name="issue",
            field=models.CharField(blank=True, help_text="Or the number of a report.", max_length=200),
        ),
        migrations.AddField(
            model_name="appearance",
            name="link",
            field=models.CharField(blank=True, help_text="Cited in place of the paper's best link.", max_length=1000),
        ),
        migrations.AddField(
            model_name="appearance",
            name="month",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(12)],
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="note",
            field=models.CharField(blank=True, help_text="Printed in the citation.", max_length=1000),
        ),
        migrations.AddField(
            model_name="appearance",
            name="pages",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="appearance",
            name="publisher",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="appearance",
            name="series",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="appearance",
            name="volume",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="appearance",
            name="work_type",
            field=models.CharField(blank=True, max_length=200, verbose_name="type"),
        ),
        migrations.AddField(
            model_name="paper",
            name="chosen_citation_key",
            field=models.CharField(blank=True, default="", editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="paper",
            name="has_more_authors",
            field=models.BooleanField(
                default=False, help_text="The list of authors is cut short.", verbose_name="and others"
            ),
        ),
    ]
