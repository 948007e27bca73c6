"""The buttons and forms on a project's card."""

from bot.cards.actions import Verb
from bot.cards.card import Card, Form
from bot.cards.gloria.project import (
    last_card,
    list_card,
    mishap_form,
    project_card,
    terms_form,
    tools_card,
)
from bot.cards.gloria.roll import rolled_card
from bot.dispatch import live
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth, picked_number
from bot.models.gloria.project import Project, ProjectView
from bot.rules.gloria.crafting import Cost
from bot.services.gloria import helpers, projects, workshop

live.drawn_by(Project, projects.view, project_card)


@click(Verb.ROLL_PROJECT)
async def press_roll(request: Request, project_id: int, step: int) -> Card:
    rolled, view = await request.run(workshop.roll_pressed, project_id, step)
    elsewhere = None if view.project.card == request.pressed_card else last_card(view)
    return project_card(view).replacing().then(rolled_card(rolled), elsewhere)


@click(Verb.PROJECT_TOOLS)
async def open_tools(request: Request, project_id: int) -> Card:
    return tools_card(await request.run(workshop.tools, project_id))


def _ruled(request: Request, view: ProjectView) -> Card:
    """Older releases put a GM's buttons on the public card, and those still work."""
    return (project_card if request.pressed_card else tools_card)(view).replacing()


@click(Verb.OPEN_ROLL)
async def open_roll(request: Request, project_id: int, step: int) -> Card:
    return _ruled(request, await request.run(workshop.open_roll, project_id, step))


@click(Verb.PAY_COST)
async def pay(request: Request, project_id: int, step: int, cost: int) -> Card:
    view = await request.run(workshop.pay, project_id, step, nth(list(Cost), cost))
    return _ruled(request, view)


@click(Verb.OPEN_MISHAP)
async def open_mishap(request: Request, project_id: int, step: int) -> Form:
    return mishap_form(await request.run(workshop.for_gm, project_id, step))


@click(Verb.SAVE_MISHAP)
async def save_mishap(request: Request, project_id: int, step: int) -> Card:
    words = request.form.get("mishap", "")
    view = await request.run(workshop.pay, project_id, step, Cost.MISHAP, words)
    return _ruled(request, view)


@click(Verb.EDIT_TERMS)
async def edit_terms(request: Request, project_id: int, step: int) -> Form:
    return terms_form(await request.run(workshop.for_gm, project_id, step))


@click(Verb.SAVE_TERMS)
async def save_terms(request: Request, project_id: int, step: int) -> Card:
    view = await request.run(workshop.change_terms, project_id, step, request.form)
    return _ruled(request, view)


@click(Verb.REVEAL_QUALITY)
async def reveal_quality(request: Request, project_id: int, step: int) -> Card:
    view = await request.run(workshop.reveal_quality, project_id, step)
    elsewhere = None if view.project.card == request.pressed_card else last_card(view)
    return _ruled(request, view).then(elsewhere)


@click(Verb.OFFER_HELP)
async def offer_help(request: Request, project_id: int) -> Card:
    return project_card(await request.run(helpers.offer, project_id)).replacing()


@click(Verb.ANSWER_HELP)
async def answer_help(request: Request, project_id: int) -> Card:
    helper_id, accept = divmod(picked_number(request), 2)
    view = await request.run(helpers.answer, project_id, helper_id, bool(accept))
    return _ruled(request, view)


@click(Verb.OPEN_PROJECT)
async def open_project(request: Request) -> Card:
    return project_card(await request.run(projects.show, picked_number(request)))


@click(Verb.PROJECTS_PAGE)
async def turn_page(request: Request, page: int) -> Card:
    return list_card(await request.run(projects.listing, page)).replacing()
