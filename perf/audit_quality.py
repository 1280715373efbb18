"""How many of the audit's findings about numbers are real, and how many changed numbers it catches.

python -m perf.audit_quality [--data FOLDER] [--part held-out] [--show differs] [--only findings|layouts|latex|written]

Each shared PDF is audited against the catalog of the others. A third of them, by digest, are held out.
The verdicts in audit_verdicts.tsv are model-labelled.
"""

import argparse
import csv
import os
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import call_command

from perf.audit_catalog import PARTS, documents
from perf.data_folder import add_folder_arguments, set_up_django
from perf.large_catalog import MANAGE

HELD_OUT_THIRD = 2
VERDICTS = Path(__file__).with_name("audit_verdicts.tsv")
SAMPLE = 40  # of the agreements, that are read


def audits(part: str) -> Iterator[tuple[str, Any]]:
    from catalog.formats.manuscript.content import Manuscript
    from catalog.services.documents.layouts import layout_of
    from perf.audit_changes import Audit

    for document in documents(part, HELD_OUT_THIRD):
        yield document.sha256[:12], Audit(Manuscript(layout_of(document.sha256)), [document.paper])


def score_findings(audited: list[tuple[str, Any]], show: list[str]) -> None:
    with VERDICTS.open(encoding="utf-8") as file:
        verdicts = {(row["cell"], row["kind"]): row["real"] == "yes" for row in csv.DictReader(file, delimiter="\t")}
    found = [
        (f"{digest}:{'.'.join(map(str, cell))}", finding, audit, cell)
        for digest, audit in audited
        for cell, finding in audit.findings.items()
    ]
    in_catalog = Counter(finding.kind for _, finding, _, _ in found if finding.paper)
    print(f"{len(audited)} manuscripts, {len(found):,} credited numbers. To a paper in the catalog: {dict(in_catalog)}")
    reasons = Counter(each.reason.partition(" prints ")[0] for _, each, _, _ in found if each.reason)
    print(*(f"  {count:5,} {reason}" for reason, count in reasons.most_common()), sep="\n")
    for kind in ("differs", "agrees"):
        of_kind = [each for each in found if each[1].kind == kind]
        read = [verdicts[name, kind] for name, *_ in of_kind if (name, kind) in verdicts]
        print(f"{kind}: {len(of_kind)} findings, of which {len(read)} were read and {sum(read)} are real")
        if kind in show:
            sample = of_kind if kind == "differs" else random.Random(0).sample(of_kind, min(SAMPLE, len(of_kind)))
            for name, finding, audit, cell in sorted(sample, key=lambda each: each[0]):
                if (name, kind) not in verdicts:
                    print(f"{name} {finding.message}\n{audit.context(cell)}")
    for name, finding, _, _ in found if "unchecked" in show else ():
        if finding.kind == "unchecked" and finding.paper:
            print(name, finding.message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder_arguments(parser)
    parser.add_argument("--part", choices=PARTS, default=PARTS[0])
    parser.add_argument("--only", choices=("findings", "layouts", "latex", "written"))
    parser.add_argument("--show", action="append", default=[], choices=("differs", "agrees", "unchecked", "misses"))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CLAIMBOOK_EMBEDDING_MODEL"] = "off"
        set_up_django(arguments.data or Path(scratch))
        from catalog.models import Paper
        from perf import audit_changes, audit_written

        call_command("migrate", verbosity=0)
        if not Paper.objects.exists():
            subprocess.run([*MANAGE, "import_seeds", "-v0", arguments.shared / "papers" / "pdf"], check=True)
        audited = [] if arguments.only in ("latex", "written") else list(audits(arguments.part))
        seed, shows_misses = arguments.seed, "misses" in arguments.show
        if arguments.only in (None, "findings"):
            score_findings(audited, arguments.show)
        if arguments.only in (None, "layouts"):
            audit_changes.in_layouts([audit for _, audit in audited], random.Random(seed), shows_misses)
        if arguments.only in (None, "latex"):
            papers = [each.paper for each in documents(arguments.part, HELD_OUT_THIRD)]
            audit_changes.in_latex(papers, random.Random(seed), shows_misses)
        if arguments.only in (None, "written"):
            audit_written.in_written(arguments.part, random.Random(seed), shows_misses)


if __name__ == "__main__":
    main()
