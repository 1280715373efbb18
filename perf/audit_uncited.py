"""Lists what the audit says of papers that a manuscript does not cite, and of its preprints, for someone to read.

python -m perf.audit_uncited DATA_FOLDER [--part set-aside] [--kind stronger]

The folder's catalog holds the shared PDFs, as `perf.audit_quality --data` leaves it.
Each is audited against the others. Close papers are found by meaning once `claimbook embed` has run there.
"""

import argparse
import os
from collections import Counter
from pathlib import Path

import django

KINDS = ("stronger", "related", "published", "not-in-catalog")


def list_findings(is_set_aside: bool, kinds: list[str]) -> None:
    from catalog.formats.manuscript.content import Manuscript  # these need Django to be set up
    from catalog.formats.manuscript.preprints import cites_preprint
    from catalog.models import Document
    from catalog.queries.audit.report import audit
    from catalog.seed_vocabulary import seed_vocabulary
    from catalog.services.documents.layouts import layout_of

    counts = Counter[str]()
    for document in Document.objects.filter(is_current=True, failure="").order_by("sha256"):
        if (int(document.sha256, 16) % 3 == 0) != is_set_aside:
            continue
        layout = layout_of(document.sha256)
        preprints = frozenset(at for at, each in enumerate(layout.references) if cites_preprint(each))
        counts["manuscripts"] += 1
        for finding in audit(Manuscript(layout, preprints=preprints), None, seed_vocabulary()).findings:
            counts[finding.kind] += 1
            if finding.kind in kinds:
                print(finding.kind, document.paper, finding.place, finding.message, finding.catalog_place, sep="\t")
    print(", ".join(f"{counts[kind]:,} {kind}" for kind in ("manuscripts", *KINDS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("development", "set-aside"), default="development")
    parser.add_argument("--kind", action="append", choices=KINDS)
    arguments = parser.parse_args()
    os.environ["CLAIMBOOK_DATA_DIR"] = str(arguments.data)
    os.environ["DJANGO_SETTINGS_MODULE"] = "project.settings"
    django.setup()
    list_findings(arguments.part == "set-aside", arguments.kind or list(KINDS[:3]))


if __name__ == "__main__":
    main()
