"""What a fighter carries and knows."""

from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.names import Names, fold, numbered
from bot.formats.noctvale import words
from bot.formats.noctvale.gear import read_focus
from bot.formats.noctvale.sheets import read_list
from bot.formats.text import at_most, quote, read_name, split_list
from bot.models import limits
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.roster import key
from bot.rules.events import event
from bot.rules.noctvale import profiles, ties
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import SPENT
from bot.rules.noctvale.gear import (
    EDITION,
    RENAMED,
    SPELLS,
    WEAPONS,
    Armor,
    Keyword,
    Kind,
    Shield,
    Spell,
    Weapon,
)
from bot.rules.noctvale.names import EQUIPMENT, of_gear
from bot.services import sheets
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import fighters, purchases
from bot.services.scope import Scope

Gear = Weapon | Armor | Shield | Spell | str
"""Plain equipment is only a name."""


def equip(
    scope: Scope,
    who: str | None,
    item: str | None,
    domain: str | None,
    equipment: str | None = None,
    focus: str | None = None,
    price: int | None = None,
) -> Fighter:
    """Gives a fighter whatever is named. Refuses nothing being named."""
    old = fighter = fighters.acting(scope, who)
    if not (item or domain or equipment or focus):
        raise UserError("Name what to give: an item, a spell, a domain or a Staff's focus.")
    if domain:
        fighter = replace(fighter, domain=words.DOMAINS.find(domain))
    if item:
        fighter = _with(fighter, _available(scope).find(item))
    if equipment:
        things = split_list(equipment)
        for name in (each for each in things if _is_an_item(scope, each)):
            raise UserError(f"{quote(name)} has rules of its own. Give it as the item.")
        fighter = replace(fighter, equipment=read_list([*fighter.equipment, *things], "equipment"))
    if focus:
        fighter = _focused(fighter, read_focus(focus))
    what = item or equipment or (event("gear.focus", focus=focus) if focus else fighter.domain)
    if price and fighter == old:
        raise UserError(f"{old.name} has that already, so there is nothing to buy.")
    return purchases.acquire(scope, event("gear.equipped", who=old, what=what), old, fighter, price)


def update(scope: Scope, fighter_id: int) -> Fighter:
    """Gives every weapon and spell that the catalogue lists the catalogue's numbers."""
    old = field.require_command(scope, fighters.by_id(scope, fighter_id))
    names = {weapon.name: profiles.current(weapon).name for weapon in old.weapons}
    new = replace(
        old,
        weapons=tuple(profiles.current(weapon) for weapon in old.weapons),
        spells=tuple(profiles.current(spell) for spell in old.spells),
        last_weapon=names.get(old.last_weapon, old.last_weapon),
        spent=tuple(names.get(name, name) for name in old.spent),
    )
    if new == old:
        raise UserError(f"{old.name}'s gear already matches the catalogue.")
    return field.save(scope, event("gear.updated", who=old, edition=EDITION), new)


def unequip(scope: Scope, who: str | None, item: str, stash: bool | None = None) -> Fighter:
    """Takes away one weapon, spell or piece of equipment, or the armor or shield."""
    old = fighter = fighters.acting(scope, who, whole=True)
    gear = _carried(fighter).find(item, whole=True)
    if isinstance(gear, Armor):
        fighter = replace(fighter, armor=None)
    elif isinstance(gear, Shield):
        fighter = replace(fighter, shield=None)
    elif isinstance(gear, Spell):
        fighter = replace(fighter, spells=tuple(s for s in fighter.spells if s != gear))
    elif isinstance(gear, str):
        at = fighter.equipment.index(gear)
        fighter = replace(fighter, equipment=fighter.equipment[:at] + fighter.equipment[at + 1 :])
        if spent := fighter.tagged(SPENT, of_gear(gear)):  # the spent one goes, and to no stash
            fewer = [replace(spent, count=spent.count - 1)] * (spent.count > 1)
            tags = (*(each for each in fighter.tags if each != spent), *fewer)
            fighter, stash = replace(fighter, tags=tags), False
    else:
        weapons = list(fighter.weapons)
        weapons.remove(gear)
        fighter = replace(fighter, weapons=tuple(weapons))
    summary = event("gear.put-away", who=old, what=_name(gear))
    return purchases.give_up(scope, summary, old, ties.tidied(fighter), stash)


def tie(scope: Scope, fighter_id: int, picked: int) -> Fighter:
    """Names the weapon for a poison or the like. Picking the one that is named takes it off."""
    old = field.require_command(scope, fighters.by_id(scope, fighter_id))
    chosen = next((each for each in ties.choices(old) if key(str(each)) == picked), None)
    if chosen is None:
        raise Stale(f"{old.name} no longer has that. Use /fighter show again.")
    if chosen in old.ties:
        new = replace(old, ties=tuple(each for each in old.ties if each != chosen))
        summary = event("gear.untied", who=old, name=chosen.name, weapon=chosen.weapon)
    else:
        new = ties.tying(old, chosen)
        summary = event("gear.tied", who=old, name=chosen.name, weapon=chosen.weapon)
    return field.save(scope, summary, new)


