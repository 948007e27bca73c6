"""`/battle`, and the buttons that begin one."""

from dataclasses import replace
from typing import Annotated

import discord

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.noctvale.attack import attack_card
from bot.cards.noctvale.battle import battle_card
from bot.cards.noctvale.result import result_card
from bot.commands.noctvale.options import Who
from bot.dispatch import live
from bot.dispatch.options import Lookup
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth
from bot.dispatch.slash import group, slash
from bot.errors import UserError
from bot.models.noctvale.battle import Battle, BattleView, Press
from bot.models.noctvale.result import Result
from bot.services.noctvale.battle import battles
from bot.services.noctvale.league import scenarios
from bot.services.noctvale.roster import retinues

Scenario = Annotated[str, Lookup(scenarios.SCENARIO_NAMES)]
Location = Annotated[str, Lookup(scenarios.LOCATION_NAMES)]

battle = group("battle", "A Noctvale battle between two retinues")
live.drawn_by(Battle, battles.view, battle_card)
live.kept_last(Battle, battles.due)


@slash("start", battle)
async def start(
    request: Request,
    opponent: discord.User,
    retinue: Annotated[str, Lookup(retinues.suggest_own)] | None = None,
    scenario: Scenario | None = None,
    location: Location | None = None,
    friendly: bool = False,
) -> Card:
    """Challenge a player to a battle

    Args:
        opponent: Whom to fight
        retinue: Which of yours; your active fighter's if left out
        scenario: One of the book's, or a name of your own
        location: Where it is fought; the scenario's, or rolled, if left out
        friendly: It does not count for the league, and leaves no mark
    """
    if opponent.bot:
        raise UserError("A bot cannot lead a retinue. Pick a person.")
    view = await request.run(battles.challenge, opponent.id, retinue, scenario, location, friendly)
    return battle_card(view)


@slash("show", battle)
async def show(request: Request, player: discord.User | None = None) -> Card:
    """Post the battle card again, at the foot of the channel

    Args:
        player: Whose battle; yours if left out
    """
    found = await request.run(battles.show, player.id if player else None)
    if isinstance(found, Result):
        return result_card(found)
    view, waiting = found
    card = battle_card(view)
    if not await request.run(battles.has_part, view.battle):  # the table's card stays put
        return replace(card, private=True, rows=())
    return card.then(*map(attack_card, waiting))


@slash("join", battle)
async def join(
    request: Request, fighter: Who, neutral: bool = False, player: discord.User | None = None
) -> Card:
    """Bring another fighter, or a neutral one, into a battle

    Args:
        fighter: Who joins
        neutral: It is on neither side, and acts by typed commands at any time
        player: For a GM: whose battle
    """
    player_id = player.id if player else None
    return battle_card(await request.run(battles.join, fighter, neutral, player_id))


@slash("concede", battle)
async def concede(request: Request) -> Card:
    """Give up your battle, so that your opponent wins"""
    return battle_card(await request.run(battles.concede))


@slash("end", battle)
async def end(
    request: Request,
    player: discord.User | None = None,
    winner: discord.User | None = None,
    draw: bool = False,
) -> Card:
    """End a battle, or withdraw a challenge

    Args:
        player: For a GM: whose battle
        winner: Who won by the scenario; nobody if left out
        draw: It is a draw. With neither, a league battle does not count
    """
    player_id, winner_id = (each.id if each else None for each in (player, winner))
    return battle_card(await request.run(battles.end, player_id, winner_id, draw))


@click(Verb.ACCEPT_BATTLE)
async def accept(request: Request, battle_id: int, step: int) -> Card:
    return _redraw(await request.run(battles.accept, Press(battle_id, step), None))


@click(Verb.ACCEPT_WITH)
async def accept_with(request: Request, battle_id: int, step: int) -> Card:
    retinue = nth(request.picked, 0)
    return _redraw(await request.run(battles.accept, Press(battle_id, step), retinue))


@click(Verb.DECLINE_BATTLE)
async def decline(request: Request, battle_id: int, step: int) -> Card:
    return _redraw(await request.run(battles.decline, Press(battle_id, step)))


@click(Verb.AUTO_DEFENCE)
async def auto_defence(request: Request, battle_id: int, step: int) -> Card:
    return _redraw(await request.run(battles.toggle_automatic, Press(battle_id, step)))


def _redraw(view: BattleView) -> Card:
    return battle_card(view).replacing()
