"""`/league`: its start and end, its members and its standings."""

from typing import Annotated

import discord

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.noctvale.league import ending_card, joined_card, league_card, left_card, started_card
from bot.cards.noctvale.postgame import postgame_card
from bot.cards.noctvale.report import report_card
from bot.dispatch.options import Lookup, between
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import group, slash
from bot.models import limits
from bot.models.noctvale.league import MOST_BATTLES, MOST_LEAGUES
from bot.rules.noctvale.league import BATTLES, STARTING_CROWNS
from bot.services.noctvale.league import leagues, postgames, reports
from bot.services.noctvale.roster import retinues

league = group("league", "A Noctvale league: standings, and what carries from battle to battle")


@slash("start", league)
async def start(
    request: Request,
    battles: Annotated[int, between(1, MOST_BATTLES)] = BATTLES,
    crowns: Annotated[int, between(0, limits.CROWNS)] = STARTING_CROWNS,
) -> Card:
    """GM: start a league

    Args:
        battles: How many each retinue fights; 10 if left out
        crowns: What a retinue starts with, less its cost; 1,000 if left out
    """
    return started_card(await request.run(leagues.start, battles, crowns))


@slash("end", league)
async def end(request: Request) -> Card:
    """GM: end the league, and fix its standings"""
    return ending_card(await request.run(leagues.ending))


@slash("join", league)
async def join(
    request: Request, retinue: Annotated[str, Lookup(retinues.suggest_own)] | None = None
) -> Card:
    """Enter a retinue in the league, and take its starting Crowns

    Args:
        retinue: Which of yours; your active fighter's if left out
    """
    return joined_card(*await request.run(leagues.join, retinue))


@slash("leave", league)
async def leave(request: Request, player: discord.User | None = None) -> Card:
    """Take your retinue out of the league. Its results stand

    Args:
        player: For a GM: whose retinue
    """
    return left_card(*await request.run(leagues.leave, player.id if player else None))


@slash("show", league)
async def show(
    request: Request, number: Annotated[int, between(1, MOST_LEAGUES)] | None = None
) -> Card:
    """Show the standings, the results, and who has yet to play

    Args:
        number: An earlier league's; the latest if left out
    """
    card = league_card(await request.run(leagues.show, number))
    waiting = [] if number else await request.run(reports.open_for)
    return card.then(*map(report_card, waiting[:3]))


@click(Verb.LEAGUE_PAGE)
async def turn_page(request: Request, league_id: int, page: int) -> Card:
    return league_card(await request.run(leagues.by_id, league_id), page).replacing()


@click(Verb.OPEN_POSTGAME)
async def open_postgame(request: Request) -> Card:
    return postgame_card(await request.run(postgames.resume, None))


@click(Verb.END_LEAGUE)
async def confirm_end(request: Request, league_id: int) -> Card:
    view = await request.run(leagues.end, league_id)
    return Card(f"{view.league.title} is over.", private=True).replacing().then(league_card(view))
