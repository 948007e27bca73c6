"""Casting by name, a spell's missing numbers, and the effect that its target's player applies."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import NotFound, Outdated, Stale, UserError
from bot.formats.noctvale.facts import covered, read_facts
from bot.formats.noctvale.words import ATTRIBUTES, read_spell
from bot.formats.text import in_range, read_int, read_note
from bot.models import limits
from bot.models.noctvale.attack import Attack, Done, MissingNumbers
from bot.models.noctvale.check import Check
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import Event, event
from bot.rules.noctvale import rows
from bot.rules.noctvale.attack import Order
from bot.rules.noctvale.battle import moves, strikes
from bot.rules.noctvale.battle.moves import Cast
from bot.rules.noctvale.effects import Effect, Lasts
from bot.services.noctvale.battle import answers, attacks, checks, condition, field, games
from bot.services.noctvale.roster import gear
from bot.services.scope import Scope


async def cast(
    scope: Scope,
    who: str | None,
    spell: str,
    target: str | None,
    modifier: int,
    order: Order,
    facts: str | None = None,
) -> Done | MissingNumbers:
    """Casts a spell by name, for a fighter that the caller commands and who knows it."""
    caster, told = attacks.acting(scope, who), read_facts(facts)
    made = replace(move(scope, caster, spell, target, modifier, covered(order, told)), facts=told)
    return missing_numbers(caster, made) or await games.act(scope, made)


def move(
    scope: Scope, caster: Fighter, spell: str, target: str | None, modifier: int, order: Order
) -> Cast:
    if not caster.spells:
        raise NotFound(f"{caster.name} knows no spell. Add one with /fighter spell.")
    known = strikes.completed(attacks.spell_names(caster).find(spell))
    row, oneself = rows.of_spell(known.name), known.several or not known.profile
    kind = row.data.get("target", "") if row else ""
    ids = attacks.find_targets(scope, caster, target, oneself=oneself, kind=kind)
    order = replace(order, note=read_note(order.note))
    return Cast(caster.id, ids, spell=known, modifier=modifier, order=order)


def missing_numbers(caster: Fighter, move: Cast) -> MissingNumbers | None:
    """What a form must ask for, if the spell lacks a domain or a difficulty."""
    spell, ids = move.spell, move.target_ids
    if spell.domain and spell.difficulty:
        return None
    if len(ids) > 1:
        raise UserError(f"Give {spell.name} its numbers with /fighter spell first.")
    return MissingNumbers(caster.id, caster.spells.index(spell), spell, sum(ids), move.modifier)


async def complete_and_cast(
    scope: Scope,
    fighter_id: int,
    index: int,
    target_id: int,
    modifier: int,
    form: Mapping[str, str],
) -> Done:
    """Keep the numbers given at a spell's first casting, and cast it."""
    caster = field.require_command(scope, scope.need(Fighter, fighter_id))
    if index >= len(caster.spells) or caster.spells[index].difficulty:
        raise Stale(f"{caster.name}'s spells have changed since that form opened. Cast it again.")
    difficulty = read_int(form.get("difficulty", ""))
    name, domain = caster.spells[index].name, form.get("domain", "")
    spell = read_spell(name, domain, difficulty, form.get("might"), form.get("skill"))
    gear.learn(scope, caster, spell)
    ids = (target_id,) if target_id else ()
    return await games.act(scope, Cast(caster.id, ids, spell=spell, modifier=modifier))


async def affected(scope: Scope, attack_id: int, step: int) -> tuple[Attack, Fighter]:
    """A spell that worked and the fighter it fell on (else its caster), for their player."""
    made = await scope.load(Attack, attack_id)
    fighter = field.require_command(scope, scope.need(Fighter, made.target_id or made.attacker_id))
    if made.step != step or not made.offers_effect:
        raise Outdated("That was already applied. Press the button again for more.", made)
    answers.battle_of_attack(scope, made)
    return made, fighter


async def take_effect(
    scope: Scope, attack_id: int, step: int, form: Mapping[str, str]
) -> tuple[str, Check | None, list[Event]]:
    """Rolls the check that was picked, and unless it passes gives the condition and modifier."""
    made, fighter = await affected(scope, attack_id, step)
    tested, named, changed = (form.get(key) for key in ("check", "condition", "attribute"))
    amount = read_int(form.get("amount") or "0")
    in_range(amount, -limits.MODIFIER_SIZE, limits.MODIFIER_SIZE, "The modifier")
    if bool(changed) != bool(amount) or not (tested or named or changed):
        raise UserError("Pick a check, a condition, or an attribute together with its modifier.")
    scope.put(replace(made, step=made.step + 1))
    check = None
    if tested:
        asked = moves.Check(fighter.id, ATTRIBUTES.find(tested), note=made.weapon)
        check = await checks.perform(scope, asked)
    news = []
    if not (check and check.passed):
        if changed:
            lasts = Lasts.ROUND if form.get("lasts") == Lasts.ROUND else Lasts.BATTLE
            effect = Effect(ATTRIBUTES.find(changed), amount, made.weapon, lasts)
            condition.add_effect(
                scope, scope.need(Fighter, fighter.id), effect, by_dice=bool(check)
            )
            news.append(event("modifier.gained", **condition.about(fighter, effect)))
        if named:
            fighter = scope.need(Fighter, fighter.id)
            which = condition.CONDITIONS.find(named)
            news.append(condition.inflict(scope, fighter, which, by_dice=bool(check)))
    return made.weapon, check, news


def suggest(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The spells that the acting fighter knows."""
    return attacks.spell_names(attacks.acting(scope, who)).suggest(typed)
