"""The menus and buttons of a battle under way.

A pick redraws the card where it is. A deed takes the card's place, and the card comes down under
it: so it stays on the last screen, leaves no pointer, and can ping the next player.
"""

from dataclasses import replace
from functools import partial

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card, Form
from bot.cards.noctvale.battle import battle_card
from bot.cards.noctvale.condition import done_card
from bot.cards.noctvale.forms import spell_form
from bot.commands.noctvale.follow import brought_down
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.models.noctvale.attack import Done, MissingNumbers
from bot.models.noctvale.battle import NO_PICKS, BattleView, Picks, Press
from bot.rules.noctvale.battle import moves
from bot.services.noctvale.battle import turns


@click(Verb.ACTIVATE)
async def activate(request: Request, battle_id: int, step: int) -> Card:
    move = moves.Activate(picked_number(request), _picks(request).nearby)
    return _answer(*await request.run(turns.make, Press(battle_id, step), move))


@click(Verb.PICK_NEARBY)
async def pick_nearby(request: Request, battle_id: int, step: int) -> Card:
    return await _redraw(request, Press(battle_id, step), Picks(nearby=_ids(request.picked)))


@click(Verb.PICK_MOVE)
async def pick_move(request: Request, battle_id: int, step: int) -> Card:
    return await _redraw(request, Press(battle_id, step), Picks(nth(request.picked, 0)))


@click(Verb.PICK_EDGES)
async def pick_extras(request: Request, battle_id: int, step: int) -> Card:
    picks = replace(_picks(request), extras=tuple(request.picked))
    return await _redraw(request, Press(battle_id, step), picks)


@click(Verb.PICK_TARGET)
@click(Verb.CAST_UNTARGETED)
async def aim(request: Request, battle_id: int, step: int) -> Card | Form:
    picks = _picks(request)
    view, done = await request.run(turns.aim, Press(battle_id, step), picks, _ids(request.picked))
    if isinstance(done, MissingNumbers):
        return spell_form(done)
    if done is None:
        return battle_card(view, replace(picks, asking="target")).replacing()
    return _answer(view, done)


@click(Verb.RECOVER)
async def recover(request: Request, battle_id: int, step: int) -> Card:
    return _answer(*await request.run(turns.act, Press(battle_id, step), moves.Recover))


@click(Verb.BRACE)
async def brace(request: Request, battle_id: int, step: int) -> Card:
    return _answer(*await request.run(turns.act, Press(battle_id, step), moves.Brace))


@click(Verb.ASK_LOOT)
async def ask_loot(request: Request, battle_id: int, step: int, asking: int) -> Card:
    return await _redraw(request, Press(battle_id, step), Picks(asking="loot" if asking else ""))


@click(Verb.LOOT)
async def loot(request: Request, battle_id: int, step: int, helped: int) -> Card:
    search = partial(moves.Search, helped=bool(helped))
    return _answer(*await request.run(turns.act, Press(battle_id, step), search))


@click(Verb.ESCAPE)
async def ask_escape(request: Request, battle_id: int, step: int) -> Card:
    return await _redraw(request, Press(battle_id, step), Picks(asking="escape"))


@click(Verb.ANSWER_ESCAPE)
async def answer_escape(request: Request, battle_id: int, step: int, leaves: int) -> Card:
    if not leaves:
        return await _redraw(request, Press(battle_id, step), NO_PICKS)
    return _answer(*await request.run(turns.make, Press(battle_id, step), moves.ESCAPE))


@click(Verb.END_ACTIVATION)
async def end_activation(request: Request, battle_id: int, step: int) -> Card:
    return _answer(*await request.run(turns.make, Press(battle_id, step), moves.END_ACTIVATION))


@click(Verb.SPEND_OVERWATCH)
async def pass_turn(request: Request, battle_id: int, step: int) -> Card:
    return _answer(*await request.run(turns.make, Press(battle_id, step), moves.PASS))


@click(Verb.DECLINE_CLEAVE)
async def decline(request: Request, battle_id: int, step: int) -> Card:
    return _answer(*await request.run(turns.make, Press(battle_id, step), moves.DECLINE))


@click(Verb.NEXT_ROUND)
async def next_round(request: Request, battle_id: int, step: int) -> Card:
    return _answer(*await request.run(turns.make, Press(battle_id, step), moves.NEXT_ROUND))


@click(Verb.TAKE_BACK)
async def take_back(request: Request, battle_id: int, step: int) -> Card:
    return battle_card(await request.run(turns.take_back, Press(battle_id, step))).replacing()


def _picks(request: Request) -> Picks:
    move, extras = request.shown_picked(Verb.PICK_MOVE), request.shown_picked(Verb.PICK_EDGES)
    return Picks("".join(move), tuple(extras), _ids(request.shown_picked(Verb.PICK_NEARBY)))


def _ids(values: list[str]) -> tuple[int, ...]:
    return tuple(map(read_number, values))


async def _redraw(request: Request, press: Press, picks: Picks) -> Card:
    return battle_card(await request.run(turns.look, press), picks).replacing()


def _answer(view: BattleView, done: Done) -> Card:
    deed = done_card(done)
    if deed is None or (view.battle.open_attacks and not view.result):
        return battle_card(view).replacing().then(deed)
    return deed.replacing().then(brought_down(view))
