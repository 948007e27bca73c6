"""The kinds of option that Gloria Nocturna's commands share."""

from typing import Annotated

from bot.dispatch.options import Lookup, between
from bot.formats.gloria.stats import SKILLS
from bot.models import limits
from bot.services.gloria import characters, items, modifiers

Who = Annotated[str, Lookup(characters.suggest)]
StatName = Annotated[str, Lookup(characters.suggest_stats, "character")]
ItemName = Annotated[str, Lookup(items.suggest, "character")]
ModifierList = Annotated[str, Lookup(modifiers.complete, limit=limits.NOTE)]
SkillName = Annotated[str, Lookup(SKILLS)]
Tn = Annotated[int, between(-limits.TN_SIZE, limits.TN_SIZE)]
Edge = Annotated[int, between(0, limits.MODIFIER_SIZE)]
