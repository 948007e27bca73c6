"""A GM calls for a test, and one message fills with the results."""

from dataclasses import replace

from bot.errors import NotAllowed, Outdated, Stale, UserError
from bot.formats.gloria.stats import find_stat, stat_names
from bot.formats.names import fold
from bot.formats.text import read_note
from bot.models.gloria.call import Call, Called, CallView, Invitee, Mode, Terms
from bot.models.gloria.character import Character
from bot.models.gloria.test import Healed
from bot.models.record import NOBODY
from bot.models.waiting import GMS, Wait
from bot.rules.events import event
from bot.services import sheets, waiting
from bot.services.gloria import (
    call_rolls,
    call_views,
    characters,
    invitees,
    modifiers,
    rolling,
    scenes,
)
from bot.services.scope import Scope

_RECENT = 50
_ROLLED = "You have already rolled for this call."


async def call(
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
        raise UserError("The opponent's roll is the TN, so give a TN or an opponent, not both.")
    if against:
        opponent = sheets.find(scope, Character, against)
        stat = find_stat(opponent, against_test or tests[0])
        terms = replace(terms, opponent_id=opponent.id, opponent_test=str(stat))
        terms = (
            _contest(scope, terms, opponent) if opponent.owner_id and not opponent.npc else terms
        )
    elif against_test:
        raise UserError("The opponent's test needs an opponent. Say who it is against.")
    return await _open(scope, terms)


async def answer(scope: Scope, call_id: int, test: int) -> CallView:
    """A player's press of Roll. The last one tells the GMs the tally."""
    before = await _still_open(scope, call_id)
    rival = before.rival(scope)
    if rival and rival.owner_id == scope.user_id:
        made = await call_rolls.oppose(scope, before, rival)
    else:
        character = _answering(scope, before)
        stat = call_rolls.need_stat(character, *before.terms.tests[test : test + 1])
        made = call_rolls.roll(scope, before, character, stat)
    made = scope.put(made)
    shown = call_views.view(scope, made, full=False)
    already_told = made.blind and not before.results  # that it has results
    if before.awaited(scope) and not shown.waiting and not already_told:
        tally = shown.tally
        passed = "" if tally.passed is None else tally.passed
        news = event("call.all-rolled", tests=list(shown.tests), rolled=tally.rolled, passed=passed)
        scope.work.alerts.append(Wait(GMS, news, card=made.card))
    return shown


async def roll_absentees(scope: Scope, call_id: int) -> None:
    """A GM rolls for whoever has not answered, while the call is open."""
    scope.require_gm()
    scope.put(await call_rolls.roll_the_rest(scope, await _still_open(scope, call_id)))


async def show(scope: Scope, call_id: int, *, full: bool) -> CallView:
    """For a GM: the call with nothing hidden if `full`, or else as the table sees it."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    await waiting.note_read(scope, made.open_rolls if full else ())
    return call_views.view(scope, made, full=full)


async def reveal(scope: Scope, call_id: int) -> CallView:
    """A GM shows the table what the call hid. Refuses one that is already revealed."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    if made.revealed:
        raise Outdated("That call is already revealed.", made)
    await waiting.note_read(scope, made.open_rolls)
    return call_views.view(scope, scope.put(replace(made, revealed=True)), full=False)


async def close(scope: Scope, call_id: int) -> None:
    """A GM stops an open call from taking answers. What it hides stays hidden."""
    scope.require_gm()
    scope.put(replace(await _still_open(scope, call_id), closed=True))


async def again(scope: Scope, call_id: int) -> Called:
    """Close a call and make a new one on the same terms. An opponent rolls afresh."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    if made.called_again:
        raise Outdated("That call was already made again. Use the newest one.", made)
    scope.put(replace(made, closed=True, called_again=True))
    return await _open(scope, made.terms, made)


async def heal(scope: Scope, call_id: int, roll_id: int) -> Healed:
    """A GM agrees that three 12s on a call with no TN heal."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    if roll_id not in (roll.id for roll in made.open_rolls):
        raise Stale("That roll is no longer on this call.")
    healed = await rolling.confirm_healing(scope, roll_id)
    scope.put(replace(made, healed=(*made.healed, roll_id)))
    return replace(healed, secret=False) if made.revealed else healed


async def recent(scope: Scope) -> list[Call]:
    """The campaign's latest calls, newest first."""
    return sorted(await scope.latest(Call, _RECENT), key=lambda made: -made.id)


def aimed(scope: Scope, made: Call) -> Call:
    """A call that has no opponent, with its TN: the one given, or the scene's."""
    terms, base, added = made.terms, None, call_rolls.added(made.terms)
    if made.spent:
        base = made.spent
    elif terms.tn is None and (scene := scenes.standing(scope, NOBODY)):
        base = scenes.spend(scope, scene)
        made = replace(made, spent=base if scene.once else None)
    elif terms.tn is not None or added:
        base = scenes.declare(scope, terms.tn)
    target = call_rolls.veiled(scenes.stack(base, *added), terms) if base else None
    return replace(made, target=target)


def suggest_tests(scope: Scope, typed: str) -> list[str]:
    """The book's stats, and for a GM the party's own attributes too."""
    return stat_names(*(_party_attributes(scope) if scope.is_gm else ())).suggest(typed)


async def _open(scope: Scope, terms: Terms, last: Call | None = None) -> Called:
    made = Call(id=scope.new_id(), terms=terms, target=None, spent=last.spent if last else None)
    if terms.opponent_id:
        opponent = scope.need(Character, terms.opponent_id)
        made = made if terms.contest else await call_rolls.oppose(scope, made, opponent)
    elif last and last.changed:
        made = replace(made, target=last.target, changed=True, first=last.first)
    else:
        made = aimed(scope, made)
    if terms.mode is Mode.SECRET:
        made = scope.put(replace(await call_rolls.roll_the_rest(scope, made), closed=True))
        return Called(None, call_views.view(scope, made, full=True))
    shown = call_views.view(scope, scope.put(made), full=False)
    secret = shown.tn_hidden or terms.mode is not Mode.OPEN
    return Called(shown, call_views.view(scope, made, full=True) if secret else None)


def _contest(scope: Scope, terms: Terms, rival: Character) -> Terms:
    """The rival's player rolls once, as the rival, whether or not they were named."""
    others = tuple(each for each in terms.invitees if each.user_id != rival.owner_id)
    party = any(each.owner_id != rival.owner_id for each in characters.party(scope))
    if not (others if terms.invitees else party):
        raise UserError(f"Nobody is left to roll against {rival.name}. Call another player.")
    return replace(terms, invitees=others, contest=True)


def _answering(scope: Scope, made: Call) -> Character:
    if any(roll.owner_id == scope.user_id for roll in made.open_rolls):
        raise Stale(_ROLLED)
    named = {invitee.user_id: invitee for invitee in made.terms.invitees}
    if named and scope.user_id not in named:
        raise NotAllowed("This call is for other players.")
    character = call_rolls.character_of(scope, named.get(scope.user_id, Invitee(scope.user_id)))
    if character is None and not sheets.owned(scope, Character):
        raise sheets.no_sheet(scope, Character)
    if character is None:
        raise UserError(
            "Pick a character who is not retired with /sheet use, then press Roll again."
        )
    if call_rolls.has_rolled(made, character):
        raise Stale(_ROLLED)
    return character


async def _still_open(scope: Scope, call_id: int) -> Call:
    made = await scope.load(Call, call_id)
    if made.closed:
        raise Outdated("That call is closed.", made)
    return made


def _party_attributes(scope: Scope) -> list[str]:
    names = (name for character in characters.party(scope) for name in character.attributes)
    return list({fold(name): name for name in names}.values())
