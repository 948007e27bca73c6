"""`/log`: what was rolled and what was changed."""

from typing import Annotated

import discord

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.rolls import log_card, revealed_card
from bot.commands.gloria.options import Who as CharacterName
from bot.commands.noctvale.options import Who as FighterName
from bot.commands.options import Lookup
from bot.commands.request import Request
from bot.commands.router import click
from bot.commands.slash import group, slash
from bot.models.log import Filter
from bot.services import rolls

log = group("log", "This campaign's history")


@slash("rolls", log)
async def list_rolls(
    request: Request,
    player: discord.User | None = None,
    character: CharacterName | None = None,
    fighter: FighterName | None = None,
) -> Card:
    """List the rolls that you may see; a GM sees the secret ones too

    Args:
        player: Only this person's
        character: Only this character's
        fighter: Only this fighter's
    """
    whose = await request.run(rolls.read_filter, player.id if player else 0, character, fighter)
    return log_card(await request.run(rolls.page, whose, 0), whose)


@slash("reveal", log)
async def reveal(
    request: Request, roll: Annotated[str, Lookup(rolls.suggest)] | None = None
) -> Card:
    """GM: show a secret roll to the table, in full

    Args:
        roll: Which roll; the latest secret one if left out
    """
    return revealed_card(await request.run(rolls.reveal, roll))


@click(Verb.ROLLS_PAGE)
async def turn_rolls(request: Request, user_id: int, sheet_id: int, page: int) -> Card:
    whose = Filter(user_id, sheet_id)
    return log_card(await request.run(rolls.page, whose, page), whose).replacing()
