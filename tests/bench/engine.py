"""Whole battles in the rules alone: list the legal moves, pick one at random, apply it."""

import random
import statistics
import time

from bot.rules.noctvale.battle import engine, offers
from bot.rules.noctvale.gear import SPELLS, WEAPONS, Armor
from tests.support.skirmish import ANN, BOB, Seeded, challenge, fighter


def five_against_five(chance):
    """Each has two weapons and any armor, and each side has a caster."""
    fighters = []
    for number in range(1, 11):
        spells = tuple(chance.sample(SPELLS, 3 if number <= 2 else 0))
        fighters.append(
            fighter(
                number,
                (ANN, BOB)[number % 2],
                *(each.name for each in chance.sample(WEAPONS, 2)),
                armor=chance.choice([None, *Armor]),
                spells=spells,
                domain=spells[0].domain if spells else None,
            )
        )
    return challenge(fighters)


def _rate(seeds):
    moves, started = 0, time.perf_counter()
    for seed in seeds:
        chance, dice = random.Random(seed), Seeded(seed)
        game = five_against_five(chance)
        while legal := offers.legal(game):
            game, _ = engine.apply(game, chance.choice(legal), dice)
            moves += 1
        assert game.battle.over
    return moves / (time.perf_counter() - started)


def measure():
    """Moves a second."""
    return statistics.median(_rate(range(10)) for _ in range(5))
