"""The exact odds of an attack, by counting the ways that its dice can fall.

The ways to score 0, 1, 2… hits are kept as the digits of one integer, in a base too large for
any digit to carry. Multiplying two such tallies then adds their hits, in every combination.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from bot.rules.noctvale.attributes import SIDES, Die
from bot.rules.noctvale.combat import NO_CRITICALS, Clash, Pool, is_critical

_FACES = range(1, SIDES + 1)


class Change(NamedTuple):
    """What an effect does to dice that are down, in the words of a row's `reroll`."""

    many: str = "one"
    colour: str = "any"
    which: str = "failed"
    upgrades: bool = False
    """It makes a hit of the die, and does not reroll it."""

    def takes(self, die: Die, colour: str) -> bool:
        suits = not die.passed if self.which == "failed" else die.face == int(self.which)
        return suits and self.colour in ("any", colour) and (self.upgrades or not die.first)


Changes = tuple[Change, ...]
Tallies = dict[int, int]
"""For each number of plain hits or successes, a tally of the criticals that come with it."""
_PARRY = Change("one", "blue", "failed")


def unblocked_hits(
    pool: Pool,
    to_hit: int,
    lowest_critical: int,
    red_defence: Sequence[int],
    blue_defence: Sequence[int],
    *,
    parry: bool = False,
    dodge: bool = True,
    shove: bool = True,
    to_attack: Changes = (),
    to_defence: Changes = (),
) -> list[Fraction]:
    """The chance of 0, 1, 2… unblocked hits. A defence is the Df of each of its dice."""
    if parry:  # it takes the best die that failed
        to_defence, blue_defence = (*to_defence, _PARRY), sorted(blue_defence, reverse=True)
    size = pool.red + pool.blue
    rolls = _rolls(pool.red, pool.blue, to_attack) + _rolls(
        len(red_defence), len(blue_defence), to_defence
    )
    total = SIDES**rolls
    digit = total.bit_length()
    attacks = _hands([to_hit] * pool.red, [to_hit] * pool.blue, lowest_critical, to_attack, digit)
    defences = _hands(red_defence, blue_defence, NO_CRITICALS, to_defence, digit)
    by_net: Tallies = defaultdict(int)
    for (red_hits, blue_hits), (red_blocks, blue_blocks) in product(attacks, defences):
        blue = _nets(blue_hits, blue_blocks, spares=dodge)
        for red_net, red_tally in _nets(red_hits, red_blocks, spares=shove).items():
            for blue_net, blue_tally in blue.items():
                by_net[red_net + blue_net] += red_tally * blue_tally
    tally = sum(criticals << max(0, net) * digit for net, criticals in by_net.items())
    mask = (1 << digit) - 1
    return [Fraction(tally >> n * digit & mask, total) for n in range(size + 1)]


def _rolls(red: int, blue: int, changes: Changes) -> int:
    return red * (1 + _reach(changes, "red")) + blue * (1 + _reach(changes, "blue"))


def _reach(changes: Changes, colour: str) -> bool:
    return any(each.colour in ("any", colour) for each in changes)


def _hands(
    red: Sequence[int], blue: Sequence[int], lowest: int, changes: Changes, digit: int
) -> list[tuple[Tallies, Tallies]]:
    """One side's red and blue dice. They are independent, but for the changes that red uses up."""
    hands = []
    for left, reds in _colour(red, "red", lowest, changes, digit, _reach(changes, "red")).items():
        blues: Tallies = defaultdict(int)
        for each in _colour(blue, "blue", lowest, left, digit, _reach(changes, "blue")).values():
            for hits, tally in each.items():
                blues[hits] += tally
        hands.append((reds, blues))
    return hands


def _colour(
    bonuses: Sequence[int], colour: str, lowest: int, changes: Changes, digit: int, rerolls: bool
) -> dict[Changes, Tallies]:
    """Die by die, for each set of changes that can be left."""
    if not rerolls and len(set(bonuses)) == 1:  # all alike, so there is a short way
        [(_, misses, plain, criticals)] = _die(bonuses[0], colour, lowest, (), rerolls)
        dice, others = len(bonuses), misses + (criticals << digit)
        return {
            changes: {n: comb(dice, n) * plain**n * others ** (dice - n) for n in range(dice + 1)}
        }
    so_far: dict[Changes, Tallies] = {changes: {0: 1}}
    for bonus in bonuses:
        before, so_far = so_far, {}
        for left, tallies in before.items():
            for after, misses, plain, criticals in _die(bonus, colour, lowest, left, rerolls):
                into, others = so_far.setdefault(after, {}), misses + (criticals << digit)
                for hits, tally in tallies.items():
                    into[hits] = into.get(hits, 0) + tally * others
                    into[hits + 1] = into.get(hits + 1, 0) + tally * plain
    return so_far


@cache
def _die(
    bonus: int, colour: str, lowest: int, changes: Changes, rerolls: bool
) -> list[tuple[Changes, int, int, int]]:
    """The changes that it leaves, with its ways to miss, to hit, and to be critical.

    With `rerolls` it has a second face, whether or not that comes to be used.
    """
    ways: dict[Changes, Counter[int]] = defaultdict(Counter)
    for face, second in product(_FACES, _FACES if rerolls else [0]):
        die, left = Die(face, bonus), []
        for change in changes:
            if taken := change.takes(die, colour):
                die = replace(die, turned=True) if change.upgrades else Die(second, bonus, face)
            left += [change] * (not taken or change.many == "all")
        ways[tuple(left)][die.passed + is_critical(die, lowest)] += 1
    return [(left, count[0], count[1], count[2]) for left, count in ways.items()]


def _nets(hits: Tallies, successes: Tallies, *, spares: bool) -> Tallies:
    """One colour's tally of criticals, for each net."""
    found: Tallies = defaultdict(int)
    for landed, criticals in hits.items():
        for count, ways in successes.items():
            found[_net(landed, count, spares)] += ways * criticals
    return found


@cache
def _net(hits: int, successes: int, spares: bool) -> int:
    """The hits that get through, or below 0 the hits of the other colour that spares can stop.

    A colour never has both, so the two colours' nets can simply be added.
    """
    clash = Clash(hits, successes)
    return clash.through - (clash.stops if spares else 0)
