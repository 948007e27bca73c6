"""What the database holds for one server, read past the bot's cache."""

import json
from dataclasses import fields
from functools import cached_property

from sqlalchemy import bindparam, select

from bot.models.kinds import KINDS
from bot.models.record import Sheet
from bot.storage.tables import metadata

WAITING = (
    "wanted",
    "import",
    "approval",
    "campaign import",
    "erasure",
    "refused form",
    "draft ratings",
)
"""Kinds of record that only hold a question until it is answered."""
_BOOKKEEPING = {f.name for kind in KINDS for f in fields(kind) if f.metadata.get("incidental")}
_QUERIES = {
    name: (
        select(stored).where(stored.c.guild_id == bindparam("server")),
        [column.name for column in stored.primary_key],
    )
    for name, stored in metadata.tables.items()
    if "campaign_id" in stored.c
}


class State:
    def __init__(self, tables):
        self.tables = tables
        """Each table's rows, by primary key."""

    @classmethod
    async def of(cls, table):
        def read(connection):
            tables = {}
            for name, (query, key) in _QUERIES.items():
                rows = connection.execute(query, {"server": table.guild.id})
                tables[name] = {tuple(getattr(row, part) for part in key): row for row in rows}
            return tables

        return cls(await table.bot.runner.store.database.run(read))

    @cached_property
    def rows(self):
        """Every row but for open questions, by table and key."""
        return {
            (name, *key): tuple(row)
            for name, rows in self.tables.items()
            for key, row in rows.items()
            if name != "records" or row.kind not in WAITING
        }

    @cached_property
    def records(self):
        """The state of play: the body of each record, without its bookkeeping."""
        rows = self.tables["records"].items()
        return {key: _body(row) for key, row in rows if row.kind not in WAITING}

    @cached_property
    def sheets(self):
        kinds = {kind.__dataclass_fields__["kind"].default for kind in Sheet.__subclasses__()}
        rows = self.tables["records"].items()
        return {key: _body(row) for key, row in rows if row.kind in kinds}

    def added(self, name, since):
        return [row for key, row in self.tables[name].items() if key not in since.tables[name]]


def _body(row):
    body = {key: value for key, value in json.loads(row.body).items() if key not in _BOOKKEEPING}
    return body | {"kind": row.kind}


def differences(old, new):
    """Each key whose value differs, with both values. Of two dicts, only the parts that differ."""
    pairs = {key: (old.get(key), new.get(key)) for key in old | new}
    return {
        key: differences(a, b) if isinstance(a, dict) and isinstance(b, dict) else (a, b)
        for key, (a, b) in pairs.items()
        if a != b
    }
