"""Second thoughts about a call's TN, once the call is made."""

from dataclasses import replace

from bot.errors import Stale
from bot.formats.text import in_range
from bot.models import limits
from bot.models.gloria.call import Call
from bot.models.gloria.character import Character
from bot.models.gloria.scene import Target
from bot.models.roll import Roll
from bot.services import sheets
from bot.services.gloria import call_rolls, calls, judging, scenes, targets
from bot.services.scope import Scope


async def change(scope: Scope, call_id: int, tn: int) -> None:
    """A GM makes the TN come to `tn`, modifiers and all. Those who have rolled are judged again."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    in_range(tn, -limits.TN_SIZE, limits.TN_SIZE, "A TN")
    if rival := made.rival(scope):
        raise Stale(f"{rival.name} has yet to roll, and that roll is the TN.")
    first = made.first if made.changed else made.target
    if first and first.value == tn:
        made = replace(made, target=first, changed=False, first=None)
    else:
        old = made.target or Target()
        ruled = scenes.declare(scope, tn - sum(each.amount for each in old.modifiers))
        reason = "" if made.terms.opponent_id else old.reason
        ruled = replace(ruled, modifiers=old.modifiers, reason=reason, hidden=old.hidden)
        made = replace(made, target=call_rolls.veiled(ruled, made.terms), changed=True, first=first)
    scope.put(await call_rolls.rejudged(scope, made))


async def show_own(scope: Scope, who: str) -> None:
    """A GM has revealed what is a character's own, so the calls here stop hiding it."""
    scope.require_gm()
    character = sheets.find(scope, Character, who)
    for made in await calls.recent(scope):
        for roll in made.results:
            if shown := _unveiled(scope, made, character, roll):
                scope.put(call_rolls.with_roll(made, scope.rewrite(shown)))


def _unveiled(scope: Scope, made: Call, character: Character, roll: Roll) -> Roll | None:
    """Only a TN whose every line stands revealed: an earlier one is another secret."""
    test, stats = judging.test_of(roll), call_rolls.stats(character, roll.label)
    theirs = (roll.sheet_id, roll.channel_id) == (character.id, scope.actor.channel_id)
    if not (theirs and stats and test.target and test.target.personal):
        return None
    now = call_rolls.target_for(scope, made, targets.setting(scope, character, stats[0]))
    if now is None or now.personal or not set(test.target.borne) <= set(now.borne):
        return None
    shown = replace(test.target, hidden=now.hidden, personal=False)
    same = call_rolls.bare(shown) == call_rolls.bare(now)
    return replace(roll, detail=replace(test, target=shown)) if same else None
