"""Speaking or reading a language."""

from bot.formats.names import Names, fold
from bot.formats.text import read_name
from bot.models.gloria.character import Character
from bot.models.gloria.scene import Target
from bot.models.gloria.test import Ask, Rolled
from bot.models.visibility import Visibility
from bot.rules.events import event
from bot.rules.gloria.languages import Level, language_tn
from bot.rules.gloria.skills import Skill
from bot.services.gloria import characters, rolling, scenes, targets, views
from bot.services.scope import Scope


def roll(
    scope: Scope,
    who: str | None,
    language: str,
    level: Level,
    tn: int | None,
    visibility: Visibility | None,
) -> Rolled:
    """Tests Higher Education. Unless `tn` is given, the level and the sheet's languages set it."""
    character = characters.acting(scope, who)
    known = _known(character, language)
    setting = targets.setting(scope, character, Skill.HIGHER_EDUCATION)
    if tn is not None:
        base = scenes.declare(scope, tn)
    elif known:
        base = Target(language_tn(level, known=True))
    else:
        reason = event("tn.unknown-dialect")
        base = Target(language_tn(level, known=False), reason=reason)
    no_roll = tn is None and known and level is Level.PHRASES
    own_tn = tn is None and setting.standing
    made = rolling.throw(
        scope,
        character,
        Skill.HIGHER_EDUCATION,
        base if no_roll else setting.target(base),
        Ask(language, note=event("tn.language") if own_tn else "", visibility=visibility),
        label=f"{known or read_name(language)} ({level})",
        set_aside=setting.target() if rolling.given(scope, tn, setting) else None,
    )
    return views.for_roller(scope, made)


def suggest(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The languages on the acting character's sheet."""
    return _names(characters.acting(scope, who)).suggest(typed)


def _known(character: Character, typed: str) -> str | None:
    """What to call the language if the sheet has it. A phrase that holds its name stays whole."""
    names = _names(character)
    if names.matches(typed):
        return names.find(typed)
    held = any(f" {fold(name)} " in f" {fold(typed)} " for name in character.languages)
    return read_name(typed) if held else None


def _names(character: Character) -> Names[str]:
    return Names("language", ((name, name) for name in character.languages))
