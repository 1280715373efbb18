"""The released names that have changed. An old one still works, with a DeprecationWarning; nothing of ours uses one.

A key of the table has one of four forms. All of it but the old name is spelt as it is today.

    "old.module": "new.module"
    "module:old": "new", or "other.module:new"
    "module:Class.old": "new"
    "module:function(old)": "new", also for "Class(old)" and "Class.method(old)"
"""

import inspect
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

RENAMED: dict[str, str] = {
    # Modules
    "catalog.admin.names": "catalog.admin.taxonomy",
    "catalog.api.names": "catalog.api.taxonomy",
    "catalog.api.shapes": "catalog.api.serializers",
    "catalog.exports.names": "catalog.exports.taxonomy",
    "catalog.extraction.naming.standing": "catalog.extraction.naming.relative_features",
    "catalog.extraction.naming.tokens": "catalog.extraction.naming.name_tokens",
    "catalog.extraction.results.rivals": "catalog.extraction.results.baselines",
    "catalog.extraction.results.tokens": "catalog.extraction.results.tagged_tokens",
    "catalog.formats.listings": "catalog.formats.appearances",
    "catalog.formats.tidying": "catalog.formats.cleaning",
    "catalog.index.facts": "catalog.index.facet_index",
    "catalog.index.names": "catalog.index.name_table",
    "catalog.models.names": "catalog.models.taxonomy",
    "catalog.queries.checking": "catalog.queries.review.checking",
    "catalog.queries.citation_keys": "catalog.queries.papers.citation_keys",
    "catalog.queries.claim_entries": "catalog.queries.papers.claim_entries",
    "catalog.queries.comparing": "catalog.queries.papers.side_by_side",
    "catalog.queries.conditions": "catalog.queries.searching.conditions",
    "catalog.queries.evidence": "catalog.queries.reports.evidence",
    "catalog.queries.facets": "catalog.queries.filtering.facets",
    "catalog.queries.fields": "catalog.queries.filtering.fields",
    "catalog.queries.filtersets": "catalog.queries.filtering.filtersets",
    "catalog.queries.history": "catalog.queries.review.history",
    "catalog.queries.loading": "catalog.queries.papers.prefetching",
    "catalog.queries.matrix": "catalog.queries.reports.matrix",
    "catalog.queries.namesakes": "catalog.queries.taxonomy.namesakes",
    "catalog.queries.notes": "catalog.queries.filtering.annotation_index",
    "catalog.queries.overview": "catalog.queries.reports.overview",
    "catalog.queries.paper_rows": "catalog.queries.papers.paper_rows",
    "catalog.queries.previews": "catalog.queries.taxonomy.previews",
    "catalog.queries.quality": "catalog.queries.reports.quality",
    "catalog.queries.ranking": "catalog.queries.searching.ranking",
    "catalog.queries.reading": "catalog.queries.access",
    "catalog.queries.records": "catalog.queries.papers.records",
    "catalog.queries.screening": "catalog.queries.review.screening",
    "catalog.queries.search": "catalog.queries.searching.search",
    "catalog.queries.selection": "catalog.queries.filtering.selection",
    "catalog.queries.similar": "catalog.queries.searching.similar",
    "catalog.queries.statistics": "catalog.queries.reports.statistics",
    "catalog.queries.team": "catalog.queries.filtering.team_index",
    "catalog.services.accounts": "catalog.services.team.accounts",
    "catalog.services.annotating": "catalog.services.team.annotating",
    "catalog.services.appearances": "catalog.services.papers.appearances",
    "catalog.services.citing": "catalog.services.papers.citing",
    "catalog.services.clues": "catalog.services.papers.blocking_keys",
    "catalog.services.columns": "catalog.services.team.columns",
    "catalog.services.decisions": "catalog.services.claims.decisions",
    "catalog.services.duplicates": "catalog.services.papers.duplicates",
    "catalog.services.filing": "catalog.services.taxonomy.tagging",
    "catalog.services.importing.account": "catalog.services.importing.progress",
    "catalog.services.importing.carrying_out": "catalog.services.importing.runner",
    "catalog.services.importing.known": "catalog.services.importing.known_papers",
    "catalog.services.importing.rehearsal": "catalog.services.importing.dry_run",
    "catalog.services.importing.restoring": "catalog.services.importing.curation",
    "catalog.services.importing.run": "catalog.services.importing.pipeline",
    "catalog.services.merging": "catalog.services.papers.merging",
    "catalog.services.naming": "catalog.services.taxonomy.name_lookup",
    "catalog.services.presence": "catalog.services.heartbeat",
    "catalog.services.screening": "catalog.services.team.screening",
    "catalog.services.texts": "catalog.services.papers.texts",
    "catalog.services.tidying": "catalog.services.taxonomy.name_merging",
    "catalog.services.tokens": "catalog.services.team.api_tokens",
    "catalog.services.undoing.mending": "catalog.services.undoing.repair",
    "catalog.services.undoing.reviving": "catalog.services.undoing.undelete",
    "catalog.services.vocabulary": "catalog.services.taxonomy.vocabulary",
    "catalog.text.likeness": "catalog.text.blocking",
    "catalog.text.tokens": "catalog.text.search_words",
    "catalog.web.comparing": "catalog.web.views.comparing",
    "catalog.web.content_policy": "catalog.web.middleware.content_policy",
    "catalog.web.evidence": "catalog.web.views.evidence",
    "catalog.web.exporting": "catalog.web.views.exporting",
    "catalog.web.filtered": "catalog.web.views.filtered",
    "catalog.web.fragments": "catalog.web.rendering.fragments",
    "catalog.web.health": "catalog.web.views.health",
    "catalog.web.lists": "catalog.web.views.lists",
    "catalog.web.marks": "catalog.web.rendering.marks",
    "catalog.web.names": "catalog.web.views.taxonomy",
    "catalog.web.overview": "catalog.web.views.overview",
    "catalog.web.papers": "catalog.web.views.papers",
    "catalog.web.plots": "catalog.web.rendering.plots",
    "catalog.web.redirects": "catalog.web.middleware.redirects",
    "catalog.web.request_log": "catalog.web.middleware.request_log",
    "catalog.web.reviewing": "catalog.web.views.reviewing",
    "catalog.web.rows": "catalog.web.rendering.list_rows",
    "catalog.web.searches": "catalog.web.views.searches",
    "catalog.web.team.checking.place": "catalog.web.team.checking.position",
    "catalog.web.team.desk": "catalog.web.team.dashboard",
    "catalog.web.team.tidying": "catalog.web.team.name_editing",
    "catalog.web.team.tokens": "catalog.web.team.api_tokens",
    # Classes, functions and constants
    "catalog.admin.dashboard:Queue": "QueueLink",
    "catalog.admin.taxonomy:NameForm": "NameAdminForm",
    "catalog.admin.taxonomy:TidiedAdmin": "MergeableNameAdmin",
    "catalog.admin:names": "taxonomy",
    "catalog.api.access:AsOnThePages": "RolePermission",
    "catalog.api.base:Pages": "Pagination",
    "catalog.api.claims:Decision": "DecisionSerializer",
    "catalog.api.serializers:Appearance": "AppearanceSerializer",
    "catalog.api.serializers:Author": "AuthorSerializer",
    "catalog.api.serializers:Judged": "JudgedSerializer",
    "catalog.api.serializers:Refusal": "RefusalSerializer",
    "catalog.exports.annotations:Chosen": "ChosenAnnotations",
    "catalog.exports.evidence:Chosen": "ChosenEvidence",
    "catalog.exports:Exported": "ExportableList",
    "catalog.exports:Format": "ExportFormat",
    "catalog.extraction.kinds.model:Model": "SentenceModel",
    "catalog.extraction.naming.candidates:Candidate": "NameCandidate",
    "catalog.extraction.naming.candidates:Mention": "NameMention",
    "catalog.extraction.naming.features:Describer": "FeatureBuilder",
    "catalog.extraction.naming.model:Chances": "Probabilities",
    "catalog.extraction.naming.model:Model": "NamingModel",
    "catalog.extraction.parallel:Job": "ExtractionInput",
    "catalog.extraction.parallel:Outcome": "ExtractionOutput",
    "catalog.extraction.results.lexicon:Tag": "TokenTag",
    "catalog.extraction.results.model:Model": "ResultModel",
    "catalog.extraction.topics.evidence:Mention": "TopicMention",
    "catalog.extraction.topics.phrases:Tokens": "StemmedTokens",
    "catalog.extraction.training.kinds_examples:Example": "KindsExample",
    "catalog.extraction.training.kinds_fitting:Lesson": "KindsSample",
    "catalog.extraction.training.kinds_public:LEAST_CHANCE": "LEAST_PROBABILITY",
    "catalog.extraction.training.kinds_public:public_lessons": "public_samples",
    "catalog.extraction.training.naming:Lesson": "NamingSample",
    "catalog.extraction.training.naming:SELF_TAUGHT_CHANCE": "SELF_TAUGHT_PROBABILITY",
    "catalog.extraction.training.naming_examples:Example": "NamingExample",
    "catalog.extraction.training.results_examples:Example": "ResultsExample",
    "catalog.extraction.training.topics:Example": "TopicsExample",
    "catalog.extraction.training.topics_corpus:Paper": "CorpusPaper",
    "catalog.formats.bibtex_syntax:Entry": "BibtexEntry",
    "catalog.formats.entries:Batch": "ImportBatch",
    "catalog.formats.entries:Entry": "ImportEntry",
    "catalog.formats.reading:Format": "InputFormat",
    "catalog.formats.record:Listing": "FirstListing",
    "catalog.formats.tables.rows:Row": "InputRow",
    "catalog.formats.writing.tables:Printed": "PrintedTable",
    "catalog.formats.writing.tables:Row": "PrintedRow",
    "catalog.health.derived:duplicate_clues": "duplicate_blocking_keys",
    "catalog.index.facet_index:Facts": "FacetIndex",
    "catalog.index.facet_index:current_facts": "current_facet_index",
    "catalog.index.journal:one_moment": "read_snapshot",
    "catalog.index.triggers:REHEARSAL_SETTING": "DRY_RUN_SETTING",
    "catalog.index.triggers:writers_turn": "write_lock",
    "catalog.models.base:Handled": "Slugged",
    "catalog.models.identity:Clue": "BlockingKey",
    "catalog.models.imports:RequestTurn": "RateLimit",
    "catalog.models.journal:Touch": "JournalEntry",
    "catalog.models:Clue": "BlockingKey",
    "catalog.models:Handled": "Slugged",
    "catalog.models:RequestTurn": "RateLimit",
    "catalog.models:Touch": "JournalEntry",
    "catalog.queries.filtering.annotation_index:Notes": "AnnotationIndex",
    "catalog.queries.filtering.annotation_index:words_in_notes": "words_in_annotations",
    "catalog.queries.filtering.selection:NoteSelection": "AnnotationSelection",
    "catalog.queries.filtering.team_index:TeamFacts": "TeamIndex",
    "catalog.queries.papers.paper_rows:Filing": "Tagging",
    "catalog.queries.papers.prefetching:with_filing": "with_tagging",
    "catalog.queries.papers.records:filing": "tagging",
    "catalog.queries.reports.evidence:Entry": "EvidenceRow",
    "catalog.queries.reports.evidence:Likeness": "GroupKey",
    "catalog.queries.reports.matrix:Column": "PaperColumn",
    "catalog.queries.review.checking:Item": "QueueItem",
    "catalog.queries.review.checking:Queue": "ReviewQueue",
    "catalog.queries.review.history:Line": "HistoryLine",
    "catalog.queries.review.screening:Progress": "ReviewerProgress",
    "catalog.services.heartbeat:meanwhile": "repeating",
    "catalog.services.heartbeat:present": "heartbeat",
    "catalog.services.importing.batch:Done": "EntryOutcome",
    "catalog.services.importing.dry_run:between_rehearsals": "between_dry_runs",
    "catalog.services.importing.dry_run:rehearsal": "dry_run",
    "catalog.services.importing.known_papers:Known": "KnownPaper",
    "catalog.services.importing.pipeline:Options": "ImportOptions",
    "catalog.services.importing.pipeline:Progress": "ProgressListener",
    "catalog.services.importing.progress:Account": "ProgressRecorder",
    "catalog.services.importing.report:Line": "ReportLine",
    "catalog.services.importing.report:Report": "ImportReport",
    "catalog.services.importing.runner:carry_out": "run_held_import",
    "catalog.services.importing:Options": "ImportOptions",
    "catalog.services.importing:Progress": "ProgressListener",
    "catalog.services.importing:Report": "ImportReport",
    "catalog.services.papers.blocking_keys:store_clues": "store_blocking_keys",
    "catalog.services.papers.citing:Wish": "RequestedKey",
    "catalog.services.undoing.repair:mend": "repair",
    "catalog.services.undoing.run:Report": "UndoReport",
    "catalog.services.undoing.steps:Batch": "UndoBatch",
    "catalog.services.undoing.undelete:Reviver": "Undeleter",
    "catalog.services.undoing:Report": "UndoReport",
    "catalog.text.blocking:clues_of": "blocking_keys_of",
    "catalog.text.differences:Stretch": "Segment",
    "catalog.text.rendering:note_to_html": "annotation_to_html",
    "catalog.web.team.cells:Entry": "CellInput",
    "catalog.web.team.checking.forms:FilingForm": "TaggingForm",
    "catalog.web.team.checking.position:Place": "QueuePosition",
    "catalog.web.team.dashboard:desk": "dashboard",
    "catalog.web.views.papers:Thread": "catalog.web.views.threads:Thread",
    "catalog.web.views.taxonomy:BenchmarkPage": "catalog.web.views.benchmarks:BenchmarkPage",
    "catalog.web.views.exporting:Offer": "DownloadLinks",
    "catalog.web.views.overview:Cell": "HeatMapCell",
    # Attributes and methods
    "catalog.extraction.results.baselines:Cue.rivals": "baselines",
    "catalog.extraction.results.model:ResultModel.chance": "probability",
    "catalog.formats.entries:ImportEntry.clues": "blocking_keys",
    "catalog.queries.filtering.filtersets:CatalogFilter.facts": "facet_index",
    "catalog.queries.filtering.selection:Selection.facts": "facet_index",
    "catalog.queries.papers.paper_rows:PaperRow.filing": "tagging",
    "catalog.queries.papers.side_by_side:Revision.stretches": "segments",
    "catalog.services.undoing.reverting:Reverter.reviver": "undeleter",
    "catalog.services.undoing.undelete:Undeleter.revive": "undelete",
    "catalog.web.views.filtered:FilteredPage.facts": "facet_index",
    # Arguments
    "catalog.api.annotations:AnnotationSerializer.get_url(note)": "annotation",
    "catalog.extraction.naming.choice:choose(chances)": "probabilities",
    "catalog.extraction.naming.relative_features:describe_standing(chances)": "probabilities",
    "catalog.extraction.results.baselines:Cue(rivals)": "baselines",
    "catalog.extraction.topics.evidence:add_context(chances)": "probabilities",
    "catalog.extraction.training.kinds_fitting:fit(lessons)": "samples",
    "catalog.extraction.training.kinds_fitting:gradients(lessons)": "samples",
    "catalog.extraction.training.naming:fit(lessons)": "samples",
    "catalog.extraction.training.naming:self_teach(lessons)": "samples",
    "catalog.formats.entries:ImportEntry(clues)": "blocking_keys",
    "catalog.health.derived:abandoned_imports(mends)": "repairs",
    "catalog.health.derived:duplicate_blocking_keys(mends)": "repairs",
    "catalog.health.derived:journal_triggers(mends)": "repairs",
    "catalog.health.derived:leading_appearances(mends)": "repairs",
    "catalog.health.derived:sort_and_search_keys(mends)": "repairs",
    "catalog.health.derived:text_index(mends)": "repairs",
    "catalog.queries.filtering.filtersets:CatalogFilter(facts)": "facet_index",
    "catalog.queries.filtering.selection:AnnotationSelection(facts)": "facet_index",
    "catalog.queries.filtering.selection:ClaimSelection(facts)": "facet_index",
    "catalog.queries.filtering.selection:PaperSelection(facts)": "facet_index",
    "catalog.queries.filtering.selection:Selection(facts)": "facet_index",
    "catalog.queries.filtering.team_index:TeamIndex.of(facts)": "facet_index",
    "catalog.queries.papers.paper_rows:PaperRow(filing)": "tagging",
    "catalog.queries.papers.paper_rows:add_headlines(facts)": "facet_index",
    "catalog.queries.papers.paper_rows:paper_rows(facts)": "facet_index",
    "catalog.queries.papers.side_by_side:Revision(stretches)": "segments",
    "catalog.queries.review.screening:papers_to_screen(facts)": "facet_index",
    "catalog.queries.searching.ranking:claim_keys(facts)": "facet_index",
    "catalog.queries.searching.ranking:paper_keys(facts)": "facet_index",
    "catalog.queries.searching.search:claims_matching(facts)": "facet_index",
    "catalog.queries.searching.search:names_in(facts)": "facet_index",
    "catalog.queries.searching.search:papers_matching(facts)": "facet_index",
    "catalog.queries.searching.similar:likeness(facts)": "facet_index",
    "catalog.queries.searching.similar:similar_to(facts)": "facet_index",
    "catalog.queries.taxonomy.namesakes:namesakes(facts)": "facet_index",
    "catalog.services.importing.matching:Matcher.learn(clues)": "blocking_keys",
    "catalog.services.team.annotating:check_author(note)": "annotation",
    "catalog.services.team.annotating:release_replies(note)": "annotation",
    "catalog.services.team.annotating:reply(note)": "annotation",
    "catalog.services.team.annotating:set_resolved(note)": "annotation",
    "catalog.services.team.annotating:spread_privacy(note)": "annotation",
    "catalog.services.team.annotating:surroundings(note)": "annotation",
    "catalog.web.rendering.list_rows:shown_papers(facts)": "facet_index",
    "catalog.web.rendering.list_rows:similar_rows(facts)": "facet_index",
    "catalog.web.rendering.marks:abstract_html(notes)": "annotations",
}

