"""What must hold between the catalog's own rows. Only a person or a backup can put it right."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.functions import Substr

from catalog.models import Annotation, Claim, Paper, Topic
from catalog.text.plurals import counted

_EXAMPLES = 5


def damage() -> list[str]:
    """PostgreSQL holds to its foreign keys whichever program writes, and has tools of its own for its files."""
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA quick_check({_EXAMPLES})")
        if (found := [" ".join(line.split()) for (line,) in cursor.fetchall()]) != ["ok"]:
            return [f"The database's file is damaged, so restore a backup: {line}" for line in found]
        cursor.execute('SELECT "table", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2')
        return [
            f"{counted(count, 'row')} of {table}: missing from {parent}" for table, parent, count in cursor.fetchall()
        ]


def contradictions() -> list[str]:
    spanned = Claim.objects.exclude(text=None)
    words = Substr("text__plain", F("start") + 1, F("end") - F("start"))
    wrong: dict[str, QuerySet] = {
        "whose quote is not the words that it points at": spanned.exclude(quote=words),
        "quoting another paper's text": spanned.exclude(text__paper=F("paper")),
        "showing another paper's text": Paper.objects.exclude(text=None).exclude(text__paper=F("pk")),
        "on another paper's claim": Annotation.objects.exclude(claim=None).exclude(claim__paper=F("paper")),
        "that stands under itself": Topic.objects.filter(pk__in=list(_topics_in_circles())),
    }
    return [_described(rows, fault, count) for fault, rows in wrong.items() if (count := rows.count())]


def _described(rows: QuerySet, fault: str, count: int) -> str:
    name = rows.model._meta.model_name
    places = [f"/admin/catalog/{name}/{pk}/change/" for pk in rows.values_list("pk", flat=True)[:_EXAMPLES]]
    return f"{counted(count, str(name))} {fault}: {' '.join(places)}"


def _topics_in_circles() -> Iterator[int]:
    parents = dict(Topic.objects.values_list("pk", "parent"))
    for pk in parents:
        above: set[int] = set()
        parent = parents[pk]
        while parent and parent not in above:
            above.add(parent)
            parent = parents.get(parent)
        if pk in above:
            yield pk
