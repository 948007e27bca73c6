"""What a GM does to those in a fight, by command or from the private card."""

from dataclasses import replace
from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card, Form
from bot.cards.gloria.fight import ended_card
from bot.cards.gloria.fight_tools import (
    condition_form,
    done_card,
    entry_form,
    foes_form,
    tools_card,
)
from bot.cards.gloria.roll import rolled_card
from bot.commands.gloria.fight import Order, fight
from bot.commands.gloria.options import Tn
from bot.dispatch import live
from bot.dispatch.options import Lookup, Shift, between
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.dispatch.slash import slash
from bot.formats.text import read_int
from bot.models.gloria.fight import HARM, ROUNDS, SIDE, Combatant, Foes
from bot.models.gloria.fight_view import Done
from bot.services.gloria import fight_edits, fight_roster, fights
from bot.services.gloria.fight_edits import Picked
from bot.services.scope import Scope

Someone = Annotated[str, Lookup(fight_edits.suggest)]
Several = Annotated[str, Lookup(fight_edits.suggest_several)]

live.drawn_by(Combatant, fight_edits.picked, lambda picked: tools_card(*picked))


@slash("add", fight)
async def add(
    request: Request,
    foe: Annotated[str, Lookup(fight_roster.suggest_foes)],
    count: Annotated[int, between(1, SIDE)] = 1,
    order: Order | None = None,
    harm: Annotated[int, between(0, HARM)] = 0,
    hidden: bool = False,
    tn: Tn | None = None,
    limit: Annotated[int, between(1, HARM)] | None = None,
) -> Card:
    """GM: add a foe to the fight, or a handful who act together

    Args:
        foe: An NPC, or any name
        count: How many; they are numbered
        order: Their place in the order; rolled if left out
        harm: The harm that each starts with
        hidden: Keep them off the players' card until you reveal them
        tn: The base TN of tests aimed at them; players are not told it
        limit: The harm at which each is defeated
    """
    foes = Foes(foe, count, order, harm, hidden, tn, limit)
    done = await request.run(fight_roster.add, None, foes)
    return tools_card(done.fight, news=done.summary)


@slash("harm", fight)
async def harm(
    request: Request, who: Several, amount: Annotated[int, between(-HARM, HARM)]
) -> Card:
    """GM: count harm against someone in the fight

    Args:
        who: A character or a foe, or several with commas between
        amount: How much; negative takes it away
    """
    return done_card(await request.run(fight_edits.harm, who, amount))


@slash("condition", fight)
async def condition(
    request: Request,
    who: Several,
    name: Annotated[str, Lookup(fight_edits.suggest_conditions)],
    modifier: Shift = 0,
    rounds: Annotated[int, between(1, ROUNDS)] | None = None,
    remove: bool = False,
) -> Card:
    """GM: lay a condition on someone in the fight, or take one off

    Args:
        who: A character or a foe, or several with commas between
        name: Such as dazed, prone or aiming
        modifier: What it adds to their TNs; negative is Advantage
        rounds: For how many of their turns; the whole fight if left out
        remove: Take it off now
    """
    if remove:
        return done_card(await request.run(fight_edits.relieve, who, name))
    return done_card(await request.run(fight_edits.afflict, who, name, modifier, rounds))


@slash("remove", fight)
async def remove(request: Request, who: Someone) -> Card:
    """GM: take someone out of the fight

    Args:
        who: A character or a foe
    """
    return done_card(await request.run(fight_edits.remove, who))


@click(Verb.FIGHT_TOOLS)
async def tools(request: Request, fight_id: int) -> Card:
    return _privately(request, tools_card(await request.run(fights.peek, fight_id)))


@click(Verb.PICK_ENTRY)
async def pick(request: Request, fight_id: int, _row: int) -> Card:
    view = await request.run(fights.peek, fight_id)
    return _privately(request, tools_card(view, picked_number(request)))


@click(Verb.OPEN_FOES)
async def open_foes(request: Request, fight_id: int) -> Form:
    return foes_form((await request.run(fights.peek, fight_id)).id)


@click(Verb.OPEN_HIDDEN_FOES)
async def open_hidden_foes(request: Request, fight_id: int) -> Form:
    return foes_form((await request.run(fights.peek, fight_id)).id, hidden=True)


