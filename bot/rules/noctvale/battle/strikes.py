"""Working out a Strike Pool from the sheets. Nothing here rolls a die."""

from functools import partial

from bot.errors import UserError
from bot.rules.events import Event, event
from bot.rules.noctvale import combat, effects, gear, rows
from bot.rules.noctvale.attack import Attack, Gang, Order
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import stages, triggers
from bot.rules.noctvale.battle.moves import Cast, Strike
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.combat import Gate, Pool
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import SPELLS, Keyword, Kind, Spell, Weapon
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import On, Row

_LISTED = {spell.name.casefold(): spell for spell in SPELLS + gear.WITHDRAWN_SPELLS}
CHARGING = "charged", "pushed into terrain"
"""The facts that tell of a Charge."""
_BEATS = {*gear.WEAPON_BEATS.items(), *gear.DOMAIN_BEATS.items()}


def plan(game: Game, move: Strike | Cast, target: Fighter | None) -> Attack:
    """The attack on one target, or on nobody. Refuses an order that cannot be followed."""
    fighter = game.fighter(move.fighter_id)
    made = sketch(fighter, move, target)
    if isinstance(move, Strike):
        return aimed_at(fighter, _strike(game, made, move, target), target)
    if not (move.spell.domain and move.spell.difficulty):
        raise UserError(f"{move.spell.name} has no numbers yet. Give them with /fighter spell.")
    if fault := unable(fighter, move.spell.domain.attribute):
        raise UserError(fault)
    return aimed_at(fighter, with_profile(game, _cast(game, made, move.spell), move.spell), target)


def sketch(fighter: Fighter, move: Strike | Cast, target: Fighter | None) -> Attack:
    """What kind of attack it is, with none of its numbers."""
    charged = ["charged"] * any(each in CHARGING for each in move.facts)
    made = partial(
        Attack,
        attacker_id=fighter.id,
        target_id=target.id if target else 0,
        group=move.target_ids if move.target_ids[1:] else (),
        order=move.order,
        note=move.order.note or "",
        facts=tuple(dict.fromkeys((*move.facts, *charged, *seen(fighter)))),
    )
    if isinstance(move, Strike):
        weapon = move.weapon
        return made(
            weapon=weapon.name,
            arms=(weapon, move.offhand) if move.offhand else (weapon,),
            keywords=weapon.keywords,
            ranged=weapon.kind.shoots or move.order.thrown,
            strays=Keyword.BLAST in weapon.keywords,
            several=weapon.several,
        )
    spell = move.spell
    return made(
        weapon=spell.name,
        is_spell=True,
        ranged=True,
        modifier=move.modifier,
        strays=spell.name.casefold() in gear.STRAYING and bool(spell.profile),
        several=takes_several(fighter, spell),
        heals=heals(spell),
        scripted=bool(row_of(fighter, spell)),
    )


def with_aim(fighter: Fighter, move: Strike | Cast) -> Strike | Cast:
    """A shot takes any Aim that the fighter has already paid for."""
    shoots = isinstance(move, Strike) and (move.weapon.kind.shoots or move.order.thrown)
    aimed = shoots and fighter.tagged("aiming")
    return replace(move, order=replace(move.order, aim=True)) if aimed else move


def seen(fighter: Fighter) -> list[str]:
    """The facts that the bot has seen for itself, such as a Charge."""
    return [tag.label for tag in fighter.tags if tag.label in rows.FACTS]


def row_of(caster: Fighter, spell: Spell) -> Row | None:
    return None if effects.PLAIN in caster.tags else rows.of_spell(spell.name)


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


def takes_several(caster: Fighter, spell: Spell) -> bool:
    """The bot cannot know how far a player's own spell reaches."""
    if row := row_of(caster, spell):
        return spell.several or row.data.get("most", 1) > 1
    listed = _LISTED.get(spell.name.casefold())
    single = listed and not listed.several and (spell.profile or heals(spell))
    return spell.several or not single


def offhands(fighter: Fighter, main: Weapon) -> list[Weapon]:
    """What the fighter could hold in the other hand, unless a shield is in it."""
    others = [] if fighter.shield else list(fighter.armed)
    if main in others:
        others.remove(main)
    grips = fighter.has("strong grip") and not main.kind.shoots and main in fighter.weapons
    return [weapon for weapon in others if (grips or _one_handed(main)) and _one_handed(weapon)]


def unable(fighter: Fighter, *needed: Attribute) -> str:
    """Why a fighter cannot take an action that needs these attributes, if it cannot."""
    if fighter.state is not State.ACTIVE:
        return f"{fighter.name} is {fighter.state}. Only Active fighters attack or cast."
    for lacking in (each for each in needed if fighter.value(each) <= 1):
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


def unable_to_finish(fighter: Fighter, weapon: Weapon, target: Fighter) -> str:
    """A Mercy Kill of the Stunned is no attack, so even the Blinded can make one."""
    stunned = target.state is State.STUNNED
    return unable_to_strike(fighter.without(Condition.BLINDED) if stunned else fighter, weapon)


