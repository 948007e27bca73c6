"""Checks of this machine: room on its disk, and starting the worker process."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from bot.dispatch.worker import Worker
from bot.errors import UserError
from bot.host.findings import Finding, Verdict
from bot.storage.examine import nearest_existing

_MB = 2**20
LEAST_FREE = 50 * _MB
_WORKER_SECONDS = 30


def disk(file: Path | None) -> Finding:
    """`file` is the SQLite database, which need not exist yet."""
    if file is None:
        return Finding(Verdict.SKIP, "Disk", "PostgreSQL's disk cannot be seen from here.")
    try:
        free = shutil.disk_usage(nearest_existing(file)).free
        size = file.stat().st_size if file.is_file() else 0
    except OSError as error:
        text = f"Could not measure {file}: {error.strerror}. Check DATABASE_URL."
        return Finding(Verdict.FAIL, "Disk", text)
    found = f"{free // _MB:,} MB is free beside {file}."
    fix = "Make room, or move the database."
    if free < LEAST_FREE:
        return Finding(Verdict.FAIL, "Disk", f"{found} A full disk refuses every roll. {fix}")
    if free < LEAST_FREE + size:
        text = f"{found} An upgrade first copies the database, which would fill it. {fix}"
        return Finding(Verdict.WARN, "Disk", text)
    return Finding(Verdict.OK, "Disk", found)


async def worker() -> Finding:
    trial = Worker()
    try:
        await asyncio.to_thread(trial.call, "A trial", _WORKER_SECONDS, os.getpid)
    except (OSError, RuntimeError, UserError):
        return Finding(
            Verdict.FAIL,
            "Worker",
            "The process that reads and writes files does not start, so imports and exports fail. "
            f"Check that {sys.executable} can be run, and the limits on processes and memory.",
        )
    finally:
        trial.rest()
    return Finding(Verdict.OK, "Worker", "The process that reads and writes files starts.")
