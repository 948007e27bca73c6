"""A GM builds the scene's TN, and calls for a test, by tapping."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from bot.formats.gloria.stats import stat_names
from bot.formats.text import in_range
from bot.models import limits
from bot.models.gloria.scene import Target
from bot.models.gloria.tn_controls import CallChoices, Controls
from bot.models.record import NOBODY
from bot.rules.gloria.skills import Skill
from bot.services.gloria import characters, modifiers, scenes, targets
from bot.services.scope import Scope


def show(scope: Scope, shelf: int = 0) -> Controls | None:
    """The TNs here, with one `shelf` of the saved modifiers. None for a player."""
    if not scope.is_gm:
        return None
    scene = scenes.standing(scope, NOBODY)
    veiled = scenes.veil(scope, NOBODY) is not None
    return Controls(
        views=scenes.show(scope),
        hidden=scene.target.hidden if scene else veiled,
        is_set=scene is not None,
        can_clear=veiled or bool(targets.here(scope)),
        ticks=modifiers.ticks(scope, scene.target if scene else None, shelf),
    )


def step(scope: Scope, by: int) -> None:
    """Move the scene's base, which starts at the Base TN."""
    set_base(scope, _built(scope).base + by)


def set_base(scope: Scope, base: int) -> None:
    """Give the scene this base, and keep all else about its TN."""
    target = _built(scope)
    in_range(base, -limits.TN_SIZE, limits.TN_SIZE, "The TN")
    scenes.rebuild(scope, replace(target, base=base))


def tick(scope: Scope, was: Collection[int], now: Collection[int]) -> None:
    """Add the saved modifiers that were ticked, and take off those that were unticked."""
    old = _built(scope)
    if (new := modifiers.ticked(scope, old, was, now)) != old:
        scenes.rebuild(scope, new)


def call_choices(scope: Scope) -> CallChoices:
    """GMs only. What can be called for, and from whom."""
    scope.require_gm()
    party, players = characters.party(scope), defaultdict(list)
    for character in party:
        players[character.owner_id].append(character.name)
    players.pop(NOBODY, None)
    stats = stat_names(*dict.fromkeys(name for each in party for name in each.attributes))
    scene = scenes.standing(scope, NOBODY)
    return CallChoices(
        others=[name for name in stats if not isinstance(stats[name], Skill)],
        players=dict(players),
        target=scene.target if scene else None,
    )


def _built(scope: Scope) -> Target:
    scope.require_gm()
    scene = scenes.standing(scope, NOBODY)
    return scene.target if scene else scenes.declare(scope, None)
