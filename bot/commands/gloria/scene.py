"""`/scene`: what a GM prepares before play."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card, Form
from bot.cards.gloria import prepared as cards
from bot.cards.gloria.tn_controls import controls_card
from bot.dispatch.options import LongText, Lookup
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import group, slash
from bot.services.gloria import drift, preparation, tn_controls

scene = group("scene", "Prepared scenes: a TN, foes and words to read out")

SceneName = Annotated[str, Lookup(preparation.suggest)]


@slash("save", scene)
async def save(request: Request, name: SceneName, text: LongText | None = None) -> Card:
    """GM: prepare a scene in secret, from the TN and foes here if there are any

    Args:
        name: What to call it; players never see this
        text: Words for the table, posted when it starts
    """
    saved, again = await request.run(preparation.save, name, text)
    news = "Saved over the old one. `/undo` brings that back." if again else "Saved, for GMs only."
    return cards.prepared_card(saved, news)


@slash("start", scene)
async def start(request: Request, name: SceneName) -> Card:
    """GM: lay out a saved scene here: its words, TN and foes

    Args:
        name: Which scene
    """
    return await _start(request, name)


@slash("list", scene)
async def list_scenes(request: Request) -> Card:
    """GM: list the saved scenes, and start one"""
    return cards.list_card(await request.run(preparation.page, 0))


@slash("delete", scene)
async def delete(request: Request, name: SceneName) -> Card:
    """GM: delete a saved scene

    Args:
        name: Which scene
    """
    return cards.deleted_card(await request.run(preparation.delete, name))


@click(Verb.SCENES_PAGE)
async def turn_page(request: Request, page: int) -> Card:
    return cards.list_card(await request.run(preparation.page, page)).replacing()


@click(Verb.OPEN_SCENE)
async def open_picked(request: Request) -> Card:
    return cards.prepared_card(await request.run(preparation.find, picked_number(request)))


@click(Verb.EDIT_SCENE)
async def open_form(request: Request, scene_id: int) -> Form:
    return cards.scene_form(await request.run(preparation.find, scene_id))


@click(Verb.SAVE_SCENE)
async def save_form(request: Request, scene_id: int) -> Card:
    edited = await request.run(preparation.edit, scene_id, request.form)
    return cards.prepared_card(edited).replacing()


@click(Verb.OPEN_SCENE_FOES)
async def open_foes(request: Request, scene_id: int, hidden: int) -> Form:
    return cards.scene_foes_form(await request.run(preparation.find, scene_id), bool(hidden))


@click(Verb.ADD_SCENE_FOES)
async def add_foes(request: Request, scene_id: int, hidden: int) -> Card:
    edited = await request.run(preparation.add_foes, scene_id, request.form, bool(hidden))
    return cards.prepared_card(edited).replacing()


@click(Verb.REMOVE_SCENE_FOES)
async def remove_foes(request: Request, scene_id: int, key: int) -> Card:
    edited = await request.run(preparation.remove_foes, scene_id, key, picked_number(request))
    return cards.prepared_card(edited).replacing()


@click(Verb.START_PICKED_SCENE)
async def start_picked(request: Request) -> Card:
    return (await _start(request, picked_number(request))).replacing()


@click(Verb.START_SCENE)
async def press_start(request: Request, scene_id: int) -> Card:
    return (await _start(request, scene_id)).replacing()


@click(Verb.DELETE_SCENE)
async def press_delete(request: Request, scene_id: int) -> Card:
    return cards.deleted_card(await request.run(preparation.delete, scene_id)).replacing()


async def _start(request: Request, which: str | int) -> Card:
    """The GM's TN card comes last, so that on a phone it is the one in reach."""
    started = await request.run(preparation.start, which)
    shown = await request.run(tn_controls.show, 0)
    drifts = await request.run(drift.find, revealed=False) if started.scene.target else []
    return cards.started_card(started).then(controls_card(shown, drifts) if shown else None)