@click(Verb.ADD_FOES)
async def add_foes(request: Request, fight_id: int) -> Card:
    # An older release's form asked this, and may still be open.
    return await _add_foes(request, fight_id, hidden=request.form.get("sight") == "hidden")


@click(Verb.ADD_HIDDEN_FOES)
async def add_hidden_foes(request: Request, fight_id: int) -> Card:
    return await _add_foes(request, fight_id, hidden=True)


async def _add_foes(request: Request, fight_id: int, *, hidden: bool) -> Card:
    count, order, tn, limit = await _numbers(request, "count", "order", "tn", "limit")
    name = request.form.get("name", "")
    foes = Foes(name, 1 if count is None else count, order, 0, hidden, tn, limit)
    return _redraw(request, await request.run(fight_roster.add, fight_id, foes))


@click(Verb.HARM_FROM_ROLL)
async def harm_from_roll(request: Request, roll_id: int) -> Card:
    done = await request.run(fight_edits.harm_from_roll, roll_id)
    return tools_card(done.fight, done.entry_id, done.summary)


@click(Verb.HARM_ENTRY)
async def step_harm(request: Request, entry_id: int, step: int, up: int) -> Card:
    done = await request.run(fight_edits.harm, Picked(entry_id, step), 1 if up else -1)
    return _redraw(request, done)


@click(Verb.OPEN_ENTRY)
async def open_entry(request: Request, entry_id: int) -> Form:
    return entry_form(await request.run(fight_edits.look, entry_id), entry_id)


@click(Verb.SAVE_ENTRY)
async def save_entry(request: Request, entry_id: int, step: int) -> Card:
    order, total, tn, limit = await _numbers(request, "order", "harm", "tn", "limit")
    who, name = Picked(entry_id, step), request.form.get("name", "")
    done = await request.run(fight_edits.amend, who, name, order or 0, total or 0, tn, limit)
    return _redraw(request, done)


@click(Verb.OPEN_CONDITION)
async def open_condition(request: Request, entry_id: int) -> Form:
    return condition_form(await request.run(fight_edits.look, entry_id), entry_id)


@click(Verb.SAVE_CONDITION)
async def save_condition(request: Request, entry_id: int, step: int) -> Card:
    who, (amount, rounds) = Picked(entry_id, step), await _numbers(request, "modifier", "rounds")
    name = request.form.get("name", "")
    return _redraw(request, await request.run(fight_edits.afflict, who, name, amount or 0, rounds))


@click(Verb.END_CONDITION)
async def end_condition(request: Request, entry_id: int, step: int) -> Card:
    name = nth(request.picked, 0)
    return _redraw(request, await request.run(fight_edits.relieve, Picked(entry_id, step), name))


@click(Verb.HIDE_FOE)
async def hide_or_reveal(request: Request, entry_id: int, step: int) -> Card:
    return _redraw(request, await request.run(fight_edits.hide_or_reveal, Picked(entry_id, step)))


@click(Verb.REMOVE_ENTRY)
async def remove_entry(request: Request, entry_id: int, step: int) -> Card:
    return _redraw(request, await request.run(fight_edits.remove, Picked(entry_id, step)))


@click(Verb.ROLL_FOR_ENTRY)
async def roll(request: Request, entry_id: int, step: int, _row: int) -> Card:
    test = nth(request.picked, 0)
    rolled, done = await request.run(fight_edits.roll, Picked(entry_id, step), test)
    return _redraw(request, done).then(rolled_card(rolled))


@click(Verb.END_FIGHT)
async def end(request: Request, fight_id: int) -> Card:
    view = await request.run(fights.end, fight_id)
    told = Card("The fight is over. `/undo` brings it back.", private=True)
    return _privately(request, told).then(replace(ended_card(view), at=view.card))


async def _numbers(request: Request, *keys: str) -> list[int | None]:
    """A form's numbers, with None for one left empty."""
    await request.run(Scope.require_gm)
    return [read_int(text) if (text := request.form.get(key)) else None for key in keys]


def _redraw(request: Request, done: Done) -> Card:
    return _privately(request, tools_card(done.fight, done.entry_id, done.summary))


def _privately(request: Request, card: Card) -> Card:
    """In place of a private card, but never of the table's."""
    return card if request.pressed_card else card.replacing()