def _strike(game: Game, made: Attack, move: Strike, target: Fighter | None) -> Attack:
    fighter, weapon, order = game.fighters[move.fighter_id], move.weapon, move.order
    if order.mercy and target:
        fault = unable_to_finish(fighter, weapon, target)
    else:
        fault = unable_to_strike(fighter, weapon, thrown=order.thrown)
    if fault := fault or _misfit(fighter, move):
        raise UserError(fault)
    if order.mercy and not (target and target.state in (State.DOWNED, State.STUNNED)):
        raise UserError("A Mercy Kill needs a target who is Downed or Stunned.")
    if order.mercy and target and target.state is State.STUNNED:
        return replace(made, keywords=())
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
    if weapon.primer:
        made = replace(made, gate=Gate(fighter.value(Attribute.SKILL), weapon.primer))
    return _with_pool(game, made, pool, _hits_with(weapon, order.thrown), remarks)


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


def _cast(game: Game, made: Attack, spell: Spell) -> Attack:
    assert spell.domain and spell.difficulty
    attribute = spell.domain.attribute
    at = triggers.foresee(game, stages.of_attacker(On.CASTING, made, attribute))
    value = game.fighters[made.attacker_id].value(attribute, at.sums["value"])
    remarks = [event("attack.cast", domain=spell.domain, attribute=attribute, value=value)]
    remarks += [event("attack.to-cast", amount=made.modifier)] if made.modifier else []
    gate = Gate(value + made.modifier + at.sums["roll"], spell.difficulty)
    return replace(made, gate=gate, attack_remarks=(*remarks, *at.told))


def with_profile(game: Game, made: Attack, spell: Spell) -> Attack:
    """With the spell's Strike Pool, if it has one."""
    if not (spell.profile and spell.domain):
        return made
    fighter, remarks = game.fighters[made.attacker_id], []
    pool, skill = _pool(fighter, *spell.profile), spell.profile[1]
    staff = next((w for w in fighter.weapons if Keyword.SPELL_FOCUS in w.keywords), None)
    if staff and not skill.fixed:
        focus = staff.focus or spell.domain.attribute
        near = triggers.foresee(game, stages.of_attacker(On.CASTING, made, focus)).sums["value"]
        pool = Pool(pool.red, skill.dice(fighter.value(focus, near)))
        remarks.append(event("attack.focus", attribute=focus))
    return _with_pool(game, made, pool, spell.hits_with, remarks)


def _with_pool(
    game: Game, made: Attack, pool: Pool, hits_with: Attribute, remarks: list[Event]
) -> Attack:
    """With whatever effects and the player's order add."""
    at = triggers.foresee(game, stages.of_attacker(On.POOL, made))
    if aims := at.sums["aim"]:
        red, blue = combat.aim_die(made.arms[0].might, made.arms[0].skill)
        pool = pool.plus(red * aims, blue * aims)
    pool = Pool(int(made.order.gang is Gang.RED), pool.blue) if "no red" in at.flags else pool
    attacker = game.fighters[made.attacker_id]
    remarks += shifts(attacker, Attribute.MIGHT, Attribute.SKILL, hits_with) + at.told
    order: Order = made.order
    if order.extra_might or order.extra_skill:
        remarks.append(
            event("dice.added", red=order.extra_might, blue=order.extra_skill, reason="")
        )
    if order.hit:
        remarks.append(event("attack.to-hit", amount=order.hit, attribute=hits_with))
    pool = pool.plus(order.extra_might + at.sums["red"], order.extra_skill + at.sums["blue"])
    if not pool.red + pool.blue:
        raise UserError("That leaves no dice to attack with.")
    return replace(
        made,
        cover=order.cover or order.close_cover,
        close_cover=order.close_cover,
        pool=pool,
        hits_with=hits_with,
        to_hit=attacker.value(hits_with, order.hit + at.sums["hit"]),
        attack_remarks=(*made.attack_remarks, *remarks),
    )


def shifts(fighter: Fighter, *attributes: Attribute) -> list[Event]:
    """The effects that are already in these attributes, for the card to name."""
    found = (each for each in fighter.shifts if each.attribute in attributes)
    return [
        event("effect.shifts", name=e.rule.name, attribute=e.attribute, amount=e.amount)
        for e in found
    ]


def _pool(fighter: Fighter, might: gear.Strike, skill: gear.Strike) -> Pool:
    red, blue = fighter.value(Attribute.MIGHT), fighter.value(Attribute.SKILL)
    return Pool(might.dice(red), skill.dice(blue))


def _hits_with(weapon: Weapon, thrown: bool) -> Attribute:
    return Attribute.RANGED_COMBAT if weapon.kind.shoots or thrown else Attribute.CLOSE_COMBAT


def _one_handed(weapon: Weapon) -> bool:
    return Keyword.ONE_HAND in weapon.keywords and not weapon.kind.shoots
