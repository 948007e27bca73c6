"""A GM calls for a test, and one message fills with the results."""

from dataclasses import replace

from bot.errors import NotAllowed, Outdated, Stale, UserError
from bot.formats.gloria.stats import find_stat, read_modifiers, stat_names
from bot.formats.names import either, fold
from bot.formats.text import at_most, read_note
from bot.models import limits
from bot.models.gloria.call import Call, Called, CallView, Invitee, Mode, Terms
from bot.models.gloria.character import Character
from bot.models.gloria.scene import Target
from bot.models.gloria.test import Ask, Healed, Test
from bot.models.record import NOBODY
from bot.models.visibility import Visibility
from bot.rules.events import event
from bot.rules.gloria.character import Stat
from bot.rules.gloria.target import Modifier
from bot.services import sheets
from bot.services.gloria import (
    call_views,
    characters,
    invitees,
    modifiers,
    rolling,
    scenes,
    targets,
)
from bot.services.scope import Scope

_RECENT = 50


def call(
    scope: Scope,
    test: str,
    *,
    tn: int | None,
    typed_modifiers: str | None,
    alternative: str | None,
    against: str | None,
    against_test: str | None,
    players: str | None,
    reason: str | None,
    mode: Mode,
) -> Called:
    """GMs only. Opens a call against a TN or an opponent's roll, and refuses both at once."""
    scope.require_gm()
    names = stat_names(*_party_attributes(scope))
    tests = tuple(dict.fromkeys(str(names.find(each)) for each in (test, alternative) if each))
    if not tests:
        raise UserError("Name the test to call for.")
    terms = Terms(
        tests,
        mode,
        tn,
        read_note(typed_modifiers),
        read_note(reason),
        invitees.read(scope, players),
        added=modifiers.read(scope, typed_modifiers),
    )
    if against and tn is not None:
        raise UserError("The opponent's roll is the TN, so give either tn or against.")
    if against:
        opponent = sheets.find(scope, Character, against)
        stat = find_stat(opponent, against_test or tests[0])
        terms = replace(terms, opponent_id=opponent.id, opponent_test=str(stat))
    elif against_test:
        raise UserError("against_test needs against, the NPC who rolls it.")
    return _open(scope, terms)


async def answer(scope: Scope, call_id: int, test: int) -> CallView:
    """A player's press of Roll."""
    made = await _still_open(scope, call_id)
    named = {invitee.user_id: invitee for invitee in made.terms.invitees}
    if named and scope.user_id not in named:
        raise NotAllowed("This call is for other players.")
    character = _character_of(scope, named.get(scope.user_id, Invitee(scope.user_id)))
    if character is None and not sheets.owned(scope, Character):
        raise sheets.no_sheet(scope, Character)
    if character is None:
        raise UserError(
            "Pick a character who is not retired with /sheet use, then press Roll again."
        )
    if _has_rolled(made, character):
        raise Stale("You have already rolled for this call.")
    wanted = made.terms.tests[test : test + 1]
    if not (stats := _stats(character, wanted)):
        raise UserError(
            f"{character.name} has no {' '.join(wanted)}. Add it with /sheet attribute."
        )
    return call_views.view(scope.put(_roll(scope, made, character, stats[0])), full=False)


async def roll_absentees(scope: Scope, call_id: int) -> CallView:
    """A GM rolls for whoever has not answered, while the call is open."""
    scope.require_gm()
    made = await _still_open(scope, call_id)
    return call_views.view(scope.put(_roll_the_rest(scope, made)), full=False)


async def peek(scope: Scope, call_id: int) -> CallView:
    """The call with nothing hidden, for a GM. Nothing changes."""
    scope.require_gm()
    return call_views.view(await scope.load(Call, call_id), full=True)


async def reveal(scope: Scope, call_id: int) -> CallView:
    """A GM shows the table what the call hid. Refuses one that is already revealed."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    if made.revealed:
        raise Outdated("That call is already revealed.", made)
    return call_views.view(scope.put(replace(made, revealed=True)), full=False)


async def close(scope: Scope, call_id: int) -> CallView:
    """A GM stops an open call from taking answers. What it hides stays hidden."""
    scope.require_gm()
    return call_views.view(
        scope.put(replace(await _still_open(scope, call_id), closed=True)), full=False
    )


async def again(scope: Scope, call_id: int) -> Called:
    """Close a call and make a new one on the same terms. An opponent rolls afresh."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    if made.called_again:
        raise Outdated("That call was already made again. Use the newest one.", made)
    scope.put(replace(made, closed=True, called_again=True))
    return _open(scope, made.terms, made.spent)


async def heal(scope: Scope, call_id: int, roll_id: int) -> Healed:
    """A GM agrees that three 12s on a call with no TN heal."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    if roll_id not in (roll.id for roll in made.results):
        raise Stale("That roll is no longer on this call.")
    healed = await rolling.confirm_healing(scope, roll_id)
    scope.put(replace(made, healed=(*made.healed, roll_id)))
    return replace(healed, secret=False) if made.revealed else healed


async def recent(scope: Scope) -> list[Call]:
    """The campaign's latest calls, newest first."""
    return sorted(await scope.latest(Call, _RECENT), key=lambda made: -made.id)


