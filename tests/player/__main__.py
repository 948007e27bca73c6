"""Random play from fresh seeds until time is up: `make soak MINUTES=10`."""

import argparse
import asyncio
import itertools
import secrets
import sys
import tempfile
import time
import traceback
from contextlib import asynccontextmanager

from tests.player.session import Session
from tests.support.databases import POSTGRES, fresh_postgres
from tests.support.table import open_table

MOVES = 150


@asynccontextmanager
async def database(seed):
    """Where there is a PostgreSQL, the odd seeds play on it."""
    if POSTGRES and seed % 2:
        async with fresh_postgres() as url:
            yield url
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/nocturne.db"


async def play(seed):
    async with database(seed) as url, open_table(url) as table:
        session = Session(table, seed, MOVES)
        await session.play()
    assert not session.unused, f"never used with success: {sorted(session.unused)}"
    return f"{session.played:,} moves; {session.refused_share:.0%} of those chosen were refused"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="start no new seed after this")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="the first")
    asked = parser.parse_args()
    deadline = time.monotonic() + asked.minutes * 60
    for seed in itertools.count(asked.seed):
        print(f"Seed {seed}: ", end="", flush=True)
        try:
            print(f"{asyncio.run(play(seed))}, and every guarantee held")
        except Exception:
            traceback.print_exc()
            sys.exit(f"To replay it: make soak SEED={seed} MINUTES=0")
        if time.monotonic() >= deadline:
            return


if __name__ == "__main__":
    main()
