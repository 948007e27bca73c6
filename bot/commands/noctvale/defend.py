"""`/defend`, and the defender's buttons."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card, Form
from bot.cards.noctvale.attack import attack_card
from bot.cards.noctvale.forms import guard_form, reroll_form
from bot.commands.noctvale.attack import redraw, reroll_choices
from bot.commands.noctvale.follow import with_battle
from bot.commands.noctvale.options import Extra, Who
from bot.dispatch.options import Note, between
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import slash
from bot.models.noctvale.attack import Guard
from bot.rules.noctvale.combat import POOL_CAP, Hits
from bot.services.noctvale.battle import defences

Count = Annotated[int, between(0, POOL_CAP)]


@slash("defend")
async def defend(
    request: Request,
    might_hits: Count = 0,
    skill_hits: Count = 0,
    criticals: Count = 0,
    fighter: Who | None = None,
    ranged: bool = False,
    keywords: Note | None = None,
    extra_might: Extra = 0,
    extra_skill: Extra = 0,
    cover: bool = False,
    close_cover: bool = False,
) -> Card:
    """Defend against dice that were rolled on a real table

    Args:
        might_hits: Red hits, not counting criticals
        skill_hits: Blue hits, not counting criticals
        criticals: Critical hits of either colour
        ranged: It is a ranged attack or a spell, so there is no Parry
        keywords: The weapon's, such as Impact or Piercing
    """
    hits, guard = (
        Hits(might_hits, skill_hits, criticals),
        Guard(extra_might, extra_skill, cover=cover, close_cover=close_cover),
    )
    made = await request.run(defences.defend_at_the_table, fighter, hits, ranged, keywords, guard)
    return await with_battle(request, attack_card(made))


@click(Verb.DEFEND)
async def press_defend(request: Request, attack_id: int, step: int) -> Card:
    return await redraw(request, await request.run(defences.defend, attack_id, step, Guard()))


@click(Verb.OPEN_GUARD)
async def open_guard(request: Request, attack_id: int, step: int) -> Form:
    return guard_form(*await request.run(defences.guardable, attack_id, step))


@click(Verb.DEFEND_WITH)
async def defend_with(request: Request, attack_id: int, step: int) -> Card:
    guard = defences.read_guard(request.form)
    return await redraw(request, await request.run(defences.defend, attack_id, step, guard))


@click(Verb.OPEN_DEFENCE_REROLL)
async def open_reroll(request: Request, attack_id: int, step: int) -> Form:
    made, _ = await request.run(defences.rerollable, attack_id, step)
    return reroll_form(made, Verb.REROLL_DEFENCE)


@click(Verb.REROLL_DEFENCE)
async def reroll(request: Request, attack_id: int, step: int) -> Card:
    made = await request.run(defences.reroll, attack_id, step, *reroll_choices(request))
    return await redraw(request, made)


@click(Verb.APPLY_WOUNDS)
async def apply(request: Request, attack_id: int, step: int) -> Card:
    made = await request.run(defences.apply, attack_id, step)
    return await redraw(request, made)


@click(Verb.REOPEN_ATTACK)
async def reopen(request: Request, attack_id: int, step: int) -> Card:
    return await redraw(request, await request.run(defences.reopen, attack_id, step))