def added(terms: Terms) -> tuple[Modifier, ...]:
    """The call's own modifiers."""
    return terms.added or read_modifiers(terms.modifiers)


def aimed(scope: Scope, made: Call) -> Call:
    """The call with its TN: the one given, an opponent's roll, or the scene's."""
    terms, base = made.terms, None
    if terms.opponent_id:
        opponent = scope.need(Character, terms.opponent_id)
        stat = find_stat(opponent, terms.opponent_test)
        ask = Ask(str(stat), note=event("roll.to-oppose"), visibility=Visibility.BLIND)
        roll = rolling.perform(scope, opponent, stat, None, ask)
        assert isinstance(roll.detail, Test)
        base = replace(scenes.declare(scope, roll.detail.outcome.total), hidden=True)
        made = replace(made, opposing=(roll,))
    elif made.spent:
        base = made.spent
    elif terms.tn is None and (scene := scenes.standing(scope, NOBODY)):
        base = scenes.spend(scope, scene)
        made = replace(made, spent=base if scene.once else None)
    elif terms.tn is not None or added(terms):
        base = scenes.declare(scope, terms.tn)
    return replace(made, target=_veiled(scenes.stack(base, *added(terms)), terms) if base else None)


def suggest_tests(scope: Scope, typed: str) -> list[str]:
    """The book's stats, and for a GM the party's own attributes too."""
    return stat_names(*(_party_attributes(scope) if scope.is_gm else ())).suggest(typed)


def _open(scope: Scope, terms: Terms, spent: Target | None = None) -> Called:
    made = aimed(scope, Call(id=scope.new_id(), terms=terms, target=None, spent=spent))
    if terms.mode is Mode.SECRET:
        made = scope.put(replace(_roll_the_rest(scope, made), closed=True))
        return Called(None, call_views.view(made, full=True))
    shown = call_views.view(scope.put(made), full=False)
    return Called(shown, call_views.view(made, full=True) if shown.tn_hidden else None)


def _veiled(target: Target, terms: Terms) -> Target:
    return replace(target, hidden=target.hidden or terms.mode is not Mode.OPEN)


def _roll(scope: Scope, made: Call, character: Character, stat: Stat) -> Call:
    at_most(len(made.results) + 1, limits.CALL_RESULTS, "rolls in one call")
    terms, setting = made.terms, targets.setting(scope, character, stat)
    if setting.own and made.follows_scene:
        scenes.spend(scope, setting.own)
        own = replace(setting.own, target=scenes.stack(setting.own.target, *added(terms)))
        target = replace(setting, own=own).target()
    else:  # the call holds the scene's TN as it took it
        target = replace(setting, scene=None, own=None).target(made.target)
    target = _veiled(target, terms) if target else None
    blind = terms.mode in (Mode.BLIND, Mode.SECRET) and not made.revealed
    ask = Ask(str(stat), note=terms.reason, visibility=Visibility.BLIND if blind else None)
    roll = rolling.throw(scope, character, stat, target, ask, allowing=setting.carried)
    scope.work.alerts.clear()  # the call tells the GMs once, of all its blind results
    return replace(made, results=(*made.results, roll))


def _roll_the_rest(scope: Scope, made: Call) -> Call:
    """Roll for everyone who has not, each with the better of their choices."""
    owners = dict.fromkeys(character.owner_id for character in characters.party(scope))
    before = len(made.results)
    for invitee in made.terms.invitees or map(Invitee, owners):
        character = _character_of(scope, invitee)
        if character is None or _has_rolled(made, character):
            continue
        if bonuses := {
            s: character.bonus(s, scope.campaign) for s in _stats(character, made.terms.tests)
        }:
            made = _roll(scope, made, character, max(bonuses, key=bonuses.__getitem__))
    if len(made.results) == before:
        raise Stale(
            f"No one is left with an active character who can roll {either(made.terms.tests)}."
        )
    return made


def _character_of(scope: Scope, invitee: Invitee) -> Character | None:
    named = scope.get(Character, invitee.character_id)
    for character in (named, sheets.chosen(scope, Character, invitee.user_id, own=True)):
        if character and character.owner_id == invitee.user_id != NOBODY and not character.retired:
            return character
    return None


def _stats(character: Character, tests: tuple[str, ...]) -> list[Stat]:
    return list(filter(None, map(stat_names(*character.attributes).exact, tests)))


def _has_rolled(made: Call, character: Character) -> bool:
    return any(r.owner_id == character.owner_id or r.sheet_id == character.id for r in made.results)


async def _still_open(scope: Scope, call_id: int) -> Call:
    made = await scope.load(Call, call_id)
    if made.closed:
        raise Outdated("That call is closed.", made)
    return made


def _party_attributes(scope: Scope) -> list[str]:
    names = (name for character in characters.party(scope) for name in character.attributes)
    return list({fold(name): name for name in names}.values())
