from typing import Any

from django.db import migrations


def name_the_extractor(apps: Any, schema_editor: Any) -> None:
    for name in ("Claim", "PaperTopic", "PaperBenchmark", "PaperMethod"):
        apps.get_model("catalog", name).objects.filter(origin="extracted").update(extractor="abstract")


class Migration(migrations.Migration):
    dependencies = [("catalog", "0011_provenance_of_suggestions")]
    operations = [migrations.RunPython(name_the_extractor, migrations.RunPython.noop)]
