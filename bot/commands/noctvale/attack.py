"""`/attack` and `/cast`, and the attacker's buttons."""

from dataclasses import replace
from typing import Annotated

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card, Form
from bot.cards.noctvale.attack import attack_card
from bot.cards.noctvale.condition import effect_of_spell_card
from bot.cards.noctvale.deed import deed_card, redrawn_card
from bot.cards.noctvale.forms import (
    added_dice_form,
    caught_form,
    cleave_form,
    effect_form,
    reroll_form,
    spell_form,
)
from bot.commands.noctvale.options import Extra, Facts, TargetName, WeaponName, Who
from bot.dispatch import live
from bot.dispatch.options import Lookup, Note, OneOf, Shift
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import slash
from bot.formats.text import read_name
from bot.models import limits
from bot.models.noctvale.attack import Attack, MissingNumbers
from bot.rules.noctvale.attack import Gang, Order
from bot.rules.noctvale.battle import moves
from bot.services.noctvale.battle import answers, attacks, spells

live.drawn_by(Attack, lambda scope, made: made, attack_card)


@slash("attack")
async def attack(
    request: Request,
    target: TargetName | None = None,
    weapon: WeaponName | None = None,
    fighter: Who | None = None,
    offhand: WeaponName | None = None,
    thrown: bool = False,
    aim: bool = False,
    cover: bool = False,
    hit: Shift = 0,
    extra_might: Extra = 0,
    extra_skill: Extra = 0,
    critical: bool = False,
    note: Note | None = None,
    close_cover: bool = False,
    volley: bool = False,
    gang_up: Annotated[Gang, OneOf(Gang)] | None = None,
    free: bool = False,
    mercy: bool = False,
    facts: Facts | None = None,
) -> Card:
    """Make a Noctvale attack; with no target, only roll to hit

    Args:
        target: Who is attacked; several, with commas, for Blast or Spread
        mercy: A Mercy Kill, on a Downed or Stunned target
    """
    order = Order(
        weapon, offhand, thrown, aim, cover, hit, extra_might, extra_skill, critical, note
    )
    order = replace(
        order, close_cover=close_cover, volley=volley, gang=gang_up, free=free, mercy=mercy
    )
    return deed_card(await request.run(attacks.attack, fighter, target, order, facts))


@slash("cast")
async def cast(
    request: Request,
    spell: Annotated[str, Lookup(spells.suggest, "fighter")],
    target: TargetName | None = None,
    fighter: Who | None = None,
    modifier: Shift = 0,
    cover: bool = False,
    close_cover: bool = False,
    hit: Shift = 0,
    extra_might: Extra = 0,
    extra_skill: Extra = 0,
    free: bool = False,
    note: Note | None = None,
    facts: Facts | None = None,
) -> Card | Form:
    """Cast a Noctvale spell

    Args:
        spell: One that the fighter knows
        target: On whom; several, with commas, if the spell allows
        modifier: Adds to the casting roll
    """
    order = Order(hit=hit, extra_might=extra_might, extra_skill=extra_skill, note=note)
    order = replace(order, cover=cover, close_cover=close_cover, free=free)
    result = await request.run(spells.cast, fighter, spell, target, modifier, order, facts)
    if isinstance(result, MissingNumbers):
        return spell_form(result)
    return deed_card(result)


@click(Verb.COMPLETE_SPELL)
async def complete_spell(
    request: Request, fighter_id: int, index: int, target_id: int, raised_modifier: int
) -> Card:
    modifier = raised_modifier - limits.MODIFIER_SIZE
    numbers = (fighter_id, index, target_id, modifier)
    return deed_card(await request.run(spells.complete_and_cast, *numbers, request.form))


@click(Verb.SPELL_EFFECT)
async def open_effect(request: Request, attack_id: int, step: int) -> Form:
    made, _ = await request.run(spells.affected, attack_id, step)
    return effect_form(made)


@click(Verb.SAVE_SPELL_EFFECT)
async def take_effect(request: Request, attack_id: int, step: int) -> Card:
    effect = await request.run(spells.take_effect, attack_id, step, request.form)
    return effect_of_spell_card(*effect)


@click(Verb.SPLIT_POOL)
async def split(request: Request, attack_id: int, step: int) -> Card:
    return await answer(request, moves.Split(attack_id, picked_number(request)), step)


@click(Verb.OPEN_ATTACK_REROLL)
async def open_reroll(request: Request, attack_id: int, step: int) -> Form:
    made = await request.run(answers.about_to, reroll_of(request, attack_id, False), step)
    return reroll_form(made, Verb.REROLL_ATTACK)


@click(Verb.REROLL_ATTACK)
async def reroll(request: Request, attack_id: int, step: int) -> Card:
    return await answer(request, reroll_of(request, attack_id, False), step)


@click(Verb.ADD_ATTACK_DICE)
async def add_dice(request: Request, attack_id: int, step: int) -> Card | Form:
    """This button, and the last two, open a form that comes back to them."""
    if not request.form:
        return added_dice_form(await request.run(answers.about_to, moves.AddDice(attack_id), step))
    more = answers.read_guard(request.form)
    return await answer(request, moves.AddDice(attack_id, more.red, more.blue, more.reason), step)


@click(Verb.INVOKE)
async def invoke(request: Request, attack_id: int, step: int, number: int) -> Card:
    done = await request.run(answers.invoke, attack_id, step, number)
    return redrawn_card(done)


@click(Verb.DROP_ATTACK)
async def drop(request: Request, attack_id: int, step: int) -> Card:
    return await answer(request, moves.Drop(attack_id), step)


@click(Verb.ATTACK_AGAIN)
async def again(request: Request, attack_id: int, step: int) -> Card:
    return deed_card(await request.run(answers.answer, moves.Again(attack_id), step))


@click(Verb.CLEAVE)
async def cleave(request: Request, attack_id: int, step: int) -> Card | Form:
    move = moves.Cleave(attack_id, _picked(request, "targets"))
    if not request.form:
        return cleave_form(*await request.run(answers.targets, move, step))
    return deed_card(await request.run(answers.answer, move, step))


@click(Verb.ATTACK_CHOICE)
async def catch(request: Request, attack_id: int, step: int) -> Card | Form:
    move = moves.Catch(attack_id, tuple(filter(None, _picked(request, "targets"))))
    if not request.form:
        return caught_form(*await request.run(answers.targets, move, step))
    return await answer(request, move, step)


async def answer(request: Request, move: moves.Answers, step: int) -> Card:
    """The pressed card as its attack now is, followed by any others and the battle."""
    return redrawn_card(await request.run(answers.answer, move, step))


def reroll_of(request: Request, attack_id: int, defence: bool) -> moves.Reroll:
    rule = request.form.get("rule")
    return moves.Reroll(
        attack_id, defence, _picked(request, "dice"), read_name(rule) if rule else ""
    )


def _picked(request: Request, key: str) -> tuple[int, ...]:
    return tuple(map(read_number, filter(None, request.form.get(key, "").split(","))))
