from catalog.models.annotations import Annotation
from catalog.models.base import LIVE, Origin, Row, Status, Suggestion
from catalog.models.claims import Claim, ClaimPart, Comparison, Result
from catalog.models.history import Change, ChangeSet, Removal
from catalog.models.identity import Clue, DoubtfulPair, MergedClaim, MergedPaper
from catalog.models.imports import Import, ImportedRecord, RequestTurn, Upload
from catalog.models.journal import Touch
from catalog.models.links import PaperBenchmark, PaperLink, PaperMethod, PaperTopic
from catalog.models.names import Benchmark, Method, Named, Tag, Topic, Venue
from catalog.models.papers import Appearance, Decision, Identifier, Paper, PaperTag, TextVersion
from catalog.models.searches import SavedSearch

__all__ = [
    "LIVE", "Annotation", "Appearance", "Benchmark", "Change", "ChangeSet", "Claim", "ClaimPart", "Clue", "Comparison",
    "Decision", "DoubtfulPair", "Identifier", "Import", "ImportedRecord", "MergedClaim", "MergedPaper", "Method",
    "Named", "Origin", "Paper", "PaperBenchmark", "PaperLink", "PaperMethod", "PaperTag", "PaperTopic", "Removal",
    "RequestTurn", "Result", "Row", "SavedSearch", "Status", "Suggestion", "Tag", "TextVersion", "Topic", "Touch",
    "Upload", "Venue",
]  # fmt: skip
