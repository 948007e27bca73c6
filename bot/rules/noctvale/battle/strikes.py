"""Working out a Strike Pool from the sheets. Nothing here rolls a die."""

from dataclasses import replace

from bot.errors import UserError
from bot.rules.events import Event, event
from bot.rules.noctvale import combat, gear
from bot.rules.noctvale.attack import Attack, Gang, Order
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle.moves import Cast, Strike
from bot.rules.noctvale.combat import Gate, Pool
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import SPELLS, Keyword, Kind, Spell, Weapon
from bot.rules.noctvale.health import State

_LISTED = {spell.name.casefold(): spell for spell in SPELLS}
_BEATS = {*gear.WEAPON_BEATS.items(), *gear.DOMAIN_BEATS.items()}


def plan(fighter: Fighter, move: Strike | Cast, target: Fighter | None) -> Attack:
    """The attack on one target, or on nobody. Refuses an order that cannot be followed."""
    made = _strike(fighter, move, target) if isinstance(move, Strike) else _cast(fighter, move)
    return aimed_at(fighter, made, target)


def aimed_at(fighter: Fighter, made: Attack, target: Fighter | None) -> Attack:
    """With the criticals that it has against this target, as the target now is."""
    made = replace(made, target_id=target.id if target else 0)
    if made.pool is None:
        return made
    spell = next((s for s in fighter.spells if made.is_spell and s.name == made.weapon), None)
    mine: object = completed(spell or Spell(made.weapon)).domain
    theirs: object = target and target.domain
    if not made.is_spell:
        mine, theirs = arms(fighter, made)[0].kind, target and target.weapon_in_hand.kind
    beats = (made.is_spell or not made.ranged) and (mine, theirs) in _BEATS
    sources = [event("critical.advantage", mine=mine, theirs=theirs)] if beats else []
    sources += [event("critical.firearm")] * (mine is Kind.FIREARM)
    sources += [event("critical.claimed")] * made.order.critical
    remarks = [r for r in made.attack_remarks if getattr(r, "code", "") != "attack.criticals"]
    remarks += [event("attack.criticals", sources=sources)] if sources else []
    lowest = combat.critical_from(aimed=made.order.aim, other_source=bool(sources))
    return replace(made, lowest_critical=lowest, attack_remarks=tuple(remarks))


def arms(fighter: Fighter, made: Attack) -> tuple[Weapon, ...]:
    """An older release kept only their names, the offhand's as it was typed."""
    if made.arms:
        return made.arms
    main = next((w for w in fighter.weapons if w.name == made.weapon), gear.UNARMED)
    typed = (made.order.offhand or "").casefold()
    seconds = (w for w in offhands(fighter, main) if typed and w.name.casefold().startswith(typed))
    return (main, *seconds)[:2]


def completed(spell: Spell) -> Spell:
    """One that was stored without its numbers takes the catalogue's, if it is there."""
    listed = None if spell.domain and spell.difficulty else _LISTED.get(spell.name.casefold())
    return replace(listed, name=spell.name) if listed else spell


def heals(spell: Spell) -> bool:
    return spell.name.casefold() in gear.HEALING and not spell.profile


def takes_several(spell: Spell) -> bool:
    """The bot cannot know how far a player's own spell reaches, nor most that do not attack."""
    listed = _LISTED.get(spell.name.casefold())
    single = listed and not listed.several and (spell.profile or heals(spell))
    return spell.several or not single


def offhands(fighter: Fighter, main: Weapon) -> list[Weapon]:
    """What the fighter could hold in the other hand, unless a shield is in it."""
    others = [] if fighter.shield else list(fighter.weapons)
    if main in others:
        others.remove(main)
    return [weapon for weapon in others if _one_handed(main) and _one_handed(weapon)]


def unable(fighter: Fighter, *needed: Attribute) -> str:
    """Why a fighter cannot take an action that needs these attributes, if it cannot."""
    if fighter.state is not State.ACTIVE:
        return f"{fighter.name} is {fighter.state}. Only Active fighters attack or cast."
    for lacking in (each for each in needed if fighter.value(each) == 1):
        return (
            f"{fighter.name}'s {lacking.full_name} is at 1, so they cannot take an action that "
            "needs it."
        )
    return ""


def unable_to_strike(fighter: Fighter, weapon: Weapon, *, thrown: bool = False) -> str:
    needed = [_hits_with(weapon, thrown), *[Attribute.SKILL] * bool(weapon.primer)]
    if fault := unable(fighter, *needed):
        return fault
    if Condition.BLINDED in fighter.conditions:
        return f"{fighter.name} is Blinded, and makes no melee or ranged attack."
    carried = max(1, sum(each.name == weapon.name for each in fighter.weapons))
    if fighter.spent.count(weapon.name) >= carried:
        return f"{weapon.name} is Single Shot, and {fighter.name} has used it in this battle."
    return ""


