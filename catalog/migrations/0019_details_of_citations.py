import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0018_pdfs_and_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="address",
            field=models.CharField(blank=True, max_length=1000),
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
            name="has_more_authors",
            field=models.BooleanField(
                default=False, help_text="The list of authors is cut short.", verbose_name="and others"
            ),
        ),
    ]
