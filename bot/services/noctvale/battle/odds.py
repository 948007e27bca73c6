"""The chances of a check or an attack, without rolling it."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import Names, fold
from bot.formats.noctvale.words import ATTRIBUTES
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attack import Order
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import chances
from bot.rules.noctvale.battle.chances import AttackOdds, CheckOdds
from bot.rules.noctvale.battle.moves import Cast, Check, Strike
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.gear import RENAMED, SPELLS, WEAPONS, Spell, Weapon
from bot.services.noctvale.battle import attacks, games
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

_NEARBY = range(-3, 4)


def of_check(
    scope: Scope, who: str | None, name: str, modifier: int, facts: tuple[str, ...]
) -> tuple[Fighter, Attribute, dict[int, CheckOdds]]:
    """At this modifier, and at those on either side of it."""
    fighter, attribute = fighters.show(scope, who), ATTRIBUTES.find(name)
    game = _game(scope, fighter.id)
    moves = (Check(fighter.id, attribute, modifier + shift, facts=facts) for shift in _NEARBY)
    return fighter, attribute, {move.modifier: chances.of_check(game, move) for move in moves}


def of_attack(
    scope: Scope,
    who: str | None,
    target_name: str | None,
    order: Order,
    guard: Guard,
    facts: tuple[str, ...],
) -> tuple[Attack, AttackOdds]:
    """Any weapon of the edition may be tried, not only the fighter's own."""
    fighter = fighters.show(scope, who)
    target = attacks.find_target(scope, fighter, target_name)
    weapon = _weapons(fighter).find(order.weapon) if order.weapon else fighter.weapon_in_hand
    strike = replace(attacks.strike(fighter, weapon, (), order), facts=facts)
    return _odds(scope, strike, target, guard)


def of_spell(
    scope: Scope,
    who: str | None,
    target_name: str | None,
    name: str,
    modifier: int,
    order: Order,
    guard: Guard,
    facts: tuple[str, ...],
) -> tuple[Attack, AttackOdds]:
    """Any spell of the edition may be tried. One that is no attack has only its casting roll."""
    if any((order.weapon, order.offhand, order.thrown, order.aim, order.volley, order.gang)):
        raise UserError("Give a spell or a weapon's options, not both.")
    caster = fighters.show(scope, who)
    target = attacks.find_target(scope, caster, target_name)
    cast = Cast(
        caster.id, spell=_spells(caster).find(name), modifier=modifier, order=order, facts=facts
    )
    return _odds(scope, cast, target, guard)


def suggest_weapons(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The fighter's own weapons, then the edition's."""
    return _weapons(fighters.show(scope, who)).suggest(typed)


def suggest_spells(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The fighter's own spells, then the edition's."""
    return _spells(fighters.show(scope, who)).suggest(typed)


def _weapons(fighter: Fighter) -> Names[Weapon]:
    names = attacks.weapon_names(fighter, *WEAPONS)
    return Names("weapon", ((name, names[name]) for name in names), RENAMED.items())


def _spells(caster: Fighter) -> Names[Spell]:
    known = {fold(spell.name) for spell in caster.spells}
    others = (spell for spell in SPELLS if fold(spell.name) not in known)
    return Names("spell", ((spell.name, spell) for spell in (*caster.spells, *others)))


def _odds(
    scope: Scope, move: Strike | Cast, target: Fighter | None, guard: Guard
) -> tuple[Attack, AttackOdds]:
    game = _game(scope, move.fighter_id)
    made, odds = chances.of_attack(game, move, target and game.fighters[target.id], guard)
    return games.attack_record(scope, made), odds


def _game(scope: Scope, fighter_id: int) -> Game:
    return games.of(scope, games.battle_around(scope, [fighter_id]), everyone=True)