# A warning is about whoever called these.
_INTERMEDIARIES = (__name__, "importlib", "_frozen_importlib", "catalog.apps", "django.apps")


def install(table: Mapping[str, str] = RENAMED) -> None:
    """Before the modules that it names are imported. It imports none of them."""
    sys.meta_path.insert(0, _Finder(table))


def current_model_name(name: str) -> str:
    """In any case of letters, since content types and permissions store it in lower case."""
    for key, new in RENAMED.items():
        if key.lower() == f"catalog.models:{name.lower()}":
            _warn(key, new)
            return new
    return name


def _warn(old: str, new: str) -> None:
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(_INTERMEDIARIES):
        # The warnings module does not count the frames of the import system.
        level, frame = level + ("importlib._bootstrap" not in frame.f_code.co_filename), frame.f_back
    warnings.warn(f"Renamed in Claimbook: {old} is now {new}", DeprecationWarning, stacklevel=level)


class _Finder:
    def __init__(self, table: Mapping[str, str]) -> None:
        self.modules = {old: new for old, new in table.items() if ":" not in old}
        self.by_module: dict[str, dict[str, str]] = defaultdict(dict)
        for key, new in table.items():
            # A module is also an attribute of its package.
            self.by_module[key.rpartition("." if key in self.modules else ":")[0]][key] = new

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in self.modules:
            return ModuleSpec(name, _OldModuleLoader(self.modules[name]))
        if name in self.by_module and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _OldNamesLoader(name, spec.origin, self.by_module[name])
            return spec
        return None


