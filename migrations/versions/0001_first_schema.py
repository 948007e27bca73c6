"""Create the records, the two logs, and the bot's own bookkeeping."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key() -> list[sa.Column[int]]:
    names = ("guild_id", "campaign_id", "id")
    return [sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "records",
        *_key(),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("records_by_kind", "records", ["guild_id", "kind"])
    op.create_table(
        "changes",
        *_key(),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("undoable", sa.Boolean, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("edits", sa.Text, nullable=False),
    )
    op.create_table(
        "rolls",
        *_key(),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("sheet_id", sa.BigInteger, nullable=False),
        sa.Column("visibility", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "removals",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("removed_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "facts",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
