"""`/campaign`: GMs, settings, and which channels belong to which game."""

import discord

from bot.cards import campaign as cards
from bot.cards.card import Card
from bot.commands.request import Request
from bot.commands.slash import group, slash
from bot.errors import UserError
from bot.services import campaigns

campaign = group("campaign", "The campaign played in this channel")


@slash("show", campaign)
async def show(request: Request) -> Card:
    """Show this campaign's GMs and settings"""
    return cards.campaign_card(await request.run(campaigns.show))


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
    if member and member.bot:
        raise UserError("A bot cannot be a GM. Pick a person or a role.")
    ids = (role.id if role else None, member.id if member else None)
    return cards.gms_card(await request.run(campaigns.name_gms, *ids, remove))
