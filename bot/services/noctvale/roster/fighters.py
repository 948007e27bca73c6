"""Making, finding and removing fighters."""

from dataclasses import replace
from typing import Any

from bot.errors import UserError
from bot.formats.lists import find_all
from bot.formats.names import Names, fold
from bot.formats.noctvale import words
from bot.formats.noctvale.sheets import read_list
from bot.formats.text import at_most, read_name, split_list
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import Named, event
from bot.rules.noctvale import creatures, rows
from bot.rules.noctvale.attributes import Ancestry, Attribute, starting_attributes
from bot.rules.noctvale.effects import PLAIN
from bot.rules.noctvale.fighter import DEFAULT_RETINUE
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.names import tradition
from bot.rules.noctvale.purchases import worth
from bot.rules.noctvale.rows import Row
from bot.services import sheets
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import purchases, treasuries
from bot.services.scope import Scope


def acting(scope: Scope, typed: str | None, *, whole: bool = False) -> Fighter:
    """The fighter named, or else the caller's active one. It must be theirs to command."""
    return field.require_command(scope, sheets.acting(scope, Fighter, typed, whole=whole))


def create(
    scope: Scope,
    name: str,
    ancestry: str,
    *,
    retinue: str | None = None,
    weapon: str | None = None,
    armor: str | None = None,
    shield: str | None = None,
    domain: str | None = None,
    count: int = 1,
    price: int | None = None,
    handler: str | None = None,
) -> list[Fighter]:
    """Makes `count` for the caller, numbered if several. The first is active, if no companion."""
    row = _creature(ancestry)
    people = Ancestry.STEADY if row else words.ANCESTRIES.find(ancestry)
    base = starting_attributes(people)
    weapons = tuple(find_all(weapon or "", words.WEAPON_TABLE))
    at_most(len(weapons), limits.WEAPONS, "weapons on a fighter")
    model = Fighter(
        id=0,
        owner_id=scope.user_id,
        name=read_name(name),
        retinue=retinue_name(scope, retinue),
        ancestry=people,
        base=base,
        health=Health(base[Attribute.WOUNDS]),
        weapons=weapons,
        armor=words.ARMORS.find(armor) if armor else None,
        shield=words.SHIELDS.find(shield) if shield else None,
        domain=words.DOMAINS.find(domain) if domain else None,
    )
    leader = _own_handler(scope, handler, retinue) if handler and _unless_none(handler) else None
    if row:
        if creatures.is_companion(row) and not handler:
            raise UserError(
                f"A {row.name} is a companion. Name its handler, or type none for that."
            )
        model = _as_creature(model, row, leader or model)
    if leader:
        model = replace(model, retinue=leader.retinue, handler=leader.name)
        creatures.require_room(leader, len(companions(scope, leader)) + count)
        if price is None and model.cost and treasuries.in_league(scope, model):
            price = model.cost + worth(replace(model, cost=0))
    else:
        model = replace(model, keywords=tradition(fellows(scope, model)))
    names = [f"{model.name} {n + 1}" for n in range(count)] if count > 1 else [model.name]
    made = [replace(model, id=scope.new_id(), name=read_name(each)) for each in names]
    made = purchases.recruit(scope, made, price)
    if not leader:
        sheets.choose(scope, made[0])
    return made


def _creature(typed: str) -> Row | None:
    """The start of a word means an ancestry, if it can."""
    if exact := words.CREATURES.exact(typed):
        return exact
    meant = not words.ANCESTRIES.matches(typed) and words.CREATURES.matches(typed)
    return words.CREATURES.find(typed) if meant else None


def _as_creature(model: Fighter, row: Row, master: Fighter) -> Fighter:
    its = creatures.made(row, master, model.id, model.name)
    profile = {n: getattr(its, n) for n in ("ancestry", "role", "base", "health", "spells", "cost")}
    return replace(model, domain=model.domain or its.domain, **profile)


def _own_handler(scope: Scope, typed: str, retinue: str | None) -> Fighter:
    able = (each for each in sheets.owned(scope, Fighter) if not (each.handler or each.summoned))
    there = [each for each in able if not retinue or fold(each.retinue) == fold(retinue)]
    return sheets.names_of(there, "fighter of yours to handle it").find(typed)


def retinue_name(scope: Scope, typed: str | None) -> str:
    """The caller's own spelling of a retinue.

    With no name, that of their active fighter, or of a retinue that has lost its last.
    """
    stored = [each.name for each in scope.all(Retinue) if each.owner_id == scope.user_id]
    if not typed:
        active = sheets.chosen(scope, Fighter, scope.user_id)
        if active and active.owner_id == scope.user_id:
            return active.retinue
        return stored[0] if len(stored) == 1 else DEFAULT_RETINUE
    known = (*stored, *(fighter.retinue for fighter in sheets.owned(scope, Fighter)))
    return next((name for name in known if fold(name) == fold(typed)), read_name(typed))


def show(scope: Scope, typed: str | None) -> Fighter:
    """Anyone may read any fighter, as across a real table. Among namesakes, one's own wins."""
    return creatures.tamed(_anyones(scope, typed), scope.all(Fighter))


def _anyones(scope: Scope, typed: str | None) -> Fighter:
    if not typed:
        return sheets.acting(scope, Fighter, None)
    mine = sheets.names_of(sheets.owned(scope, Fighter), "fighter")
    anyones = sheets.names_of(scope.all(Fighter), "fighter")
    if mine.named(typed) or (mine.matches(typed) and not anyones.named(typed)):
        return sheets.find(scope, Fighter, typed)
    return anyones.find(typed)


