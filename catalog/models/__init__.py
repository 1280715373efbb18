from catalog.models.accounts import ApiToken, Invitation, Membership, Role, SignInAttempt, Viewer, has_role, role_of
from catalog.models.annotations import Annotation, ClaimLink
from catalog.models.base import FROM_THE_ABSTRACT, LIVE, Origin, Provenance, Row, Slugged, Status, Suggestion
from catalog.models.citations import CitationKey
from catalog.models.claims import Claim, ClaimPart, Comparison, Result
from catalog.models.columns import Cell, Column
from catalog.models.documents import Document, DocumentPage, Reference
from catalog.models.embeddings import Embedding
from catalog.models.history import Change, ChangeSet, Removal
from catalog.models.identity import BlockingKey, DoubtfulPair, MergedClaim, MergedPaper
from catalog.models.imports import DeletedPaperKey, Import, ImportedRecord, RateLimit, Upload
from catalog.models.jobs import BackgroundJob, BaseJob
from catalog.models.journal import JournalEntry
from catalog.models.links import PaperBenchmark, PaperLink, PaperMethod, PaperTopic
from catalog.models.papers import Appearance, Decision, Identifier, Paper, PaperTag, TextVersion
from catalog.models.searches import SavedSearch
from catalog.models.submissions import Submission
from catalog.models.subscriptions import ArxivSubscription, FetchedPaper
from catalog.models.surveys import Candidate, Survey, Vote
from catalog.models.tables import PaperTable, TableResult
from catalog.models.taxonomy import Benchmark, Method, Named, Qualified, Tag, Topic, Venue
from catalog.models.vocabulary import VocabularyFile
from catalog.models.watches import FeedKey, Watch
from catalog.models.work import Process, Share

__all__ = [
    "FROM_THE_ABSTRACT", "LIVE", "Annotation", "ApiToken", "Appearance", "ArxivSubscription", "BackgroundJob",
    "BaseJob", "Benchmark", "BlockingKey", "Candidate", "Cell", "Change", "ChangeSet", "CitationKey", "Claim",
    "ClaimLink", "ClaimPart", "Column", "Comparison", "Decision", "DeletedPaperKey", "Document", "DocumentPage",
    "DoubtfulPair", "Embedding", "FeedKey", "FetchedPaper", "Identifier", "Import", "ImportedRecord", "Invitation",
    "JournalEntry", "Membership", "MergedClaim", "MergedPaper", "Method", "Named", "Origin", "Paper", "PaperBenchmark",
    "PaperLink", "PaperMethod", "PaperTable", "PaperTag", "PaperTopic", "Process", "Provenance", "Qualified",
    "RateLimit", "Reference", "Removal", "Result", "Role", "Row", "SavedSearch", "Share", "SignInAttempt", "Slugged",
    "Status", "Submission", "Suggestion", "Survey", "TableResult", "Tag", "TextVersion", "Topic", "Upload", "Venue",
    "Viewer", "VocabularyFile", "Vote", "Watch", "has_role", "role_of",
]  # fmt: skip
