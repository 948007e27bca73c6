"""`/call` and the buttons on its message."""

from dataclasses import replace
from typing import Annotated

from bot.cards.actions import Verb, encode
from bot.cards.card import Card, Form
from bot.cards.errors import error_card, no_sheet_card
from bot.cards.gloria.call import STILL_HIDDEN, call_card, called_card, followed_card, gm_card
from bot.cards.gloria.roll import healed_card
from bot.cards.gloria.sheet import sheet_card
from bot.cards.gloria.sheet_forms import new_character_form
from bot.commands.gloria.options import ModifierList, Tn, Who
from bot.dispatch import live, resume
from bot.dispatch.options import LongText, Lookup, Note, OneOf
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import slash
from bot.errors import NoSheet, UserError
from bot.models import limits
from bot.models.gloria.call import Call, Mode
from bot.models.wanted import Options
from bot.services import sheets
from bot.services.gloria import call_tns, call_views, calls, characters, drift

TestName = Annotated[str, Lookup(calls.suggest_tests)]

live.drawn_by(Call, call_views.posted, call_card)


@slash("call")
async def call(
    request: Request,
    test: TestName,
    tn: Tn | None = None,
    modifiers: ModifierList | None = None,
    alternative: TestName | None = None,
    against: Who | None = None,
    against_test: Annotated[str, Lookup(characters.suggest_stats, "against")] | None = None,
    players: LongText | None = None,
    reason: Note | None = None,
    mode: Annotated[Mode, OneOf(Mode)] = Mode.OPEN,
) -> Card:
    """GM: call for a test; players press Roll, and one message holds the results

    Args:
        tn: The Target Number; the one set here if left out
        alternative: Another test that a player may roll instead
        against: An NPC whose private roll is the TN, or a player's character, who rolls openly
        against_test: What the opponent rolls; the same test if left out
        players: Mentions or character names; everyone if left out
        reason: What the test is for
        mode: hidden hides the TN, blind the results too; secret rolls the party for you
    """
    called = await request.run(
        calls.call,
        test,
        tn=tn,
        typed_modifiers=modifiers,
        alternative=alternative,
        against=against,
        against_test=against_test,
        players=players,
        reason=reason,
        mode=mode,
    )
    return called_card(called)


@click(Verb.ANSWER_CALL)
async def answer(request: Request, call_id: int, test: int) -> Card | Form:
    try:
        return call_card(await request.run(calls.answer, call_id, test)).replacing()
    except NoSheet as error:
        if error.unclaimed:
            wanted: Options = {"call_id": call_id, "test": test}
            return no_sheet_card(
                error, await request.run(sheets.remember_wanted, Verb.ANSWER_CALL, wanted)
            )
        return new_character_form(encode(Verb.JOIN_CALL, call_id, test))


async def answer_after_claiming(request: Request, call_id: int, test: int) -> Card:
    return replace(call_card(await request.run(calls.answer, call_id, test)), private=True)


resume.COMMANDS[Verb.ANSWER_CALL] = answer_after_claiming


@click(Verb.JOIN_CALL)
async def create_and_answer(request: Request, call_id: int, test: int) -> Card:
    sheet = sheet_card(
        await request.run(characters.create, *characters.read_form(request.form)), news="created"
    )
    try:
        return call_card(await request.run(calls.answer, call_id, test)).replacing().then(sheet)
    except UserError as error:
        return sheet.then(error_card(error))


@click(Verb.PEEK_AT_CALL)
async def open_tools(request: Request, call_id: int) -> Card:
    card = gm_card(await request.run(calls.show, call_id, full=True))
    return card if request.pressed_card else card.replacing()


@click(Verb.STEP_CALL_TN)
async def step_tn(request: Request, call_id: int, raised: int) -> Card:
    """A button's numbers cannot be negative, so its TN is raised by the most that one can be."""
    await request.run(call_tns.change, call_id, raised - limits.TN_SIZE)
    return await _pressed_card(request, call_id)


@click(Verb.PICK_CALL_TN)
async def pick_tn(request: Request, call_id: int) -> Card:
    await request.run(call_tns.change, call_id, picked_number(request))
    return await _pressed_card(request, call_id)


@click(Verb.ROLL_ABSENTEES)
async def roll_absentees(request: Request, call_id: int) -> Card:
    await request.run(calls.roll_absentees, call_id)
    return await _pressed_card(request, call_id)


@click(Verb.REVEAL_CALL)
async def reveal(request: Request, call_id: int) -> Card:
    view = await request.run(calls.reveal, call_id)
    card = call_card(view) if view.mode is Mode.SECRET else await _pressed_card(request, call_id)
    return card.then(STILL_HIDDEN if await request.run(drift.scene_still_hidden, call_id) else None)


@click(Verb.CLOSE_CALL)
async def close(request: Request, call_id: int) -> Card:
    await request.run(calls.close, call_id)
    return await _pressed_card(request, call_id)


@click(Verb.CALL_AGAIN)
async def call_again(request: Request, call_id: int) -> Card:
    return called_card(await request.run(calls.again, call_id))


@click(Verb.SYNC_CALL)
async def follow_scene(request: Request, call_id: int) -> Card:
    return followed_card(await request.run(drift.follow, call_id)).replacing()


@click(Verb.HEAL_ON_CALL)
async def heal(request: Request, call_id: int, roll_id: int) -> Card:
    healed = await request.run(calls.heal, call_id, roll_id)
    return healed_card(healed.name, healed.wounds, private=healed.secret)


async def _pressed_card(request: Request, call_id: int) -> Card:
    """The GM's tools as they now are. Older public cards carry those buttons themselves."""
    public = request.pressed_card is not None
    view = await request.run(calls.show, call_id, full=not public)
    return (call_card(view) if public else gm_card(view)).replacing()
