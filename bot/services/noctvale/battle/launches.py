"""Rolling a planned attack: one Strike Pool, however many it is aimed at."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.formats.names import fold
from bot.formats.text import at_most
from bot.models.noctvale.attack import MOST_TARGETS, Attack, Stage
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale import combat
from bot.rules.noctvale.combat import Pool
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.gear import Keyword
from bot.services import sheets
from bot.services.noctvale.battle import actions, defences, field, stages
from bot.services.scope import Scope

Plan = Callable[[Fighter, Fighter | None], Attack]
"""Works out an attack by one fighter on another, or on nobody."""


def launch(scope: Scope, fighter: Fighter, targets: Sequence[Fighter], plan: Plan) -> list[Attack]:
    """Spends the action and rolls, unless the player must first bring the pool within the cap."""
    at_most(len(targets), MOST_TARGETS, "targets of one attack")
    planned = [plan(fighter, target) for target in targets] or [plan(fighter, None)]
    actions.spend(scope, fighter, free=planned[0].order.free)
    fighter = scope.need(Fighter, fighter.id)
    made = enrol(scope, [replace(each, id=scope.new_id()) for each in planned])
    _exert(scope, fighter, made[0])
    if len(targets) == 1 and _may_repeat(scope, fighter, made[0]):
        made = [replace(made[0], repeatable=True)]
    splits = made[0].pool.splits if made[0].pool else [None]
    if len(splits) == 1:
        return roll(scope, fighter, made, splits[0])
    stages.tell_battle(scope, *map(scope.put, made))
    return made[:1]


def enrol(scope: Scope, attacks: Sequence[Attack]) -> list[Attack]:
    """Ties attacks to each other and to their battle, and tells namesakes apart."""
    fighter = scope.need(Fighter, attacks[0].attacker_id)
    enrolled = []
    for made in attacks:
        target = scope.get(Fighter, made.target_id)
        made = replace(
            made,
            battle_id=stages.battle_id(scope, fighter),
            target_battle_id=stages.battle_id(scope, target),
            group=tuple(each.id for each in attacks) if len(attacks) > 1 else (),
            attacker=label(scope, fighter, target),
            target=label(scope, target, fighter) if target else "",
        )
        enrolled.append(made)
    return enrolled


def label(scope: Scope, fighter: Fighter, other: Fighter | None) -> str:
    """A fighter's name, and what tells it from a namesake in its battle or facing it."""
    battle = field.battle_of(scope, fighter)
    near = {fighter.id, other.id if other else 0, *(battle.fighter_ids if battle else ())}
    alike = [f for f in scope.all(Fighter) if f.id in near and fold(f.name) == fold(fighter.name)]
    return next(name for name, each in sheets.labelled(alike).items() if each.id == fighter.id)


def roll(scope: Scope, fighter: Fighter, group: list[Attack], pool: Pool | None) -> list[Attack]:
    """Rolls any primer or casting roll, then this pool. Returns the attacks that need a card."""
    first = group[0]
    if first.pool and pool != first.pool:
        cut = f"Cut to {combat.POOL_CAP} dice from {first.pool.red} red + {first.pool.blue} blue"
        group = [replace(a, pool=pool, attack_remarks=(*a.attack_remarks, cut)) for a in group]
    if first.gate:
        gate = first.gate.roll(scope.dice)
        group = [replace(each, gate=gate) for each in group]
        what = f"{first.weapon}, {'casting' if first.is_spell else 'primer'}"
        working = f"{gate.bonus:+} vs {gate.needed}"
        scope.log(fighter, what, Throw(gate.faces, working, gate.passage.value), first.note)
    works = group[0].works
    if pool and (works or first.strays):
        dice = combat.roll_handful(
            scope.dice, [first.to_hit] * pool.red, [first.to_hit] * pool.blue
        )
        hits = combat.count_hits(dice, first.lowest_critical)
        working = f"{pool.red} red + {pool.blue} blue, each {first.to_hit:+}"
        throw = Throw(tuple(die.face for die in dice.all), working, f"{hits.total} hit")
        scope.log(fighter, first.weapon, throw, first.note)
        group = [replace(each, dice=dice, stage=Stage.ROLLED) for each in group]
    else:
        group = [replace(each, stage=Stage.OVER) for each in group]
    if works:
        return deliver(scope, group)
    lead, *rest = group
    lead = replace(lead, group=(), repeatable=lead.repeatable and not rest)
    if lead.dice:
        lead = replace(lead, stage=Stage.ASTRAY, target_id=0, target="", target_battle_id=None)
    elif rest:
        lead = replace(lead, target_id=0, target="", target_battle_id=None)
    waited = [replace(a, stage=Stage.OVER, dice=None) for a in rest if scope.get(Attack, a.id)]
    stored = [stages.advance(scope, each) for each in (lead, *waited)]
    stages.tell_battle(scope, *stored)
    return stored[:1]


def deliver(scope: Scope, group: Sequence[Attack]) -> list[Attack]:
    """Puts attacks before their targets, and answers for those who defend automatically."""
    made = [defences.meet(scope, each) for each in group]
    stages.tell_battle(scope, *made)
    return made


def _may_repeat(scope: Scope, fighter: Fighter, made: Attack) -> bool:
    if made.pool is None or made.order.free or Keyword.SINGLE_SHOT in made.keywords:
        return False
    battle = field.battle_of(scope, fighter)
    now = battle.activation if battle and fighter.id not in battle.neutral_ids else None
    return now is None or now.left > 0


def _exert(scope: Scope, fighter: Fighter, made: Attack) -> None:
    """It leaves hiding, takes the weapon in hand, and spends a Single Shot."""
    new = replace(fighter, conditions=tuple(c for c in fighter.conditions if c != Condition.HIDDEN))
    if not made.is_spell:
        name = made.weapon.removesuffix(", thrown") if made.order.thrown else made.weapon
        if made.battle_id or name != fighter.weapon_in_hand.name:
            new = replace(new, last_weapon=name)
        if made.battle_id and Keyword.SINGLE_SHOT in made.keywords:
            new = replace(new, spent=(*new.spent, name))
    if new != fighter:
        scope.put(new)