class _OldModuleLoader(Loader):
    """Gives the new module itself, so that there is one copy of its state and a patch reaches it by either path."""

    def __init__(self, new: str) -> None:
        self.new = new

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, self.new)
        sys.modules[module.__name__] = import_module(self.new)


class _OldNamesLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, table: Mapping[str, str]) -> None:
        super().__init__(name, path)
        self.table = table

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        attributes: dict[str, Any] = {}
        for key, new in self.table.items():
            name = key.partition(":")[2]
            if not name:
                attributes[key.rpartition(".")[2]] = _OldAttribute(key, new, partial(_module_at, new))
            elif name.endswith(")"):
                _accept_old_argument(module, key, new)
            elif "." in name:
                owner, _, old = name.rpartition(".")
                setattr(_within(module, owner), old, _OldAttribute(key, new))
            else:
                attributes[name] = _OldAttribute(key, new, partial(_attribute_at, new) if ":" in new else None)
        if attributes:
            # Unlike a module's __getattr__, descriptors on its class see assignments too, and so pass patches on.
            exported = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
            old_names = [key.partition(":")[2] for key in self.table]
            attributes["__all__"] = property(lambda _: [*exported, *filter(str.isidentifier, old_names)])
            module.__class__ = type("module", (ModuleType,), attributes)


