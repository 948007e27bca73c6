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
from bot.formats.text import read_int
from bot.models.noctvale.postgame import Job, PostGame
from bot.models.record import NOBODY
from bot.services.noctvale.league import captives, postgame_prompts, postgames
from bot.services.noctvale.league import postgame_moves as moves

live.drawn_by(PostGame, postgame_prompts.prompt, postgame_card)


@slash("postgame")
async def postgame(
    request: Request, retinue: Annotated[str, Lookup(postgames.suggest)] | None = None
) -> Card:
    """Take a Noctvale retinue through the steps after a league battle

    Args:
        retinue: Whose post-game, or last report; your unfinished one if left out
    """
    return postgame_card(await request.run(postgames.resume, retinue))


@click(Verb.POSTGAME_PRESS)
async def press(request: Request, card: int, step: int, use: int, job: int, fighter: int) -> Card:
    if use == Use.ACCEPT:
        return await terms.accept(request, card, step)
    if use == Use.OFFER:
        return await terms.offer(request, card, step)
    asked = await request.run(moves.go, (card, step, nth(JOBS, job), fighter))
    taken = await request.run(captives.of_fighter, fighter) if JOBS[job] is Job.CAPTURE else None
    return postgame_card(asked).replacing().then(captive_card(taken) if taken else None)


@click(Verb.POSTGAME_PICK)
async def pick(
    request: Request, card: int, step: int, use: int, job: int, fighter: int
) -> Card | Form:
    if use == Use.OFFER:
        return await terms.offer(request, card, step, exchange_id=picked_number(request))
    if use != Use.ADVANCE:
        place = card, step, nth(JOBS, job), fighter
        return postgame_card(await request.run(moves.pick, place, request.picked)).replacing()
    place = card, step, Job.ADVANCE, NOBODY
    asked, wanted, answers = await request.run(moves.question, place, fighter, request.picked)
    if answers is not None:
        return controls.advance_form(asked, wanted, answers)
    return postgame_card(await request.run(moves.advance, place, fighter, wanted)).replacing()


@click(Verb.POSTGAME_OPEN_FORM)
async def open_form(
    request: Request, card: int, step: int, use: int, job: int, fighter: int
) -> Form:
    if use == Use.OFFER:
        return await terms.open_ransom(request, card, step)
    place = card, step, nth(JOBS, job), fighter
    if use == Use.REWARD:
        return controls.reward_form(*await request.run(moves.rewardable, place))
    return controls.dice_form(await request.run(moves.asked_at, place))


@click(Verb.POSTGAME_SAVE_FORM)
async def save_form(
    request: Request, card: int, step: int, use: int, which: int, fighter: int
) -> Card:
    form = request.form
    if use == Use.OFFER:
        return await terms.offer(request, card, step, crowns=read_int(form.get("crowns", "")))
    if use == Use.ADVANCE:
        wanted, answer = nth(ADVANCEMENTS, which), form.get("answer", "")
        place = card, step, Job.ADVANCE, NOBODY
        asked = await request.run(moves.advance, place, fighter, wanted, answer)
    elif use == Use.REWARD:
        asked = await request.run(moves.add_reward, (card, step, nth(JOBS, which), fighter), form)
    else:
        place = card, step, nth(JOBS, which), fighter
        asked = await request.run(moves.go, place, form.get("faces", ""))
    return postgame_card(asked).replacing()
