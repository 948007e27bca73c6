"""Typed actions: finding the fighter, its weapon and its targets, and making the move."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.lists import read_names
from bot.formats.names import MAX_CHOICES, Names, numbered
from bot.formats.noctvale.words import read_keywords
from bot.formats.text import in_range, read_note
from bot.models.noctvale.attack import Done
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attack import Order
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.combat import POOL_CAP, Hits
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.gear import UNARMED, Weapon
from bot.rules.noctvale.health import State
from bot.services import sheets
from bot.services.noctvale.battle import field, games
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

_CHOICE_LENGTH = 100


def acting(scope: Scope, who: str | None) -> Fighter:
    """The fighter named, else the caller's own that is activating, else their active one."""
    for battle in () if who else scope.all(Battle):
        activation = battle.acting if battle.live else None
        fighter = scope.get(Fighter, activation.fighter_id) if activation else None
        if fighter and fighter.owner_id == scope.user_id:
            return fighter
    return fighters.acting(scope, who)


async def attack(scope: Scope, who: str | None, target: str | None, order: Order) -> Done:
    """An attack by a fighter that the caller commands, on any number of targets."""
    fighter = acting(scope, who)
    targets = find_targets(scope, fighter, target)
    weapon = _find_weapon(fighter, order.weapon) if order.weapon else fighter.weapon_in_hand
    return await games.act(scope, strike(fighter, weapon, targets, order))


def strike(fighter: Fighter, weapon: Weapon, ids: tuple[int, ...], order: Order) -> moves.Strike:
    offhand = _find_weapon(fighter, order.offhand) if order.offhand else None
    order = replace(order, note=read_note(order.note))
    return moves.Strike(fighter.id, ids, weapon=weapon, offhand=offhand, order=order)


async def defend(
    scope: Scope, who: str | None, hits: Hits, ranged: bool, keywords: str | None, guard: Guard
) -> Done:
    """Defends against dice that were rolled on a real table."""
    target = fighters.acting(scope, who)
    in_range(hits.total, 1, POOL_CAP, "Might hits, Skill hits and criticals together")
    return await games.act(
        scope, moves.Suffer(target.id, hits, ranged, read_keywords(keywords), guard)
    )


async def recover(scope: Scope, who: str | None) -> Done:
    return await games.act(scope, moves.Recover(acting(scope, who).id))


async def brace(scope: Scope, who: str | None) -> Done:
    return await games.act(scope, moves.Brace(acting(scope, who).id))


async def help_up(scope: Scope, who: str | None, helper: str | None) -> Done:
    """Rolls Help for the fighter named. In a battle it costs the helper an action."""
    fallen = fighters.acting(scope, who)
    helper_id = acting(scope, helper).id if helper or field.battle_of(scope, fallen) else 0
    return await games.act(scope, moves.Help(helper_id, (fallen.id,)))


async def hurl(scope: Scope, who: str | None, target: str, attribute: Attribute) -> Done:
    fighter = acting(scope, who)
    found = find_target(scope, fighter, target)
    return await games.act(scope, moves.Hurl(fighter.id, (found.id,) if found else (), attribute))


def find_targets(
    scope: Scope, fighter: Fighter, typed: str | None, *, oneself: bool = False
) -> tuple[int, ...]:
    """The fighters in a typed list, each once."""
    names = _target_names(scope, fighter, oneself)
    items = [typed] if typed and names.matches(typed) else read_names(typed or "", names)
    found = (find_target(scope, fighter, item, oneself=oneself) for item in items)
    return tuple(dict.fromkeys(each.id for each in found if each))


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
    names = (name for each in armed for name in weapon_names(each).suggest(typed))
    return list(dict.fromkeys(names))[:MAX_CHOICES]


def weapon_names(fighter: Fighter, *others: Weapon) -> Names[Weapon]:
    """A look-up of the fighter's weapons, the unarmed strike and any `others`."""
    weapons = (*fighter.armed, UNARMED)
    spare = [weapon for weapon in others if weapon.name not in [each.name for each in weapons]]
    return Names(f"weapon of {fighter.name}'s", numbered((w.name, w) for w in (*weapons, *spare)))


def _find_weapon(fighter: Fighter, typed: str) -> Weapon:
    """Two of a kind need no telling apart."""
    names = weapon_names(fighter)
    found = set(names.matches(typed))
    return found.pop() if len(found) == 1 else names.find(typed)


def _target_names(scope: Scope, fighter: Fighter, oneself: bool) -> Names[Fighter]:
    """Outside a battle the fallen are named too, so that a refusal can say why."""
    game = games.of(scope, field.battle_of(scope, fighter))
    ids = [each.id for each in game.within_reach(fighter)] + [fighter.id] * oneself
    ids += [] if game.battle else sorted(game.fighters.keys() - {fighter.id, *ids})
    return sheets.names_of([scope.need(Fighter, each) for each in ids], "target")
