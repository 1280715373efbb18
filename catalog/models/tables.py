"""The tables of a paper's PDF. A table is what a person checks; its numbers are results, but not claims."""

import msgspec
from django.db import models
from django.urls import reverse

from catalog.models.base import Row, Suggestion, new_public_id
from catalog.models.papers import Paper
from catalog.models.taxonomy import MAX_NAME_LENGTH, Benchmark, Method
from catalog.pdf.layout import TableCell
from catalog.text.names import name_key

TABLE_EXTRACTOR = "tables"  # see Provenance


class PaperTable(Suggestion):
    """`document` is the digest of the PDF that it stands in."""

    class Kind(models.TextChoices):
        RESULTS = "results"
        ABLATION = "ablation"
        OTHER = "other", "No results"

    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="tables")
    number = models.CharField(max_length=20)  # as printed
    page = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.OTHER)
    systems_are_columns = models.BooleanField(default=False)
    header_rows = models.PositiveIntegerField(default=0)
    caption = models.TextField(blank=True)
    # These three as in catalog.pdf.layout.Table.
    box = models.JSONField(default=list, editable=False)
    rules_above = models.JSONField(default=list, editable=False)
    cells = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = "table"
        ordering = ["page", "id"]

    def __str__(self) -> str:
        return f"Table {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("paper-table", args=[self.public_id])

    @property
    def read_cells(self) -> list[TableCell]:
        return msgspec.convert(self.cells, list[TableCell])


class TableResult(Row):
    """One number of a table. Its fields are those of catalog.extraction.tables.findings."""

    derived_fields = ("system_key",)

    table = models.ForeignKey(PaperTable, models.CASCADE, related_name="results")
    row = models.PositiveIntegerField()
    column = models.PositiveIntegerField()
    part = models.PositiveSmallIntegerField(default=0)
    value = models.FloatField()
    written = models.CharField(max_length=40)
    error = models.CharField(max_length=40, blank=True)
    unit = models.CharField(max_length=30, blank=True)
    system = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    is_own = models.BooleanField(default=False)
    method = models.ForeignKey(
        Method, models.SET_NULL, null=True, blank=True, related_name="table_results", db_index=False
    )
    # The title's key of the reference that the system is cited with.
    cited_key = models.CharField(max_length=200, blank=True, editable=False)
    benchmark = models.ForeignKey(
        Benchmark, models.SET_NULL, null=True, blank=True, related_name="table_results", db_index=False
    )
    metric = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    condition = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    is_ablation = models.BooleanField(default=False)
    # A person said that it is no result. It stays so that extraction does not bring it back.
    is_rejected = models.BooleanField(default=False)
    system_key = models.TextField(editable=False, blank=True)

    class Meta:
        verbose_name = "number of a table"
        verbose_name_plural = "numbers of tables"
        ordering = ["row", "column", "part", "id"]
        indexes = [
            models.Index(fields=["benchmark", "table"], name="numbers_by_benchmark"),
            # A method's page finds its benchmarks in these alone.
            models.Index(fields=["method", "benchmark"], name="numbers_by_method"),
            models.Index(fields=["system_key", "benchmark"], name="numbers_by_system"),
            models.Index(fields=["cited_key", "benchmark"], name="numbers_by_citation"),
        ]

    def __str__(self) -> str:
        return self.written

    def get_absolute_url(self) -> str:
        return cell_url(self.table.public_id, self.row, self.column)

    def derive(self) -> None:
        self.system_key = name_key(self.system)

    @property
    def history_paper_id(self) -> int | None:
        return self.table.paper_id


def cell_url(table: str, row: int, column: int) -> str:
    """The page of the PDF with that cell outlined. `table` is a public id."""
    return f"{reverse('paper-table', args=[table])}?cell={row}-{column}#cell"
