"""`/log`: what was rolled and what was changed."""

from typing import Annotated

import discord

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.changes import change_card, changes_card
from bot.cards.rolls import log_card, revealed_card, roll_choices
from bot.cards.stats import stats_card
from bot.dispatch.options import Lookup
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import group, slash
from bot.models.log import Filter
from bot.services import changes, rolls
from bot.services.scope import Scope

log = group("log", "This campaign's history")

CharacterName = Annotated[str, Lookup(rolls.suggest_characters)]
FighterName = Annotated[str, Lookup(rolls.suggest_fighters)]


async def _suggest(scope: Scope, typed: str) -> list[tuple[str, str]]:
    return roll_choices(await rolls.revealable(scope), scope.now, typed)


@slash("rolls", log)
async def list_rolls(
    request: Request,
    player: discord.User | None = None,
    character: CharacterName | None = None,
    fighter: FighterName | None = None,
) -> Card:
    """List the rolls that you may see; a GM sees the secret ones too

    Args:
        character: Only this character's
        fighter: Only this fighter's
    """
    whose = await request.run(rolls.read_filter, player.id if player else 0, character, fighter)
    return log_card(await request.run(rolls.page, whose, 0), whose)


@slash("changes", log)
async def list_changes(
    request: Request,
    player: discord.User | None = None,
    character: CharacterName | None = None,
    fighter: FighterName | None = None,
) -> Card:
    """List who changed what

    Args:
        character: Only this character's
        fighter: Only this fighter's
    """
    whose = await request.run(rolls.read_filter, player.id if player else 0, character, fighter)
    return await _changes(request, whose, 0)


@slash("stats", log)
async def stats(
    request: Request,
    player: discord.User | None = None,
    character: CharacterName | None = None,
    fighter: FighterName | None = None,
) -> Card:
    """Chart the faces rolled against a fair die

    Args:
        character: Only this character's
        fighter: Only this fighter's
    """
    whose = await request.run(rolls.read_filter, player.id if player else 0, character, fighter)
    return stats_card(await request.run(rolls.face_counts, whose))


@slash("reveal", log)
async def reveal(request: Request, roll: Annotated[str, Lookup(_suggest)] | None = None) -> Card:
    """GM: show a private or blind roll to the table, in full

    Args:
        roll: Which roll; the latest secret one if left out
    """
    return revealed_card(await request.run(rolls.reveal, roll))


@click(Verb.ROLLS_PAGE)
async def turn_rolls(request: Request, user_id: int, sheet_id: int, page: int) -> Card:
    whose = Filter(user_id, sheet_id)
    return log_card(await request.run(rolls.page, whose, page), whose).replacing()


@click(Verb.CHANGES_PAGE)
async def turn_changes(request: Request, user_id: int, sheet_id: int, page: int) -> Card:
    return (await _changes(request, Filter(user_id, sheet_id), page)).replacing()


@click(Verb.EXPLAIN_CHANGE)
async def explain(request: Request) -> Card:
    return change_card(*await request.run(changes.explain, picked_number(request), 0))


@click(Verb.CHANGE_PAGE)
async def turn_change(request: Request, change_id: int, page: int) -> Card:
    return change_card(*await request.run(changes.explain, change_id, page)).replacing()


async def _changes(request: Request, whose: Filter, number: int) -> Card:
    page = await request.run(changes.page, whose, number)
    return changes_card("Changes", page, Verb.CHANGES_PAGE, whose.user_id, whose.sheet_id)
