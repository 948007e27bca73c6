"""The ways in which a GM judges one roll: by command, or from its card."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import NotFound, Stale, UserError
from bot.formats.references import read_reference
from bot.models.gloria.call import Call
from bot.models.gloria.character import Character
from bot.models.gloria.ruling import Ruling
from bot.models.gloria.scene import Target
from bot.models.gloria.test import Pressed, Test
from bot.models.page import Page
from bot.models.record import NOBODY
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.rules.events import Event
from bot.rules.gloria.test import verdict_against
from bot.services import waiting
from bot.services.gloria import judging, modifiers, rework, rolling, scenes, views
from bot.services.scope import Scope

_SEARCHED = 200
_OFFERED = range(1, 21)
_ONLY_A_TOTAL = ("roll.for-order", "roll.to-oppose")


async def judge(
    scope: Scope, value: int, typed_modifiers: str | None, which: str | None, hidden: bool | None
) -> Ruling:
    """Give a TN to the roll named, or to the latest here. A hidden one stays hidden unless told."""
    scope.require_gm()
    if which:
        roll = await _load(scope, read_reference(which, "roll"))
    elif here := [each for each in await recent(scope) if _is_here(scope, each)]:
        roll = here[0]
    else:
        raise NotFound("No test has been rolled here lately. Pick the roll to judge.")
    base = scenes.stack(scenes.declare(scope, value), *modifiers.read(scope, typed_modifiers))
    return await _rule(
        scope, roll, replace(base, hidden=_hidden(roll) if hidden is None else hidden)
    )


async def recent(scope: Scope) -> list[Roll]:
    """GMs only. The latest tests that can be judged, those rolled here first."""
    scope.require_gm()
    await scope.unit.await_rolls()
    found = filter(_takes_a_tn, await scope.history.rolls(limit=_SEARCHED))
    return sorted(found, key=lambda roll: not _is_here(scope, roll))


async def show(scope: Scope, roll_id: int, page: int = 0) -> Ruling:
    """GMs only. The roll as it stands, with a `page` of the saved modifiers."""
    scope.require_gm()
    roll, _, _ = await rolling.behind_button(scope, roll_id)
    view = await _view(scope, roll, page)
    if _takes_a_tn(roll):
        return view
    return replace(view, verdicts={}, ticks=Page([], 0, more=False), scene_tn=None)  # it may heal


async def set_tn(scope: Scope, roll_id: int, tn: int, page: int) -> Ruling:
    """Move the base, so that with every modifier the TN comes to `tn`."""
    roll = await _load(scope, roll_id)
    if tn not in _OFFERED:
        raise Stale("That TN is not on offer. /tn judge takes any.")
    base, test = _base(scope, roll), judging.test_of(roll)
    borne = test.target.borne if test.target else test.allowing
    short = tn - replace(base, borne=borne).plus(test.added)
    return await _rule(scope, roll, replace(base, base=base.base + short), page)


async def tick(
    scope: Scope, roll_id: int, was: Collection[int], now: Collection[int], page: int
) -> Ruling:
    """Add the saved modifiers that were ticked, and take off those that were unticked."""
    roll = await _load(scope, roll_id)
    return await _rule(scope, roll, modifiers.ticked(scope, _base(scope, roll), was, now), page)


async def use_scene(scope: Scope, roll_id: int) -> Ruling:
    """Judge it by the TN that now stands here."""
    roll = await _load(scope, roll_id)
    if (base := _standing(scope, roll)) is None:
        raise Stale("No TN is set here any more.")
    return await _rule(scope, roll, base)


async def restore(scope: Scope, roll_id: int) -> Ruling:
    """Take every judgement back."""
    roll = await _load(scope, roll_id)
    return await _told(scope, roll, await judging.restore(scope, roll))


async def _rule(scope: Scope, roll: Roll, base: Target, page: int = 0) -> Ruling:
    if base.hidden and not _hidden(roll):  # a secret of its own, which no call's Reveal shows
        base = replace(base, personal=await _call_of(scope, roll) is not None)
    return await _told(scope, roll, await judging.rejudge(scope, roll, base), page)


async def _told(scope: Scope, old: Roll, new: Roll, page: int = 0) -> Ruling:
    if new != old and (call := await _call_of(scope, old)):
        results = tuple(new if each.id == new.id else each for each in call.results)
        scope.put(replace(call, results=results))
    healed = judging.test_of(new).healed and not judging.test_of(old).healed
    announce = healed and new.visibility is Visibility.PRIVATE and not new.npc
    project, view = await rework.follow(scope, old, new), await _view(scope, new, page)
    return replace(view, news=new != old, announce_healing=announce, project=project)


async def _view(scope: Scope, roll: Roll, page: int) -> Ruling:
    await waiting.note_read(scope, [roll])
    test, standing = judging.test_of(roll), _standing(scope, roll)
    pressed, public = await scope.fetch(Pressed, roll.id), roll.visibility is Visibility.PUBLIC
    seen = replace(roll, detail=replace(test, healed=True)) if pressed and pressed.heal else roll
    faces, base = test.outcome.faces or test.unused, _base(scope, roll)
    differs = standing and not (test.target and test.target.by_gm and standing.value == base.value)
    return Ruling(
        for_gm=views.view(seen, full=True),
        shown=views.view(seen, full=False, portrait=views.portrait_of(scope, seen))
        if public
        else None,
        verdicts={tn: verdict_against(faces, test.outcome.bonus, tn) for tn in _OFFERED},
        harmed=bool(pressed and pressed.harm),
        ticks=modifiers.ticks(scope, base, page),
        scene_tn=standing.value if standing and differs else None,
    )


async def _load(scope: Scope, roll_id: int) -> Roll:
    scope.require_gm()
    scope.require_unexpired(Pressed, roll_id)
    roll = await scope.history.roll(roll_id)
    if roll is None:
        raise Stale("That roll is gone, or belongs to another campaign.")
    if not _takes_a_tn(roll):
        raise UserError("Only a test has a TN to judge. That roll is a plain total.")
    return rework.refreshed(scope, roll)


async def _call_of(scope: Scope, roll: Roll) -> Call | None:
    calls = await scope.latest(Call, _SEARCHED) if judging.test_of(roll).ask is None else ()
    return next((call for call in calls if any(r.id == roll.id for r in call.results)), None)


def _base(scope: Scope, roll: Roll) -> Target:
    """The roll's TN in the caller's name, short of what lay on the character."""
    old = judging.test_of(roll).target or Target()
    base = scenes.declare(scope, old.base)
    return replace(base, modifiers=old.modifiers, reason=old.reason, hidden=_hidden(roll))


def _standing(scope: Scope, roll: Roll) -> Target | None:
    own = scenes.standing(scope, roll.sheet_id) if scope.get(Character, roll.sheet_id) else None
    tn = own or scenes.standing(scope, NOBODY)
    return replace(tn.target, personal=bool(own and own.target.hidden)) if tn else None


def _hidden(roll: Roll) -> bool:
    test = judging.test_of(roll)
    return any(each and each.hidden for each in (test.target, test.set_aside))


def _is_here(scope: Scope, roll: Roll) -> bool:
    return roll.channel_id == scope.actor.channel_id


def _takes_a_tn(roll: Roll) -> bool:
    only_a_total = isinstance(roll.note, Event) and roll.note.code in _ONLY_A_TOTAL
    return isinstance(roll.detail, Test) and not only_a_total
