"""The moments of an attack, as the rows see them."""

from bot.rules.noctvale import rows
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.combat import Passage
from bot.rules.noctvale.gear import UNARMED, Kind
from bot.rules.noctvale.rows import On, Row


def spell_of(made: Attack) -> Row | None:
    return rows.of_spell(made.weapon) if made.scripted else None


def resisted_with(made: Attack) -> str:
    """The attribute that the target of a spell checks, if any."""
    row = spell_of(made)
    ops = (op for rule in (row.rules if row else ()) if rule.on is On.CAST for op in rule.ops)
    return next((op.args[0] for op in ops if (op.subject, op.verb) == ("other", "check")), "")


def of_attacker(on: On, made: Attack, *words: str) -> Moment:
    """One pool for several targets takes nothing from any one of them."""
    other = 0 if on is On.POOL and made.group else made.target_id
    moment = _moment(on, made, made.attacker_id, other, words)
    moment.dice, moment.by_hand = made.dice, made.note * bool(_added(made))
    return moment


def of_target(on: On, made: Attack, *words: str) -> Moment:
    moment = _moment(on, made, made.target_id, made.attacker_id, words)
    moment.dice = made.defence
    return moment


def damage(on: On, made: Attack, wounds: int | None = None) -> Moment:
    moment = of_target(on, made, *["hit"] * bool(made.unblocked))
    moment.sums["wounds"] = made.unblocked if wounds is None else wounds
    return moment


def cast_rolled(made: Attack) -> Moment:
    gate = made.gate
    assert gate
    so = {
        "failed": gate.passage is not Passage.WORKS,
        "fizzle": gate.passage is Passage.FALLS_SHORT,
        "narrow": gate.passage is Passage.WORKS and gate.total == gate.needed,
        "second": gate.rerolled,
    }
    return of_attacker(On.CAST_ROLLED, made, *_true(so))


def resolved(game: Game, made: Attack) -> Moment:
    battle, blocking = game.battle_of(made.attacker_id), made.blocking
    earned = battle.earned if battle else ()
    so = {
        "reaction": any((e.what, e.fighter_id) == ("reaction", made.attacker_id) for e in earned),
        "shoved": bool(blocking and blocking.shoved),
    }
    return of_target(On.RESOLVED, made, *_true(so))


def words_of(made: Attack) -> list[str]:
    order, weapon, spell = made.order, next(iter(made.arms), None), spell_of(made)
    aim = spell.data.get("target") if spell else None
    friendly = made.heals or aim in ("own", "self", "body", "own body")
    physical = not made.is_spell and bool(weapon or (made.hits and not made.weapon))
    trap = bool(made.battle_id and not made.attacker_id)
    so = {
        "attack": bool(made.pool or made.hits),
        "melee": physical and not (made.ranged or trap),
        "shot": physical and made.ranged,
        "ranged": made.ranged,
        "spell": made.is_spell,
        "hostile": made.target_id not in (0, made.attacker_id) and not friendly,
        "impartial": aim == "anyone",
        "single": not (made.several or made.group or aim == "ground"),
        "armed": bool(weapon and weapon != UNARMED),
        "firearm": bool(weapon and weapon.kind is Kind.FIREARM),
        "aimed": order.aim,
        "thrown": order.thrown,
        "volley": order.volley,
        "ganged": bool(order.gang),
        "mercy": order.mercy,
        "free": order.free,
    }
    return _true(so)


def _moment(on: On, made: Attack, it: int, other: int, words: tuple[str, ...]) -> Moment:
    return Moment(on, it, other, {*words_of(made), *words}, made.facts, made, spell_of(made))


def _added(made: Attack) -> int:
    return made.order.extra_might or made.order.extra_skill or made.order.hit or made.modifier


def _true(so: dict[str, bool]) -> list[str]:
    return [word for word, true in so.items() if true]
