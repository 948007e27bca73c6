"""Scenes that a GM prepares in secret, and later lays out in a channel."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import Names, fold
from bot.formats.text import at_most, in_range, plain_emoji, read_int, read_name, within
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.fight import SIDE, Combatant, Fight, fight_in
from bot.models.gloria.prepared import PreparedFight, PreparedFoes, PreparedScene, Started
from bot.models.gloria.scene import StandingTn, Target
from bot.models.page import Page
from bot.models.record import NOBODY, Record
from bot.rules.events import event
from bot.rules.gloria.skills import Prism
from bot.rules.gloria.target import BASE_TN
from bot.services.gloria import fight_roster, fight_views, fights, modifiers, scenes
from bot.services.scope import Scope


def save(scope: Scope, name: str, text: str | None) -> tuple[PreparedScene, bool]:
    """Keep the TN and the foes that are here. Returns too whether the name was in use.

    A scene that is saved again keeps each part for which nothing new is here.
    """
    old = _names(scope).exact(name)
    scene = old or PreparedScene(id=scope.new_id(), name=read_name(name))
    tn = scenes.standing(scope, NOBODY)
    scene = replace(
        scene,
        text=_words(text) if text else scene.text,
        target=_unsigned(tn.target) if tn else scene.target,
        fight=_fight_here(scope) or scene.fight,
    )
    return _store(scope, scene), old is not None


def edit(scope: Scope, scene_id: int, form: Mapping[str, str]) -> PreparedScene:
    """The name, the words and the TN, from the form. With no TN and no modifier, it has none."""
    scene = find(scope, scene_id)
    old, typed = scene.target or Target(), form.get("tn")
    added = modifiers.read(scope, form.get("modifiers"), [each.name for each in old.modifiers])
    base = in_range(read_int(typed), -limits.TN_SIZE, limits.TN_SIZE, "A TN") if typed else BASE_TN
    hidden = form["sight"] == "hidden" if form.get("sight") else old.hidden
    target = scenes.stack(Target(base, reason=old.reason, hidden=hidden), *added)
    scene = replace(
        scene,
        name=read_name(form.get("name", "")),
        text=_words(form.get("text", "")),
        target=target if typed or added else None,
    )
    return _store(scope, scene)


def add_foes(scope: Scope, scene_id: int, form: Mapping[str, str], hidden: bool) -> PreparedScene:
    """From a fight's own form, with no fight that the table could see."""
    scene = find(scope, scene_id)
    count, order, tn, limit = (
        read_int(form[key]) if form.get(key) else None for key in ("count", "order", "tn", "limit")
    )
    count = in_range(1 if count is None else count, 1, SIDE, "The number of foes")
    fight_roster.check_numbers(0, order, tn, limit)
    plan = scene.fight or PreparedFight(fights.UNNAMED, Prism.REFLEXES.value, ())
    at_most(count + sum(each.count for each in plan.foes), SIDE, "foes in a fight")
    foes = PreparedFoes(read_name(form.get("name", "")), count, order, 0, hidden, tn, limit)
    return _store(scope, replace(scene, fight=replace(plan, foes=(*plan.foes, foes))))


def remove_foes(scope: Scope, scene_id: int, key: int, index: int) -> PreparedScene:
    """One entry among its foes. A card that shows other foes than it has now removes none."""
    scene = find(scope, scene_id)
    if scene.fight is None or scene.fight.key != key:
        return scene
    left = tuple(each for n, each in enumerate(scene.fight.foes) if n != index)
    return _store(scope, replace(scene, fight=replace(scene.fight, foes=left) if left else None))


def start(scope: Scope, which: str | int) -> Started:
    """Lay a scene out here, as one change. Its foes join any fight that is on."""
    scene = find(scope, which)
    if not (scene.text or scene.target or scene.fight):
        raise UserError(f"{scene.name} is empty. Give it words, a TN or foes first.")
    old, veil = scenes.standing(scope, NOBODY), scenes.veil(scope, NOBODY)
    tn = _tn(scope, scene.target, old, veiled=veil is not None) if scene.target else None
    laid: list[Record] = [tn] if tn else []
    laid += _fight(scope, scene.fight) if scene.fight else []
    summary = event("scene.started", name=scene.name)
    scope.change(Topic.SCENE, summary, *laid, delete=[veil] if tn and veil else [], secret=True)
    fight = fights.keep(scope, fights.find(scope, None)) if scene.fight else None
    return Started(
        scene,
        shown=tn.target if tn and not tn.secret else None,
        replaced=old.target if old and tn else None,
        fight=fight_views.view(scope, fight) if fight else None,
    )


