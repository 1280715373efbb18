"""A layout's tables in; their kinds and results out."""

from collections.abc import Sequence

from catalog.extraction.kinds import SentenceClassifier
from catalog.extraction.naming import NameFinder
from catalog.extraction.tables.benchmark_names import BenchmarkNames
from catalog.extraction.tables.citations import Citations
from catalog.extraction.tables.findings import FoundTable, TableFindings
from catalog.extraction.tables.labels import LabelReader
from catalog.extraction.tables.metric_names import MetricNames
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.paper_text import PaperText
from catalog.extraction.tables.structure import structure_of
from catalog.extraction.tables.surroundings import PaperSubjects, Surroundings
from catalog.extraction.tables.systems import SystemReader
from catalog.extraction.tables.table_reading import TableReading
from catalog.extraction.vocabulary import Vocabulary
from catalog.pdf.layout import Layout
from catalog.text.sentences import sentence_spans


class TableReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.classifier = SentenceClassifier()
        self.names = NameFinder(vocabulary)
        self.metrics = MetricNames(vocabulary.metrics)

    def read(self, layout: Layout, own_methods: Sequence[str] = (), benchmarks: Sequence[str] = ()) -> TableFindings:
        """The two lists are names that the catalog already has for the paper."""
        structures = list(map(structure_of, layout.tables))
        if not any(structure.entries for structure in structures):
            return TableFindings(tuple(FoundTable() for _ in structures), tuple(own_methods))
        text, citations = PaperText(layout), Citations(layout.references)
        sentences = self.classifier.classify(text.abstract, sentence_spans(text.abstract)) if text.abstract else []
        found_benchmarks, found_methods = self.names.find(text.abstract, sentences, text.title)
        coined = [name for method in found_methods for name in (method.name, *method.aliases)]
        own = OwnMethods(text, [*own_methods, *coined], self.names.methods, citations)
        own.learn(label for structure in structures for labels in structure.axes().values() for label in labels)

        def is_other(name: str) -> bool:
            return self.metrics.knows(name) or self.names.methods.covers(name)

        named = [*benchmarks, *(benchmark.mention for benchmark in found_benchmarks)]
        labels = LabelReader(text, BenchmarkNames(self.names.known, text, named, is_other), self.metrics)
        paper, systems = PaperSubjects(labels, self.names.methods), SystemReader(own, citations)
        readings = [
            TableReading(structure, Surroundings(table, paper), systems)
            for table, structure in zip(layout.tables, structures, strict=True)
        ]
        for reading in readings:
            reading.share()
        return TableFindings(tuple(reading.finish() for reading in readings), tuple(own.names.values()))
