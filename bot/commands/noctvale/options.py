"""The kinds of option that Noctvale's commands share."""

from typing import Annotated

from bot.dispatch.options import Lookup, between
from bot.formats.noctvale import words
from bot.models import limits
from bot.services.noctvale.battle import attacks, facts
from bot.services.noctvale.roster import fighters

Who = Annotated[str, Lookup(fighters.suggest)]
AttributeName = Annotated[str, Lookup(words.ATTRIBUTES)]
DomainName = Annotated[str, Lookup(words.DOMAINS)]
TargetName = Annotated[str, Lookup(attacks.suggest_targets, "fighter", "spell")]
WeaponName = Annotated[str, Lookup(attacks.suggest_weapons, "fighter")]
Extra = Annotated[int, between(-limits.EXTRA_DICE, limits.EXTRA_DICE)]
Facts = Annotated[str, Lookup(facts.suggest, *facts.OPTIONS, limit=limits.NOTE)]
