"""The `use` rules that a fighter could pick now, and on whom."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.errors import UserError
from bot.rules.noctvale import rows
from bot.rules.noctvale.battle import moments, triggers
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Use
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.effects import SPENT
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import ROWS, On, Rule

BODY = "Body token"
CRYSTAL = "Summoning Crystal"


@dataclass(slots=True)
class Option:
    rule: Rule
    holder_id: int
    targets: tuple[Fighter, ...] = ()

    @property
    def needs_target(self) -> bool:
        return bool(self.rule.target) and not self.rule.optional


def options(game: Game, fighter: Fighter) -> list[Option]:
    """Whatever they cost, and whoever's turn it is. Its own come before everyone's."""
    found: dict[str, Option] = {}
    for rule, me in moments.candidates(game, Moment(On.USE, fighter.id)):
        if rule.key not in found and (option := _option(game, fighter, rule, me)):
            found[rule.key] = option
    return list(found.values())


def find(game: Game, fighter: Fighter, key: str) -> Option:
    """Refuses, with the reason, what the fighter cannot use now."""
    at = Moment(On.USE, fighter.id)
    held = [(rule, me) for rule, me in moments.candidates(game, at) if rule.key == key]
    for rule, me in held:
        if option := _option(game, fighter, rule, me):
            return option
    for rule, me in held:
        if rule.limit and moments.used(game, at, rule, me):
            raise UserError(f"{rule.name} was already used in this {rule.limit}.")
        if fighter.state is not State.ACTIVE and not rule.always:
            raise UserError(f"{fighter.name} is {fighter.state}, and cannot do that.")
        fault = triggers.barred(game, action(fighter.id, rule))
        raise UserError(fault or f"{fighter.name} cannot now. {key}: {ROWS[rule.name].says}")
    raise UserError(f"{key} is not open to {fighter.name}.")


def action(fighter_id: int, rule: Rule, other: int = 0, facts: Collection[str] = ()) -> Moment:
    return Moment(On.ACTION, fighter_id, other, {rule.name, *rule.words}, facts)


def perform(play: Play, move: Use, holder_id: int) -> None:
    """Once it is paid for."""
    rule, other = rows.USES[move.key], next(iter(move.target_ids), 0)
    if rule.cost and rule.on is On.USE:
        triggers.declare(play, action(move.fighter_id, rule, other, move.facts))
    at = Moment(On.USE, move.fighter_id, other, facts=move.facts, targets=move.target_ids)
    at.height = move.height
    triggers.run(play, at, rule, holder_id)


def needs_activation(rule: Rule) -> bool:
    return bool(rule.cost) or rule.asks_of("me", "fresh") or rule.asks_of("it", "fresh")


def targets(game: Game, fighter: Fighter, kind: str) -> list[Fighter]:
    """Those whom a row's `target` can name."""
    others = game.within_reach(fighter)
    if kind == "foe" and (battle := game.battle_of(fighter.id)):
        side = () if battle.runner(fighter.id) else game.friend_ids(fighter)
        return [each for each in others if each.id not in side]
    kin = game.kin(fighter)
    own = {each.id for each in kin}
    friends = [each for each in others if each.id in own]
    if kind.endswith("body"):
        return list(filter(_is_body, kin if kind == "own body" else game.foes(fighter) + kin))
    if kind == "victim":
        return [f for f in (*friends, fighter) if f.state is State.ACTIVE and f.has(CRYSTAL)]
    return {"friend": friends, "own": [fighter, *friends]}.get(kind, others)


def _is_body(fighter: Fighter) -> bool:
    dust = fighter.has("Skeleton") and fighter.has("Summon")
    return fighter.state is State.OUT and not (
        dust or fighter.handler or fighter.tagged(SPENT, BODY)
    )


def _option(game: Game, fighter: Fighter, rule: Rule, me: int) -> Option | None:
    anyhow = rule.always or rule.of != "self"
    if fighter.state is State.OUT or not (anyhow or fighter.state is State.ACTIVE):
        return None

    def allows(other: int) -> bool:
        plain = not (rule.terms or rule.limit)
        holds = plain or moments.holds(game, Moment(On.USE, fighter.id, other), rule, me)
        return holds and not (rule.cost and triggers.barred(game, action(fighter.id, rule, other)))

    picky = rule.asks_of("other")
    if not (picky or allows(0)):
        return None
    whom = targets(game, fighter, rule.target) if rule.target else []
    whom = [each for each in whom if not (picky or each.bearing.rows) or allows(each.id)]
    option = Option(rule, me, tuple(whom))
    return option if whom or not option.needs_target else None
