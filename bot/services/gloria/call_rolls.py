"""Making the rolls of a call, and judging them again when its TN moves."""

from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.gloria.stats import read_modifiers, stat_names
from bot.formats.names import either
from bot.formats.text import at_most
from bot.models import limits
from bot.models.gloria.call import Call, Invitee, Mode, Terms
from bot.models.gloria.character import Character
from bot.models.gloria.scene import Target
from bot.models.gloria.test import Ask, AsRolled
from bot.models.record import NOBODY
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.rules.events import event
from bot.rules.gloria.character import Stat
from bot.rules.gloria.target import Modifier
from bot.services import sheets
from bot.services.gloria import characters, judging, rolling, scenes, targets
from bot.services.scope import Scope


def added(terms: Terms) -> tuple[Modifier, ...]:
    """The call's own modifiers."""
    return terms.added or read_modifiers(terms.modifiers)


def veiled(target: Target, terms: Terms) -> Target:
    """The TN, hidden if the call's mode hides it."""
    return replace(target, hidden=target.hidden or terms.mode is not Mode.OPEN)


def target_for(scope: Scope, made: Call, setting: targets.Setting) -> Target | None:
    """One character's TN on this call."""
    if made.rival(scope):
        return None
    if setting.own and made.follows_scene:
        own = replace(setting.own, target=scenes.stack(setting.own.target, *added(made.terms)))
        target = replace(setting, own=own).target()
    else:  # the call holds the scene's TN as it took it
        target = replace(setting, scene=None, own=None).target(made.target)
    return veiled(target, made.terms) if target else None


def roll(scope: Scope, made: Call, character: Character, stat: Stat) -> Call:
    """The call with one more result."""
    at_most(len(made.results) + 1, limits.CALL_RESULTS, "rolls in one call")
    setting = targets.setting(scope, character, stat)
    target = target_for(scope, made, setting)
    ask = Ask(str(stat), note=made.terms.reason, visibility=_visibility(made))
    rolled = rolling.throw(scope, character, stat, target, ask, allowing=setting.carried)
    scope.work.alerts.clear()  # the call tells the GMs once, of all its blind results
    if setting.own and made.follows_scene:
        scenes.spend(scope, setting.own)
        made = replace(made, apart=(*made.apart, rolled.id))
    return replace(made, results=(*made.results, rolled))


async def oppose(scope: Scope, made: Call, opponent: Character) -> Call:
    """The opponent rolls. Their total is the TN, for those who have already rolled too."""
    terms = made.terms
    stat = need_stat(opponent, terms.opponent_test)
    visibility = _visibility(made) if terms.contest else Visibility.BLIND
    ask = Ask(str(stat), note=event("roll.to-oppose"), visibility=visibility)
    rolled = rolling.perform(scope, opponent, stat, None, ask)
    scope.work.alerts.clear()
    total = judging.test_of(rolled).outcome.total
    if terms.contest:
        base = Target(total, reason=event("call.rivals-roll", who=opponent), by_gm=True)
    else:
        base = replace(scenes.declare(scope, total), hidden=True)
    target = veiled(scenes.stack(base, *added(terms)), terms)
    made = replace(made, opposing=(rolled,), target=target)
    return replace(made, results=tuple([await _met(scope, made, each) for each in made.results]))


async def roll_the_rest(scope: Scope, made: Call) -> Call:
    """Roll for everyone who has not, each with the better of their choices."""
    owners = dict.fromkeys(character.owner_id for character in characters.party(scope))
    before = made
    if rival := made.rival(scope):
        made = await oppose(scope, made, rival)
    for invitee in made.terms.invitees or map(Invitee, owners):
        character = character_of(scope, invitee)
        if character is None or has_rolled(made, character):
            continue
        if bonuses := {
            s: character.bonus(s, scope.campaign) for s in stats(character, *made.terms.tests)
        }:
            made = roll(scope, made, character, max(bonuses, key=bonuses.__getitem__))
    if made is before:
        raise Stale(
            f"No one is left with an active character who can roll {either(made.terms.tests)}."
        )
    return made


async def rejudged(scope: Scope, made: Call) -> Call:
    """The call with each result as it would have been under its present TN."""
    results = []
    for each in made.results:
        was = judging.test_of(each).as_rolled
        kept_own = each.id in made.apart and not made.changed
        if kept_own or (was and bare(was.target) == bare(made.target)):
            results.append(await judging.restore(scope, each))
        else:
            results.append(await judging.rejudge(scope, each, made.target))
    return replace(made, results=tuple(results))


def bare(target: Target | None) -> Target | None:
    """A TN without what lies on one character."""
    return replace(target, borne=(), personal=False) if target else None


def character_of(scope: Scope, invitee: Invitee) -> Character | None:
    """The one that was named, or else the player's active one."""
    named = scope.get(Character, invitee.character_id)
    for character in (named, sheets.chosen(scope, Character, invitee.user_id, own=True)):
        if character and character.owner_id == invitee.user_id != NOBODY and not character.retired:
            return character
    return None


def stats(character: Character, *tests: str) -> list[Stat]:
    """Those of the tests that the character can roll."""
    return list(filter(None, map(stat_names(*character.attributes).exact, tests)))


def need_stat(character: Character, *test: str) -> Stat:
    """Refuses a test that the character's sheet lacks."""
    if found := stats(character, *test):
        return found[0]
    raise UserError(f"{character.name} has no {' '.join(test)}. Add it with /sheet attribute.")


def has_rolled(made: Call, character: Character) -> bool:
    """Whether the character, or another of the same player's, has."""
    rolls = made.open_rolls
    return any(r.owner_id == character.owner_id or r.sheet_id == character.id for r in rolls)


def with_roll(made: Call, rolled: Roll) -> Call:
    """The call with a newer copy of one of its results."""
    return replace(made, results=tuple(rolled if r.id == rolled.id else r for r in made.results))


async def _met(scope: Scope, made: Call, early: Roll) -> Roll:
    """A roll that came before the rival's, as if it had come after."""
    test, character = judging.test_of(early), scope.get(Character, early.sheet_id)
    if character is None or test.target:  # a GM has judged it meanwhile
        return await judging.rejudge(scope, early, made.target)
    setting = replace(targets.setting(scope, character, targets.ANY_TEST), carried=test.allowing)
    due = AsRolled(target_for(scope, made, setting), None, ())
    return await judging.restore(scope, replace(early, detail=replace(test, as_rolled=due)))


def _visibility(made: Call) -> Visibility | None:
    return Visibility.BLIND if made.blind else None
