"""Papers, claims and annotations"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "annotations",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False, comment="its number in Claimbook"),
        sa.Column("paper_id", sa.Text(), nullable=False, comment="papers.id"),
        sa.Column("claim_id", sa.Text(), nullable=True, comment="claims.id, if it is on a claim that is not rejected"),
        sa.Column("reply_to", sa.BigInteger(), nullable=True, comment="annotations.id of the note that it answers"),
        sa.Column("author", sa.Text(), nullable=False, comment="the name of an account"),
        sa.Column(
            "kind",
            sa.Text(),
            nullable=False,
            comment="note, question, strength, weakness, reproduced or failed to reproduce",
        ),
        sa.Column("body", sa.Text(), nullable=False, comment="Markdown"),
        sa.Column("quote", sa.Text(), nullable=True, comment="the phrase that it is about"),
        sa.Column("rating", sa.Integer(), nullable=True, comment="from 1 to 5"),
        sa.Column("confidence", sa.Integer(), nullable=True, comment="from 1 to 5"),
        sa.Column("resolved_by", sa.Text(), nullable=True, comment="who resolved it"),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, comment="in UTC"),
        sa.PrimaryKeyConstraint("id"),
        comment="One row a note or reply of the team's. Private ones are never here.",
        info={"since": "0001"},
    )
    op.create_index(op.f("ix_annotations_paper_id"), "annotations", ["paper_id"], unique=False)
    op.create_table(
        "authors",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False, comment="from 1, as printed"),
        sa.Column("name", sa.Text(), nullable=False, comment="as printed"),
        sa.Column("family", sa.Text(), nullable=False, comment="the family name"),
        sa.PrimaryKeyConstraint("paper_id", "position"),
        comment="One row an author of a paper. People with one name are not told apart.",
        info={"since": "0001"},
    )
    op.create_table(
        "claims",
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False, comment="the last part of the claim's address"),
        sa.Column("paper_id", sa.Text(), nullable=False, comment="papers.id"),
        sa.Column("kind", sa.Text(), nullable=False, comment="contribution, finding or theory"),
        sa.Column("quote", sa.Text(), nullable=False, comment="its words, as plain text"),
        sa.Column(
            "quoted_from",
            sa.Text(),
            nullable=True,
            comment="abstract, or summary if the words are from a model-written one",
        ),
        sa.Column("source", sa.Text(), nullable=True, comment="a page or table that it stands in"),
        sa.Column("benchmark", sa.Text(), nullable=True, comment="what it is about, with '; ' between several"),
        sa.Column("status", sa.Text(), nullable=False, comment="suggested, or confirmed by a person"),
        sa.Column("decided_by", sa.Text(), nullable=True, comment="who confirmed it"),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=True, comment="when, in UTC"),
        sa.PrimaryKeyConstraint("id"),
        comment="One row a claim.",
        info={"since": "0001"},
    )
    op.create_index(op.f("ix_claims_paper_id"), "claims", ["paper_id"], unique=False)
    op.create_table(
        "paper_benchmarks",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column("benchmark", sa.Text(), autoincrement=False, nullable=False, comment="its name"),
        sa.Column("role", sa.Text(), nullable=False, comment="used or introduced"),
        sa.Column("status", sa.Text(), nullable=False, comment="suggested, or confirmed by a person"),
        sa.PrimaryKeyConstraint("paper_id", "benchmark"),
        comment="One row a benchmark of a paper.",
        info={"since": "0001"},
    )
    op.create_table(
        "paper_tags",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column("tag", sa.Text(), autoincrement=False, nullable=False, comment="its name"),
        sa.PrimaryKeyConstraint("paper_id", "tag"),
        comment="One row a tag of a paper.",
        info={"since": "0001"},
    )
    op.create_table(
        "paper_topics",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column("topic", sa.Text(), autoincrement=False, nullable=False, comment="its name"),
        sa.Column("area", sa.Text(), nullable=False, comment="the top of its branch of the tree"),
        sa.Column("path", sa.Text(), nullable=False, comment="from the area down to it, with ' > ' between the names"),
        sa.Column("rank", sa.Integer(), nullable=False, comment="1 for the paper's best topic"),
        sa.Column("status", sa.Text(), nullable=False, comment="suggested, or confirmed by a person"),
        sa.PrimaryKeyConstraint("paper_id", "topic"),
        comment="One row a topic of a paper, without the topics above it.",
        info={"since": "0001"},
    )
    op.create_table(
        "papers",
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False, comment="the last part of the paper's address"),
        sa.Column("citation_key", sa.Text(), nullable=True, comment="null until the paper is first exported"),
        sa.Column("title", sa.Text(), nullable=False, comment="as plain text"),
        sa.Column(
            "title_is_provisional",
            sa.Boolean(),
            nullable=False,
            comment="true if Claimbook made the title up, for want of one",
        ),
        sa.Column("abstract", sa.Text(), nullable=True, comment="as it was imported, with its markup"),
        sa.Column("venue", sa.Text(), nullable=True, comment="where it was accepted, or else last appeared"),
        sa.Column("year", sa.Integer(), nullable=True, comment="of that appearance"),
        sa.Column(
            "decision", sa.Text(), nullable=True, comment="oral, spotlight, poster, accepted, rejected or withdrawn"
        ),
        sa.Column("doi", sa.Text(), nullable=True, comment="in lower case"),
        sa.Column("arxiv", sa.Text(), nullable=True, comment="its arXiv id, without a version"),
        sa.Column("openreview", sa.Text(), nullable=True, comment="its OpenReview id"),
        sa.Column("url", sa.Text(), nullable=True, comment="the link that its citation gives"),
        sa.Column("code_url", sa.Text(), nullable=True, comment="the first link to its code"),
        sa.PrimaryKeyConstraint("id"),
        comment="One row a paper.",
        info={"since": "0001"},
    )
    op.create_table(
        "publish_runs",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False, comment="from 1"),
        sa.Column(
            "started_at",
            sa.DateTime(timezone=True),
            nullable=False,
            comment="the moment of the catalog that it shows, in UTC",
        ),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False, comment="in UTC"),
        sa.Column("revision", sa.Text(), nullable=False, comment="of these tables"),
        sa.Column("papers", sa.Integer(), nullable=False, comment="how many there were"),
        sa.Column("claims", sa.Integer(), nullable=False, comment="how many there were"),
        sa.Column("rows_written", sa.Integer(), nullable=False, comment="added or changed, in all tables"),
        sa.Column("rows_deleted", sa.Integer(), nullable=False, comment="in all tables"),
        sa.PrimaryKeyConstraint("id"),
        comment="One row a run that finished. The tables are as the last one left them.",
        info={"since": "0001"},
    )
    op.create_table(
        "results",
        sa.Column("claim_id", sa.Text(), autoincrement=False, nullable=False, comment="claims.id"),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False, comment="from 1, within the claim"),
        sa.Column("paper_id", sa.Text(), nullable=False, comment="papers.id"),
        sa.Column("value", sa.Double(), nullable=False, comment="the number; for a change, its size"),
        sa.Column("high", sa.Double(), nullable=True, comment="the top of a range"),
        sa.Column("unit", sa.Text(), nullable=True, comment="%, points, x for a factor, or as written"),
        sa.Column(
            "type",
            sa.Text(),
            nullable=False,
            comment="level for a score that was reached, change for a difference from another",
        ),
        sa.Column("bound", sa.Text(), nullable=True, comment="up to, at least, under, about or average"),
        sa.Column("metric", sa.Text(), nullable=True, comment="what was measured"),
        sa.Column(
            "benchmark",
            sa.Text(),
            nullable=True,
            comment="on what, with '; ' between several that the number covers at once",
        ),
        sa.Column("baseline", sa.Text(), nullable=True, comment="against what, with '; ' between several"),
        sa.Column("system", sa.Text(), nullable=True, comment="whose number it is, if not the paper's own"),
        sa.Column("condition", sa.Text(), nullable=True, comment="such as a model size"),
        sa.Column("status", sa.Text(), nullable=False, comment="that of its claim"),
        sa.PrimaryKeyConstraint("claim_id", "position"),
        comment="One row a number of a claim.",
        info={"since": "0001"},
    )
    op.create_index(op.f("ix_results_paper_id"), "results", ["paper_id"], unique=False)