def _strike(fighter: Fighter, move: Strike, target: Fighter | None) -> Attack:
    weapon, order = move.weapon, move.order
    ranged = weapon.kind.shoots or order.thrown
    if fault := unable_to_strike(fighter, weapon, thrown=order.thrown) or _misfit(fighter, move):
        raise UserError(fault)
    if order.mercy and not (target and target.state in (State.DOWNED, State.STUNNED)):
        raise UserError("A Mercy Kill needs a target who is Downed or Stunned.")
    made = Attack(
        attacker_id=fighter.id,
        weapon=weapon.name,
        arms=(weapon, move.offhand) if move.offhand else (weapon,),
        order=order,
        note=order.note or "",
    )
    if order.mercy and target and target.state is State.STUNNED:
        return made
    pool, remarks = _pool(fighter, weapon.might, weapon.skill), []
    if move.offhand:
        pool = pool.plus(move.offhand.might.amount, move.offhand.skill.amount)
        remarks.append(event("attack.offhand", name=move.offhand.name))
    if order.aim:
        pool = pool.plus(*combat.aim_die(weapon.might, weapon.skill))
        remarks.append(event("attack.aim"))
    if order.gang:
        pool = pool.plus(order.gang is Gang.RED, order.gang is Gang.BLUE)
        remarks.append(event("attack.gang-up", colour=order.gang))
    made = replace(
        made,
        keywords=weapon.keywords,
        ranged=ranged,
        gate=Gate(fighter.value(Attribute.SKILL), weapon.primer) if weapon.primer else None,
        strays=Keyword.BLAST in weapon.keywords,
    )
    return _with_pool(made, fighter, pool, _hits_with(weapon, order.thrown), remarks)


def _misfit(fighter: Fighter, move: Strike) -> str:
    """Why the order does not suit the weapon, if it does not."""
    weapon, order = move.weapon, move.order
    ranged = weapon.kind.shoots or order.thrown
    for wanted, word in ((order.thrown, Keyword.THROWN), (order.volley, Keyword.VOLLEY)):
        if wanted and word not in weapon.keywords:
            return f"{weapon.name} is not a {word} weapon."
    if not ranged and (order.aim or order.cover or order.close_cover):
        return f"Aim and cover are for ranged attacks, and {weapon.name} is used in melee."
    if ranged and (order.gang or order.mercy):
        return "Gang Up and Mercy Kill are for melee."
    if move.offhand and fighter.shield:
        return f"An offhand weapon rules out a shield, and {fighter.name} has a {fighter.shield}."
    if move.offhand and (ranged or move.offhand not in offhands(fighter, weapon)):
        return "An offhand attack takes two one-handed weapons, used in melee."
    return ""


def _cast(fighter: Fighter, move: Cast) -> Attack:
    spell, order = move.spell, move.order
    if not (spell.domain and spell.difficulty):
        raise UserError(f"{spell.name} has no numbers yet. Give them with /fighter spell.")
    attribute = spell.domain.attribute
    if fault := unable(fighter, attribute):
        raise UserError(fault)
    value = fighter.value(attribute)
    remarks = [event("attack.cast", domain=spell.domain, attribute=attribute, value=value)]
    remarks += [event("attack.to-cast", amount=move.modifier)] if move.modifier else []
    made = Attack(
        attacker_id=fighter.id,
        weapon=spell.name,
        is_spell=True,
        ranged=True,
        order=order,
        note=order.note or "",
        modifier=move.modifier,
        gate=Gate(value + move.modifier, spell.difficulty),
        strays=spell.name.casefold() in gear.STRAYING and bool(spell.profile),
        heals=heals(spell),
        attack_remarks=tuple(remarks),
    )
    if not spell.profile:
        return made
    pool, skill = _pool(fighter, *spell.profile), spell.profile[1]
    staff = next((w for w in fighter.weapons if Keyword.SPELL_FOCUS in w.keywords), None)
    if staff and not skill.fixed:
        focus = staff.focus or attribute
        pool = Pool(pool.red, skill.dice(fighter.value(focus)))
        remarks.append(event("attack.focus", attribute=focus))
    return _with_pool(made, fighter, pool, spell.hits_with, remarks)


def _with_pool(
    made: Attack, fighter: Fighter, pool: Pool, hits_with: Attribute, remarks: list[Event]
) -> Attack:
    """With whatever the player's order adds."""
    order: Order = made.order
    if order.extra_might or order.extra_skill:
        remarks.append(
            event("dice.added", red=order.extra_might, blue=order.extra_skill, reason="")
        )
    if order.hit:
        remarks.append(event("attack.to-hit", amount=order.hit, attribute=hits_with))
    pool = pool.plus(order.extra_might, order.extra_skill)
    if not pool.red + pool.blue:
        raise UserError("That leaves no dice to attack with.")
    return replace(
        made,
        cover=order.cover or order.close_cover,
        close_cover=order.close_cover,
        pool=pool,
        hits_with=hits_with,
        to_hit=fighter.value(hits_with, order.hit),
        attack_remarks=tuple(remarks),
    )


def _pool(fighter: Fighter, might: gear.Strike, skill: gear.Strike) -> Pool:
    red, blue = fighter.value(Attribute.MIGHT), fighter.value(Attribute.SKILL)
    return Pool(might.dice(red), skill.dice(blue))


def _hits_with(weapon: Weapon, thrown: bool) -> Attribute:
    return Attribute.RANGED_COMBAT if weapon.kind.shoots or thrown else Attribute.CLOSE_COMBAT


def _one_handed(weapon: Weapon) -> bool:
    return Keyword.ONE_HAND in weapon.keywords and not weapon.kind.shoots
