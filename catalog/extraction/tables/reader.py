"""A layout's tables in; their kinds and results out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from catalog.extraction.kinds import SentenceClassifier
from catalog.extraction.naming import NameFinder
from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import label_words, prose_words
from catalog.extraction.tables.benchmark_names import BenchmarkNames
from catalog.extraction.tables.citations import Citations
from catalog.extraction.tables.findings import FoundTable, TableFindings
from catalog.extraction.tables.labels import LabelReader
from catalog.extraction.tables.metric_names import MetricNames, spellings_of
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.paper_subjects import PaperSubjects, only
from catalog.extraction.tables.paper_text import PaperText, names_tested_on
from catalog.extraction.tables.structure import Structure, structure_of
from catalog.extraction.tables.surroundings import MAX_CAPTION, Surroundings
from catalog.extraction.tables.table_reading import TableReading
from catalog.extraction.vocabulary import Vocabulary
from catalog.pdf.layout import Layout, Table
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans

_TITLE_NAME = re.compile(r"([^\s:]{2,25}(?: [^\s:]{1,25})?) ?:")


class _Opening(NamedTuple):
    """The names in the title and the abstract."""

    methods: list[str]  # that it introduces
    benchmarks: list[str]
    introduced: str  # the one benchmark that it introduces
    title_name: str  # what stands before the title's colon, unless that is data


class TableReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.classifier = SentenceClassifier()
        self.names = NameFinder(vocabulary)
        self.metrics = spellings_of(vocabulary.metrics)

    def read(self, layout: Layout, own_methods: Sequence[str] = (), benchmarks: Sequence[str] = ()) -> TableFindings:
        """The two lists are names that the catalog already has for the paper."""
        structures = {at: found for at, found in enumerate(map(structure_of, layout.tables)) if found.entries}
        if not structures:
            return TableFindings(tuple(FoundTable() for _ in layout.tables), tuple(own_methods))
        text = PaperText(layout)
        opening = self._opening(text)
        own = OwnMethods(text, [*own_methods, *opening.methods], self.names.methods, Citations(layout.references))
        own.learn(
            (label for each in structures.values() for axis in each.axes.values() for label in axis), opening.title_name
        )
        systems = {label for each in structures.values() for label in self._in_column_of_systems(each)}
        labels = self._label_reader(layout, own, [*benchmarks, *opening.benchmarks, *own.data], systems)
        paper = PaperSubjects(labels, opening.introduced or only(own.data))
        readings = {
            at: TableReading(each, Surroundings(layout.tables[at], paper), own) for at, each in structures.items()
        }
        tables = tuple(readings[at].finish() if at in readings else FoundTable() for at in range(len(layout.tables)))
        printed = labels.benchmarks.printed
        used = sorted({result.benchmark for table in tables for result in table.results} & printed.keys())
        return TableFindings(tables, tuple(own.names.values()), {name: tuple(sorted(printed[name])) for name in used})

    def _opening(self, text: PaperText) -> _Opening:
        sentences = self.classifier.classify(text.abstract, sentence_spans(text.abstract)) if text.abstract else []
        benchmarks, methods = self.names.find(text.abstract, sentences, text.title)
        data = [benchmark.mention for benchmark in benchmarks]
        introduced = [benchmark.mention for benchmark in benchmarks if benchmark.role == "introduced"]
        name = opening[1] if (opening := _TITLE_NAME.match(text.title)) else ""
        if name and not methods and is_coined(name) and prose_words.DATA_IN_TITLE.search(text.title):
            data.append(name)
            introduced = [name]
        return _Opening(
            methods=[each for method in methods for each in (method.name, *method.aliases)],
            benchmarks=data,
            introduced=introduced[0] if len(introduced) == 1 else "",
            title_name="" if name_key(name) in map(name_key, data) else name,
        )

    def _in_column_of_systems(self, structure: Structure) -> Iterator[str]:
        """Over a column of benchmarks, "Method" is the title of the header."""
        for axis, labels in structure.axes.items():
            listed = sum(bool(self.names.known.get(name_key(label))) for label in labels)
            if label_words.names_systems(structure.titles.get(axis, "")) and 3 * listed <= len(labels):
                yield from labels

    def _label_reader(self, layout: Layout, own: OwnMethods, data: list[str], systems: set[str]) -> LabelReader:
        text, known = own.text, self.names.known
        metrics = MetricNames(self.metrics, text)

        def is_other(name: str) -> bool:
            listed = known.get(name_key(name))
            # That a name looks like a model's size or version is no doubt about a listed benchmark.
            is_system = own.listed.knows(name) if listed else own.is_known(name)
            is_system |= name in systems and not (listed and (name in text.called_data or f" on {name}" in text.body))
            return is_system or metrics.knows(name) or own.are_in(name)

        # An ordinary word that was taken for a benchmark in the abstract needs the text's support.
        given = [name for name in data if not name.istitle() or known.get(name_key(name)) or f" on {name}" in text.body]
        given += (name for table in layout.tables for name in _data_named_by(table) if not is_other(name))
        names = BenchmarkNames(known, text, given, is_other, self.names.usage.ordinary_words)
        for caption in (table.caption[:MAX_CAPTION] for table in layout.tables):
            for named in list(names.find(caption)):
                if named.is_sure:
                    names.add(caption[named.start : named.end])
        return LabelReader(names, metrics)


def _data_named_by(table: Table) -> Iterator[str]:
    """Those that its caption reports on, and those that a table of statistics lists."""
    caption = table.caption[:MAX_CAPTION]
    yield from names_tested_on(caption)
    if (
        table.cells
        and label_words.DATA_TITLE.fullmatch(table.cells[0].text)
        and not prose_words.RESULTS_CAPTION.search(caption)
    ):
        for cell in table.cells:
            if not cell.column and cell.row >= max(table.header_rows, 1) and label_words.could_be_name(cell.text):
                yield cell.text