def own_weapon(
    scope: Scope,
    who: str | None,
    name: str,
    profile: tuple[str, str],
    kind: str | None,
    keywords: str | None,
    primer: int | None,
) -> Fighter:
    """Add a player's own profile, in place of any weapon of that name."""
    fighter = fighters.acting(scope, who)
    sort = words.read_kind(kind, primer)
    might, skill = map(words.read_strike, profile)
    weapon = Weapon(read_name(name), might, skill, sort, words.read_keywords(keywords), primer)
    weapons = tuple(weapon if fold(w.name) == fold(name) else w for w in fighter.weapons)
    fighter = replace(fighter, weapons=weapons) if weapon in weapons else _with(fighter, weapon)
    return field.save(scope, event("gear.equipped", who=fighter, what=weapon.name), fighter)


def own_spell(
    scope: Scope,
    who: str | None,
    name: str,
    domain: str,
    difficulty: int,
    might: str | None,
    skill: str | None,
) -> Fighter:
    """Teaches a fighter a spell whose numbers the player types in."""
    spell = words.read_spell(name, domain, difficulty, might, skill)
    if spell.profile and (known := profiles.listed(spell)):
        spell = replace(spell, hits_with=known.hits_with, several=known.several, range=known.range)
    return learn(scope, fighters.acting(scope, who), spell)


def learn(scope: Scope, fighter: Fighter, spell: Spell) -> Fighter:
    """Add a spell, in place of any of that name."""
    summary = event("gear.learned", who=fighter, spell=spell.name)
    return field.save(scope, summary, _with(fighter, spell))


def suggest_available(scope: Scope, typed: str) -> list[str]:
    """Everything that `equip` accepts as an item."""
    return _available(scope).suggest(typed)


def available(scope: Scope, sort: str) -> list[str]:
    """What the acting fighter could be given of one sort. Its domain narrows the spells."""
    fighter, found = fighters.acting(scope, None), _available(scope)
    foreign = [each for each in SPELLS if fighter.domain not in (None, each.domain)]
    unwanted = [*foreign, *fighter.spells, fighter.armor, fighter.shield]
    return [name for name in found if _sort(found[name]) == sort and found[name] not in unwanted]


def suggest_carried(scope: Scope, typed: str, who: str | None) -> list[str]:
    """Everything that `unequip` can take from the acting fighter."""
    return _carried(fighters.acting(scope, who)).suggest(typed)


def _is_an_item(scope: Scope, name: str) -> bool:
    return any(type(each) is not str for each in _available(scope).named(name))


def _available(scope: Scope) -> Names[Gear]:
    """The catalogue, and the weapons that the caller has made for their other fighters."""
    own = [w for f in sheets.owned(scope, Fighter) for w in f.weapons if not profiles.listed(w)]
    gear: list[Gear] = [*SPELLS, *own, *Armor, *Shield, *WEAPONS]
    gear += [name for name in EQUIPMENT if all(fold(name) != fold(w.name) for w in own)]
    named = {fold(_name(each)): (_name(each), each) for each in gear}
    spells_last = sorted(named.values(), key=lambda pair: isinstance(pair[1], Spell))
    aliases = [*words.ARMOR_SPELLINGS, *RENAMED.items()]
    aliases += [(n, row.name) for row in EQUIPMENT.values() for n in row.data.get("names", ())]
    return Names("weapon, armor, shield or spell", spells_last, aliases)


def _carried(fighter: Fighter) -> Names[Gear]:
    gear: list[Gear | None] = [*fighter.weapons, fighter.armor, fighter.shield, *fighter.spells]
    named = ((_name(each), each) for each in (*gear, *fighter.equipment) if each)
    aliases = ((of_gear(each), each) for each in fighter.equipment)
    return Names(f"thing that {fighter.name} has", numbered(named), aliases)


def _with(fighter: Fighter, gear: Gear) -> Fighter:
    if isinstance(gear, Armor):
        return replace(fighter, armor=gear)
    if isinstance(gear, Shield):
        return replace(fighter, shield=gear)
    if isinstance(gear, str):
        return replace(fighter, equipment=read_list([*fighter.equipment, gear], "equipment"))
    if isinstance(gear, Spell):
        spells = {fold(known.name): known for known in (*fighter.spells, gear)}
        at_most(len(spells), limits.SPELLS, "spells on a fighter")
        return replace(fighter, spells=tuple(spells.values()))
    at_most(len(fighter.weapons) + 1, limits.WEAPONS, "weapons on a fighter")
    return replace(fighter, weapons=(*fighter.weapons, gear))


def _focused(fighter: Fighter, focus: Attribute) -> Fighter:
    staves = [weapon for weapon in fighter.weapons if Keyword.SPELL_FOCUS in weapon.keywords]
    if not staves:
        raise UserError(f"{fighter.name} has no weapon with Spell focus, such as a Staff.")
    weapons = (replace(w, focus=focus) if w in staves else w for w in fighter.weapons)
    return replace(fighter, weapons=tuple(weapons))


def _sort(gear: Gear) -> str:
    if isinstance(gear, Weapon):
        return "ranged" if gear.kind in (Kind.RANGED, Kind.FIREARM) else "melee"
    if isinstance(gear, Armor | Shield):
        return "armor"
    return "spell" if isinstance(gear, Spell) else "equipment"


def _name(gear: Gear) -> str:
    return str(gear) if isinstance(gear, str) else gear.name
