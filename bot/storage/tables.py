"""The schema. Bodies are JSON text, which pydantic validates on the way in and out."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()


def _key() -> list[Column[int]]:
    """Every row starts with its server and campaign, so one index serves every read."""
    names = ("guild_id", "campaign_id", "id")
    return [Column(name, BigInteger, primary_key=True, autoincrement=False) for name in names]


records = Table(
    "records",
    metadata,
    *_key(),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Index("records_by_kind", "guild_id", "kind"),
)

changes = Table(
    "changes",
    metadata,
    *_key(),
    Column("user_id", BigInteger, nullable=False),
    Column("topic", Text, nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("undoable", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    Column("edits", Text, nullable=False),
)

rolls = Table(
    "rolls",
    metadata,
    *_key(),
    Column("user_id", BigInteger, nullable=False),
    Column("sheet_id", BigInteger, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("body", Text, nullable=False),
)

removals = Table(
    "removals",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("removed_at", BigInteger, nullable=False),
)
"""The servers that the bot has left, with the Unix time of leaving."""

facts = Table(
    "facts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
"""What the bot remembers about itself, such as the commands it last synced."""
