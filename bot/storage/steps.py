"""Work on the logs that is too long for one commit, and is still whole or not at all.

Each batch is first only written down as a step, with its new rows under a campaign id that nothing
reads. The unit's own commit then decides them all. Before the server's next unit begins, its steps
are carried out if they were decided, and taken back if not.
"""

import json

from sqlalchemy import delete, insert, select, update

from bot.errors import NotSaved
from bot.storage.database import Database
from bot.storage.tables import changes, edits, metadata, records, rolls, steps
from bot.storage.writer import CANNOT_WRITE, Writer
from bot.storage.writes import Writes

_DECIDED = 0
"""The position of the row that decides the others."""

Ids = dict[str, dict[int, list[int]]]
"""By table, and then by campaign."""


async def unfinished(database: Database) -> set[int]:
    return {guild_id for (guild_id,) in await database.read(select(steps.c.guild_id).distinct())}


class Steps:
    """One server's. Whoever calls holds its lock."""

    def __init__(self, database: Database, writer: Writer, guild_id: int) -> None:
        self._database = database
        self._writer = writer
        self._guild_id = guild_id
        self.count = 0

    async def add(self, batch: Writes) -> None:
        """Write down the rows that a batch drops, and set aside those that it adds."""
        drop: Ids = {}
        move: Ids = {}
        for table, keys in batch.dropped.items():
            for key in keys:
                drop.setdefault(table.name, {}).setdefault(key["at_campaign"], []).append(
                    key["at_id"]
                )
        added = {
            records: batch.created,
            changes: batch.changes,
            edits: batch.edits,
            rolls: batch.rolls,
        }
        for table, rows in added.items():
            for row in rows:
                move.setdefault(table.name, {}).setdefault(row["campaign_id"], []).append(row["id"])
                row["campaign_id"] = ~row["campaign_id"]
        if drop or move:
            self.count += 1
            batch.dropped = {}
            self._note(batch, self.count, json.dumps({"drop": drop, "move": move}))
            await self.commit(batch)

    def decide(self, last: Writes) -> None:
        """The steps stand once `last` is committed."""
        if self.count:
            self._note(last, _DECIDED, "{}")

    async def finish(self) -> None:
        """Each step goes in the commit that deals with it, so this can be cut short too."""
        await self.commit(Writes())  # after whatever a cancelled unit left with the writer
        await self._writer.require_certainty()
        here = select(steps.c.position).filter_by(guild_id=self._guild_id)
        positions = {each for (each,) in await self._database.read(here)}
        for position in sorted(positions, key=lambda each: (each == _DECIDED, each)):
            key = {"guild_id": self._guild_id, "position": position}
            ((body,),) = await self._database.read(select(steps.c.body).filter_by(**key))
            writes = self._resolved(json.loads(body), _DECIDED in positions)
            writes.erasures.append(delete(steps).filter_by(**key))
            await self.commit(writes)

    def _resolved(self, step: dict[str, Ids], decided: bool) -> Writes:
        writes = Writes()
        for action in ("drop", "move") if decided else ("move",):
            for name, campaigns in step.get(action, {}).items():
                table = metadata.tables[name]
                for campaign, ids in campaigns.items():
                    real = int(campaign)
                    these = (
                        table.c.guild_id == self._guild_id,
                        table.c.campaign_id == (real if action == "drop" else ~real),
                        table.c.id.in_(set(ids)),
                    )
                    writes.erasures.append(
                        update(table).where(*these).values(campaign_id=real)
                        if decided and action == "move"
                        else delete(table).where(*these)
                    )
        return writes

    def _note(self, writes: Writes, position: int, body: str) -> None:
        row = insert(steps).values(guild_id=self._guild_id, position=position, body=body)
        writes.erasures.append(row)

    async def commit(self, writes: Writes) -> None:
        try:
            await self._writer.submit(writes)
        except NotSaved as error:  # even if it went through, it changed nothing that anyone sees
            raise NotSaved(CANNOT_WRITE) from error
