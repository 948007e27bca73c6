"""The exact odds of an attack, by counting the ways that its dice can fall.

The ways to score 0, 1, 2… hits are kept as the digits of one integer, in a base too large for
any digit to carry. Multiplying two such tallies then adds their hits, in every combination.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import comb

from bot.rules.events import Event, event
from bot.rules.noctvale import defence
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.attributes import SIDES, Die, passing_faces
from bot.rules.noctvale.combat import Clash, Pool, is_critical
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Keyword
from bot.rules.noctvale.health import State, wound


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """`chances` are of 0, 1, 2… unblocked hits, once any primer roll has passed."""

    pool: Pool
    defence: Pool | None = None
    remarks: tuple[Event, ...] = ()
    chances: Sequence[Fraction] = ()
    by_state: Mapping[State, Fraction] = field(default_factory=dict)


def of_attack(attack: Attack, target: Fighter | None, guard: Guard) -> AttackOdds:
    """A pool over the cap is cut in the deadliest way."""
    if not attack.pool:
        return AttackOdds(Pool(0, 0))
    words, guard = attack.keywords, attack.with_cover(guard)
    red, blue, remarks = (
        defence.dice(target, words, guard, volley=attack.order.volley) if target else ([], [], [])
    )
    parry = bool(target and blue and defence.parries(target, words, ranged=attack.ranged))
    dodge = bool(target and target.state is State.ACTIVE)
    spares = {"dodge": dodge, "shove": dodge and not attack.ranged}
    by_split = {
        p: unblocked_hits(
            p, attack.to_hit, attack.lowest_critical, red, blue, parry=parry, **spares
        )
        for p in attack.pool.splits
    }
    pool = max(by_split, key=lambda each: sum(n * p for n, p in enumerate(by_split[each])))
    if target is None:
        return AttackOdds(pool, chances=by_split[pool])
    by_state: dict[State, Fraction] = defaultdict(Fraction)
    for hits, chance in enumerate(by_split[pool]):
        by_state[wound(target.health, hits, impact=Keyword.IMPACT in words).state] += chance
    remarks += [*[event("defence.parries")] * parry, event("defence.spares", **spares)]
    return AttackOdds(pool, Pool(len(red), len(blue)), tuple(remarks), by_split[pool], by_state)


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
) -> list[Fraction]:
    """The chance of 0, 1, 2… unblocked hits. A defence is the Df of each of its dice."""
    critical = sum(is_critical(Die(face, to_hit), lowest_critical) for face in range(1, SIDES + 1))
    plain = passing_faces(to_hit) - critical
    reds, blues = _successes(red_defence, parry=False), _successes(blue_defence, parry=parry)
    total = SIDES ** (pool.red + pool.blue) * sum(reds) * sum(blues)
    digit = total.bit_length()
    others = (SIDES - plain - critical) + (critical << digit)
    red = _colour(pool.red, plain, others, reds, spares=shove)
    blue = _colour(pool.blue, plain, others, blues, spares=dodge)
    by_net: dict[int, int] = defaultdict(int)
    for red_net, red_tally in red.items():
        for blue_net, blue_tally in blue.items():
            by_net[red_net + blue_net] += red_tally * blue_tally
    tally = sum(criticals << max(0, net) * digit for net, criticals in by_net.items())
    mask = (1 << digit) - 1
    return [Fraction(tally >> n * digit & mask, total) for n in range(pool.red + pool.blue + 1)]


def _colour(
    dice: int, plain: int, others: int, successes: list[int], *, spares: bool
) -> dict[int, int]:
    """A tally of criticals for each net. `others` tallies one die's faces that are no plain hit."""
    found: dict[int, int] = defaultdict(int)
    for hits in range(dice + 1):
        criticals = comb(dice, hits) * plain**hits * others ** (dice - hits)
        for count, ways in enumerate(successes):
            found[_net(hits, count, spares)] += ways * criticals
    return found


@cache
def _net(hits: int, successes: int, spares: bool) -> int:
    """The hits that get through, or below 0 the hits of the other colour that spares can stop.

    A colour never has both, so the two colours' nets can simply be added.
    """
    clash = Clash(hits, successes)
    return clash.through - (clash.stops if spares else 0)


def _successes(defence: Sequence[int], *, parry: bool) -> list[int]:
    """Ways to roll 0, 1, 2… successes. With Parry, the best die that fails is rolled again."""
    ways = [0 if parry else 1] + [0] * len(defence)
    no_failure_yet = int(parry)
    for rolled, bonus in enumerate(sorted(defence, reverse=True)):
        good = passing_faces(bonus)
        bad = SIDES - good
        ways = [bad * same + good * fewer for same, fewer in zip(ways, [0, *ways], strict=False)]
        ways[rolled] += no_failure_yet * bad * bad
        ways[rolled + 1] += no_failure_yet * bad * good
        no_failure_yet *= good
    ways[-1] += no_failure_yet * SIDES  # the reroll that was not needed could have shown anything
    return ways
