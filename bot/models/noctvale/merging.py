"""What a file's copy of a fighter keeps of the stored one: its career, and its state of play."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from bot.rules.noctvale import profiles
from bot.rules.noctvale.advances import Training
from bot.rules.noctvale.career import Advance, Injury, reshaped
from bot.rules.noctvale.fighter import Fighter

F = TypeVar("F", bound=Fighter)

WHOLE_ROSTER = "whole roster"
"""How a file's reader says that the file lists all of a fighter's gear."""
_CAREER = ("xp", "injuries", "advances", "misses", "captor")
_FROM_PLAY = (
    "tags",
    "ties",
    "health",
    "owed",
    "affliction",
    "effects",
    "conditions",
    "spent",
    "last_weapon",
)


def token(mark: Injury | Advance) -> str:
    """How a file's reader says that the file's profile already counts this."""
    return f"marks.{mark}"


def with_sources(stored: F, new: F) -> F:
    """A file does not say who laid a tag, so each takes that from the stored one like it."""
    left, tags = list(stored.tags), []
    for tag in new.tags:
        like = next((t for t in left if (t.name, t.label) == (tag.name, tag.label)), None)
        if like:
            left.remove(like)
        tags.append(replace(tag, by=like.by) if like else tag)
    return replace(new, tags=tuple(tags))


def carried_over(stored: F, new: F, given: Collection[str]) -> F:
    """A file's fighter, with the career that the file leaves out, and all that came of it."""
    new = replace(new, may_see_surgeon=stored.may_see_surgeon, may_escort=stored.may_escort)
    whole = "xp" in given and "health" in given  # our own export, where a blank means none
    kept: dict[str, Any] = {n: getattr(stored, n) for n in _CAREER if not (whole or n in given)}
    new = replace(new, **kept)
    marks = {token(mark): mark for mark in (*stored.marks, *new.marks)}
    counted = [marks[each] for each in given if each in marks]
    base = reshaped(new.base, counted, new.marks)
    for attribute, value in stored.base.items():
        if f"base.{attribute}" not in given and new.base[attribute] == value:
            base[attribute] = reshaped(stored.base, stored.marks, new.marks)[attribute]
    new = new.becoming(base=base)
    if "xp" in given and (whole or "advances" in given):
        # The file's XP is from before the advances that it lacks, so they are paid from it.
        later = Counter(new.advances) - Counter(e for e in counted if isinstance(e, Advance))
        new = new.earning(-sum(each.price for each in later.elements()))
    for advance in (each for each in new.advances if token(each) not in given):
        new = _trained(stored, new, advance)
    return new


def as_played(stored: F, new: F, given: Collection[str]) -> F:
    """A file's fighter, with the Wounds, modifiers and own profiles that the file leaves out."""
    played: dict[str, Any] = {n: getattr(stored, n) for n in _FROM_PLAY if n not in given}
    merged = replace(
        new,
        base=stored.base,
        weapons=profiles.weapons_kept(stored.weapons, new.weapons, given),
        spells=profiles.spells_kept(stored.spells, new.spells, given),
        **played,
    )
    return merged.becoming(base=new.base).tidied()


def _trained(stored: F, new: F, advance: Advance) -> F:
    """With the feat, or the keyword and spell, if it still had them and the file does not."""
    choice = advance.choice
    if advance.advancement is not Training.CASTER:
        lost = choice and stored.has(choice) and not new.has(choice)
        return replace(new, feats=(*new.feats, choice)) if lost else new
    if stored.has(Training.CASTER) and not new.has(Training.CASTER):
        new = replace(new, keywords=(*new.keywords, Training.CASTER.value))
    known = {spell.name.casefold() for spell in new.spells}
    spells = (s for s in stored.spells if s.name == choice and choice.casefold() not in known)
    return replace(new, spells=(*new.spells, *spells))
