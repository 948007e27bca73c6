"""A fighter's XP, and the advances that it buys."""

from bot.errors import UserError
from bot.formats.names import Names, fold, plain_names
from bot.formats.noctvale import words
from bot.formats.text import at_most, read_name, read_note
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import event
from bot.rules.noctvale import experience
from bot.rules.noctvale.advances import Advancement, Training
from bot.rules.noctvale.attributes import Attribute
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope


def award(scope: Scope, who: str | None, amount: int, reason: str | None) -> Fighter:
    """Gives a fighter XP, or takes away no more than it has."""
    old = fighters.acting(scope, who)
    new = experience.awarded(old, amount)
    at_most(old.xp + amount, limits.XP, "XP on a fighter")
    scope.change(
        Topic.XP, event("career.awarded", who=old, xp=amount, reason=read_note(reason)), new
    )
    return new


def advance(
    scope: Scope, who: str | None, advancement: str, reduce: str | None, name: str | None
) -> Fighter:
    """Buys one advance, between battles."""
    old = fighters.acting(scope, who)
    field.require_out_of_battle(scope, old)
    wanted, fellows = words.ADVANCEMENTS.find(advancement), fighters.fellows(scope, old)
    if reason := experience.refusal(old, fellows, wanted):
        raise UserError(reason)
    choice = read_choice(old, wanted, reduce if isinstance(wanted, Attribute) else name)
    new, told = experience.advanced(old, fellows, wanted, choice)
    scope.change(Topic.XP, told, new)
    return new


def read_choice(fighter: Fighter, wanted: Advancement, typed: str | None) -> str:
    """The attribute to lower, the spell or the feat, as the rules or the sheet spell it."""
    if not typed or experience.options(fighter, wanted) is None:
        return ""
    if isinstance(wanted, Attribute):
        return words.ATTRIBUTES.find(typed)
    if wanted is Training.CASTER:
        return _spells(fighter).find(typed)
    feat = read_name(typed)
    return next((n for n in (*fighter.feats, Training.CASTER) if fold(n) == fold(feat)), feat)


def suggest_names(scope: Scope, typed: str, who: str | None, advancement: str | None) -> list[str]:
    """A Caster's spells; for a feat, those that fighters here have."""
    if advancement and Training.CASTER in words.ADVANCEMENTS.matches(advancement):
        return _spells(fighters.acting(scope, who)).suggest(typed)
    feats = {feat: feat for fighter in scope.all(Fighter) for feat in fighter.feats}
    return Names("feat", feats.items()).suggest(typed)


def _spells(fighter: Fighter) -> Names[str]:
    return plain_names(f"{fighter.domain} spell", experience.spells_for(fighter))
