from catalog.models.accounts import ApiToken, Invitation, Membership, Role, SignInAttempt, Viewer, has_role, role_of
from catalog.models.annotations import Annotation, ClaimLink
from catalog.models.base import FROM_THE_ABSTRACT, LIVE, Handled, Origin, Provenance, Row, Status, Suggestion
from catalog.models.citations import CitationKey
from catalog.models.claims import Claim, ClaimPart, Comparison, Result
from catalog.models.columns import Cell, Column
from catalog.models.history import Change, ChangeSet, Removal
from catalog.models.identity import Clue, DoubtfulPair, MergedClaim, MergedPaper
from catalog.models.imports import DeletedPaperKey, Import, ImportedRecord, RequestTurn, Upload
from catalog.models.jobs import BackgroundJob, BaseJob
from catalog.models.journal import Touch
from catalog.models.links import PaperBenchmark, PaperLink, PaperMethod, PaperTopic
from catalog.models.names import Benchmark, Method, Named, Tag, Topic, Venue
from catalog.models.papers import Appearance, Decision, Identifier, Paper, PaperTag, TextVersion
from catalog.models.searches import SavedSearch
from catalog.models.submissions import Submission
from catalog.models.surveys import Candidate, Survey, Vote
from catalog.models.vocabulary import VocabularyFile
from catalog.models.work import Process, Share

__all__ = [
    "FROM_THE_ABSTRACT", "LIVE", "Annotation", "ApiToken", "Appearance", "BackgroundJob", "BaseJob", "Benchmark",
    "Candidate", "Cell", "Change", "ChangeSet", "CitationKey", "Claim", "ClaimLink", "ClaimPart", "Clue", "Column",
    "Comparison", "Decision", "DeletedPaperKey", "DoubtfulPair", "Handled", "Identifier", "Import", "ImportedRecord",
    "Invitation", "Membership", "MergedClaim", "MergedPaper", "Method", "Named", "Origin", "Paper", "PaperBenchmark",
    "PaperLink", "PaperMethod", "PaperTag", "PaperTopic", "Process", "Provenance", "Removal", "RequestTurn", "Result",
    "Role", "Row", "SavedSearch", "Share", "SignInAttempt", "Status", "Submission", "Suggestion", "Survey", "Tag",
    "TextVersion", "Topic", "Touch", "Upload", "Venue", "Viewer", "VocabularyFile", "Vote", "has_role", "role_of",
]  # fmt: skip
