"""`/fighter`: attributes, modifiers, Affliction and Wounds. The table sees each change."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.noctvale import condition as cards
from bot.cards.text import plural
from bot.commands.noctvale.fighter import fighter_group
from bot.commands.noctvale.options import AttributeName, Who
from bot.dispatch.options import Lookup, Name, OneOf, Shift, between
from bot.dispatch.request import Request
from bot.dispatch.slash import slash
from bot.models import limits
from bot.rules.noctvale.effects import Condition, Lasts
from bot.services.noctvale.battle import condition

Amount = Annotated[int, between(1, limits.FIGHTER_VALUE)]


@slash("set", fighter_group)
async def set_base(
    request: Request, attribute: AttributeName, value: Amount, fighter: Who | None = None
) -> Card:
    """Set the permanent value of an attribute

    Args:
        value: The new value; campaign play stops growth at 6
    """
    changed, which = await request.run(condition.set_base, fighter, attribute, value)
    return cards.attribute_card(changed, which)


@slash("modify", fighter_group)
async def modify(
    request: Request,
    attribute: AttributeName,
    amount: Shift,
    source: Name,
    lasts: Annotated[Lasts, OneOf(Lasts)] = Lasts.BATTLE,
    fighter: Who | None = None,
) -> Card:
    """Add a named modifier to an attribute

    Args:
        amount: The total on one attribute is held within ±3
        source: The feat, spell or gear that it comes from
        lasts: For the round, the battle (if left out) or always
    """
    changed, effect = await request.run(condition.modify, fighter, attribute, amount, source, lasts)
    return cards.effect_card(changed, effect, "gains")


@slash("unmodify", fighter_group)
async def unmodify(
    request: Request,
    source: Annotated[str, Lookup(condition.suggest_effects, "fighter")],
    fighter: Who | None = None,
) -> Card:
    """Take a modifier or an effect off a fighter

    Args:
        source: Which modifier, or which spell, feat or spent gear
    """
    changed, effect = await request.run(condition.unmodify, fighter, source)
    return cards.loss_card(changed, effect)


@slash("afflict", fighter_group)
async def afflict(
    request: Request, tokens: Annotated[int, between(0, 3)], fighter: Who | None = None
) -> Card:
    """Set how many Affliction tokens a fighter has

    Args:
        tokens: 0 none, 1 Weakened, 2 Enfeebled, 3 Withered
    """
    changed = await request.run(condition.afflict, fighter, tokens)
    return cards.affliction_card(changed)


@slash("wound", fighter_group)
async def wound(request: Request, amount: Amount, fighter: Who | None = None) -> Card:
    """Wound a fighter, as one attack would

    Args:
        amount: How many Wounds
    """
    changed, before = await request.run(condition.wound, fighter, amount)
    return cards.health_card(changed, before, plural(amount, "Wound"))


@slash("heal", fighter_group)
async def heal(request: Request, amount: Amount | None = None, fighter: Who | None = None) -> Card:
    """Give Wounds back, which makes a fighter Active

    Args:
        amount: How many; all of them if left out
    """
    changed, before = await request.run(condition.heal, fighter, amount)
    return cards.health_card(changed, before, "Healed")


@slash("condition", fighter_group)
async def set_condition(
    request: Request,
    name: Annotated[Condition, OneOf(Condition)],
    remove: bool = False,
    fighter: Who | None = None,
) -> Card:
    """Give a fighter a condition, or take it off

    Args:
        name: Bleeding costs a Wound at once
        remove: Take it off
    """
    news = await request.run(condition.set_condition, fighter, name, remove)
    return cards.news_card(news)
