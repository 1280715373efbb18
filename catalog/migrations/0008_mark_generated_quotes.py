"""Earlier releases stored the words that they made of typed numbers as if they were quoted."""

from types import SimpleNamespace
from typing import Any

from django.db import migrations

from catalog.text.amounts import figure, result_in_words
from catalog.text.quotes import cuts_a_number

_UNANCHORED = {"text": None, "start": None, "end": None}


def mark_generated_quotes(apps: Any, schema_editor: Any) -> None:
    claims, changes = (apps.get_model("catalog", name).objects for name in ("Claim", "Change"))
    claims.filter(origin="imported", text=None, source__startswith="Papers with Code: ").update(quote_is_generated=True)
    for claim in claims.filter(origin="person").exclude(source="").select_related("text"):
        results = list(claim.results.order_by("pk"))
        as_first_typed = changes.filter(model="result", action="create", after__claim_id=claim.pk)
        readings = [*results, *(SimpleNamespace(**change.after) for change in as_first_typed)]
        if any(_was_made_of(claim.quote, reading) for reading in readings):
            words = (result_in_words(each, [row.name for row in each.benchmarks.order_by("key")]) for each in results)
            claims.filter(pk=claim.pk).update(
                quote="; ".join(words) or "No number", quote_is_generated=True, **_UNANCHORED
            )
        elif claim.text and cuts_a_number((claim.start, claim.end), claim.text.plain):
            claims.filter(pk=claim.pk).update(**_UNANCHORED)


def _was_made_of(quote: str, result: Any) -> bool:
    bound = "on average" if result.bound == "average" else result.bound
    words = " ".join(filter(None, [result.system, bound, figure(result), result.metric]))
    return quote == words or quote.startswith(f"{words} on ")


class Migration(migrations.Migration):
    dependencies = [("catalog", "0007_submissions_and_generated_quotes")]
    operations = [migrations.RunPython(mark_generated_quotes, migrations.RunPython.noop)]
