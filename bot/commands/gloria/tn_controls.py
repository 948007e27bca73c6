"""`/tn show`, which for a GM builds the TN and makes a call with no typing."""

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card
from bot.cards.gloria.call import called_card
from bot.cards.gloria.tn import cleared_card, scene_card, tn_card
from bot.cards.gloria.tn_controls import STEPS, call_menus, controls_card
from bot.cards.text import mention
from bot.commands.gloria.tn import tn
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number, ticks
from bot.dispatch.slash import slash
from bot.models.gloria.call import Mode
from bot.services.gloria import calls, drift, scenes, tn_controls
from bot.services.scope import Scope


@slash("show", tn)
async def show(request: Request) -> Card:
    """Show the TN here; a GM gets its controls"""
    return await _card(request)


@click(Verb.TN_PAGE)
async def turn_page(request: Request, page: int) -> Card:
    return (await _card(request, page=page)).replacing()


@click(Verb.TN_CONTROLS)
async def open_controls(request: Request, shelf: int) -> Card:
    await request.run(Scope.require_gm)
    return (await _card(request, shelf)).replacing()


@click(Verb.STEP_TN)
async def step(request: Request, way: int, shelf: int) -> Card:
    await request.run(tn_controls.step, nth(STEPS, way))
    return (await _card(request, shelf)).replacing()


@click(Verb.PICK_TN)
async def pick_base(request: Request, shelf: int) -> Card:
    await request.run(tn_controls.set_base, picked_number(request))
    return (await _card(request, shelf)).replacing()


@click(Verb.TICK_TN)
async def tick(request: Request, shelf: int) -> Card:
    await request.run(tn_controls.tick, *ticks(request, Verb.TICK_TN))
    return (await _card(request, shelf)).replacing()


@click(Verb.HIDE_TN)
async def hide(request: Request, hidden: int) -> Card:
    view = await request.run(scenes.hide_scene, hidden=bool(hidden))
    card = (await _card(request, revealed=not hidden)).replacing()
    return card.then(tn_card(view) if view and view.target else None)


@click(Verb.CLEAR_TN)
async def clear(request: Request) -> Card:
    cleared = cleared_card(await request.run(scenes.clear, None))
    return (await _card(request)).replacing().then(None if cleared.private else cleared)


@click(Verb.OPEN_CALL_MENUS)
async def open_call(request: Request) -> Card:
    return await _menus(request, [], [])


@click(Verb.PICK_CALLED)
async def pick_players(request: Request) -> Card:
    return await _menus(request, request.shown_picked(Verb.PICK_CALL_MODE), request.picked)


@click(Verb.PICK_CALL_MODE)
async def pick_mode(request: Request) -> Card:
    return await _menus(request, request.picked, request.shown_picked(Verb.PICK_CALLED))


@click(Verb.CALL_FOR)
async def call_for(request: Request, _menu: int) -> Card:
    players = (mention(read_number(each)) for each in request.shown_picked(Verb.PICK_CALLED))
    called = await request.run(
        calls.call,
        nth(request.picked, 0),
        tn=None,
        typed_modifiers=None,
        alternative=None,
        against=None,
        against_test=None,
        players=" ".join(players),
        reason=None,
        mode=_mode(request.shown_picked(Verb.PICK_CALL_MODE)),
    )
    return (await _card(request)).replacing().then(called_card(called))


async def _card(request: Request, shelf: int = 0, page: int = 0, *, revealed: bool = False) -> Card:
    if controls := await request.run(tn_controls.show, shelf):
        return controls_card(controls, await request.run(drift.find, revealed=revealed), page)
    return scene_card(await request.run(scenes.show), page)


async def _menus(request: Request, modes: list[str], players: list[str]) -> Card:
    choices = await request.run(tn_controls.call_choices)
    return call_menus(choices, _mode(modes), list(map(read_number, players))).replacing()


def _mode(picked: list[str]) -> Mode:
    return next((each for each in Mode if each in picked), Mode.OPEN)
