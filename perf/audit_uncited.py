"""Lists what the audit says of papers that a manuscript does not cite, and of its preprints, for someone to read.

python -m perf.audit_uncited DATA_FOLDER [--part held-out] [--kind stronger]

The folder's catalog holds the shared PDFs, as `perf.audit_quality --data` leaves it.
Each is audited against the others. Close papers are found by meaning once `claimbook embed` has run there.
"""

import argparse
from collections import Counter
from pathlib import Path

from perf.audit_catalog import PARTS, documents
from perf.data_folder import set_up_django

HELD_OUT_THIRD = 0
KINDS = ("stronger", "related", "published", "not-in-catalog")


def list_findings(part: str, kinds: list[str]) -> None:
    from catalog.formats.manuscript.content import Manuscript  # these need Django to be set up
    from catalog.formats.manuscript.preprints import cites_preprint
    from catalog.queries.audit.report import audit
    from catalog.seed_vocabulary import seed_vocabulary
    from catalog.services.documents.layouts import layout_of

    counts = Counter[str]()
    for document in documents(part, HELD_OUT_THIRD):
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
    parser.add_argument("--part", choices=PARTS, default=PARTS[0])
    parser.add_argument("--kind", action="append", choices=KINDS)
    arguments = parser.parse_args()
    set_up_django(arguments.data)
    list_findings(arguments.part, arguments.kind or list(KINDS[:3]))


if __name__ == "__main__":
    main()
