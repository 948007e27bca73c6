"""`/play`, and the controls that all of its screens have."""

from dataclasses import replace

from bot.cards.actions import Verb, button, encode, with_button
from bot.cards.card import Card, Form
from bot.cards.errors import outdated_card
from bot.cards.play import next_form_card
from bot.cards.text import lines
from bot.cards.waiting import waiting_lines
from bot.commands import screens as shared
from bot.commands.gloria import play as gloria
from bot.commands.gloria import play_gm as gloria_gm
from bot.commands.noctvale import play as noctvale
from bot.dispatch import forms, screens
from bot.dispatch.edge import Answer
from bot.dispatch.jobs import Job, When, always
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.screens import Screen
from bot.dispatch.slash import slash
from bot.errors import Stale
from bot.models.record import NOBODY
from bot.services import campaigns, waiting
from bot.services.gloria.play import own as own_characters
from bot.services.noctvale import outlook
from bot.services.scope import Scope

_HOMES: list[tuple[Screen, When]] = [
    (shared.SET_UP, campaigns.is_new),
    (noctvale.BATTLE, outlook.fighting_here),
    (gloria.HOME, own_characters),
    (noctvale.HOME, always),
    (gloria_gm.HOME, always),
    (noctvale.LEAGUE, noctvale.organises),
    (shared.WELCOME, always),
]
"""`/play` opens on the first of these that is open to its caller, and whose condition holds."""


@slash("play")
async def play(request: Request) -> Card:
    """Start here: all that you can do in this channel, on one private card"""
    return await _draw(request, await request.run(_home))


@click(Verb.PLAY_SCREEN)
async def open_screen(request: Request, screen_id: int) -> Card:
    return (await _draw(request, screens.find(screen_id))).replacing()


@click(Verb.PICK_SCREEN)
async def pick_screen(request: Request) -> Card:
    return await open_screen(request, picked_number(request))


@click(Verb.START_JOB)
async def start_job(request: Request, screen_id: int, job_id: int, subject_id: int) -> Answer:
    screen = screens.find(screen_id)
    job = screen.job(job_id)
    if not (await request.run(screen.is_open) and await job.is_offered(request)):
        return outdated_card(Stale("That is no longer on offer."), await _draw(request, screen))
    if fault := await request.run(screen.moved_on, subject_id):
        return outdated_card(fault, await _draw(request, screen))
    if inputs := await job.inputs(request):
        action = encode(Verb.SEND_JOB, screen_id, job_id, subject_id)
        return Form(job.label.rstrip("…"), action, inputs)
    return await _do(request, screen, job, {})


@click(Verb.PICK_FOR_JOB)
async def pick_for_job(request: Request, screen_id: int, job_id: int, subject_id: int) -> Answer:
    screen = screens.find(screen_id)
    job = screen.job(job_id)
    if fault := await request.run(screen.moved_on, subject_id):
        return outdated_card(fault, await _draw(request, screen))
    return await _do(request, screen, job, dict.fromkeys([*job.asks][:1], request.picked))


@click(Verb.SEND_JOB)
async def send_job(request: Request, screen_id: int, job_id: int, subject_id: int) -> Answer:
    screen = screens.find(screen_id)
    if fault := await request.run(screen.moved_on, subject_id):
        raise fault
    answer = await _do(request, screen, screen.job(job_id), request.as_typed)
    if isinstance(answer, Form):
        return next_form_card(answer, await forms.put_by(request, answer))
    return answer


async def _do(request: Request, screen: Screen, job: Job, answers: dict[str, list[str]]) -> Answer:
    """The command's own answer, under the screen as it is now if the job has changed that."""
    before = await _draw(request, screen)
    answer = await job.run(request, answers)
    if isinstance(answer, Form) or (after := await _draw(request, screen)) == before:
        return answer
    return after.replacing().then(None if job.quiet else answer)


async def _draw(request: Request, screen: Screen) -> Card:
    """A screen that has closed since its button was drawn gives way to the caller's home."""
    if not await request.run(screen.is_open):
        screen = await request.run(_home)
    card = await screen.draw(request)
    if all(screen is not home for home, _ in _HOMES):
        return card
    errands = waiting_lines(request.guild_id, await request.run(waiting.pending, 0))
    if not errands:
        return card
    more = button(shared.WAITING.label, Verb.START_JOB, shared.MINE.id, shared.WAITING.id, NOBODY)
    return replace(card, text=lines(card.text, errands), rows=with_button(card.rows, more))


def _home(scope: Scope) -> Screen:
    return next(screen for screen, holds in _HOMES if screen.is_open(scope) and holds(scope))
