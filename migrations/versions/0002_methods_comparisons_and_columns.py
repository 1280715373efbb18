"""Methods, comparisons and columns"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "comparisons",
        sa.Column("claim_id", sa.Text(), autoincrement=False, nullable=False, comment="claims.id"),
        sa.Column("method", sa.Text(), autoincrement=False, nullable=False, comment="its name"),
        sa.Column("paper_id", sa.Text(), nullable=False, comment="papers.id"),
        sa.Column("outcome", sa.Text(), nullable=False, comment="better, on par or worse, from the paper's side"),
        sa.PrimaryKeyConstraint("claim_id", "method"),
        comment="One row a method that a claim is compared with, with or without a number.",
        info={"since": "0002"},
    )
    op.create_table(
        "paper_columns",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False, comment="of the column"),
        sa.Column("value", sa.Text(), nullable=False, comment="as it was typed"),
        sa.Column("number", sa.Double(), nullable=True, comment="that value, in a column of numbers"),
        sa.PrimaryKeyConstraint("paper_id", "name"),
        comment="One row a cell that the team has filled in.",
        info={"since": "0002"},
    )
    op.create_table(
        "paper_methods",
        sa.Column("paper_id", sa.Text(), autoincrement=False, nullable=False, comment="papers.id"),
        sa.Column("method", sa.Text(), autoincrement=False, nullable=False, comment="its name"),
        sa.Column("status", sa.Text(), nullable=False, comment="suggested, or confirmed by a person"),
        sa.PrimaryKeyConstraint("paper_id", "method"),
        comment="One row a method that a paper introduces.",
        info={"since": "0002"},
    )
