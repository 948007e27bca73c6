"""A call keeps the TN that it was made with, so the GM is told when the scene's moves on."""

from dataclasses import replace

from bot.errors import Stale
from bot.models.gloria.call import Call, Drift, Mode
from bot.models.record import NOBODY
from bot.rules.gloria.target import BASE_TN
from bot.services.gloria import call_rolls, calls, scenes
from bot.services.scope import Scope

_TOLD = 3


async def find(scope: Scope, *, revealed: bool) -> list[Drift]:
    """GMs only. The latest calls here that await rolls, and differ from the scene."""
    scope.require_gm()
    open_here = (
        made
        for made in await calls.recent(scope)
        if made.card and made.card[0] == scope.actor.channel_id and not made.closed
    )
    waiting = (made for made in open_here if made.awaited(scope) or not made.results)
    drifts = (_drift(scope, made, revealed) for made in waiting if made.follows_scene)
    return list(filter(None, drifts))[:_TOLD]


async def follow(scope: Scope, call_id: int) -> int | None:
    """A GM gives an open call, and its rolls, the scene's present TN, and is told it."""
    scope.require_gm()
    made = await scope.load(Call, call_id)
    if made.closed or not made.follows_scene:
        raise Stale("That call is closed, or has a TN of its own.")
    scene = scenes.standing(scope, NOBODY)
    revealed = made.revealed and not (scene and scene.target.hidden)
    made = replace(calls.aimed(scope, replace(made, spent=None)), revealed=revealed)
    made = scope.put(await call_rolls.rejudged(scope, made))
    return made.target.value if made.target else None


async def scene_still_hidden(scope: Scope, call_id: int) -> bool:
    """GMs only. Whether a call took its TN from a scene that hides it."""
    scope.require_gm()
    made, scene = await scope.load(Call, call_id), scenes.standing(scope, NOBODY)
    return bool(made.follows_scene and not made.spent and scene and scene.target.hidden)


def _drift(scope: Scope, made: Call, revealed: bool) -> Drift | None:
    scene, added = scenes.standing(scope, NOBODY), call_rolls.added(made.terms)
    base = scene.target.value if scene else BASE_TN
    wanted = base + sum(each.amount for each in added) if scene or added else None
    tn = made.target.value if made.target else None
    hidden = bool(made.target and made.target.hidden and not made.revealed)
    veil_differs = hidden != bool(scene and scene.target.hidden)
    by_mode = hidden and made.terms.mode is not Mode.OPEN
    can_follow = tn != wanted or (veil_differs and not by_mode)
    if can_follow or (veil_differs and revealed):
        return Drift(made.id, made.terms.tests, tn, hidden, can_follow)
    return None
