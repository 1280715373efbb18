"""Directions and figures"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    comments = {
        "direction": "up or down, for a change of which that is known",
        "figure": "the number as pages show it, with its digits as written",
    }
    for name, comment in comments.items():
        op.add_column("results", sa.Column(name, sa.Text(), nullable=True, comment=comment))
