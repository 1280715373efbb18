"""The JSON that each index and site writes, one module each."""

from catalog.formats.json_dialects.arxiv_snapshot import ArxivSnapshot
from catalog.formats.json_dialects.conference_site import MiniConf, Programme
from catalog.formats.json_dialects.csl import Csl
from catalog.formats.json_dialects.dblp import Dblp
from catalog.formats.json_dialects.evaluation_tables import EvaluationTables
from catalog.formats.json_dialects.hugging_face import HuggingFace
from catalog.formats.json_dialects.openalex import OpenAlex
from catalog.formats.json_dialects.openreview import OpenReview
from catalog.formats.json_dialects.paper_copilot import PaperCopilot
from catalog.formats.json_dialects.papers_with_code import CodeLinks, NameLists, PapersWithAbstracts
from catalog.formats.json_dialects.parts import Dialect
from catalog.formats.json_dialects.semantic_scholar import SemanticScholar

# The first that recognises an object reads it.
DIALECTS: tuple[type[Dialect], ...] = (
    PaperCopilot,
    OpenReview,
    MiniConf,
    Programme,
    HuggingFace,
    Dblp,
    ArxivSnapshot,
    SemanticScholar,
    OpenAlex,
    EvaluationTables,
    PapersWithAbstracts,
    CodeLinks,
    NameLists,
    Csl,
)

__all__ = ["DIALECTS", "Dialect"]
