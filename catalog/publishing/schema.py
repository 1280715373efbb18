"""Our tables. Analysts' views rest on them, so a revision may add a table or a column but never take one away."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Double, Integer, MetaData, Table, Text

metadata = MetaData()


def _table(name: str, since: str, comment: str, *columns: Column) -> Table:
    """`since` is the revision that creates it."""
    return Table(name, metadata, *columns, comment=comment, info={"since": since})


def _key(name: str, comment: str, kind: Any = Text) -> Column:
    return Column(name, kind, primary_key=True, autoincrement=False, comment=comment)


def _known(name: str, comment: str, kind: Any = Text, index: bool = False) -> Column:
    return Column(name, kind, nullable=False, comment=comment, index=index)


def _maybe(name: str, comment: str, kind: Any = Text) -> Column:
    return Column(name, kind, comment=comment)


_PAPER, _CLAIM = "papers.id", "claims.id"
_STATUS = "suggested, or confirmed by a person"
_MOMENT = DateTime(timezone=True)

papers = _table(
    *("papers", "0001", "One row a paper."),
    _key("id", "the last part of the paper's address"),
    _maybe("citation_key", "null until the paper is first exported"),
    _known("title", "as plain text"),
    _known("title_is_provisional", "true if Claimbook made the title up, for want of one", Boolean),
    _maybe("abstract", "as it was imported, with its markup"),
    _maybe("venue", "where it was accepted, or else last appeared"),
    _maybe("year", "of that appearance", Integer),
    _maybe("decision", "oral, spotlight, poster, accepted, rejected or withdrawn"),
    _maybe("doi", "in lower case"),
    _maybe("arxiv", "its arXiv id, without a version"),
    _maybe("openreview", "its OpenReview id"),
    _maybe("url", "the link that its citation gives"),
    _maybe("code_url", "the first link to its code"),
)
authors = _table(
    *("authors", "0001", "One row an author of a paper. People with one name are not told apart."),
    _key("paper_id", _PAPER),
    _key("position", "from 1, as printed", Integer),
    _known("name", "as printed"),
    _known("family", "the family name"),
)
appearances = _table(
    *("appearances", "0005", "One row a place where a paper appeared, with what a citation of it says."),
    _key("paper_id", _PAPER),
    _key("position", "from 1, in the order in which they were added", Integer),
    _known("is_cited", "true for the one that its citation gives", Boolean),
    _maybe("venue", "its short name"),
    _maybe("year", "of this appearance", Integer),
    _maybe("decision", "as in papers"),
    _maybe("work_type", "as CSL names it, such as article-journal, book or thesis"),
    _maybe("container", "the full name of the journal, proceedings or book"),
    _maybe("volume", "of the container"),
    _maybe("issue", "or the number of a report"),
    _maybe("pages", "such as 12-34"),
    _maybe("month", "from 1 to 12", Integer),
    _maybe("day", "of that month", Integer),
    _maybe("publisher", "as its file gave it"),
    _maybe("institution", "the school of a thesis, or the institution of a report"),
    _maybe("address", "of the publisher or the meeting"),
    _maybe("editors", "their names, with semicolons between them"),
    _maybe("series", "that the container is in"),
    _maybe("edition", "or the version of software"),
    _maybe("genre", "the kind of thesis or report"),
    _maybe("chapter", "its number in the book"),
    _maybe("isbn", "as its file gave it"),
    _maybe("issn", "as its file gave it"),
    _maybe("howpublished", "for a work that is in no journal or book"),
    _maybe("note", "printed in the citation"),
    _maybe("link", "that its file gave for it"),
    _maybe("accessed", "when the link was read"),
)
paper_topics = _table(
    *("paper_topics", "0001", "One row a topic of a paper, without the topics above it."),
    _key("paper_id", _PAPER),
    _key("topic", "its name"),
    _known("area", "the top of its branch of the tree"),
    _known("path", "from the area down to it, with ' > ' between the names"),
    _known("rank", "1 for the paper's best topic", Integer),
    _known("status", _STATUS),
)
paper_benchmarks = _table(
    *("paper_benchmarks", "0001", "One row a benchmark of a paper."),
    _key("paper_id", _PAPER),
    _key("benchmark", "its name"),
    _known("role", "used or introduced"),
    _known("status", _STATUS),
)
paper_tags = _table(
    *("paper_tags", "0001", "One row a tag of a paper."),
    _key("paper_id", _PAPER),
    _key("tag", "its name"),
)
claims = _table(
    *("claims", "0001", "One row a claim."),
    _key("id", "the last part of the claim's address"),
    _known("paper_id", _PAPER, index=True),
    _known("kind", "contribution, finding or theory"),
    _known("quote", "its words, as plain text"),
    _maybe("quoted_from", "abstract, or summary if the words are from a model-written one"),
    _maybe("source", "a page or table that it stands in"),
    _maybe("benchmark", "what it is about, with '; ' between several"),
    _known("status", _STATUS),
    _maybe("decided_by", "who confirmed it"),
    _maybe("decided_at", "when, in UTC", _MOMENT),
)
results = _table(
    *("results", "0001", "One row a number of a claim."),
    _key("claim_id", _CLAIM),
    _key("position", "from 1, within the claim", Integer),
    _known("paper_id", _PAPER, index=True),
    _known("value", "the number; for a change, its size", Double),
    _maybe("high", "the top of a range", Double),
    _maybe("unit", "%, points, x for a factor, or as written"),
    _known("type", "level for a score that was reached, change for a difference from another"),
    _maybe("bound", "up to, at least, under, about or average"),
    _maybe("metric", "what was measured"),
    _maybe("benchmark", "on what, with '; ' between several that the number covers at once"),
    _maybe("baseline", "against what, with '; ' between several"),
    _maybe("system", "whose number it is, if not the paper's own"),
    _maybe("condition", "such as a model size"),
    _known("status", "that of its claim"),
    _maybe("direction", "up or down, for a change of which that is known"),
    _maybe("figure", "the number as pages show it, with its digits as written"),
)
annotations = _table(
    *("annotations", "0001", "One row a note or reply of the team's. Private ones are never here."),
    _key("id", "its number in Claimbook", BigInteger),
    _known("paper_id", _PAPER, index=True),
    _maybe("claim_id", f"{_CLAIM}, if it is on a claim that is not rejected"),
    _maybe("reply_to", "annotations.id of the note that it answers", BigInteger),
    _known("author", "the name of an account"),
    _known("kind", "note, question, strength, weakness, reproduced or failed to reproduce"),
    _known("body", "Markdown"),
    _maybe("quote", "the phrase that it is about"),
    _maybe("rating", "from 1 to 5", Integer),
    _maybe("confidence", "from 1 to 5", Integer),
    _maybe("resolved_by", "who resolved it"),
    _known("created_at", "in UTC", _MOMENT),
)
paper_methods = _table(
    *("paper_methods", "0002", "One row a method that a paper introduces."),
    _key("paper_id", _PAPER),
    _key("method", "its name"),
    _known("status", _STATUS),
)
comparisons = _table(
    *("comparisons", "0002", "One row a method that a claim is compared with, with or without a number."),
    _key("claim_id", _CLAIM),
    _key("method", "its name"),
    _known("paper_id", _PAPER),
    _known("outcome", "better, on par or worse, from the paper's side"),
)
paper_columns = _table(
    *("paper_columns", "0002", "One row a cell that the team has filled in."),
    _key("paper_id", _PAPER),
    _key("name", "of the column"),
    _known("value", "as it was typed"),
    _maybe("number", "that value, in a column of numbers", Double),
)
paper_documents = _table(
    *("paper_documents", "0004", "One row a PDF of a paper. The files themselves are not here."),
    _key("sha256", "the digest of the file"),
    _known("paper_id", _PAPER, index=True),
    _known("name", "of the file when it was added"),
    _maybe("pages", "how many it has", Integer),
    _maybe("arxiv_version", "from the stamp in its margin", Integer),
    _known("is_current", "true for the one whose tables and references count", Boolean),
)
paper_tables = _table(
    *("paper_tables", "0004", "One row a table of a paper, with or without results."),
    _key("id", "the last part of the table's address"),
    _known("paper_id", _PAPER, index=True),
    _maybe("document", "paper_documents.sha256 of the PDF that it stands in, which may have been removed"),
    _known("number", "as printed, such as 2 or A.1"),
    _known("page", "from 1", Integer),
    _maybe("caption", "without its number"),
    _known("kind", "results, ablation or other"),
    _known("status", _STATUS),
    _maybe("decided_by", "who confirmed it"),
    _maybe("decided_at", "when, in UTC", _MOMENT),
)
table_results = _table(
    *("table_results", "0004", "One row a number of a table. These are not in results."),
    _key("table_id", "paper_tables.id"),
    _key("row_index", "of its cell, from 0, with the header's rows", Integer),
    _key("column_index", "of its cell, from 0", Integer),
    _key("part", "from 0, where a cell has several numbers", Integer),
    _known("paper_id", _PAPER, index=True),
    _known("value", "the number", Double),
    _known("written", "as printed, without ± or marks"),
    _maybe("error", "what follows the ±"),
    _maybe("unit", "if the cell prints one"),
    _maybe("system", "whose number it is, as the table calls it"),
    _known("is_own", "true for the paper's own method, or a variant of it", Boolean),
    _maybe("method", "the catalog's name for that system, if it has one"),
    _maybe("benchmark", "on what; null for an average of several, too"),
    _maybe("metric", "what was measured"),
    _maybe("condition", "the setting, such as a split or a model size"),
    _known("is_ablation", "true if it, or its whole table, takes parts from the paper's method", Boolean),
    _maybe("reference", "paper_references.position of what the system is cited with", Integer),
    _known("status", "that of its table"),
    _known("is_corrected", "true if a person set any of this", Boolean),
)
paper_references = _table(
    *("paper_references", "0004", "One row an entry of a paper's bibliography."),
    _key("paper_id", _PAPER),
    _key("position", "from 1, as printed", Integer),
    _maybe("cited_paper_id", "papers.id, if the catalog has what is cited"),
    _maybe("title", "of what is cited"),
    _maybe("first_author", "the family name"),
    _maybe("year", "of what is cited", Integer),
    _maybe("doi", "if the entry gives one"),
    _maybe("arxiv", "if the entry gives one"),
    _maybe("text", "the whole entry"),
)
publish_runs = _table(
    *("publish_runs", "0001", "One row a run that finished. The tables are as the last one left them."),
    _key("id", "from 1", Integer),
    _known("started_at", "the moment of the catalog that it shows, in UTC", _MOMENT),
    _known("finished_at", "in UTC", _MOMENT),
    _known("revision", "of these tables"),
    _known("papers", "how many there were", Integer),
    _known("claims", "how many there were", Integer),
    _known("rows_written", "added or changed, in all tables", Integer),
    _known("rows_deleted", "in all tables", Integer),
)

FILLED = [table for table in metadata.tables.values() if table is not publish_runs]
