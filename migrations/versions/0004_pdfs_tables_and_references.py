"""PDFs, tables and references"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "paper_documents",
        sa.Column("sha256", sa.Text(), autoincrement=False, nullable=False, comment="the digest of the file"),
        sa.Column("paper_id", sa.Text(), nullable=False, comment="papers.id"),
        sa.Column("name", sa.Text(), nullable=False, comment="of the file when it was added"),
        sa.Column("pages", sa.Integer(), nullable=True, comment="how many it has"),
        sa.Column("arxiv_version", sa.Integer(), nullable=True, comment="from the stamp in its margin"),
        sa.Column(
            "is_current", sa.Boolean(), nullable=False, comment="true for the one whose tables and references count"
        ),
        sa.PrimaryKeyConstraint("sha256"),
        comment="One row a PDF of a paper. The files themselves are not here.",
        info={"since": "0004"},
    )
    op.create_index(op.f("ix_paper_documents_paper_id"), "paper_documents", ["paper_id"], unique=False)
    op.create_table(
        "paper_references",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False, comment="from 1, as printed"),
        sa.Column("cited_paper_id", sa.Text(), nullable=True, comment="papers.id, if the catalog has what is cited"),
        sa.Column("title", sa.Text(), nullable=True, comment="of what is cited"),
        sa.Column("first_author", sa.Text(), nullable=True, comment="the family name"),
        sa.Column("year", sa.Integer(), nullable=True, comment="of what is cited"),
        sa.Column("doi", sa.Text(), nullable=True, comment="if the entry gives one"),
        sa.Column("arxiv", sa.Text(), nullable=True, comment="if the entry gives one"),
        sa.Column("text", sa.Text(), nullable=True, comment="the whole entry"),
        sa.PrimaryKeyConstraint("paper_id", "position"),
        comment="One row an entry of a paper's bibliography.",
        info={"since": "0004"},
    )
    op.create_table(
        "paper_tables",
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False, comment="the last part of the table's address"),
        sa.Column("paper_id", sa.Text(), nullable=False, comment="papers.id"),
        sa.Column(
            "document",
            sa.Text(),
            nullable=True,
            comment="paper_documents.sha256 of the PDF that it stands in, which may have been removed",
        ),
        sa.Column("number", sa.Text(), nullable=False, comment="as printed, such as 2 or A.1"),
        sa.Column("page", sa.Integer(), nullable=False, comment="from 1"),
        sa.Column("caption", sa.Text(), nullable=True, comment="without its number"),
        sa.Column("kind", sa.Text(), nullable=False, comment="results, ablation or other"),
        sa.Column("status", sa.Text(), nullable=False, comment="suggested, or confirmed by a person"),
        sa.Column("decided_by", sa.Text(), nullable=True, comment="who confirmed it"),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=True, comment="when, in UTC"),
        sa.PrimaryKeyConstraint("id"),
        comment="One row a table of a paper, with or without results.",
        info={"since": "0004"},
    )
    op.create_index(op.f("ix_paper_tables_paper_id"), "paper_tables", ["paper_id"], unique=False)
    op.create_table(
        "table_results",
        sa.Column("table_id", sa.Text(), autoincrement=False, nullable=False, comment="paper_tables.id"),
        sa.Column(
            "row_index",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="of its cell, from 0, with the header's rows",
        ),
        sa.Column("column_index", sa.Integer(), autoincrement=False, nullable=False, comment="of its cell, from 0"),
        sa.Column(
            "part",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="from 0, where a cell has several numbers",
        ),
        sa.Column("paper_id", sa.Text(), nullable=False, comment="papers.id"),
        sa.Column("value", sa.Double(), nullable=False, comment="the number"),
        sa.Column("written", sa.Text(), nullable=False, comment="as printed, without ± or marks"),
        sa.Column("error", sa.Text(), nullable=True, comment="what follows the ±"),
        sa.Column("unit", sa.Text(), nullable=True, comment="if the cell prints one"),
        sa.Column("system", sa.Text(), nullable=True, comment="whose number it is, as the table calls it"),
        sa.Column(
            "is_own", sa.Boolean(), nullable=False, comment="true for the paper's own method, or a variant of it"
        ),
        sa.Column("method", sa.Text(), nullable=True, comment="the catalog's name for that system, if it has one"),
        sa.Column("benchmark", sa.Text(), nullable=True, comment="on what; null for an average of several, too"),
        sa.Column("metric", sa.Text(), nullable=True, comment="what was measured"),
        sa.Column("condition", sa.Text(), nullable=True, comment="the setting, such as a split or a model size"),
        sa.Column(
            "is_ablation",
            sa.Boolean(),
            nullable=False,
            comment="true if it, or its whole table, takes parts from the paper's method",
        ),
        sa.Column(
            "reference",
            sa.Integer(),
            nullable=True,
            comment="paper_references.position of what the system is cited with",
        ),
        sa.Column("status", sa.Text(), nullable=False, comment="that of its table"),
        sa.Column("is_corrected", sa.Boolean(), nullable=False, comment="true if a person set any of this"),
        sa.PrimaryKeyConstraint("table_id", "row_index", "column_index", "part"),
        comment="One row a number of a table. These are not in results.",
        info={"since": "0004"},
    )
    op.create_index(op.f("ix_table_results_paper_id"), "table_results", ["paper_id"], unique=False)
