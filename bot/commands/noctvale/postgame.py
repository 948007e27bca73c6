"""`/postgame`, and its card's controls."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card, Form
from bot.cards.noctvale import postgame_controls as controls
from bot.cards.noctvale.captive import captive_card
from bot.cards.noctvale.postgame import postgame_card
from bot.cards.noctvale.postgame_controls import ADVANCEMENTS, JOBS, Use
from bot.commands.noctvale import captives as terms
from bot.dispatch import live
from bot.dispatch.options import Lookup
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.dispatch.slash import slash
from bot.formats.noctvale import words
from bot.formats.text import read_int
from bot.models.noctvale.postgame import PostGame
from bot.models.record import NOBODY
from bot.rules.noctvale.postgame.state import Job
from bot.services.noctvale.league import captives, postgames
from bot.services.noctvale.league.postgames import Control

live.drawn_by(PostGame, postgames.view, postgame_card)


@slash("postgame")
async def postgame(
    request: Request,
    retinue: Annotated[str, Lookup(postgames.suggest)] | None = None,
    market: bool = False,
) -> Card:
    """Take a Noctvale retinue through the steps after a league battle

    Args:
        retinue: Whose post-game, or last report; your unfinished one if left out
        market: Roll for the Shadow Market too, even if the post-game is finished
    """
    resume = postgames.resume_at_market if market else postgames.resume
    return postgame_card(await request.run(resume, retinue))


@click(Verb.POSTGAME_PRESS)
async def press(request: Request, card: int, step: int, use: int, job: int, fighter: int) -> Card:
    if use == Use.ACCEPT:
        return await terms.accept(request, card, step)
    if use == Use.OFFER:
        return await terms.offer(request, card, step)
    control = Control(card, step, nth(JOBS, job), fighter)
    if use in (Use.MARKET, Use.DECLINE):
        chosen = postgames.add_market if use == Use.MARKET else postgames.decline
        return postgame_card(await request.run(chosen, control)).replacing()
    seen = await request.run(postgames.go, control)
    taken = await request.run(captives.of_fighter, fighter) if JOBS[job] is Job.CAPTURE else None
    return postgame_card(seen).replacing().then(captive_card(taken) if taken else None)


@click(Verb.POSTGAME_PICK)
async def pick(
    request: Request, card: int, step: int, use: int, job: int, fighter: int
) -> Card | Form:
    if use == Use.OFFER:
        return await terms.offer(request, card, step, exchange_id=picked_number(request))
    if nth(JOBS, job) is not Job.ADVANCE:
        control = Control(card, step, JOBS[job], fighter)
        return postgame_card(await request.run(postgames.pick, control, request.picked)).replacing()
    control = Control(card, step, Job.ADVANCE, NOBODY)
    seen = await request.run(postgames.pressed, control)
    if use != Use.ADVANCE:
        return postgame_card(seen, picked_number(request)).replacing()
    wanted = words.ADVANCEMENTS.find("".join(request.picked))
    if form := controls.advance_form(seen, fighter, wanted):
        return form
    seen = await request.run(postgames.buy, control, fighter, wanted)
    return postgame_card(seen, fighter).replacing()


@click(Verb.POSTGAME_OPEN_FORM)
async def open_form(
    request: Request, card: int, step: int, use: int, job: int, fighter: int
) -> Form:
    if use == Use.OFFER:
        return await terms.open_ransom(request, card, step)
    seen = await request.run(postgames.pressed, Control(card, step, nth(JOBS, job), fighter))
    return controls.reward_form(seen) if use == Use.REWARD else controls.dice_form(seen)


@click(Verb.POSTGAME_SAVE_FORM)
async def save_form(
    request: Request, card: int, step: int, use: int, which: int, fighter: int
) -> Card:
    form = request.form
    if use == Use.OFFER:
        return await terms.offer(request, card, step, crowns=read_int(form.get("crowns", "")))
    if use == Use.ADVANCE:
        wanted, answer = nth(ADVANCEMENTS, which), form.get("answer", "")
        control = Control(card, step, Job.ADVANCE, NOBODY)
        seen = await request.run(postgames.buy, control, fighter, wanted, answer)
        return postgame_card(seen, fighter).replacing()
    control = Control(card, step, nth(JOBS, which), fighter)
    if use == Use.REWARD:
        seen = await request.run(postgames.add_reward, control, form)
    else:
        seen = await request.run(postgames.go, control, form.get("faces", ""))
    return postgame_card(seen).replacing()