def delete(scope: Scope, which: str | int) -> PreparedScene:
    """Whatever it has laid out stays."""
    scene = find(scope, which, whole=True)
    scope.change(Topic.SCENE, event("scene.deleted", name=scene.name), delete=[scene])
    return scene


def find(scope: Scope, which: str | int, *, whole: bool = False) -> PreparedScene:
    """A scene by its typed name or its id, for GMs only."""
    names = _names(scope)
    return (
        names.find(which, whole=whole)
        if isinstance(which, str)
        else scope.need(PreparedScene, which)
    )


def page(scope: Scope, number: int) -> Page[PreparedScene]:
    """One page of the scenes, by name, for GMs only."""
    scope.require_gm()
    return Page.of(sorted(scope.all(PreparedScene), key=lambda each: fold(each.name)), number)


def suggest(scope: Scope, typed: str) -> list[str]:
    """The scenes' names, for GMs only."""
    return _names(scope).suggest(typed)


def _names(scope: Scope) -> Names[PreparedScene]:
    scope.require_gm()
    return Names("saved scene", ((each.name, each) for each in scope.all(PreparedScene)))


def _store(scope: Scope, scene: PreparedScene) -> PreparedScene:
    scope.change(Topic.SCENE, event("scene.saved", name=scene.name), scene)
    return scene


def _words(text: str) -> str:
    return within(plain_emoji(text.strip()), limits.STORY, "A scene's text")


def _unsigned(target: Target) -> Target:
    return replace(target, set_by=NOBODY, setter="")


def _fight_here(scope: Scope) -> PreparedFight | None:
    fight = fight_in(scope, scope.actor.channel_id)
    if fight is None:
        return None
    foes = tuple(
        PreparedFoes(
            name=each.name,
            order=each.order,
            harm=0 if fight.turn else each.harm,  # harm taken in play is no part of the plan
            hidden=each.hidden,
            tn=each.tn,
            limit=each.limit,
            character_id=each.character_id,
        )
        for each in fight.everyone(scope)
        if each.foe
    )
    return PreparedFight(fight.name, fight.test, foes, fight.reroll) if foes else None


def _tn(scope: Scope, target: Target, old: StandingTn | None, *, veiled: bool) -> StandingTn:
    target = replace(target, hidden=target.hidden or veiled)
    signed = replace(target, set_by=scope.user_id, setter=scope.actor.name, by_gm=True)
    record_id = old.id if old else scope.new_id()
    return StandingTn(id=record_id, channel_id=scope.actor.channel_id, target=signed)


def _fight(scope: Scope, plan: PreparedFight) -> list[Fight | Combatant]:
    fight = fight_in(scope, scope.actor.channel_id) or Fight(
        id=scope.new_id(),
        channel_id=scope.actor.channel_id,
        gm_id=scope.user_id,
        name=plan.name,
        test=plan.test,
        reroll=plan.reroll,
    )
    present = {fold(each.name) for each in fight.everyone(scope)}
    for foes in plan.foes:
        if present & {fold(foes.name), fold(f"{foes.name} 1")}:
            raise UserError(f"{foes.name} is already in the fight here. /fight end finishes it.")
    sheet_ids = (each.character_id for each in plan.foes for _ in range(each.count))
    made = zip(fight_roster.combatants(scope, fight, *plan.foes), sheet_ids, strict=True)
    foes_made = (replace(c, character_id=id) if _is_npc(scope, id) else c for c, id in made)
    return [fight, *foes_made]


def _is_npc(scope: Scope, character_id: int) -> bool:
    sheet = scope.get(Character, character_id)
    return bool(sheet and sheet.npc)
