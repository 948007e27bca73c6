"""`/attack` and `/cast`, and the attacker's buttons."""

from dataclasses import replace
from typing import Annotated

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card, Form
from bot.cards.noctvale.attack import attack_card, attack_cards
from bot.cards.noctvale.condition import aftereffect_card
from bot.cards.noctvale.forms import caught_form, cleave_form, effect_form, reroll_form, spell_form
from bot.commands.noctvale.follow import with_battle
from bot.commands.noctvale.options import Extra, TargetName, WeaponName, Who
from bot.dispatch import live
from bot.dispatch.options import Lookup, Note, OneOf, Shift
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import slash
from bot.models import limits
from bot.models.noctvale.attack import Attack, Gang, MissingNumbers, Order
from bot.models.record import NOBODY
from bot.services.noctvale.battle import attacks, sequels, spells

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
    return await _post(request, await request.run(attacks.attack, fighter, target, order))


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
) -> Card | Form:
    """Cast a Noctvale spell

    Args:
        spell: One that the fighter knows
        target: On whom; several, with commas, if the spell allows
        modifier: Adds to the casting roll
    """
    order = Order(hit=hit, extra_might=extra_might, extra_skill=extra_skill, note=note)
    order = replace(order, cover=cover, close_cover=close_cover, free=free)
    result = await request.run(spells.cast, fighter, spell, target, modifier, order)
    if isinstance(result, MissingNumbers):
        return spell_form(result)
    return await _post(request, result)


@click(Verb.COMPLETE_SPELL)
async def complete_spell(
    request: Request, fighter_id: int, index: int, target_id: int, raised_modifier: int
) -> Card:
    modifier = raised_modifier - limits.MODIFIER_SIZE
    numbers = (fighter_id, index, target_id, modifier)
    return await _post(request, await request.run(spells.complete_and_cast, *numbers, request.form))


@click(Verb.SPELL_EFFECT)
async def open_effect(request: Request, attack_id: int, step: int) -> Form:
    made, _ = await request.run(spells.affected, attack_id, step)
    return effect_form(made)


@click(Verb.SAVE_SPELL_EFFECT)
async def take_effect(request: Request, attack_id: int, step: int) -> Card:
    effect = await request.run(spells.take_effect, attack_id, step, request.form)
    return await with_battle(request, aftereffect_card(effect))


@click(Verb.SPLIT_POOL)
async def split(request: Request, attack_id: int, step: int) -> Card:
    made = await request.run(attacks.split, attack_id, step, picked_number(request))
    return await redraw(request, *made)


@click(Verb.OPEN_ATTACK_REROLL)
async def open_reroll(request: Request, attack_id: int, step: int) -> Form:
    made, _ = await request.run(attacks.rerollable, attack_id, step)
    return reroll_form(made, Verb.REROLL_ATTACK)


@click(Verb.REROLL_ATTACK)
async def reroll(request: Request, attack_id: int, step: int) -> Card:
    made = await request.run(attacks.reroll, attack_id, step, *reroll_choices(request))
    return attack_card(made).replacing()


@click(Verb.DROP_ATTACK)
async def drop(request: Request, attack_id: int, step: int) -> Card:
    return await redraw(request, await request.run(attacks.drop, attack_id, step))


@click(Verb.ATTACK_AGAIN)
async def again(request: Request, attack_id: int, step: int) -> Card:
    return await _post(request, await request.run(sequels.again, attack_id, step))


@click(Verb.CLEAVE)
async def cleave(request: Request, attack_id: int, step: int) -> Card | Form:
    """The button opens the form, which comes back here."""
    if not request.form:
        return cleave_form(*await request.run(sequels.cleavable, attack_id, step))
    ids = _picked(request, "targets")
    return await _post(request, await request.run(sequels.cleave, attack_id, step, ids))


@click(Verb.ATTACK_CHOICE)
async def catch(request: Request, attack_id: int, step: int) -> Card | Form:
    """The button opens the form, which comes back here."""
    if not request.form:
        return caught_form(*await request.run(sequels.catchable, attack_id, step))
    ids = _picked(request, "targets") - {NOBODY}
    return await redraw(request, *await request.run(sequels.catch, attack_id, step, ids))


async def redraw(request: Request, *made: Attack) -> Card:
    """The pressed card as the first attack now is, followed by any others and the battle."""
    return await with_battle(request, attack_cards(made).replacing())


async def _post(request: Request, made: list[Attack]) -> Card:
    return await with_battle(request, attack_cards(made))


def _picked(request: Request, key: str) -> set[int]:
    return set(map(read_number, filter(None, request.form.get(key, "").split(","))))


def reroll_choices(request: Request) -> tuple[set[int], str]:
    """The dice picked in a reroll form, and the rule named."""
    return _picked(request, "dice"), request.form.get("rule", "")
