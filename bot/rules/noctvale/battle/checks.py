"""A check, and the d6 of Help and Recover, with every effect that bears on them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.rules.events import event
from bot.rules.noctvale import creatures
from bot.rules.noctvale.attributes import SIDES, Attribute, Die, passes
from bot.rules.noctvale.battle import triggers
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Check
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.rows import On

_PURPOSES = ("fear", "panic", "insanity", "rout")
"""Facts that say what a typed check is for."""


@dataclass(frozen=True, slots=True)
class Checked:
    value: int
    bonus: int
    die: Die | None
    """None if an effect passed it with no roll."""

    @property
    def passed(self) -> bool:
        return self.die is None or self.die.passed


def moment(
    fighter: Fighter, attribute: str, words: Collection[str], facts: Collection[str]
) -> Moment:
    purposes = (each for each in facts if each in _PURPOSES)
    return Moment(On.CHECK, fighter.id, words={attribute, *words, *purposes}, facts=facts)


def value(game: Game, at: Moment, attribute: Attribute) -> int:
    """What is added to the die, once the moment's rules have fired."""
    fighter = game.fighters[at.it]
    if "handler" in at.flags:
        fighter = creatures.tamed(fighter, game.kin(fighter))
    return fighter.value(attribute, at.sums["value"])


def roll(play: Play, at: Moment, attribute: Attribute, bonus: int = 0) -> Checked:
    """The caller tells of the roll."""
    triggers.fire(play, at, tell=True)
    base, bonus = value(play, at, attribute), bonus + at.sums["roll"]
    if "pass" in at.flags:
        return Checked(base, bonus, None)
    return _settled(play, at, base, Die(faces(play, at, 1)[0], base + bonus))


def _settled(play: Play, at: Moment, base: int, die: Die) -> Checked:
    """Once effects have had their say about a die that is down."""
    while True:
        narrow = die.passed and not passes(die.face, die.bonus - 1)
        after = _after(play, at, failed=not die.passed, narrow=narrow, second=bool(die.first))
        die = replace(die, bonus=die.bonus + after.sums["roll"])
        if "again" in after.flags:
            die = die.reroll(play.dice)
        elif not after.sums["roll"]:
            return Checked(base, die.bonus - base, die)


def faces(play: Play, at: Moment, count: int) -> tuple[int, ...]:
    """So many dice. An effect may add one, and then the lowest is dropped."""
    rolled = [play.dice.roll(SIDES) for _ in range(count + ("best" in at.flags))]
    if len(rolled) > count:
        rolled.remove(lowest := min(rolled))
        play.tell(event("roll.dropped", who=play.fighters[at.it], faces=[lowest]))
    return tuple(rolled)


def table(play: Play, at: Moment, result: Callable[[int], object]) -> tuple[int, int]:
    """The face, and the row of the table that it comes to. `result` is what a row would do."""
    triggers.fire(play, at, tell=True)
    (face,) = faces(play, at, 1)
    second = False
    while True:
        total = face + at.sums["roll"]
        narrow = 1 < total <= SIDES and result(total) != result(total - 1)
        so = {"one": face == 1, "narrow": narrow, "failed": total < 4}
        after = _after(play, at, second=second, **so)
        if "again" not in after.flags:
            return face, max(1, min(SIDES, total + after.sums["roll"]))
        play.tell(event("roll.replaced", who=play.fighters[at.it], faces=[face]))
        face, second = play.dice.roll(SIDES), True


def typed(play: Play, move: Check) -> None:
    fighter = play.fighter(move.fighter_id)
    if move.failed:
        at = _typed_moment(fighter, move)
        made = _settled(play, at, move.failed.bonus - move.modifier, move.failed)
        if made.die == move.failed:
            raise UserError(f"{fighter.name} has nothing left to reroll that die with.")
    else:
        made = roll_typed(play, move)
    if die := made.die:
        tested = {"attribute": move.attribute, "value": made.value, "bonus": made.bonus}
        rolled = {"faces": [*filter(None, [die.first]), die.face], "again": bool(die.first)}
        play.tell(
            event("roll.check", who=fighter, note=move.note, passed=die.passed, **tested, **rolled)
        )


def roll_typed(play: Play, move: Check) -> Checked:
    """A friend counts toward a rout check as in a battle. Any more go in the modifier."""
    friend = {"rout", "friend near"} <= {*move.facts}
    play.events += [event("effect.adds", name="Routing", what="roll", amount=1)] * friend
    at = _typed_moment(play.fighters[move.fighter_id], move)
    return roll(play, at, move.attribute, move.modifier + friend)


def _typed_moment(fighter: Fighter, move: Check) -> Moment:
    at = moment(fighter, move.attribute, (), move.facts)
    at.by_hand = move.note * bool(move.modifier)
    return at


def resist(play: Play, name: str, at: Moment, attribute: Attribute) -> Checked:
    """A check that an effect calls for."""
    made = roll(play, at, attribute)
    if die := made.die:
        tested = {"attribute": attribute, "value": made.value, "bonus": made.bonus}
        rolled = {"faces": [*filter(None, [die.first]), die.face], "passed": die.passed}
        play.tell(event("roll.resist", name=name, who=play.fighters[at.it], **tested, **rolled))
    return made


def _after(play: Play, at: Moment, **so: bool) -> Moment:
    words = {*at.words, *(word for word, true in so.items() if true)}
    return triggers.fire(play, Moment(On.CHECKED, at.it, at.other, words, at.facts), tell=True)