def as_it_fights(scope: Scope, typed: str | None) -> Fighter:
    """`show`, for its card: in a battle from an older release it has no effects."""
    found = show(scope, typed)
    battle = field.battle_of(scope, found)
    return replace(found, tags=(PLAIN,)) if battle and not battle.with_effects else found


def by_id(scope: Scope, fighter_id: int) -> Fighter:
    """The fighter behind a button. Anyone may look."""
    return scope.need(Fighter, fighter_id)


def rename(scope: Scope, typed: str | None, name: str | None, retinue: str | None) -> Fighter:
    """Give a fighter a new name, or move them to another of their owner's retinues."""
    old = acting(scope, typed)
    if not name and not retinue:
        raise UserError("Give a new name, or a retinue to move to.")
    new = replace(creatures.classed(old), name=read_name(name or old.name))
    if retinue:
        new = replace(new, retinue=retinue_name(scope, retinue))
    if new.retinue != old.retinue and (handler := handler_of(scope, old)):
        raise UserError(f"{old.name} follows {handler.name}. Move {handler.name}, and both go.")
    along = [replace(c, handler=new.name, retinue=new.retinue) for c in companions(scope, old)]
    summary = event("fighter.renamed", who=old, to=new, retinue=Named(new.id, new.retinue))
    scope.change(Topic.FIGHTER, summary, new, *along)
    return new


def companions(scope: Scope, fighter: Fighter) -> list[Fighter]:
    """Those who follow the fighter."""
    return [each for each in scope.all(Fighter) if each.handler and each.follows(fighter)]


def fellows(scope: Scope, fighter: Fighter) -> list[Fighter]:
    """The rest of its retinue."""
    retinue = sheets.identity(fighter)[:3]
    mine = (f for f in scope.all(Fighter) if f.owner_id == fighter.owner_id and f.id != fighter.id)
    return [each for each in mine if sheets.identity(each)[:3] == retinue and not each.summoned]


def handler_of(scope: Scope, fighter: Fighter) -> Fighter | None:
    """Whom a companion follows."""
    return next(filter(fighter.follows, scope.all(Fighter)), None) if fighter.handler else None


def describe(
    scope: Scope,
    who: str | None,
    *,
    role: str | None,
    keywords: str | None,
    feats: str | None,
    cost: int | None,
    handler: str | None,
) -> Fighter:
    """Sets what the builder would. A list takes the old one's place, and `none` clears."""
    new = acting(scope, who)
    if cost is None and not (role or keywords or feats or handler):
        raise UserError("Give at least one detail to change.")
    if role:
        new = replace(new, role=_unless_none(role) and read_name(role))
    if keywords:
        new = replace(new, keywords=read_list(split_list(_unless_none(keywords)), "keywords"))
    if feats:
        new = replace(new, feats=read_list(split_list(_unless_none(feats)), "feats"))
    if handler:
        new = replace(new, handler=_unless_none(handler) and _handler(scope, new, handler))
    new = new if cost is None else replace(new, cost=cost)
    return field.save(scope, event("fighter.described", who=new), new)


def _unless_none(typed: str) -> str:
    return "" if fold(typed) in ("none", "-") else typed


def _handler(scope: Scope, fighter: Fighter, typed: str) -> str:
    retinue = [fighter, *fellows(scope, fighter)]
    found = sheets.names_of(retinue, f"fighter of {fighter.retinue}").find(typed)
    if found.id == fighter.id or found.handler or companions(scope, fighter):
        raise UserError("A companion follows another fighter, and has no companions of its own.")
    if creatures.is_companion(rows.creature(fighter.role)) and not fighter.follows(found):
        creatures.require_room(found, len(companions(scope, found)) + 1)
    return found.name


def delete(scope: Scope, typed: str) -> list[Fighter]:
    """For the owner or a GM, by name only. Returns the fighter, then its deleted companions."""
    fighter = sheets.find(scope, Fighter, typed, whole=True)
    gone = [fighter, *companions(scope, fighter)]
    scope.change(Topic.FIGHTER, event("fighter.deleted", who=gone), delete=gone)
    return gone


def suggest(scope: Scope, typed: str) -> list[str]:
    """The fighters that the caller controls, their own first."""
    return sheets.suggest(scope, Fighter, typed)


def suggest_any(scope: Scope, typed: str) -> list[str]:
    """Everybody's fighters, the caller's own first."""
    own_first = sorted(scope.all(Fighter), key=lambda fighter: fighter.owner_id != scope.user_id)
    return sheets.names_of(own_first, "fighter").suggest(typed)


def suggest_ancestries(scope: Scope, typed: str) -> list[str]:
    """And then the creatures."""
    return words.ANCESTRIES.suggest(typed) + words.CREATURES.suggest(typed)


def suggest_weapons(scope: Scope, typed: str) -> list[str]:
    """Completes the last weapon of a list."""
    return _completing(typed, words.WEAPON_TABLE)


def suggest_feats(scope: Scope, typed: str) -> list[str]:
    """Completes the last feat of a list."""
    return _completing(typed, words.FEATS)


def suggest_keywords(scope: Scope, typed: str) -> list[str]:
    """Completes the last keyword, Tradition or archetype of a list."""
    return _completing(typed, words.FIGHTER_KEYWORDS)


def _completing(typed: str, names: Names[Any]) -> list[str]:
    before, comma, last = typed.rpartition(",")
    lead = f"{before}, " if comma else ""
    # Discord would cut a longer one short, and so lose names.
    return [lead + name for name in names.suggest(last.strip()) if len(lead + name) <= 100]
