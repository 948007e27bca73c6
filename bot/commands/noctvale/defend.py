"""`/defend`, and the defender's buttons."""

from typing import Annotated

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card, Form
from bot.cards.noctvale.deed import deed_card, redrawn_card
from bot.cards.noctvale.forms import guard_form, reroll_form
from bot.commands.noctvale.attack import answer, reroll_of
from bot.commands.noctvale.options import Extra, Who
from bot.dispatch.options import Lookup, Note, between
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import slash
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.combat import POOL_CAP, Hits
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.rows import FACTS
from bot.services.noctvale.battle import answers, attacks
from bot.services.noctvale.battle.facts import suggest_for_defence

Count = Annotated[int, between(0, POOL_CAP)]
DefenceFacts = Annotated[str, Lookup(suggest_for_defence, "fighter", "ranged")]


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
    facts: DefenceFacts | None = None,
) -> Card:
    """Defend against dice that were rolled on a real table

    Args:
        might_hits: Red hits, not counting criticals
        skill_hits: Blue hits, not counting criticals
        criticals: Critical hits of either colour
        ranged: It is a ranged attack or a spell, so there is no Parry
        keywords: The weapon's, such as Impact or Piercing
    """
    hits = Hits(might_hits, skill_hits, criticals)
    guard = Guard(extra_might, extra_skill, cover=cover, close_cover=close_cover)
    done = await request.run(attacks.defend, fighter, hits, ranged, keywords, guard, facts)
    return deed_card(done)


@click(Verb.DEFEND)
@click(Verb.DEFEND_WITH)
async def press_defend(request: Request, attack_id: int, step: int) -> Card:
    facts = tuple(each for each in request.form.get("stance", "").split(",") if each in FACTS)
    move = moves.Defend(attack_id, answers.read_guard(request.form), facts=facts)
    return await answer(request, move, step)


@click(Verb.DEFEND_GIVEN)
async def defend_given(request: Request, attack_id: int, step: int, bits: int) -> Card:
    bits += sum(map(read_number, request.picked))
    done = await request.run(answers.defend_given, attack_id, step, bits)
    return redrawn_card(done)


@click(Verb.OPEN_GUARD)
async def open_guard(request: Request, attack_id: int, step: int) -> Form:
    return guard_form(*await request.run(answers.guardable, attack_id, step))


@click(Verb.OPEN_DEFENCE_REROLL)
async def open_reroll(request: Request, attack_id: int, step: int) -> Form:
    made = await request.run(answers.about_to, reroll_of(request, attack_id, True), step)
    return reroll_form(made, Verb.REROLL_DEFENCE)


@click(Verb.REROLL_DEFENCE)
async def reroll(request: Request, attack_id: int, step: int) -> Card:
    return await answer(request, reroll_of(request, attack_id, True), step)


@click(Verb.APPLY_WOUNDS)
async def apply(request: Request, attack_id: int, step: int) -> Card:
    return await answer(request, moves.Apply(attack_id), step)


@click(Verb.REOPEN_ATTACK)
async def reopen(request: Request, attack_id: int, step: int) -> Card:
    return await answer(request, moves.Reopen(attack_id), step)


@click(Verb.KEEP_RESULT)
async def keep_first_result(request: Request, attack_id: int, step: int) -> Card:
    done = await request.run(answers.keep_first_result, attack_id, step)
    return redrawn_card(done)
