"""Attack odds at 15 dice against 12: the bot's counting against the icepool model."""

import statistics
import time

from bot.rules.noctvale.combat import Pool
from bot.rules.noctvale.odds import unblocked_hits
from tests.support import oracle

# Criticals on a 6, a Tower Shield and Parry.
ATTACK = (Pool(8, 7), 4, 6, [5, 5, 4, 4, 4, 4], [3, 4, 4, 4, 4, 4])


def timed(model):
    started = time.perf_counter()
    result = model(*ATTACK, parry=True)
    return time.perf_counter() - started, result


def measure():
    ours, theirs = zip(
        *((timed(unblocked_hits), timed(oracle.unblocked_hits)) for _ in range(21)), strict=True
    )
    assert ours[0][1] == theirs[0][1]
    return [statistics.median(seconds for seconds, _ in runs) for runs in (ours, theirs)]
