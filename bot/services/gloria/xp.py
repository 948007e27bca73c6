"""Awarding and spending Experience Points."""

from dataclasses import replace

from bot.errors import NotFound, UserError
from bot.formats.gloria.stats import SKILLS, with_ratings
from bot.formats.text import read_note
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.rules.events import event
from bot.rules.gloria.skills import Skill, allowed_range
from bot.services import sheets
from bot.services.gloria import characters
from bot.services.scope import Scope


def award(scope: Scope, amount: int, who: str | None, reason: str | None) -> list[Character]:
    """To one character, or with no name to every player's. A negative amount corrects a slip."""
    scope.require_gm()
    earners = [sheets.find(scope, Character, who)] if who else characters.party(scope)
    if not earners:
        raise NotFound("No player has a character in play, so there is no one to award XP to.")
    if amount == 0:
        raise UserError("An award of 0 XP would change nothing.")
    for character in earners:
        if not 0 <= character.xp + amount <= limits.XP:
            raise UserError(
                f"{character.name} has {character.xp} XP, and must keep from 0 to {limits.XP:,}."
            )
    awarded = [replace(character, xp=character.xp + amount) for character in earners]
    why = read_note(reason)
    summary = event("xp.awarded", amount=amount, who=earners if who else [], why=why)
    scope.change(Topic.XP, summary, *awarded)
    return awarded


def spend(
    scope: Scope, skill_name: str, cost: int | None, who: str | None
) -> tuple[Character, Skill, int]:
    """Raise a skill by one rank. This works on locked sheets too."""
    old, skill = characters.acting(scope, who), SKILLS.find(skill_name)
    rank = old.skills.get(skill, 0) + 1
    if rank > allowed_range(skill=True, gm=scope.is_gm)[1]:
        raise UserError(f"{old.name}'s {skill} is +{rank - 1}, and XP can raise it no further.")
    price = _price(scope, rank, cost)
    if price > old.xp:
        raise UserError(f"{skill} +{rank} costs {price} XP, and {old.name} has {old.xp}.")
    new = replace(with_ratings(old, {skill: rank}), xp=old.xp - price)
    scope.change(Topic.XP, event("xp.spent", who=new, xp=price, skill=skill, rank=rank), new)
    return new, skill, price


def _price(scope: Scope, rank: int, stated: int | None) -> int:
    prices = scope.campaign.xp_prices
    fixed = prices[rank - 1] if rank <= len(prices) else None
    if fixed and stated not in (None, fixed) and not scope.is_gm:
        raise UserError(f"The GM's price for rank {rank} is {fixed} XP. Leave the cost out.")
    price = stated or fixed
    if price is None or price < 1:
        raise UserError(f"No price is set for rank {rank}. Give the cost that your table agreed.")
    return price
