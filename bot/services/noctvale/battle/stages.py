"""Moving an attack from stage to stage: who may, as of which card, and what the battle is told."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import Outdated, Stale, UserError
from bot.formats.text import read_name
from bot.models.noctvale.attack import Attack, Stage
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale.combat import Handful
from bot.services.noctvale.battle import actions, field
from bot.services.scope import Scope

_MOVED_ON = {
    Stage.SPLITTING: "The attacker has yet to choose their dice.",
    Stage.ASTRAY: "The attacker has yet to say who is caught.",
    Stage.ROLLED: "The attack's dice have changed since that card. Look at it again.",
    Stage.DEFENDED: "The defence has been rolled, or rerolled, since that card. Look at it again.",
    Stage.OVER: "That attack is over, and any Wounds are already applied.",
}


async def as_attacker(
    scope: Scope, attack_id: int, step: int, stage: Stage
) -> tuple[Attack, Fighter]:
    """The attack and its attacker, if the caller commands them and the card is current."""
    made = await scope.load(Attack, attack_id)
    return made, _commanded(scope, made, made.attacker_id, step, stage)


async def as_defender(
    scope: Scope, attack_id: int, step: int, stage: Stage
) -> tuple[Attack, Fighter]:
    """The attack and its target, if the caller commands them and the card is current."""
    made = await scope.load(Attack, attack_id)
    return made, _commanded(scope, made, made.target_id, step, stage)


def require_at(made: Attack, step: int, *stages: Stage) -> None:
    """Raises `Outdated`, carrying the attack as it now is, if it has moved on."""
    if made.step != step or made.stage not in stages:
        raise Outdated("That attack was dropped." if made.dropped else _MOVED_ON[made.stage], made)


def require_same_battle(scope: Scope, made: Attack) -> None:
    """An attack neither outlives its battle nor reaches into a later one."""
    battle = scope.get(Battle, made.battle_id)
    if made.battle_id and not (battle and battle.live):
        raise Stale("The battle that this attack belonged to is over.")
    now = battle_id(scope, scope.get(Fighter, made.target_id))
    if now > made.id or made.target_battle_id not in (None, now):
        raise Stale(f"{made.target} has begun or ended a battle since, so that attack is void.")


def battle_id(scope: Scope, fighter: Fighter | None) -> int:
    """The id of the battle that a fighter is in, or 0."""
    battle = field.battle_of(scope, fighter) if fighter else None
    return battle.id if battle else 0


async def group_of(scope: Scope, made: Attack) -> list[Attack]:
    """The attacks that share this one's Strike Pool, itself included."""
    return [each for id in made.group or (made.id,) if (each := await scope.fetch(Attack, id))]


def advance(scope: Scope, made: Attack) -> Attack:
    """Stores the attack a step on, which outdates the buttons already drawn."""
    return scope.put(replace(made, step=made.step + 1))


def tell_battle(scope: Scope, *attacks: Attack) -> None:
    """Holds play for those that are open, and only then lets it go on past the rest."""
    for made in sorted(attacks, key=lambda each: not each.is_open):
        if made.battle_id:
            (actions.opened if made.is_open else actions.closed)(scope, made)


def reroll_dice(
    scope: Scope, fighter: Fighter, old: Handful, which: Collection[int], rule: str, label: str
) -> tuple[Handful, str]:
    """Reroll and log some dice of either side. Returns them with a remark for the card."""
    if not rule:
        raise UserError("Name the rule that allows the reroll.")
    named, new = read_name(rule), old.reroll(scope.dice, which)
    again = [die for index, die in enumerate(new.all) if index in which]
    result = f"{sum(die.passed for die in again)} of {len(again)} pass"
    scope.log(fighter, label, Throw(tuple(die.face for die in again), named, result))
    return new, f"Rerolled {len(again)}: {named}"


def _commanded(scope: Scope, made: Attack, fighter_id: int, step: int, stage: Stage) -> Fighter:
    fighter = field.require_command(scope, scope.need(Fighter, fighter_id))
    require_at(made, step, stage)
    require_same_battle(scope, made)
    return fighter
