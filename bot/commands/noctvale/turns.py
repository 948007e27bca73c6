"""The menus and buttons of a battle under way.

A pick redraws the card where it is. A deed takes the card's place, and the card comes down under
it: so it stays on the last screen, leaves no pointer, and can ping the next player.
"""

from dataclasses import replace

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card, Form
from bot.cards.noctvale.attack import attack_cards
from bot.cards.noctvale.battle import battle_card
from bot.cards.noctvale.battle_controls import loot_controls
from bot.cards.noctvale.condition import hurl_card, rising_card
from bot.cards.noctvale.forms import spell_form
from bot.cards.noctvale.loot import search_card
from bot.cards.text import escape, mention
from bot.commands.noctvale.follow import brought_down
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.models.noctvale.attack import MissingNumbers
from bot.models.noctvale.battle import BattleView, Press
from bot.models.noctvale.check import Rising
from bot.models.noctvale.stunt import Hurl
from bot.services.noctvale.battle import turns


@click(Verb.ACTIVATE)
async def activate(request: Request, battle_id: int, step: int) -> Card:
    view = await request.run(turns.activate, Press(battle_id, step), picked_number(request))
    return _redraw(view)


@click(Verb.PICK_NEARBY)
async def pick_nearby(request: Request, battle_id: int, step: int) -> Card:
    return _redraw(await request.run(turns.pick_nearby, Press(battle_id, step), _ids(request)))


@click(Verb.PICK_MOVE)
async def pick_move(request: Request, battle_id: int, step: int) -> Card:
    move = nth(request.picked, 0)
    return _redraw(await request.run(turns.pick_move, Press(battle_id, step), move))


@click(Verb.PICK_EDGES)
async def pick_edges(request: Request, battle_id: int, step: int) -> Card:
    return _redraw(await request.run(turns.pick_edges, Press(battle_id, step), request.picked))


@click(Verb.PICK_TARGET)
async def pick_target(request: Request, battle_id: int, step: int) -> Card | Form:
    return await _act(request, Press(battle_id, step), _ids(request))


@click(Verb.CAST_UNTARGETED)
async def cast(request: Request, battle_id: int, step: int) -> Card | Form:
    return await _act(request, Press(battle_id, step), [])


@click(Verb.RECOVER)
async def recover(request: Request, battle_id: int, step: int) -> Card:
    view, rising = await request.run(turns.recover, Press(battle_id, step))
    return _under(rising_card(rising), view)


@click(Verb.BRACE)
async def brace(request: Request, battle_id: int, step: int) -> Card:
    view, news = await request.run(turns.brace, Press(battle_id, step))
    return _under(Card(escape(news)), view)


@click(Verb.ASK_LOOT)
async def ask_loot(request: Request, battle_id: int, step: int, asking: int) -> Card:
    view = await request.run(turns.about_to_loot, Press(battle_id, step))
    return replace(_redraw(view), rows=loot_controls(view)) if asking else _redraw(view)


@click(Verb.LOOT)
async def loot(request: Request, battle_id: int, step: int, helped: int) -> Card:
    view, search = await request.run(turns.loot, Press(battle_id, step), bool(helped))
    card = search_card(search)
    return _redraw(view).then(card) if view.held and not view.result else _under(card, view)


@click(Verb.END_ACTIVATION)
async def end_activation(request: Request, battle_id: int, step: int) -> Card:
    view, fighter = await request.run(turns.finish, Press(battle_id, step))
    return _under(Card(f"{escape(fighter.name)}'s activation ends."), view)


@click(Verb.ESCAPE)
async def ask_escape(request: Request, battle_id: int, step: int) -> Card:
    return _redraw(await request.run(turns.ask_escape, Press(battle_id, step), True))


@click(Verb.ANSWER_ESCAPE)
async def answer_escape(request: Request, battle_id: int, step: int, leaves: int) -> Card:
    if not leaves:
        return _redraw(await request.run(turns.ask_escape, Press(battle_id, step), False))
    view, fighter = await request.run(turns.escape, Press(battle_id, step))
    return _under(Card(f"{escape(fighter.name)} escapes."), view)


@click(Verb.SPEND_OVERWATCH)
async def pass_turn(request: Request, battle_id: int, step: int) -> Card:
    view = await request.run(turns.pass_turn, Press(battle_id, step))
    passer = view.battle.sides[1 - view.battle.turn]
    return _under(Card(f"{mention(passer.user_id)} spends a Pass token."), view)


@click(Verb.NEXT_ROUND)
async def next_round(request: Request, battle_id: int, step: int) -> Card:
    return _redraw(await request.run(turns.next_round, Press(battle_id, step)))


async def _act(request: Request, press: Press, target_ids: list[int]) -> Card | Form:
    view, deed = await request.run(turns.act, press, target_ids)
    if isinstance(deed, MissingNumbers):
        return spell_form(deed)
    if isinstance(deed, list):
        card = attack_cards(deed)
    elif isinstance(deed, Rising):
        card = rising_card(deed)
    else:
        card = hurl_card(deed) if isinstance(deed, Hurl) else Card(escape(deed))
    return _redraw(view).then(card) if view.held and not view.result else _under(card, view)


def _ids(request: Request) -> list[int]:
    return [read_number(each) for each in request.picked]


def _under(deed: Card, view: BattleView) -> Card:
    return deed.replacing().then(brought_down(view))


def _redraw(view: BattleView) -> Card:
    return battle_card(view).replacing()
