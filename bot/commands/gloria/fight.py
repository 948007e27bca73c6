"""`/fight`, and the buttons of its card."""

from dataclasses import replace
from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.errors import no_sheet_card
from bot.cards.events import told
from bot.cards.gloria.fight import ended_card, fight_card, hidden_card
from bot.cards.gloria.fight_tools import tools_card
from bot.cards.gloria.roll import rolled_card
from bot.cards.text import escape
from bot.commands.gloria.options import Who
from bot.dispatch import live, resume
from bot.dispatch.options import Lookup, Name, between
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.dispatch.slash import group, slash
from bot.errors import NoSheet
from bot.models.gloria.fight import ORDER, Fight
from bot.models.gloria.fight_view import Press, Turned
from bot.models.wanted import Options
from bot.services import sheets
from bot.services.gloria import calls, fight_roster, fight_views, fights

Order = Annotated[int, between(-ORDER, ORDER)]

fight = group("fight", "A Gloria Nocturna fight: order, turns, harm and conditions")
live.drawn_by(Fight, fight_views.view, fight_card)


@slash("start", fight)
async def start(
    request: Request,
    name: Name | None = None,
    test: Annotated[str, Lookup(calls.suggest_tests)] | None = None,
    reroll: bool = False,
) -> Card:
    """GM: start a fight here, on a card that players join

    Args:
        name: What to call it
        test: The test that sets the order; Reflexes if left out
        reroll: Roll the order again for each round
    """
    return fight_card(await request.run(fights.start, name, test, reroll))


@slash("join", fight)
async def join(request: Request, order: Order | None = None, character: Who | None = None) -> Card:
    """Take a place in the fight here

    Args:
        order: Your total, if you rolled real dice. With it, a GM can move a character
    """
    _, summary, rolled = await request.run(fight_roster.join, None, character, order)
    return rolled_card(rolled) if rolled else Card(escape(told(summary)))


@slash("show", fight)
async def show(request: Request) -> Card:
    """Bring the fight's card to the foot of the channel"""
    view, onlooker = await request.run(fights.show)
    return replace(fight_card(view), private=onlooker)


@slash("next", fight)
async def next_turn(request: Request) -> Card:
    """GM: begin the first round, or pass the turn on"""
    turned = await request.run(fights.next_turn, None)
    return fight_card(turned.fight).then(hidden_card(turned))


@slash("end", fight)
async def end(request: Request) -> Card:
    """GM: end the fight here, and its conditions with it"""
    view = await request.run(fights.end, None)
    return Card(ended_card(view).text).then(replace(ended_card(view), at=view.card))


@click(Verb.JOIN_FIGHT)
async def press_join(request: Request, fight_id: int) -> Card:
    try:
        return await _join(request, fight_id)
    except NoSheet as error:
        wanted: Options = {"fight_id": fight_id}
        wanted_id = await request.run(sheets.remember_wanted, Verb.JOIN_FIGHT, wanted)
        return no_sheet_card(error, wanted_id)


async def _join(request: Request, fight_id: int) -> Card:
    """The total shows on the fight's card, which the roll's own would push up the channel."""
    _, _, rolled = await request.run(fight_roster.join, fight_id, None, None)
    assert rolled
    assert rolled.shown
    return replace(rolled_card(rolled), private=not rolled.shown.divine)


resume.COMMANDS[Verb.JOIN_FIGHT] = _join


@click(Verb.ROLL_IN_FIGHT)
async def roll(request: Request, fight_id: int, step: int, seat: int, _row: int) -> Card:
    press = Press(fight_id, step, seat)
    rolled, view = await request.run(fights.roll, press, nth(request.picked, 0))
    return rolled_card(rolled).then(fight_card(view))


@click(Verb.AIM)
async def aim(request: Request, fight_id: int, step: int, seat: int) -> Card:
    view = await request.run(fights.aim, Press(fight_id, step, seat), picked_number(request))
    return fight_card(view).replacing() if request.pressed_card else fight_card(view)


@click(Verb.END_TURN)
async def end_turn(request: Request, fight_id: int, step: int, seat: int) -> Card:
    return _turned(request, await request.run(fights.end_turn, Press(fight_id, step, seat)))


@click(Verb.DELAY)
async def delay(request: Request, fight_id: int, step: int, seat: int) -> Card:
    return _turned(request, await request.run(fights.delay, Press(fight_id, step, seat)))


@click(Verb.NEXT_TURN)
async def press_next(request: Request, fight_id: int, step: int, seat: int) -> Card:
    turned = await request.run(fights.next_turn, Press(fight_id, step, seat))
    return await _turned_in_tools(request, turned)


@click(Verb.LAST_TURN)
async def back(request: Request, fight_id: int, step: int, seat: int) -> Card:
    turned = await request.run(fights.back, Press(fight_id, step, seat))
    return await _turned_in_tools(request, turned)


def _turned(request: Request, turned: Turned) -> Card:
    """The card comes down the channel when the turn is a player's."""
    card = fight_card(turned.fight)
    card = card if turned.fight.seat or not request.pressed_card else card.replacing()
    return card.then(hidden_card(turned))


async def _turned_in_tools(request: Request, turned: Turned) -> Card:
    if request.pressed_card:  # older releases had these buttons on the table's card
        return _turned(request, turned)
    tools = tools_card(await request.run(fights.peek, turned.fight.id))
    return tools.replacing().then(fight_card(turned.fight), hidden_card(turned))
