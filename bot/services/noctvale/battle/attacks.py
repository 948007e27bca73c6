"""Typed actions: finding the fighter, its weapon and its targets, and making the move."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.lists import read_names
from bot.formats.names import MAX_CHOICES, Names, numbered
from bot.formats.noctvale.facts import covered, read_facts
from bot.formats.noctvale.words import read_keywords
from bot.formats.text import in_range, read_note
from bot.models.noctvale.attack import Done
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attack import Order
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import moves, strikes
from bot.rules.noctvale.battle.attacks import targetable
from bot.rules.noctvale.combat import POOL_CAP, Hits
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.gear import UNARMED, Spell, Weapon
from bot.rules.noctvale.health import State
from bot.services import sheets
from bot.services.noctvale.battle import field, games
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

_CHOICE_LENGTH = 100
_FRIENDLY = ("friend", "own", "own body", "victim")


def acting(scope: Scope, who: str | None) -> Fighter:
    """The fighter named, else the one that the caller is activating, else their active one."""
    for battle in scope.all(Battle):
        activation = battle.acting if battle.live else None
        if not (fighter := activation and scope.get(Fighter, activation.fighter_id)):
            continue
        runner = battle.runner(fighter.id)
        if not who and (runner or fighter.owner_id) == scope.user_id:
            return fighter
        if who and runner == scope.user_id and sheets.names_of([fighter], "fighter").matches(who):
            return fighter
    return field.require_runner(scope, fighters.acting(scope, who))


async def attack(
    scope: Scope, who: str | None, target: str | None, order: Order, facts: str | None = None
) -> Done:
    """An attack by a fighter that the caller commands, on any number of targets."""
    fighter, told = acting(scope, who), read_facts(facts)
    targets = find_targets(scope, fighter, target)
    weapon = _find_weapon(fighter, order.weapon) if order.weapon else fighter.weapon_in_hand
    move = strike(fighter, weapon, targets, covered(order, told))
    return await games.act(scope, replace(move, facts=told))


def strike(fighter: Fighter, weapon: Weapon, ids: tuple[int, ...], order: Order) -> moves.Strike:
    offhand = _find_weapon(fighter, order.offhand) if order.offhand else None
    order = replace(order, note=read_note(order.note))
    return moves.Strike(fighter.id, ids, weapon=weapon, offhand=offhand, order=order)


async def defend(
    scope: Scope,
    who: str | None,
    hits: Hits,
    ranged: bool,
    keywords: str | None,
    guard: Guard,
    facts: str | None,
) -> Done:
    """Defends against dice that were rolled on a real table."""
    target = fighters.acting(scope, who)
    in_range(hits.total, 1, POOL_CAP, "All the hits together, criticals included,")
    told = read_facts(facts)
    move = moves.Suffer(target.id, hits, ranged, read_keywords(keywords), covered(guard, told))
    return await games.act(scope, replace(move, facts=told))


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
    scope: Scope, fighter: Fighter, typed: str | None, *, oneself: bool = False, kind: str = ""
) -> tuple[int, ...]:
    """The fighters in a typed list, each once. `kind` is a row's `target`."""
    names = _target_names(scope, fighter, oneself, kind)
    items = [typed] if typed and names.matches(typed) else read_names(typed or "", names)
    found = (find_target(scope, fighter, item, oneself=oneself, kind=kind) for item in items)
    return tuple(dict.fromkeys(each.id for each in found if each))


def find_target(
    scope: Scope, fighter: Fighter, typed: str | None, *, oneself: bool = False, kind: str = ""
) -> Fighter | None:
    """The fighter named, or None. Of namesakes it takes the foe, unless a friend is wanted."""
    if not typed:
        return None
    names = _target_names(scope, fighter, oneself, kind)
    whole = sheets.is_a_name(scope, Fighter, typed)
    found = names.named(typed) if whole else names.matches(typed)
    likely = [each for each in found if (each.owner_id == fighter.owner_id) == (kind in _FRIENDLY)]
    namesakes = len({each.name for each in found}) == 1
    target = likely[0] if len(likely) == 1 and namesakes else names.find(typed, whole=whole)
    if kind.endswith("body") and target.state is not State.OUT:
        raise UserError(f"That takes a body, and {target.name} is not Out of Action.")
    if target.state is State.OUT and not kind.endswith("body"):
        raise UserError(f"{target.name} is Out of Action, and no longer on the field.")
    return target


def suggest_targets(scope: Scope, typed: str, who: str | None, spell: str | None) -> list[str]:
    """The names that `target` takes, the likeliest first."""
    fighter = acting(scope, who)
    known = next(iter(spell_names(fighter).matches(spell or "")), None)
    whom = targetable(games.around(scope, fighter), fighter, known and strikes.completed(known))
    return suggest_among(scope, typed, [each.id for each in whom])


def suggest_among(scope: Scope, typed: str, ids: list[int]) -> list[str]:
    """After a comma, the names carry on the list."""
    names = sheets.names_of([scope.need(Fighter, each) for each in ids], "target")
    head, comma, last = typed.rpartition(",")
    if not comma or names.starting(typed):
        return names.suggest(typed)
    lists = (f"{head}, {name}" for name in names.suggest(last.strip()))
    return [each for each in lists if len(each) <= _CHOICE_LENGTH]


def spell_names(caster: Fighter) -> Names[Spell]:
    return Names(f"spell of {caster.name}'s", ((each.name, each) for each in caster.spells))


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


def _target_names(scope: Scope, fighter: Fighter, oneself: bool, kind: str) -> Names[Fighter]:
    """Outside a battle the fallen are named too, so that a refusal can say why."""
    game = games.around(scope, fighter)
    ids = [each.id for each in game.within_reach(fighter)] + [fighter.id] * (
        oneself or kind == "own"
    )
    if kind.endswith("body") or not game.battle:
        ids += sorted(game.fighters.keys() - {fighter.id, *ids})
    return sheets.names_of([scope.need(Fighter, each) for each in ids], "target")
