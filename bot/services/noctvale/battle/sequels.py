"""What one attack leads to: the same again, a Cleave, or a blast that lands elsewhere."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.text import at_most
from bot.models.noctvale.attack import MOST_TARGETS, Attack, Order, Stage
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.combat import Passage
from bot.rules.noctvale.health import State
from bot.services import sheets
from bot.services.noctvale.battle import (
    actions,
    attacks,
    defences,
    field,
    launches,
    spells,
    stages,
    strikes,
)
from bot.services.scope import Scope

_GONE = "That fighter is no longer on the field."


async def again(scope: Scope, attack_id: int, step: int) -> list[Attack]:
    """The same attack on the same target. Aim does not carry over."""
    made, fighter = await stages.as_attacker(scope, attack_id, step, Stage.OVER)
    if not made.repeats:
        raise Stale("That attack cannot be made again from its card.")
    target = field.among(_reachable(scope, fighter), [made.target_id], _GONE)
    stages.advance(scope, replace(made, repeatable=False))
    order = replace(made.order, aim=False)
    if made.is_spell:
        return spells.recast(scope, fighter, made.weapon, target, made.modifier, order)
    return attacks.strike(scope, fighter, target, order)


async def cleavable(scope: Scope, attack_id: int, step: int) -> tuple[Attack, dict[str, Fighter]]:
    """An attack that earned a Cleave, and those whom it may strike, by name."""
    made, fighter = await stages.as_attacker(scope, attack_id, step, Stage.OVER)
    others = [each for each in _reachable(scope, fighter) if each.id != made.target_id]
    if not (made.offers_cleave and others):
        raise Stale("There is nobody left to Cleave.")
    return made, sheets.labelled(others)


async def cleave(scope: Scope, attack_id: int, step: int, ids: Collection[int]) -> list[Attack]:
    """The free attack on another fighter that a Cleave weapon earns."""
    made, others = await cleavable(scope, attack_id, step)
    if len(ids) != 1:
        raise UserError("Pick one fighter to Cleave.")
    stages.advance(scope, replace(made, cleaved=True))
    order = Order(made.order.weapon or made.weapon, note="Cleave", free=True)
    fighter = scope.need(Fighter, made.attacker_id)
    return attacks.strike(scope, fighter, field.among(others.values(), ids, _GONE), order)


async def catchable(scope: Scope, attack_id: int, step: int) -> tuple[Attack, dict[str, Fighter]]:
    """A blast that went off elsewhere, and those who may be under it, by name."""
    made, fighter = await stages.as_attacker(scope, attack_id, step, Stage.ASTRAY)
    thrower = [] if _backfired(made) else [fighter]
    return made, sheets.labelled([*_reachable(scope, fighter), *thrower])


async def catch(scope: Scope, attack_id: int, step: int, ids: Collection[int]) -> list[Attack]:
    """Those picked defend against the dice already rolled, and so does a Misfire's thrower."""
    made, present = await catchable(scope, attack_id, step)
    at_most(len(ids), MOST_TARGETS, "targets of one attack")
    fighter = scope.need(Fighter, made.attacker_id)
    caught = [fighter] * _backfired(made) + field.among(present.values(), ids, _GONE)
    if not caught:
        made = defences.void(scope, made, "nobody is caught")
        stages.tell_battle(scope, made)
        return [made]
    base = replace(made, stage=Stage.ROLLED, repeatable=False)
    group = [strikes.retarget(fighter, replace(base, target_id=f.id), f) for f in caught]
    group[1:] = [replace(each, id=scope.new_id(), card=None) for each in group[1:]]
    return launches.deliver(scope, launches.enrol(scope, group))


def _backfired(made: Attack) -> bool:
    return not made.is_spell and made.gate is not None and made.gate.passage is Passage.DOUBLE_ONES


def _reachable(scope: Scope, fighter: Fighter) -> list[Fighter]:
    return [each for each in actions.targets(scope, fighter) if each.state is not State.OUT]
