"""`/odds check` and `/odds attack`."""

from dataclasses import replace
from typing import Annotated

from bot.cards.card import Card
from bot.cards.noctvale.odds import attack_odds_card, check_odds_card
from bot.commands.noctvale.options import AttributeName, Extra, Facts, TargetName, WeaponName, Who
from bot.commands.odds import odds_group
from bot.dispatch.options import Lookup, OneOf, Shift
from bot.dispatch.request import Request
from bot.dispatch.slash import slash
from bot.errors import UserError
from bot.formats.noctvale.facts import covered, read_facts
from bot.rules.noctvale.attack import Gang, Order
from bot.rules.noctvale.defence import Guard
from bot.services.noctvale.battle import odds


@slash("check", odds_group)
async def odds_of_check(
    request: Request,
    attribute: AttributeName,
    fighter: Who | None = None,
    modifier: Shift = 0,
    facts: Facts | None = None,
) -> Card:
    """The exact chance of a Noctvale check"""
    found = await request.run(odds.of_check, fighter, attribute, modifier, read_facts(facts))
    return check_odds_card(*found, modifier)


@slash("attack", odds_group)
async def odds_of_attack(
    request: Request,
    target: TargetName | None = None,
    weapon: Annotated[str, Lookup(odds.suggest_weapons, "fighter")] | None = None,
    fighter: Who | None = None,
    offhand: WeaponName | None = None,
    thrown: bool = False,
    aim: bool = False,
    cover: bool = False,
    hit: Shift = 0,
    extra_might: Extra = 0,
    extra_skill: Extra = 0,
    critical: bool = False,
    close_cover: bool = False,
    volley: bool = False,
    gang_up: Annotated[Gang, OneOf(Gang)] | None = None,
    brace: bool = False,
    spell: Annotated[str, Lookup(odds.suggest_spells, "fighter")] | None = None,
    modifier: Shift = 0,
    facts: Facts | None = None,
) -> Card:
    """The exact chances of a Noctvale attack or spell: unblocked hits, Downed and Stunned

    Args:
        brace: Suppose that the target is braced: +1 red
        spell: A spell to try, in place of a weapon
        modifier: Adds to a spell's casting roll
    """
    order = Order(weapon, offhand, thrown, aim, cover, hit, extra_might, extra_skill, critical)
    order = replace(order, close_cover=close_cover, volley=volley, gang=gang_up)
    told = read_facts(facts)
    order, guard = covered(order, told), Guard(brace=brace)
    if spell:
        chances = await request.run(
            odds.of_spell, fighter, target, spell, modifier, order, guard, told
        )
    elif modifier:
        raise UserError("A modifier is for a spell's casting roll. For a weapon, use hit.")
    else:
        chances = await request.run(odds.of_attack, fighter, target, order, guard, told)
    return attack_odds_card(*chances)
