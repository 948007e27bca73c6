"""`/campaign`: GMs, settings, and which channels belong to which game."""

from typing import Annotated, Any

import discord
from discord.app_commands import AppCommandChannel

from bot.cards import campaign as cards
from bot.cards.card import Card
from bot.dispatch.options import Lookup, Name, Note, OneOf, between
from bot.dispatch.request import Request, person
from bot.dispatch.slash import group, slash
from bot.errors import UserError
from bot.formats.gloria.stats import PRISMS
from bot.formats.text import clean
from bot.models import limits
from bot.models.game import Game
from bot.models.record import Person
from bot.rules.gloria.skills import Rounding
from bot.services import campaigns

campaign = group("campaign", "The campaign played in this channel")


@slash("show", campaign)
async def show(request: Request) -> Card:
    """Show this campaign's GMs and settings"""
    return cards.campaign_card(await request.run(campaigns.show))


@slash("create", campaign)
async def create(request: Request, name: Name, channel: AppCommandChannel | None = None) -> Card:
    """Manage Server: start another campaign, with its own GMs, sheets and logs

    Args:
        name: The campaign's name
        channel: A channel or category to bind to it at once
    """
    return cards.bound_card(
        await request.run(campaigns.create, name, _channel(channel) if channel else None)
    )


@slash("bind", campaign)
async def bind(
    request: Request,
    name: Annotated[str, Lookup(campaigns.suggest)],
    channel: AppCommandChannel | None = None,
) -> Card:
    """Manage Server: choose the campaign that a channel or category plays

    Args:
        name: Which campaign
        channel: A channel or category; this channel if left out
    """
    here = channel or request.interaction.channel
    return cards.bound_card(await request.run(campaigns.bind, name, _channel(here)))


@slash("gm", campaign)
async def gm(
    request: Request,
    role: discord.Role | None = None,
    member: discord.User | None = None,
    remove: bool = False,
) -> Card:
    """Manage Server: name a role or a member as GM

    Args:
        role: Everyone with this role is a GM
        member: This member is a GM
        remove: Take them off the list instead
    """
    named = as_gms([role] if role else [], [member] if member else [])
    return cards.gms_card(await request.run(campaigns.name_gms, *named, remove))


@slash("settings", campaign)
async def settings(
    request: Request,
    xp_prices: Note | None = None,
    rounding: Annotated[Rounding, OneOf(Rounding)] | None = None,
    locked: bool | None = None,
    campaign_play: bool | None = None,
    remind: Annotated[int, between(0, limits.REMIND_HOURS)] | None = None,
    game: Annotated[Game, OneOf(Game)] | None = None,
) -> Card:
    """GM: change the house rules

    Args:
        xp_prices: The price of each rank in turn, such as 2, 4, 6, 8; or none
        rounding: How a PRISM's average is rounded
        locked: Players can then spend XP, but change no rating or Trauma
        campaign_play: Noctvale: attributes stop growing at 6
        remind: Remind whoever play waits for, once, after this many hours; 0 is never
        game: Which game /play, /help, /rules and templates are about
    """
    given = (xp_prices, rounding, locked, campaign_play, remind, game)
    view = await request.run(
        campaigns.configure,
        xp_prices,
        rounding=rounding,
        locked=locked,
        campaign_play=campaign_play,
        remind=remind,
        game=game,
    )
    return cards.campaign_card(view, announce=any(each is not None for each in given))


@slash("prism", campaign, game=Game.GLORIA)
async def define_prism(
    request: Request, prism: Annotated[str, Lookup(PRISMS)], attributes: Note | None = None
) -> Card:
    """GM: make a PRISM the average of some attributes

    Args:
        prism: Which PRISM
        attributes: Such as Agility, Dexterity; leave out to have it typed on each sheet
    """
    view = await request.run(campaigns.define_prism, prism, attributes)
    return cards.campaign_card(view, announce=True)


def as_gms(
    roles: list[discord.Role], members: list[discord.User]
) -> tuple[list[campaigns.Role], list[Person]]:
    if any(member.bot for member in members):
        raise UserError("A bot cannot be a GM. Pick a person or a role.")
    return [(role.id, clean(role.name)) for role in roles], list(map(person, members))


def _channel(channel: Any) -> campaigns.Channel:  # noqa: ANN401
    """A thread follows its channel, so it stands for that."""
    if isinstance(channel, discord.Thread):
        return channel.parent_id, clean(channel.parent.name if channel.parent else "this channel")
    return channel.id, clean(channel.name)
