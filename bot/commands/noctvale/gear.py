"""`/fighter`: weapons, armor, shields and spells."""

from functools import partial
from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.noctvale.fighter import fighter_card
from bot.commands.noctvale.announcing import announced
from bot.commands.noctvale.fighter import Price, fighter_group, saved_card
from bot.commands.noctvale.options import DomainName, Who
from bot.dispatch.options import Lookup, Name, Note, between
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import slash
from bot.formats.names import plain_names
from bot.formats.noctvale import words
from bot.models.noctvale.fighter import Fighter
from bot.services.noctvale.roster import gear

Number = Annotated[int, between(2, words.MAX_DIFFICULTY)]
_equipped_card = partial(fighter_card, news="equipped")


@slash("equip", fighter_group)
async def equip(
    request: Request,
    item: Annotated[str, Lookup(gear.suggest_available)] | None = None,
    domain: DomainName | None = None,
    equipment: Note | None = None,
    focus: Annotated[str, Lookup(plain_names("focus", ("Will", "Sanity")))] | None = None,
    fighter: Who | None = None,
    price: Price | None = None,
) -> Card:
    """Give a fighter a weapon, armor, a shield, a spell, equipment or a domain

    Args:
        item: A weapon, armor, a shield, a spell, or gear such as a poison or a Wand
        domain: The fighter's domain of magic
        equipment: Anything else that they carry, with commas between
        focus: What their Staff adds a spell's Skill dice to: Will or Sanity
        price: Crowns to pay. If left out, the stash is used, or a league charges the list price
    """
    return await announced(
        request, _equipped_card, gear.equip, fighter, item, domain, equipment, focus, price
    )


@click(Verb.UPDATE_GEAR)
async def update(request: Request, fighter_id: int) -> Card:
    def draw(updated: Fighter) -> Card:
        return fighter_card(updated, "gear updated; `/undo` reverses it").replacing()

    return await announced(request, draw, gear.update, fighter_id)


@click(Verb.TIE)
async def tie(request: Request, fighter_id: int, first_option: int) -> Card:
    def draw(tied: Fighter) -> Card:
        return saved_card(tied).replacing()

    return await announced(request, draw, gear.tie, fighter_id, picked_number(request))


@slash("unequip", fighter_group)
async def unequip(
    request: Request,
    item: Annotated[str, Lookup(gear.suggest_carried, "fighter")],
    fighter: Who | None = None,
    stash: bool | None = None,
) -> Card:
    """Take away a weapon, armor, a shield, a spell or equipment

    Args:
        item: What to take away
        stash: Keep it in the retinue's stash; in a league, yes if left out
    """
    return await announced(request, saved_card, gear.unequip, fighter, item, stash)


@slash("weapon", fighter_group)
async def weapon(
    request: Request,
    name: Name,
    might: Name,
    skill: Name,
    kind: Annotated[str, Lookup(words.KINDS)] | None = None,
    keywords: Note | None = None,
    primer: Number | None = None,
    fighter: Who | None = None,
) -> Card:
    """Give a fighter a weapon with a profile of your own

    Args:
        name: The weapon's name
        might: Red dice: +1 adds to Might, 4 is fixed, - is Might alone
        skill: Blue dice: +1 adds to Skill, 4 is fixed, - is Skill alone
        kind: sword, axe, spear, hammer, ranged or firearm; plain melee if left out
        keywords: Such as Parry, Impact, Piercing, Thrown, One hand
        primer: A firearm's primer number
    """
    return await announced(
        request,
        _equipped_card,
        gear.own_weapon,
        fighter,
        name,
        (might, skill),
        kind,
        keywords,
        primer,
    )


@slash("spell", fighter_group)
async def spell(
    request: Request,
    name: Name,
    domain: DomainName,
    difficulty: Number,
    might: Name | None = None,
    skill: Name | None = None,
    fighter: Who | None = None,
) -> Card:
    """Teach a fighter a spell

    Args:
        name: The spell's name
        domain: Decides whether it is cast with Will or Sanity
        difficulty: What 2d6 plus that attribute must reach
        might: For an attack, its red dice: +1, 4 or -
        skill: For an attack, its blue dice: +1, 4 or -
    """
    return await announced(
        request, saved_card, gear.own_spell, fighter, name, domain, difficulty, might, skill
    )
