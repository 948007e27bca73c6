"""An attribute check, and its one reroll."""

from dataclasses import replace

from bot.errors import Stale
from bot.formats.noctvale.facts import read_facts
from bot.formats.noctvale.words import ATTRIBUTES
from bot.formats.text import read_note
from bot.models.noctvale.check import Check
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import event
from bot.rules.noctvale.attributes import Die
from bot.rules.noctvale.battle import choices, facts, moves
from bot.services.noctvale import throws
from bot.services.noctvale.battle import field, games
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

_STONES = "use Rune-stones"


async def check(
    scope: Scope, who: str | None, attribute: str, modifier: int, note: str | None, told: str | None
) -> Check:
    """Rolls an attribute check for a fighter that the caller commands."""
    tested, fighter = ATTRIBUTES.find(attribute), fighters.acting(scope, who)
    move = moves.Check(fighter.id, tested, modifier, read_note(note), facts=read_facts(told))
    return await perform(scope, move)


async def perform(scope: Scope, move: moves.Check, old: Check | None = None) -> Check:
    """Rolls, keeps and logs a check. It does not ask who commands the fighter."""
    events = (await games.act(scope, move)).events
    fighter = scope.need(Fighter, move.fighter_id)
    value, bonus, die = fighter.value(move.attribute), move.modifier, None
    for rolled in (each for each in events if each.code == "roll.check"):
        value, bonus, (*first, face) = rolled["value"], rolled["bonus"], rolled["faces"]
        die = Die(face, value + bonus, *first)
    spoilt = bool(die and not (die.passed or die.first))
    made = Check(
        id=old.id if old else scope.new_id(),
        fighter_id=fighter.id,
        name=fighter.name,
        attribute=move.attribute,
        value=value,
        modifier=bonus,
        note=move.note,
        die=die,
        facts=move.facts,
        effects=(*(old.effects if old else ()), *filter(choices.is_note, events)),
        offers_stones=spoilt and _STONES in facts.asked(games.around(scope, fighter), move),
    )
    return scope.put(made)


async def reroll(scope: Scope, check_id: int) -> Check:
    """Rolls a check's die again, for whoever commands the fighter. Both rolls are logged."""
    old, fighter, die = await _pressed(scope, check_id)
    die = die.reroll(scope.dice)
    tested = {"attribute": old.attribute, "value": old.value, "bonus": old.modifier}
    rolled = {"faces": [die.face], "passed": die.passed, "again": True}
    throws.log(scope, event("roll.check", who=fighter, note=old.note, **tested, **rolled))
    return scope.put(replace(old, die=die, offers_stones=False))


async def spend_stones(scope: Scope, check_id: int) -> Check:
    old, fighter, die = await _pressed(scope, check_id)
    told = (*old.facts, _STONES)
    move = moves.Check(fighter.id, old.attribute, old.modifier, old.note, die, facts=told)
    return await perform(scope, move, old)


async def _pressed(scope: Scope, check_id: int) -> tuple[Check, Fighter, Die]:
    old = await scope.load(Check, check_id)
    fighter = field.require_command(scope, scope.need(Fighter, old.fighter_id))
    if old.die is None:
        raise Stale("That check passed with no roll.")
    return old, fighter, old.die
