"""Format 3, the steps of long work, and the days that count toward a purge."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"
FORMAT = 3


def upgrade() -> None:
    op.create_table(
        "steps",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    for name in ("days", "counted_on"):
        op.add_column("removals", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
