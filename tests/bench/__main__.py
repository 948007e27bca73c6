"""`python -m tests.bench [PART…]` prints each figure beside its target. It needs Linux."""

import asyncio
import sys
import tempfile
import timeit
from contextlib import AsyncExitStack, asynccontextmanager

from bot.formats.files.sheets import read_sheets
from tests.bench import engine, neighbours, odds, presses, tray
from tests.bench.load import AT_ONCE, driving, in_turns
from tests.bench.seed import BUSY_EVERY, seed
from tests.bench.year import year
from tests.support import files, postgres
from tests.support.databases import fresh_postgres

USUAL, LARGE = 1_000, 10_000
missed = []


def report(name, value, detail="", *, least=None, most=None):
    met = (least is None or value >= least) and (most is None or value <= most)
    target = f"at least {least}" if least else f"at most {most}" if most else "no target"
    print(f"{name:<58} {value:>8.2f}  {target:<14} {'' if met else 'MISSED '}{detail}", flush=True)
    missed.extend([] if met else [name])


def against(ours, theirs):
    return ours / theirs, f"{ours * 1000:.2f} ms against {theirs * 1000:.2f} ms"


@asynccontextmanager
async def database(kind, servers, played=None):
    async with AsyncExitStack() as stack:
        if kind == "SQLite":
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/bench.db"
        else:
            server = stack.enter_context(postgres.scratch_postgres())
            url = await stack.enter_async_context(fresh_postgres(server.url))
        size = await seed(url, servers, played)
        print(f"# {kind}: {servers:,} servers, {size / 10**6:,.0f} MB", flush=True)
        yield url


def kinds():
    if not postgres.INSTALLED:
        print("# PostgreSQL is not installed, so it is not measured")
    return ["SQLite", "PostgreSQL"] if postgres.INSTALLED else ["SQLite"]


async def speed():
    for kind in kinds():
        async with (
            database(kind, USUAL) as url,
            driving(USUAL, DATABASE_URL=url) as ours,
            driving(USUAL, "tests.bench.bare") as bare,
        ):
            mine, theirs = await in_turns((ours, bare), lambda each: each.rate(), rounds=21)
            detail = f"{mine:.0f} against {theirs:.0f} a second"
            report(f"{kind}: /roll, 50 at once", mine / theirs, detail, least=0.6)
            for name, action, most in (
                ("/roll, one at a time", "roll", 5),
                ("autocomplete, three letters typed", "complete", 2),
                ("autocomplete, nothing typed", "complete_all", 2),
            ):
                times = await in_turns((ours, bare), lambda each, a=action: each.median(a))
                report(f"{kind}: {name}", *against(*times), most=most)
            plain = await presses.Presser.of(bare, presses.bare)
            fight = await presses.Presser.of(ours, presses.fight)
            battle = await presses.Presser.of(ours, presses.battle)
            for name, presser in (
                ("ending a turn in a fight", fight),
                ("picking a weapon in a battle", battle.using(presses.WEAPON)),
                ("a move in a battle", battle),
            ):
                mine, theirs = await in_turns((presser, plain), lambda each: each.rate())
                detail = f"{mine:.0f} against {theirs:.0f} a second"
                report(f"{kind}: {name}", mine / theirs, detail, least=0.4)


async def scale():
    played, busy = await year(), range(0, USUAL, BUSY_EVERY)
    for kind in kinds():
        async with (
            database(kind, USUAL, played) as usual_url,
            database(kind, LARGE, played) as large_url,
            driving(LARGE, DATABASE_URL=large_url) as large,
            driving(USUAL, DATABASE_URL=usual_url) as usual,
        ):
            untouched = {each: iter(range(100, USUAL)) for each in (large, usual)}
            for name, action in (("/roll", "roll"), ("/log rolls", "log")):
                warm = await in_turns((large, usual), lambda each, a=action: each.median(a, busy))
                cold = await in_turns(
                    (large, usual),
                    lambda each, a=action, fresh=untouched: each.median(
                        a, [next(fresh[each]) for _ in range(50)], laps=1
                    ),
                )
                report(f"{kind}: {name}, ten times the data", *against(*warm), most=1.5)
                report(f"{kind}: {name}, ten times the data, cold", *against(*cold), most=1.5)
            report(f"{kind}: MB resident, 10,000 servers, few active", large.megabytes())


async def memory():
    mix = [
        *[("roll", {"test": "firearms"})] * 13,
        *[("sheet set", {"stat": "archery", "value": value}) for value in (1, 2)],
        *[("sheet show", {}), ("log rolls", {}), ("tn show", {}), ("dice", {"expression": "2d6"})],
    ]
    async with database("SQLite", USUAL) as url, driving(USUAL, DATABASE_URL=url) as ours:

        async def play(first, last, lane):
            for n in range(first + lane, last, AT_ONCE):
                name, options = (
                    ("odds test", {"test": "swim"}) if n % 997 == 0 else mix[n % len(mix)]
                )
                asked = await ours.discord.slash(*ours.who(n % USUAL, n // USUAL), name, **options)
                assert not asked.text.startswith("⚠️"), asked.text

        sizes = []
        for first in range(0, 100_000, 20_000):
            await asyncio.gather(*(play(first, first + 20_000, lane) for lane in range(AT_ONCE)))
            sizes.append(ours.megabytes())
        detail = "after each 20,000: " + ", ".join(f"{size:.1f}" for size in sizes)
        report("MB resident, 1,000 active servers", max(sizes), detail, most=150)
        report("Memory after 100,000 commands, against 20,000", sizes[-1] / sizes[0], most=1.05)


async def imports():
    def seconds(count):
        content = files.many_characters(count)
        return min(timeit.repeat(lambda: read_sheets(content), number=1, repeat=7))

    report("Reading 1,000 characters, against 100", *against(seconds(1000), seconds(100)), most=12)
    async with database("SQLite", AT_ONCE) as url, driving(AT_ONCE, DATABASE_URL=url) as ours:
        idle = await ours.median("roll")
        async for name, action, cause in neighbours.cases(ours.discord):
            asked, seconds, slowest = await neighbours.meanwhile(ours, action)
            assert cause in asked.text, asked.text
            report(f"Seconds to answer: {name}", seconds, most=10)
            report("    slowest roll elsewhere, against idle", *against(slowest, idle), most=50)
        report("Peak MB of the main process", ours.megabytes("VmHWM"), most=200)
        report("Seconds to obey SIGTERM", await neighbours.seconds_to_stop(ours), most=5)


async def attack_odds():
    ours, icepool = odds.measure()
    report("Attack odds: icepool's time, against ours", *against(icepool, ours), least=100)


async def dice_picture():
    for name, (wall, cpu), most in zip(
        ("", ", no tile drawn yet"), tray.measure(), (20, None), strict=True
    ):
        report(f"Milliseconds to draw the dice{name}", wall, f"{cpu:.1f} of CPU time", most=most)


async def battle_engine():
    report("The battle engine alone, moves a second", engine.measure(), least=2000)


PARTS = {
    part.__name__: part
    for part in (attack_odds, dice_picture, battle_engine, speed, scale, memory, imports)
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        asyncio.run(PARTS[part]())
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
