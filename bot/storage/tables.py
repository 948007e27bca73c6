"""The schema. Bodies are JSON text, which pydantic validates on the way in and out."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()


def _key() -> list[Column[int]]:
    """Every row starts with its server and campaign, so one index serves every read."""
    names = ("guild_id", "campaign_id", "id")
    return [Column(name, BigInteger, primary_key=True, autoincrement=False) for name in names]


def _format() -> Column[int]:
    """The version of the row's body; see `bot.models.versions`."""
    return Column("format", Integer, nullable=False, server_default="1")


records = Table(
    "records",
    metadata,
    *_key(),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    _format(),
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
    _format(),
    Column("body", Text, nullable=False),
)

edits = Table(
    "edits",
    metadata,
    *_key(),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("record_id", BigInteger, nullable=False),
    Column("removes", Text),
    Column("body", Text, nullable=False),
    Index("edits_by_record", "guild_id", "campaign_id", "record_id"),
)
"""Each has the id and the format of its change. `removes` is the kind that it deleted."""

rolls = Table(
    "rolls",
    metadata,
    *_key(),
    Column("user_id", BigInteger, nullable=False),
    Column("sheet_id", BigInteger, nullable=False),
    Column("visibility", Text, nullable=False),
    _format(),
    Column("body", Text, nullable=False),
)

removals = Table(
    "removals",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("removed_at", BigInteger, nullable=False),
    Column("days", Integer, nullable=False, server_default="0"),
    Column("counted_on", Integer, nullable=False, server_default="0"),
)
"""The servers that the bot is not in, with the Unix time of its leaving or of their last use.

`days` counts those since then on which the bot ran, and `counted_on` is the latest, from 1970.
"""

steps = Table(
    "steps",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)
"""What is left to do of an import, an erasure or a purge; see `bot.storage.steps`."""

facts = Table(
    "facts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
"""What the bot remembers about itself, such as the commands it last synced."""
