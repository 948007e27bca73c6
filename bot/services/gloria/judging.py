"""Judging a stored test against another TN. The dice stand, and all that followed is redone.

The caller checks who may: a GM, or a player whose roll in a contest sets the TN.
"""

from dataclasses import replace

from bot.formats.text import at_most
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.scene import Target
from bot.models.gloria.test import AsRolled, Pressed, Test
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.rules.events import Event, event
from bot.rules.gloria.test import judge_test
from bot.services.gloria import fight_edits, rolling
from bot.services.scope import Scope

_SEARCHED = 200


async def rejudge(scope: Scope, roll: Roll, base: Target | None) -> Roll:
    """The roll as if `base` had been set first. It is rewritten in the log.

    What lay on the character then, and what the roller added, still count. A record that holds
    a copy of the roll, as a call does, is the caller's to update.
    """
    test = test_of(roll)
    borne = test.target.borne if test.target else test.allowing
    target = replace(base, borne=borne) if base else None
    if target and test.target and test.target.personal:
        target = replace(target, hidden=True, personal=True)
    judged = replace(
        test,
        target=target,
        set_aside=target if test.departure else None,
        allowing=() if target else borne,
        as_rolled=test.as_rolled or AsRolled(test.target, test.set_aside, test.allowing),
    )
    return roll if target == test.target else await _settle(scope, roll, judged)


async def restore(scope: Scope, roll: Roll) -> Roll:
    """The roll with the TN that it was made against."""
    test = test_of(roll)
    if (was := test.as_rolled) is None:
        return roll
    first = replace(
        test, target=was.target, set_aside=was.set_aside, allowing=was.allowing, as_rolled=None
    )
    return await _settle(scope, roll, first)


def test_of(roll: Roll) -> Test:
    """The working of a roll that is known to be a test."""
    assert isinstance(roll.detail, Test)
    return roll.detail


async def strike(scope: Scope, roll: Roll, record_id: int, code: str) -> None:
    """Mark as undone the entry in the change log that told what this roll did to a record."""
    entries = await scope.history.changes(secrets=True, record_id=record_id, limit=_SEARCHED)
    since = (each for each in reversed(entries) if each.at >= roll.at and not each.undone)
    told = (each for each in since if isinstance(each.summary, Event) and each.summary.code == code)
    if (entry := next(told, None)) and (whole := await scope.history.change(entry.id)):
        scope.unit.rewrite_change(scope.campaign_id, replace(whole, undone=True))


async def _settle(scope: Scope, roll: Roll, test: Test) -> Roll:
    target, faces = test.target, test.outcome.faces or test.unused
    outcome = judge_test(
        scope.dice,
        faces,
        test.outcome.bonus,
        target.plus(test.added) if target else None,
        always_roll=rolling.must_roll(target, npc=roll.npc),
    )
    test = replace(test, outcome=outcome, unused=() if outcome.faces else faces)
    await fight_edits.harm_rejudged(scope, roll.id, test_of(roll), test)
    return scope.rewrite(replace(roll, detail=await _with_healing(scope, roll, test)))


async def _with_healing(scope: Scope, roll: Roll, test: Test) -> Test:
    """Three 12s heal under a GM's TN. What they healed comes back if they no longer do."""
    character, pressed = scope.get(Character, roll.sheet_id), await scope.fetch(Pressed, roll.id)
    if character is None or (pressed and pressed.heal):  # a GM's own word stands
        return test
    if not test_of(roll).thrown and test.outcome.heals_trauma:
        test = replace(test, healable=character.healable)
    due = test.outcome.heals_trauma and bool(test.target and test.target.by_gm)
    blind = roll.visibility is Visibility.BLIND
    wounds = tuple(each for each in character.trauma if each in test.healable)
    if due and wounds and not test.healed:
        scope.record(Topic.SHEET, *rolling.healing(character, wounds), secret=blind)
        return replace(test, healable=wounds, healed=True)
    if test.healed and not due:
        trauma = (*character.trauma, *(each for each in test.healable if each not in wounds))
        at_most(len(trauma), limits.TRAUMA, f"Trauma on {character.name}, whom this roll healed")
        await strike(scope, roll, character.id, "trauma.three-twelves")
        summary = event("trauma.returned", who=character)
        scope.record(Topic.SHEET, summary, replace(character, trauma=trauma), secret=blind)
        return replace(test, healed=False)
    return test
