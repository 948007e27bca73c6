"""Casting. An attack spell that works runs on into the attack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.errors import NotFound, Outdated, Stale, UserError
from bot.formats.names import Names, fold
from bot.formats.noctvale.words import ATTRIBUTES, read_spell
from bot.formats.text import in_range, read_int
from bot.models import limits
from bot.models.noctvale.attack import Attack, MissingNumbers, Order
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.stunt import Aftereffect
from bot.rules.noctvale.effects import Effect, Lasts
from bot.rules.noctvale.gear import SPELLS, Spell
from bot.services.noctvale.battle import (
    attacks,
    checks,
    condition,
    field,
    launches,
    stages,
    strikes,
)
from bot.services.noctvale.roster import gear
from bot.services.scope import Scope


def cast(
    scope: Scope, who: str | None, spell: str, target: str | None, modifier: int, order: Order
) -> list[Attack] | MissingNumbers:
    """Casts a spell by name, for a fighter that the caller commands and who knows it."""
    caster = attacks.acting(scope, who)
    if not caster.spells:
        raise NotFound(f"{caster.name} knows no spell. Add one with /fighter spell.")
    index = _names(caster).find(spell)
    known = caster.spells[index]
    targets = attacks.find_targets(
        scope, caster, target, oneself=known.several or not known.profile
    )
    return cast_known(scope, caster, index, targets, modifier, order)


def cast_known(
    scope: Scope,
    caster: Fighter,
    index: int,
    targets: Sequence[Fighter],
    modifier: int,
    order: Order = strikes.PLAIN,
) -> list[Attack] | MissingNumbers:
    """Launches the spell, or returns `MissingNumbers` if it lacks a domain or difficulty."""
    spell = _completed(caster.spells[index])
    if spell.domain is None or spell.difficulty is None:
        if len(targets) > 1:
            raise UserError(f"Give {spell.name} its numbers with /fighter spell first.")
        return MissingNumbers(caster.id, index, spell, targets[0].id if targets else 0, modifier)
    return _launch(scope, caster, spell, targets, modifier, order)


def recast(
    scope: Scope, caster: Fighter, name: str, targets: list[Fighter], modifier: int, order: Order
) -> list[Attack]:
    """Casts again a spell that has been cast before."""
    made = cast_known(scope, caster, _names(caster).find(name), targets, modifier, order)
    if isinstance(made, MissingNumbers):
        raise Stale(f"{caster.name}'s spells have changed since that card. Cast it again.")
    return made


def complete_and_cast(
    scope: Scope,
    fighter_id: int,
    index: int,
    target_id: int,
    modifier: int,
    form: Mapping[str, str],
) -> list[Attack]:
    """Keep the numbers given at a spell's first casting, and cast it."""
    caster = field.require_command(scope, scope.need(Fighter, fighter_id))
    if index >= len(caster.spells) or caster.spells[index].difficulty:
        raise Stale(f"{caster.name}'s spells have changed since that form opened. Cast it again.")
    difficulty = read_int(form.get("difficulty", ""))
    name, domain = caster.spells[index].name, form.get("domain", "")
    spell = read_spell(name, domain, difficulty, form.get("might"), form.get("skill"))
    caster = gear.learn(scope, caster, spell)
    targets = [scope.need(Fighter, target_id)] if target_id else []
    return _launch(scope, caster, spell, targets, modifier, strikes.PLAIN)


async def affected(scope: Scope, attack_id: int, step: int) -> tuple[Attack, Fighter]:
    """A spell that worked and the fighter it fell on (else its caster), for their player."""
    made = await scope.load(Attack, attack_id)
    fighter = field.require_command(scope, scope.need(Fighter, made.target_id or made.attacker_id))
    if made.step != step or not made.offers_effect:
        raise Outdated("That was already applied. Press the button again for more.", made)
    stages.require_same_battle(scope, made)
    return made, fighter


async def take_effect(
    scope: Scope, attack_id: int, step: int, form: Mapping[str, str]
) -> Aftereffect:
    """Rolls the check that was picked, and unless it passes gives the condition and modifier."""
    made, fighter = await affected(scope, attack_id, step)
    tested, named, changed = (form.get(key) for key in ("check", "condition", "attribute"))
    amount = read_int(form.get("amount") or "0")
    in_range(amount, -limits.MODIFIER_SIZE, limits.MODIFIER_SIZE, "The modifier")
    if bool(changed) != bool(amount) or not (tested or named or changed):
        raise UserError("Pick a check, a condition, or an attribute together with its modifier.")
    stages.advance(scope, made)
    check = (
        checks.perform(scope, fighter, ATTRIBUTES.find(tested), 0, made.weapon) if tested else None
    )
    news = []
    if not (check and check.die.passed):
        if changed:
            lasts = Lasts.ROUND if form.get("lasts") == Lasts.ROUND else Lasts.BATTLE
            effect = Effect(ATTRIBUTES.find(changed), amount, made.weapon, lasts)
            condition.add_effect(
                scope, scope.need(Fighter, fighter.id), effect, by_dice=bool(check)
            )
            news.append(f"{fighter.name} gains {effect}")
        if named:
            fighter = scope.need(Fighter, fighter.id)
            which = condition.CONDITIONS.find(named)
            news.append(condition.inflict(scope, fighter, which, by_dice=bool(check)))
    return Aftereffect(made.weapon, check, news)


def suggest(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The spells that the acting fighter knows."""
    return _names(attacks.acting(scope, who)).suggest(typed)


def _names(caster: Fighter) -> Names[int]:
    return Names(f"spell of {caster.name}'s", ((s.name, i) for i, s in enumerate(caster.spells)))


def _completed(spell: Spell) -> Spell:
    """One that was stored without its numbers takes the catalogue's."""
    listed = (
        replace(each, name=spell.name) for each in SPELLS if fold(each.name) == fold(spell.name)
    )
    return spell if spell.domain and spell.difficulty else next(listed, spell)


def _launch(
    scope: Scope,
    caster: Fighter,
    spell: Spell,
    targets: Sequence[Fighter],
    modifier: int,
    order: Order,
) -> list[Attack]:
    def plan(fighter: Fighter, target: Fighter | None) -> Attack:
        return strikes.with_spell(fighter, spell, target, modifier, order)

    # The bot cannot know how far a player's own spell reaches.
    listed = any(fold(each.name) == fold(spell.name) and not each.several for each in SPELLS)
    single = listed and not spell.several and (spell.profile or plan(caster, None).heals)
    if single and len(targets) > 1:
        raise UserError(f"{spell.name} takes one target.")
    return launches.launch(scope, caster, targets, plan)
