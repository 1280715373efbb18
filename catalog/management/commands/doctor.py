from collections.abc import Callable
from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Q

from catalog.health import consistency, derived, pdf_files, subscriptions, vital_signs
from catalog.index.embedding_model import model_fault
from catalog.index.vector_index import current_vector_index
from catalog.management.base import CatalogCommand, Refused
from catalog.models import Document, Paper, Process
from catalog.pdf.layout import BadPdf
from catalog.services.documents.unused import clear_unused_files
from catalog.services.housekeeping import clear_away
from catalog.text.plurals import counted

# In an order in which each may rely on those before it, with what each counts.
_DERIVED: list[tuple[str, Callable[[bool], int], str]] = [
    ("The journal's triggers", derived.journal_triggers, "trigger"),
    ("Keys for sorting and searching", derived.sort_and_search_keys, "row"),
    ("Each paper's venue, year and decision", derived.leading_appearances, "paper"),
    ("Clues to duplicates", derived.duplicate_blocking_keys, "paper"),
    ("This machine's text index", derived.text_index, "paper"),
    ("This machine's stored arrays", derived.stored_arrays, "file"),
    ("Imports under way", derived.abandoned_imports, "abandoned import"),
    ("Other jobs under way", derived.abandoned_background_jobs, "abandoned job"),
]


class Command(CatalogCommand):
    help = "Checks that the catalog is consistent, and rebuilds what is derived where that is wrong."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only check")
        parser.add_argument(
            "--clear-pdfs", action="store_true", help="delete the stored PDFs that nothing refers to, however many"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.faults: list[str] = []
        self._report("This machine", vital_signs.faults())
        self._report("The database", consistency.damage())
        if not self.faults:  # what is derived from a damaged database would be no better
            self._report("Claims, texts, annotations and topics", consistency.contradictions())
            self._check_derived(repairs=not options["dry_run"])
            self._check_pdfs(repairs=not options["dry_run"], however_many=options["clear_pdfs"])
            self._remark()
        if self.faults:
            raise Refused(" ".join(self.faults))

    def _check_derived(self, repairs: bool) -> None:
        for subject, check, noun in _DERIVED:
            if (wrong := check(repairs)) and repairs:
                self._say("mended", f"{subject}: {counted(wrong, noun)}")
            else:
                self._report(subject, [f"{counted(wrong, noun)}. `claimbook doctor` mends that."] if wrong else [])
        if repairs:
            clear_away()

    def _check_pdfs(self, repairs: bool, however_many: bool) -> None:
        if Document.objects.exists():
            self._report("The files of PDFs", pdf_files.faults())
        try:
            if repairs and (spared := clear_unused_files(however_many)):
                self._say(
                    "note",
                    f"Nothing here refers to {counted(spared, 'stored PDF')}. "
                    "Unless they are another catalog's, `claimbook doctor --clear-pdfs` deletes them.",
                )
        except BadPdf as error:
            self._report("Clearing away PDFs", [f"{error}."])

    def _remark(self) -> None:
        for process in Process.alive().order_by("kind", "name"):
            self._say("running", str(process))
        for warning in vital_signs.warnings():
            self._say("note", warning)
        for is_well, line in subscriptions.states():
            self._say("ok" if is_well else "note", line)
        if fault := model_fault():
            self._say("note", f"{fault} Questions go by their words alone.")
        elif (vectors := current_vector_index()) and vectors.waiting:
            self._say("note", f"Not embedded yet: {counted(vectors.waiting)}. A worker or `claimbook embed` does that.")
        pdfs = Document.objects.filter(awaits_extraction=True, is_current=True, failure="")
        if waiting := Paper.objects.filter(Q(awaits_extraction=True) | Q(pk__in=pdfs.values("paper"))).count():
            self._say("note", f"Not extracted yet: {counted(waiting)}. If no import runs, run `claimbook extract`.")

    def _report(self, subject: str, faults: list[str]) -> None:
        lines = [f"{subject}: {fault}" for fault in faults]
        self.faults += lines
        for line in lines or [subject]:
            self._say("FAULT" if faults else "ok", line)

    def _say(self, verdict: str, text: str) -> None:
        self.stdout.write(f"{verdict:8}{text}")
        self.stdout.flush()
