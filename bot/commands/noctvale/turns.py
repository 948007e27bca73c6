"""The menus and buttons of a battle under way.

A pick redraws the card where it is. A roll takes the card's place, and the card comes down under
it: so it stays on the last screen, and leaves no pointer.
"""

from dataclasses import replace
from functools import partial

from bot.cards.actions import Verb, read_number, turned
from bot.cards.card import Card, Form
from bot.cards.noctvale.battle import battle_card
from bot.cards.noctvale.battle_controls import fact_code
from bot.cards.noctvale.condition import done_card
from bot.cards.noctvale.forms import spell_form
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.models.noctvale.attack import Done, MissingNumbers
from bot.models.noctvale.battle import NO_PICKS, BattleView, Picks, Press
from bot.models.record import NOBODY
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.rows import FACTS
from bot.services.noctvale.battle import turns

_UNANNOUNCED = {"battle.passed", "battle.activation-ended", "action.braced", "effect.used"}
"""The battle's own card tells enough of these."""
_FACTS = {fact_code(each): each for each in FACTS}


@click(Verb.ACTIVATE)
async def activate(request: Request, battle_id: int, step: int) -> Card:
    picks = _picks(request)
    move = moves.Activate(picked_number(request), picks.nearby, facts=picks.facts)
    return _answer(*await request.run(turns.make, Press(battle_id, step), move))


@click(Verb.PICK_NEARBY)
async def pick_nearby(request: Request, battle_id: int, step: int) -> Card:
    picks = replace(_picks(request), nearby=_ids(request.picked))
    return await _redraw(request, Press(battle_id, step), picks)


@click(Verb.PICK_MOVE)
async def pick_move(request: Request, battle_id: int, step: int) -> Card | Form:
    press, shown, (keys, start) = Press(battle_id, step), _picks(request), turned(request.picked)
    if start is not None:
        return await _redraw(request, press, replace(shown, page=(Verb.PICK_MOVE, start)))
    picks = Picks(nth(keys, 0), fighter_id=shown.fighter_id)
    return _aimed(await request.run(turns.choose, press, picks), picks)


@click(Verb.PICK_EDGES)
async def pick_extras(request: Request, battle_id: int, step: int) -> Card | Form:
    press, (keys, start) = Press(battle_id, step), turned(request.picked)
    picks = _picks(request, keys)
    if start is not None:
        return await _redraw(request, press, replace(picks, page=(Verb.PICK_EDGES, start)))
    return _aimed(await request.run(turns.choose, press, picks), picks)


@click(Verb.TICK_FACT)
async def tick_fact(request: Request, battle_id: int, step: int, code: int, ticked: int) -> Card:
    picks, fact = _picks(request), _FACTS.get(code)
    facts = tuple(each for each in FACTS if (ticked if each == fact else each in picks.facts))
    return await _redraw(request, Press(battle_id, step), replace(picks, facts=facts))


@click(Verb.PICK_TARGET)
@click(Verb.CAST_UNTARGETED)
async def aim(request: Request, battle_id: int, step: int) -> Card | Form:
    press, picks, (ids, start) = Press(battle_id, step), _picks(request), turned(request.picked)
    picks = replace(picks, targets=_ids(ids)) if request.picked else picks
    if start is not None:
        return await _redraw(request, press, replace(picks, page=(Verb.PICK_TARGET, start)))
    return _aimed(await request.run(turns.aim, press, picks), replace(picks, asking="target"))


@click(Verb.REPEAT_ATTACK)
async def again(request: Request, battle_id: int, step: int) -> Card:
    return _answer(*await request.run(turns.again, Press(battle_id, step)))


@click(Verb.OUT_OF_TURN)
async def out_of_turn(request: Request, battle_id: int, step: int) -> Card:
    return battle_card(await request.run(turns.aside, Press(battle_id, step)))


@click(Verb.PICK_FIGHTER)
async def pick_fighter(request: Request, battle_id: int, step: int) -> Card:
    ids, start = turned(request.picked)
    fighter_id = _picks(request).fighter_id if start is not None else read_number(nth(ids, 0))
    view = await request.run(turns.aside, Press(battle_id, step), fighter_id)
    return battle_card(view, Picks(page=(Verb.PICK_FIGHTER, start or 0))).replacing()


@click(Verb.RECOVER)
async def recover(request: Request, battle_id: int, step: int) -> Card:
    move = partial(moves.Recover, facts=_picks(request).facts)
    return _answer(*await request.run(turns.act, Press(battle_id, step), move))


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


def _picks(request: Request, extras: list[str] | None = None) -> Picks:
    """What the pressed card shows as picked. A fact is on a button, or else among the extras."""
    shown = request.shown_picked
    extras = shown(Verb.PICK_EDGES) if extras is None else extras
    ticked = [_FACTS.get(each[2]) for each in request.shown_numbers(Verb.TICK_FACT) if not each[3]]
    return Picks(
        move="".join(shown(Verb.PICK_MOVE)),
        extras=tuple(each for each in extras if each not in FACTS),
        nearby=_ids(shown(Verb.PICK_NEARBY)),
        facts=tuple(each for each in FACTS if each in ticked or each in extras),
        targets=_ids(shown(Verb.PICK_TARGET)),
        fighter_id=next(iter(_ids(shown(Verb.PICK_FIGHTER))), NOBODY),
    )


def _ids(values: list[str]) -> tuple[int, ...]:
    return tuple(map(read_number, values))


async def _redraw(request: Request, press: Press, picks: Picks) -> Card:
    return battle_card(await request.run(turns.look, press, picks), picks).replacing()


def _aimed(aimed: turns.Aimed, picks: Picks) -> Card | Form:
    view, done = aimed
    if isinstance(done, MissingNumbers):
        return spell_form(done)
    if done is None:
        return battle_card(view, picks).replacing()
    if picks.fighter_id:
        return Card("Done.", private=True).replacing().then(done_card(done), battle_card(view))
    return _answer(view, done)


def _answer(view: BattleView, done: Done) -> Card:
    deed = done_card(replace(done, events=[e for e in done.events if e.code not in _UNANNOUNCED]))
    if deed is None or (view.battle.open_attacks and not view.result):
        return battle_card(view).replacing().then(deed)
    return deed.replacing().then(battle_card(view))
