"""`/help` and `/rules`."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from discord import app_commands

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.help import Usage, first_steps
from bot.cards.library import Library
from bot.dispatch.options import Lookup
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth
from bot.dispatch.screens import SCREENS
from bot.dispatch.slash import TOP_LEVEL, Command, game_of, slash
from bot.models.game import Game
from bot.services.scope import Scope


def _suggest_help(scope: Scope, typed: str) -> list[str]:
    return library(scope.game).suggest_help(typed)


def _suggest_rules(scope: Scope, typed: str) -> list[str]:
    return library(scope.game).suggest_rules(typed)


@slash("help")
async def show_help(
    request: Request, topic: Annotated[str, Lookup(_suggest_help)] | None = None
) -> Card:
    """First steps for players and GMs, and how to use each command

    Args:
        topic: A guide, a command, or any word on a card or a button
    """
    game = await request.run(_game)
    return library(game).help(topic or first_steps(game))


@click(Verb.HELP_TOPIC)
async def pick_help(request: Request) -> Card:
    return (await show_help(request, nth(request.picked, 0))).replacing()


@slash("rules")
async def show_rules(request: Request, topic: Annotated[str, Lookup(_suggest_rules)]) -> Card:
    """A rule of the game, in brief

    Args:
        topic: A rule, a skill, or any word on a card
    """
    return library(await request.run(_game)).rules(topic)


@click(Verb.RULES_TOPIC)
async def pick_rule(request: Request) -> Card:
    return (await show_rules(request, nth(request.picked, 0))).replacing()


def _game(scope: Scope) -> Game:
    return scope.game


@cache
def library(game: Game) -> Library:
    """Read on first use, when every command has been declared."""
    tree = [_usage(each, game) for each in TOP_LEVEL if game_of(each.name).meets(game)]
    return Library(game, sorted(tree, key=lambda usage: usage.name), _labels(game))


def _labels(game: Game) -> Iterator[tuple[str, str]]:
    """The words on `/play`, each with the command that it stands for."""
    for screen in SCREENS.values():
        if screen.game.meets(game):
            yield screen.title, "/play"
            yield from ((job.label, f"/{job.command}") for job in screen.jobs)


def _usage(command: Command | app_commands.Group, game: Game) -> Usage:
    name = f"/{command.qualified_name}"
    if isinstance(command, app_commands.Group):
        played = (each for each in command.commands if game_of(each.qualified_name).meets(game))
        return Usage(name, command.description, commands=[_usage(each, game) for each in played])
    options = [Usage(o.display_name, o.description, not o.required) for o in command.parameters]
    return Usage(name, command.description, options=options)
