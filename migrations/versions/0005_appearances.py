"""Appearances, with the details of their citations"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "appearances",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column(
            "position",
            sa.Integer(),
            autoincrement=False,
            nullable=False,
            comment="from 1, in the order in which they were added",
        ),
        sa.Column("is_cited", sa.Boolean(), nullable=False, comment="true for the one that its citation gives"),
        sa.Column("venue", sa.Text(), nullable=True, comment="its short name"),
        sa.Column("year", sa.Integer(), nullable=True, comment="of this appearance"),
        sa.Column("decision", sa.Text(), nullable=True, comment="as in papers"),
        sa.Column(
            "work_type", sa.Text(), nullable=True, comment="as CSL names it, such as article-journal, book or thesis"
        ),
        sa.Column("container", sa.Text(), nullable=True, comment="the full name of the journal, proceedings or book"),
        sa.Column("volume", sa.Text(), nullable=True, comment="of the container"),
        sa.Column("issue", sa.Text(), nullable=True, comment="or the number of a report"),
        sa.Column("pages", sa.Text(), nullable=True, comment="such as 12-34"),
        sa.Column("month", sa.Integer(), nullable=True, comment="from 1 to 12"),
        sa.Column("day", sa.Integer(), nullable=True, comment="of that month"),
        sa.Column("publisher", sa.Text(), nullable=True, comment="as its file gave it"),
        sa.Column(
            "institution", sa.Text(), nullable=True, comment="the school of a thesis, or the institution of a report"
        ),
        sa.Column("address", sa.Text(), nullable=True, comment="of the publisher or the meeting"),
        sa.Column("editors", sa.Text(), nullable=True, comment="their names, with semicolons between them"),
        sa.Column("series", sa.Text(), nullable=True, comment="that the container is in"),
        sa.Column("edition", sa.Text(), nullable=True, comment="or the version of software"),
        sa.Column("genre", sa.Text(), nullable=True, comment="the kind of thesis or report"),
        sa.Column("chapter", sa.Text(), nullable=True, comment="its number in the book"),
        sa.Column("isbn", sa.Text(), nullable=True, comment="as its file gave it"),
        sa.Column("issn", sa.Text(), nullable=True, comment="as its file gave it"),
        sa.Column("howpublished", sa.Text(), nullable=True, comment="for a work that is in no journal or book"),
        sa.Column("note", sa.Text(), nullable=True, comment="printed in the citation"),
        sa.Column("link", sa.Text(), nullable=True, comment="that its file gave for it"),
        sa.Column("accessed", sa.Text(), nullable=True, comment="when the link was read"),
        sa.PrimaryKeyConstraint("paper_id", "position"),
        comment="One row a place where a paper appeared, with what a citation of it says.",
        info={"since": "0005"},
    )
