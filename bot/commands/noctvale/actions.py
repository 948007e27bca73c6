"""The actions that are no attack. In a battle each counts toward the activation."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.noctvale.deed import deed_card
from bot.commands.noctvale.fighter import fighter_group
from bot.commands.noctvale.options import Facts, TargetName, Who
from bot.dispatch.options import Lookup, between
from bot.dispatch.request import Request
from bot.dispatch.slash import slash
from bot.rules.noctvale.attributes import Attribute
from bot.services.noctvale.battle import acts, attacks


@slash("act")
async def act(
    request: Request,
    action: Annotated[str, Lookup(acts.suggest, "fighter")],
    target: Annotated[str, Lookup(acts.suggest_targets, "fighter", "action")] | None = None,
    fighter: Who | None = None,
    facts: Facts | None = None,
    height: Annotated[int, between(0, 99)] = 0,
) -> Card:
    """Take a Noctvale action, or use a feat

    Args:
        action: Move, Charge, Retreat, Aim, Hide, Brace, Falling, a feat's name and so on
        target: On whom; several, with commas, if the action allows
        height: Of a fall, a Jump or a dive, in inches
    """
    done = await request.run(acts.act, fighter, action, target, facts, height)
    return deed_card(done)


@slash("recover", fighter_group)
async def recover(request: Request, fighter: Who | None = None) -> Card:
    """Roll for a Downed fighter to Recover"""
    return deed_card(await request.run(attacks.recover, fighter))


@slash("help", fighter_group)
async def help_up(request: Request, fighter: Who | None = None, helper: Who | None = None) -> Card:
    """Roll to Help a Downed or Stunned fighter

    Args:
        fighter: The one who is being helped
        helper: Whose action it is; the one who is activating if left out
    """
    return deed_card(await request.run(attacks.help_up, fighter, helper))


@slash("brace", fighter_group)
async def brace(request: Request, fighter: Who | None = None) -> Card:
    """Brace: one more red die in defence, until the fighter next activates"""
    return deed_card(await request.run(attacks.brace, fighter))


@slash("hurl", fighter_group)
async def hurl(
    request: Request, target: TargetName, skill: bool = False, fighter: Who | None = None
) -> Card:
    """Hurl another fighter: each rolls a die and adds Might

    Args:
        skill: Both add Skill instead
    """
    attribute = Attribute.SKILL if skill else Attribute.MIGHT
    return deed_card(await request.run(attacks.hurl, fighter, target, attribute))
