"""The chances of a check or an attack, without rolling it."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from bot.errors import UserError
from bot.formats.names import Names, fold
from bot.formats.noctvale.words import ATTRIBUTES
from bot.models.noctvale.attack import Attack, AttackOdds, Guard, Order
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.combat import Pool
from bot.rules.noctvale.gear import RENAMED, SPELLS, WEAPONS, Keyword, Spell, Weapon
from bot.rules.noctvale.health import State, wound
from bot.rules.noctvale.odds import unblocked_hits
from bot.services.noctvale.battle import attacks, strikes
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope


def of_check(scope: Scope, who: str | None, attribute: str) -> tuple[Fighter, Attribute]:
    """Finds the fighter and the attribute. The card works out the chances."""
    return fighters.show(scope, who), ATTRIBUTES.find(attribute)


def of_attack(
    scope: Scope, who: str | None, target_name: str | None, order: Order, guard: Guard
) -> AttackOdds:
    """Any weapon of the edition may be tried, not only the fighter's own."""
    fighter = fighters.show(scope, who)
    target = attacks.find_target(scope, fighter, target_name)
    weapon = _weapons(fighter).find(order.weapon) if order.weapon else fighter.weapon_in_hand
    return _odds(strikes.with_weapon(fighter, weapon, target, order), target, guard)


def of_spell(
    scope: Scope,
    who: str | None,
    target_name: str | None,
    name: str,
    modifier: int,
    order: Order,
    guard: Guard,
) -> AttackOdds:
    """Any spell of the edition may be tried. One that is no attack has only its casting roll."""
    if any((order.weapon, order.offhand, order.thrown, order.aim, order.volley, order.gang)):
        raise UserError("Give a spell or a weapon's options, not both.")
    caster = fighters.show(scope, who)
    target = attacks.find_target(scope, caster, target_name)
    spell = _spells(caster).find(name)
    if not (spell.domain and spell.difficulty):
        raise UserError(f"{spell.name} has no numbers yet. Give them with /fighter spell.")
    return _odds(strikes.with_spell(caster, spell, target, modifier, order), target, guard)


def suggest_weapons(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The fighter's own weapons, then the edition's."""
    return _weapons(fighters.show(scope, who)).suggest(typed)


def suggest_spells(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The fighter's own spells, then the edition's."""
    return _spells(fighters.show(scope, who)).suggest(typed)


def _weapons(fighter: Fighter) -> Names[Weapon]:
    names = strikes.weapon_names(fighter, *WEAPONS)
    return Names("weapon", ((name, names[name]) for name in names), RENAMED.items())


def _spells(caster: Fighter) -> Names[Spell]:
    known = {fold(spell.name) for spell in caster.spells}
    others = (spell for spell in SPELLS if fold(spell.name) not in known)
    return Names("spell", ((spell.name, spell) for spell in (*caster.spells, *others)))


def _odds(attack: Attack, target: Fighter | None, guard: Guard) -> AttackOdds:
    """A pool over the cap is cut in the deadliest way."""
    if not attack.pool:
        return AttackOdds(attack, Pool(0, 0), None, [], {})
    red, blue, remarks = strikes.defence(target, attack, guard) if target else ([], [], [])
    parry = bool(target and blue and strikes.parries(target, attack))
    dodge = bool(target and target.state is State.ACTIVE)
    shove = dodge and not attack.ranged
    by_split = {
        pool: unblocked_hits(
            pool,
            attack.to_hit,
            attack.lowest_critical,
            red,
            blue,
            parry=parry,
            dodge=dodge,
            shove=shove,
        )
        for pool in attack.pool.splits
    }
    pool = max(by_split, key=lambda each: sum(n * p for n, p in enumerate(by_split[each])))
    by_state: dict[State, Fraction] = defaultdict(Fraction)
    if target:
        for hits, chance in enumerate(by_split[pool]):
            after = wound(target.health, hits, impact=Keyword.IMPACT in attack.keywords)
            by_state[after.state] += chance
    spares = "Dodge and Shove" if shove else "Dodge, but no Shove" if dodge else "No Dodge or Shove"
    return AttackOdds(
        replace(attack, defence_remarks=(*remarks, *["Parry"] * parry, spares)),
        pool,
        Pool(len(red), len(blue)) if target else None,
        by_split[pool],
        dict(by_state),
    )
