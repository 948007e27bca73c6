"""The daily copies of a SQLite database, which the running bot makes by itself."""

import asyncio
import glob
import logging
import shutil
import time
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Self

from bot.errors import SetupError
from bot.host.findings import Finding, Verdict
from bot.host.machine import LEAST_FREE
from bot.settings import Settings
from bot.storage import examine
from bot.storage.backup import copy_sqlite
from bot.storage.copy import copy_and_verify
from bot.storage.database import Database

log = logging.getLogger(__name__)

_LOOK_SECONDS = 5
_RETRY_SECONDS = 3600
_STALE_HOURS = 48


@dataclass(frozen=True, slots=True)
class Copies:
    """One for each day, by its name, so that restarts push no older copy out."""

    file: Path
    folder: Path
    keep: int

    @classmethod
    def of(cls, file: Path, settings: Settings) -> Self:
        folder = settings.backup_dir or file.parent / "backups"
        return cls(file, folder.expanduser(), settings.backup_keep)

    def on(self, day: date) -> Path:
        return self.folder / f"{self.file.stem}-daily-{day}.db"

    def existing(self) -> list[Path]:
        """Newest first. A file of any other name is the host's."""
        pattern = f"{glob.escape(self.file.stem)}-daily-????-??-??.db"
        return sorted(self.folder.glob(pattern), reverse=True)

    def make(self, day: date) -> None:
        """An older copy goes only once this one is verified and in place."""
        scratch = self.folder / f".{self.file.stem}-unfinished"
        shutil.rmtree(scratch, ignore_errors=True)  # a killed process leaves it
        scratch.mkdir(mode=0o700, parents=True)
        try:
            self._require_room()
            copy_and_verify(copy_sqlite, self.file, scratch / "copy.db", str(self.file))
            older = self.existing()
            (scratch / "copy.db").replace(self.on(day))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        for each in older[self.keep - 1 :]:
            each.unlink()

    def _require_room(self) -> None:
        """A copy must never take the room that play needs."""
        parts = (self.file, Path(f"{self.file.resolve()}-wal"))
        needed = LEAST_FREE + sum(each.stat().st_size for each in parts if each.exists())
        if shutil.disk_usage(self.folder).free < needed:
            raise SetupError(
                f"{self.folder} has less than {needed // 2**20:,} MB free. "
                "Make room, or change BACKUP_DIR."
            )


async def keep_making(database: Database, settings: Settings) -> None:
    """Of several processes on one database, the one with shard 0 does it."""
    if not (database.file and settings.backup_keep and 0 in (settings.shard_ids or [0])):
        return
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        today = datetime.now(UTC).date()
        try:
            copies = Copies.of(database.file, settings)
            made = await asyncio.to_thread(copies.on(today).exists)
            if not made and await examine.has_records(database):
                await asyncio.to_thread(copies.make, today)
                log.info("Backed up to %s", copies.on(today))
        except Exception as error:  # whatever it is, play goes on
            log.warning("Today's backup failed, and is tried again in an hour: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)


def finding(database: Database, settings: Settings, *, in_use: bool) -> Finding:
    def found(verdict: Verdict, text: str) -> Finding:
        return Finding(verdict, "Backups", text)

    if not database.file:
        return found(Verdict.SKIP, "On PostgreSQL they are the host's: see docs/hosting.md.")
    if not settings.backup_keep:
        return found(Verdict.SKIP, "BACKUP_KEEP is 0, so the bot makes none.")
    copies = Copies.of(database.file, settings)
    if obstacle := examine.file_obstacle(copies.on(date.max)):
        return found(Verdict.WARN, f"{obstacle}, so none can be made. Change BACKUP_DIR.")
    if not (existing := copies.existing()):
        text = f"None yet in {copies.folder}. The running bot makes one as soon as it holds data."
        return found(Verdict.WARN if in_use else Verdict.OK, text)
    hours = int(max(0, time.time() - existing[0].stat().st_mtime) // 3600)
    age = f"{hours} hour{'s' * (hours != 1)}" if hours < _STALE_HOURS else f"{hours // 24} days"
    text = f"The newest of {len(existing)} is {age} old: {existing[0]}"
    if hours < _STALE_HOURS:
        return found(Verdict.OK, text)
    return found(Verdict.WARN, f"{text}. If the bot has run since, its log says what failed.")
