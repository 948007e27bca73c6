"""The attacker's half: choosing targets, striking, rerolling, and dropping a mistake."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.lists import read_names
from bot.formats.names import MAX_CHOICES, Names
from bot.models.noctvale.attack import Attack, Order, Stage
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import UNARMED
from bot.rules.noctvale.health import State
from bot.services import sheets
from bot.services.noctvale.battle import actions, defences, field, launches, stages, strikes
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

_CHOICE_LENGTH = 100


def acting(scope: Scope, who: str | None) -> Fighter:
    """The fighter named, else the caller's own that is activating, else their active one."""
    for battle in () if who else scope.all(Battle):
        activation = battle.activation if battle.live else None
        fighter = scope.get(Fighter, activation.fighter_id) if activation else None
        if fighter and fighter.owner_id == scope.user_id:
            return fighter
    return fighters.acting(scope, who)


def attack(scope: Scope, who: str | None, target: str | None, order: Order) -> list[Attack]:
    """Starts an attack by a fighter that the caller commands, on any number of targets."""
    fighter = acting(scope, who)
    return strike(scope, fighter, find_targets(scope, fighter, target), order)


def strike(
    scope: Scope, fighter: Fighter, targets: Sequence[Fighter], order: Order
) -> list[Attack]:
    """Attacks with the weapon ordered, which it takes in hand. Returns one for each target."""
    weapon = strikes.find_weapon(fighter, order.weapon) if order.weapon else fighter.weapon_in_hand
    if len(targets) > 1 and not weapon.several:
        raise UserError(f"{weapon.name} has neither Blast nor Spread, so it takes one target.")
    order = replace(order, weapon=order.weapon or weapon.name)

    def plan(attacker: Fighter, target: Fighter | None) -> Attack:
        if order.mercy and target and target.state is State.STUNNED:
            made = strikes.with_weapon(attacker, UNARMED, target, Order(mercy=True))
            return replace(made, weapon=attacker.weapon_in_hand.name, pool=None, order=order)
        return strikes.with_weapon(attacker, weapon, target, order)

    return launches.launch(scope, fighter, targets, plan)


async def split(scope: Scope, attack_id: int, step: int, red: int) -> list[Attack]:
    """The attacker rolls the pool with this many red dice. Refuses a split not on offer."""
    made, fighter = await stages.as_attacker(scope, attack_id, step, Stage.SPLITTING)
    for pool in made.pool.splits if made.pool else ():
        if pool.red == red:
            return launches.roll(scope, fighter, await stages.group_of(scope, made), pool)
    raise Stale("That is not one of the ways to split this pool.")


async def rerollable(scope: Scope, attack_id: int, step: int) -> tuple[Attack, Fighter]:
    """The attack and its attacker, until a defence is rolled or once the result is reopened."""
    reopened = (await scope.load(Attack, attack_id)).reopened
    stage = Stage.DEFENDED if reopened else Stage.ROLLED
    made, fighter = await stages.as_attacker(scope, attack_id, step, stage)
    for each in await stages.group_of(scope, made):
        if each.defence and not each.dropped and not (each.reopened and each.is_open):
            raise Stale(f"{each.target} has already defended against these dice.")
    return made, fighter


async def reroll(
    scope: Scope, attack_id: int, step: int, which: Collection[int], rule: str
) -> Attack:
    """The attacker rerolls the chosen dice, for every target of the pool."""
    made, fighter = await rerollable(scope, attack_id, step)
    assert made.dice
    label = f"{made.weapon}, rerolled"
    dice, remark = stages.reroll_dice(scope, fighter, made.dice, which, rule, label)
    for each in await stages.group_of(scope, made):
        if each.stage is not Stage.OVER:
            each = replace(each, dice=dice, attack_remarks=(*each.attack_remarks, remark))
            (defences.settle if each.defence else stages.advance)(scope, each)
    return scope.need(Attack, made.id)


async def drop(scope: Scope, attack_id: int, step: int) -> Attack:
    """Whoever made an attack lets it come to nothing. Its rolls stay in the log."""
    made = await scope.load(Attack, attack_id)
    fighter = field.require_command(scope, scope.need(Fighter, made.attacker_id or made.target_id))
    stages.require_at(made, step, *(stage for stage in Stage if stage is not Stage.OVER))
    group = await stages.group_of(scope, made) if made.stage is Stage.SPLITTING else [made]
    if not made.group and made.weapon in fighter.spent and made.attacker_id:
        spent = list(fighter.spent)
        spent.remove(made.weapon)
        scope.put(replace(fighter, spent=tuple(spent)))
    stages.tell_battle(scope, *(defences.void(scope, each, "dropped") for each in group))
    return scope.need(Attack, made.id)


def find_targets(
    scope: Scope, fighter: Fighter, typed: str | None, *, oneself: bool = False
) -> list[Fighter]:
    """The fighters in a typed list, each once."""
    names = _target_names(scope, fighter, oneself)
    items = [typed] if typed and names.matches(typed) else read_names(typed or "", names)
    found = (find_target(scope, fighter, item, oneself=oneself) for item in items)
    return list({each.id: each for each in found if each}.values())


def find_target(
    scope: Scope, fighter: Fighter, typed: str | None, *, oneself: bool = False
) -> Fighter | None:
    """The fighter named, or None. Prefers a foe among namesakes; refuses one Out of Action."""
    if not typed:
        return None
    names = _target_names(scope, fighter, oneself)
    whole = sheets.is_a_name(scope, Fighter, typed)
    found = names.named(typed) if whole else names.matches(typed)
    foes = [each for each in found if each.owner_id != fighter.owner_id]
    namesakes = len({each.name for each in found}) == 1
    target = foes[0] if len(foes) == 1 and namesakes else names.find(typed, whole=whole)
    if target.state is State.OUT:
        raise UserError(f"{target.name} is Out of Action, and no longer on the field.")
    return target


def suggest_targets(scope: Scope, typed: str, who: str | None, spell: str | None) -> list[str]:
    """The names that `target` takes. After a comma, they carry on the list."""
    names = _target_names(scope, acting(scope, who), oneself=bool(spell))
    head, comma, last = typed.rpartition(",")
    if not comma or names.starting(typed):
        return names.suggest(typed)
    lists = (f"{head}, {name}" for name in names.suggest(last.strip()))
    return [each for each in lists if len(each) <= _CHOICE_LENGTH]


def suggest_weapons(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The acting fighter's weapons. Until one is named, those of the caller's others follow."""
    owned = [] if who else sheets.owned(scope, Fighter)
    try:
        armed = [acting(scope, who), *owned]
    except UserError:
        armed = owned
    names = (name for each in armed for name in strikes.weapon_names(each).suggest(typed))
    return list(dict.fromkeys(names))[:MAX_CHOICES]


def _target_names(scope: Scope, fighter: Fighter, oneself: bool) -> Names[Fighter]:
    return sheets.names_of([*actions.targets(scope, fighter), *[fighter] * oneself], "target")
