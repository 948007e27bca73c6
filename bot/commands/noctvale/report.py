"""`/league report` and `/league correct`, and the menus of their card."""

from collections.abc import Callable
from typing import Annotated

import discord

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card
from bot.cards.noctvale.report import SETTINGS, report_card
from bot.commands.noctvale.battle import Location, Scenario
from bot.commands.noctvale.league import league
from bot.dispatch import live
from bot.dispatch.options import Lookup, OneOf
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.dispatch.slash import slash
from bot.models.noctvale.battle import Press
from bot.models.noctvale.report import Claim, Report
from bot.models.noctvale.result import Result
from bot.rules.noctvale import report as rules
from bot.rules.noctvale.report import Part
from bot.rules.noctvale.result import FINDS
from bot.services.noctvale.league import corrections, reports

live.drawn_by(Report, lambda _, report: report, report_card)


@slash("report", league)
async def report(
    request: Request,
    opponent: discord.User,
    result: Annotated[Claim, OneOf(Claim)],
    scenario: Scenario | None = None,
    location: Location | None = None,
) -> Card:
    """Report a battle fought on a real table

    Args:
        opponent: Whom you fought, and who confirms it
        result: How it went for you
        scenario: One of the book's, or a name of your own
        location: Where it was fought; the scenario's, or rolled, if left out
    """
    return report_card(await request.run(reports.tell, opponent.id, result, scenario, location))


@slash("correct", league)
async def correct(
    request: Request,
    battle: Annotated[str, Lookup(corrections.suggest)],
    scenario: Scenario | None = None,
    location: Location | None = None,
) -> Card:
    """GM: correct a result of the league

    Args:
        battle: Which one, by its number in /league show
        scenario: The right scenario, if that is what was wrong
        location: The right location, if that is what was wrong
    """
    return report_card(await request.run(corrections.correct, battle, scenario, location))


@click(Verb.REPORT_PART)
async def pick_part(request: Request, report_id: int, step: int) -> Card:
    found = await request.run(reports.pressed, Press(report_id, step))
    return report_card(found, nth([*Part], picked_number(request))).replacing()


@click(Verb.REPORT_STATE)
async def mark(request: Request, report_id: int, step: int, side: int, number: int) -> Card:
    part, ids = nth([*Part], number), [read_number(each) for each in request.picked]
    return await _amend(
        request, Press(report_id, step), lambda it: rules.with_states(it, side, part, ids), part
    )


@click(Verb.REPORT_WHOSE_FALL)
async def pick_fall(request: Request, report_id: int, step: int) -> Card:
    found = await request.run(reports.pressed, Press(report_id, step))
    return report_card(found, asking=picked_number(request)).replacing()


@click(Verb.REPORT_BLOW)
async def credit(request: Request, report_id: int, step: int, fighter_id: int) -> Card:
    by = picked_number(request)
    return await _amend(
        request, Press(report_id, step), lambda it: rules.with_fall(it, fighter_id, by)
    )


@click(Verb.REPORT_LOOT)
async def add_loot(request: Request, report_id: int, step: int, side: int) -> Card:
    found = nth([*FINDS, None], picked_number(request))
    return await _amend(
        request, Press(report_id, step), lambda it: rules.with_loot(it, side, found), Part.LOOT
    )


@click(Verb.REPORT_WINNER)
async def name_winner(request: Request, report_id: int, step: int) -> Card:
    side = nth([0, 1, None], picked_number(request))
    return await _amend(request, Press(report_id, step), lambda it: rules.with_winner(it, side))


@click(Verb.REPORT_SETTING)
async def name_setting(request: Request, report_id: int, step: int, which: int) -> Card:
    what, names = nth([*SETTINGS.items()], which)
    given = {what: nth(names, picked_number(request))}
    return await _amend(
        request, Press(report_id, step), lambda it: rules.with_setting(it, **given), Part.SETTING
    )


@click(Verb.CONFIRM_REPORT)
async def confirm(request: Request, report_id: int, step: int) -> Card:
    return _redraw(await request.run(reports.confirm, Press(report_id, step)))


@click(Verb.DISPUTE_REPORT)
async def dispute(request: Request, report_id: int, step: int) -> Card:
    return _redraw(await request.run(reports.dispute, Press(report_id, step)))


@click(Verb.SETTLE_REPORT)
async def settle(request: Request, report_id: int, step: int) -> Card:
    return _redraw(await request.run(corrections.settle, Press(report_id, step)))


@click(Verb.WITHDRAW_REPORT)
async def withdraw(request: Request, report_id: int, step: int) -> Card:
    return _redraw(await request.run(reports.withdraw, Press(report_id, step)))


async def _amend(
    request: Request, press: Press, mark: Callable[[Result], Result], part: Part = Part.OUT
) -> Card:
    return report_card(await request.run(reports.amend, press, mark), part).replacing()


def _redraw(now: Report) -> Card:
    return report_card(now).replacing()
