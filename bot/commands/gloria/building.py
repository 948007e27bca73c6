"""The menus that build a character."""

from bot.cards.actions import Verb, encode
from bot.cards.card import Card, Form
from bot.cards.gloria.building import building_card, draft_card, skill_of
from bot.cards.gloria.sheet import sheet_card
from bot.cards.gloria.sheet_forms import first_stats_form, name_form
from bot.dispatch.request import Request
from bot.dispatch.resume import resume
from bot.dispatch.router import click, nth, picked_number
from bot.formats.text import read_int
from bot.rules.gloria.skills import PRISM_OF
from bot.services import imports
from bot.services.gloria import building, characters

CREATED = "created, and now your active character"


async def create_and_build(request: Request, name: str, npc: bool, wanted_id: int = 0) -> Card:
    return building_card(await request.run(building.create, name, npc), wanted_id, news=CREATED)


@click(Verb.NAME_CHARACTER)
async def open_name(request: Request, wanted_id: int) -> Form:
    return name_form(encode(Verb.BUILD_NEW, wanted_id))


@click(Verb.BUILD_NEW)
async def submit_name(request: Request, wanted_id: int) -> Card:
    return await create_and_build(request, request.form.get("name", ""), False, wanted_id)


@click(Verb.BUILD_SHEET)
async def build(request: Request, character_id: int) -> Card:
    return building_card(await request.run(building.start, character_id)).replacing()


@click(Verb.OPEN_FIRST_STATS)
async def type_instead(request: Request, character_id: int) -> Form:
    return first_stats_form([await request.run(characters.by_id, character_id)])


@click(Verb.BUILD_STEP)
async def turn(request: Request, building_id: int, wanted_id: int, code: int) -> Card:
    built = await request.run(building.show, building_id)
    return building_card(built, wanted_id, skill_of(code)).replacing()


@click(Verb.BUILD_SKILL)
async def pick_skill(request: Request, building_id: int, wanted_id: int) -> Card:
    return await turn(request, building_id, wanted_id, picked_number(request))


@click(Verb.BUILD_PRISM)
async def rate_prism(request: Request, building_id: int, wanted_id: int, code: int) -> Card:
    skill, value = skill_of(code), read_int(nth(request.picked, 0))
    built = await request.run(building.rate, building_id, PRISM_OF[skill], value)
    return building_card(built, wanted_id, skill).replacing()


@click(Verb.BUILD_RANK)
async def rate_skill(
    request: Request, building_id: int, wanted_id: int, code: int, rank: int
) -> Card:
    built = await request.run(building.rate, building_id, skill_of(code), rank)
    return building_card(built, wanted_id, skill_of(code)).replacing()


@click(Verb.BUILD_DONE)
async def finish(request: Request, building_id: int, wanted_id: int) -> Card:
    built = await request.run(building.show, building_id)
    if built.is_draft:
        preview = await request.run(imports.preview, building.proposal(built))
        return draft_card(built, wanted_id, preview.pending_id).replacing()
    return await resume(request, wanted_id, sheet_card(built.view).replacing())