class _OldAttribute:
    """Stands for an attribute of the same object, or for the one that `locate` gives with its owner."""

    def __init__(self, key: str, new: str, locate: Callable[[], tuple[Any, str]] | None = None) -> None:
        self.key, self.new, self.locate = key, new, locate

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        value = getattr(*self._target(owner if instance is None else instance))
        _warn(self.key, self.new)
        return value

    def __set__(self, instance: Any, value: Any) -> None:
        setattr(*self._target(instance), value)

    def __delete__(self, instance: Any) -> None:
        delattr(*self._target(instance))

    def _target(self, owner: Any) -> tuple[Any, str]:
        return self.locate() if self.locate else (owner, self.new)


def _module_at(path: str) -> tuple[ModuleType, str]:
    import_module(path)
    package, _, name = path.rpartition(".")
    return sys.modules[package], name


def _attribute_at(path: str) -> tuple[ModuleType, str]:
    module, _, name = path.partition(":")
    return import_module(module), name


def _within(owner: Any, dotted: str) -> Any:
    for name in filter(None, dotted.split(".")):
        owner = getattr(owner, name)
    return owner


def _accept_old_argument(module: ModuleType, key: str, new: str) -> None:
    path, _, old = key.partition(":")[2].removesuffix(")").partition("(")
    if isinstance(called := _within(module, path), type):
        path += ".__new__" if issubclass(called, tuple) else ".__init__"
    outer, _, name = path.rpartition(".")
    owner = _within(module, outer)
    stored = inspect.getattr_static(owner, name)
    is_described = isinstance(stored, classmethod | staticmethod)
    function = stored.__func__ if is_described else stored

    @wraps(function)
    def accepting(*args: Any, **kwargs: Any) -> Any:
        if old in kwargs:
            _warn(key, new)
            kwargs[new] = kwargs.pop(old)
        return function(*args, **kwargs)

    setattr(owner, name, type(stored)(accepting) if is_described else accepting)
