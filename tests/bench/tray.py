"""The picture of an attack's dice: the largest Strike Pool, against as many defence dice."""

import statistics
import time

from bot.cards.noctvale import tray_picture
from bot.cards.noctvale.tray import Tray
from bot.rules.noctvale import combat
from tests.support.skirmish import Seeded


def thrown(seed):
    dice = Seeded(seed)
    attack, defence = (combat.roll_handful(dice, [4] * 8, [4] * 7) for _ in range(2))
    return Tray(attack, 6, defence, combat.block(combat.count_hits(attack, 6), defence))


def timed(tray, cold):
    if cold:
        for tiles in (tray_picture._upper, tray_picture._lower, tray_picture._label):
            tiles.cache_clear()
    wall, cpu = time.perf_counter(), time.process_time()
    tray.draw()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def measure():
    """Median milliseconds by the clock and of CPU time: as in play, and with no tile cached."""
    runs = ([timed(thrown(seed), cold) for seed in range(51)] for cold in (False, True))
    return [[statistics.median(each) for each in zip(*run, strict=True)] for run in runs]
