"""`/fighter`: XP, advances and the Barber Surgeon."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.noctvale.career import advance_card, surgery_card, xp_card
from bot.commands.noctvale.fighter import fighter_group
from bot.commands.noctvale.options import AttributeName, Who
from bot.dispatch.options import Lookup, Note, between
from bot.dispatch.request import Request
from bot.dispatch.slash import slash
from bot.formats.noctvale import words
from bot.models import limits
from bot.services.noctvale.league import surgeon
from bot.services.noctvale.roster import careers


@slash("xp", fighter_group)
async def xp(
    request: Request,
    amount: Annotated[int, between(-limits.XP, limits.XP)],
    reason: Note | None = None,
    fighter: Who | None = None,
) -> Card:
    """Give a fighter XP, or take some away

    Args:
        amount: How much; negative to take it away
        reason: What it is for
    """
    return xp_card(await request.run(careers.award, fighter, amount, reason), amount, reason)


@slash("advance", fighter_group)
async def advance(
    request: Request,
    advancement: Annotated[str, Lookup(words.ADVANCEMENTS)],
    reduce: AttributeName | None = None,
    name: Annotated[str, Lookup(careers.suggest_names, "fighter", "advancement")] | None = None,
    fighter: Who | None = None,
) -> Card:
    """Spend a fighter's XP on an attribute, a feat or Caster

    Args:
        advancement: An attribute, Feat, Outside feat or Caster
        reduce: What falls by 1, if the attribute goes more than 1 above its ancestry's
        name: The feat, or a new Caster's spell
    """
    return advance_card(await request.run(careers.advance, fighter, advancement, reduce, name))


@slash("surgeon", fighter_group)
async def see_surgeon(
    request: Request,
    injury: Annotated[str, Lookup(surgeon.suggest_injuries, "fighter")] | None = None,
    escort: Annotated[str, Lookup(surgeon.suggest_escorts, "fighter")] | None = None,
    fighter: Who | None = None,
) -> Card:
    """Pay the Barber Surgeon to try one Doom injury. It can kill, and is never undone

    Args:
        injury: Which Doom injury; the only one if left out
        escort: An Active fighter, who then cannot scavenge; the first free one if left out
    """
    return surgery_card(await request.run(surgeon.visit, fighter, injury, escort))
