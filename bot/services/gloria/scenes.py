"""The TNs that a GM keeps in a channel or thread."""

from dataclasses import replace

from bot.errors import NotFound, UserError
from bot.formats.gloria.stats import make_modifier
from bot.formats.names import Names, fold
from bot.formats.text import at_most, read_note
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.scene import StandingTn, Target, TnView, Veil
from bot.models.record import NOBODY
from bot.rules.events import event
from bot.rules.gloria.target import BASE_TN, Modifier
from bot.services import sheets
from bot.services.gloria import modifiers, targets
from bot.services.scope import Scope


def standing(scope: Scope, character_id: int, *, placed: bool = False) -> StandingTn | None:
    """The value set here for this character, or with `NOBODY` the scene's; or what is `placed`."""
    found = (tn for tn in targets.here(scope) if tn.character_id == character_id)
    return next((tn for tn in found if tn.placed == placed), None)


def veil(scope: Scope, character_id: int) -> Veil | None:
    """The GM's word that the next TN here is hidden: this character's, or the scene's."""
    return next((each for each in _veils(scope) if each.character_id == character_id), None)


def spend(scope: Scope, tn: StandingTn) -> Target:
    """Use a TN for a roll. A one-roll TN is gone after it."""
    if tn.once:
        scope.delete(tn)
    return tn.target


def declare(scope: Scope, value: int | None) -> Target:
    """A TN in the caller's name. With no value it is the Base TN."""
    base = BASE_TN if value is None else value
    return Target(base, set_by=scope.user_id, setter=scope.actor.name, by_gm=scope.is_gm)


def stack(target: Target, *more: Modifier) -> Target:
    """The target with these modifiers after its own. Refuses more than the limit."""
    at_most(len(target.modifiers) + len(more), limits.MODIFIERS, "modifiers on a TN")
    return replace(target, modifiers=(*target.modifiers, *more))


def set_tn(
    scope: Scope,
    value: int | None,
    typed_modifiers: str | None,
    reason: str | None,
    who: str | None,
    *,
    hidden: bool | None,
    once: bool,
) -> TnView:
    """GMs only. Replaces one character's value or the scene's, unless only a flag is given.

    A secret stays one unless the GM gives a new `value`, or says otherwise.
    """
    scope.require_gm()
    character_id = _character_id(scope, who)
    old = standing(scope, character_id)
    target = stack(declare(scope, value), *modifiers.read(scope, typed_modifiers))
    if old and value is None and not target.modifiers and (hidden or once):
        why = read_note(reason) or old.target.reason
        kept = replace(
            old.target, reason=why, hidden=old.target.hidden if hidden is None else hidden
        )
        return _save(scope, "tn.set", replace(old, target=kept, once=once or old.once))
    if hidden is None:
        under = old or standing(scope, NOBODY)
        kept_secret = value is None and under and under.target.hidden
        hidden = bool(kept_secret or veil(scope, character_id))
    target = replace(target, reason=read_note(reason), hidden=hidden)
    new = replace(old or _new(scope, character_id, target), target=target, once=once)
    view = _save(scope, "tn.set", new)
    return replace(view, replaced=old.target if old else None)


def rebuild(scope: Scope, target: Target) -> None:
    """Give the scene this TN, which was made from the one that it has."""
    scope.require_gm()
    if old := standing(scope, NOBODY):
        _save(scope, "tn.modified", replace(old, target=target))
    else:
        target = replace(target, hidden=veil(scope, NOBODY) is not None)
        _save(scope, "tn.set", _new(scope, NOBODY, target))


def modify(scope: Scope, amount: int | None, reason: str, who: str | None, hidden: bool) -> TnView:
    """Stack a modifier on the scene or on a character. One that joins a secret is hidden too."""
    scope.require_gm()
    character_id = _character_id(scope, who)
    tn = standing(scope, character_id, placed=bool(who))
    if tn is None:
        tn = replace(
            _new(scope, character_id, declare(scope, 0 if who else None)), placed=bool(who)
        )
        beside = _of(scope, character_id) if who else targets.here(scope)
        hidden = hidden or any(each.target.hidden for each in beside)
        hidden = hidden or veil(scope, character_id) is not None
    added = modifiers.read(scope, reason) if amount is None else (make_modifier(reason, amount),)
    target = stack(tn.target, *added)
    target = replace(target, hidden=hidden or target.hidden)
    view = _save(scope, "tn.modified", replace(tn, target=target))
    if who or not view.secret:
        return view
    apart = (
        scope.get(Character, each.character_id) for each in targets.here(scope) if not each.placed
    )
    return replace(view, unmoved=tuple(character.name for character in apart if character))


def remove(scope: Scope, reason: str, who: str | None) -> TnView:
    """Take off one modifier: the latest, if several share the name."""
    scope.require_gm()
    tn, index = _modifier_names(_existing(scope, who, whole=True)).find(reason, whole=True)
    left = tn.target.modifiers[:index] + tn.target.modifiers[index + 1 :]
    if left or not tn.placed:
        return _save(scope, "tn.modified", replace(tn, target=replace(tn.target, modifiers=left)))
    return _save(scope, "tn.modified", tn, gone=True)


def set_hidden(scope: Scope, who: str | None, hidden: bool) -> TnView:
    """A GM hides or reveals the scene's TN, or all that is one character's own, as it is built."""
    scope.require_gm()
    character_id = _character_id(scope, who)
    found = _found(scope, character_id)
    if (hidden and not found) or (not hidden and veil(scope, character_id)):
        return _set_veil(scope, character_id, hidden)
    return _set_hidden(scope, found or _existing(scope, who), hidden)


def hide_scene(scope: Scope, hidden: bool) -> TnView | None:
    """As `set_hidden`, for the scene's TN alone. None if it already is as asked."""
    scope.require_gm()
    if scene := standing(scope, NOBODY):
        return None if scene.target.hidden == hidden else _set_hidden(scope, [scene], hidden)
    return _set_veil(scope, NOBODY, hidden)


def clear(scope: Scope, who: str | None) -> list[TnView]:
    """Clear one character's value and modifiers, or with no name every TN here."""
    scope.require_gm()
    character_id = _character_id(scope, who, whole=True)
    cleared = _of(scope, character_id) if who else targets.here(scope)
    veils = [each for each in _veils(scope) if not who or each.character_id == character_id]
    if not (cleared or veils):
        whose = " for that character" if who else ""
        raise NotFound(f"No TN is set here{whose}, so there is none to clear.")
    ids = dict.fromkeys(tn.character_id for tn in cleared)
    views = [_view(scope, targets.here(scope), each, full=False) for each in ids]
    summary = event("tn.cleared", who=scope.get(Character, character_id) or "")
    scope.change(Topic.SCENE, summary, delete=[*cleared, *veils])
    return views


def show(scope: Scope) -> list[TnView]:
    """The scene's TN, and that of each of the caller's characters for whom it differs."""
    tns = targets.here(scope)
    listed = {tn.character_id for tn in tns}
    whose = [NOBODY] if NOBODY in listed else []
    for character in sorted(sheets.controlled(scope, Character), key=lambda each: each.id):
        in_scene = NOBODY in listed and not character.retired
        if character.id in listed or (
            in_scene and targets.carried(scope, character, targets.ANY_TEST)
        ):
            whose.append(character.id)
    return [_view(scope, tns, each, full=scope.is_gm) for each in whose]


def facing(scope: Scope, character: Character) -> TnView | None:
    """What `show` tells of this character's TN: their own, or else the scene's."""
    tns = targets.here(scope)
    listed = {tn.character_id for tn in tns}
    if character.id in listed or (
        NOBODY in listed and targets.carried(scope, character, targets.ANY_TEST)
    ):
        return _view(scope, tns, character.id, full=scope.is_gm)
    return _view(scope, tns, NOBODY, full=scope.is_gm) if NOBODY in listed else None


def suggest_modifiers(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The modifiers on a standing TN, for GMs only."""
    scope.require_gm()
    return _modifier_names(_existing(scope, who)).suggest(typed)


def _of(scope: Scope, character_id: int) -> list[StandingTn]:
    return [tn for tn in targets.here(scope) if tn.character_id == character_id]


def _new(scope: Scope, character_id: int, target: Target) -> StandingTn:
    return StandingTn(
        id=scope.new_id(),
        channel_id=scope.actor.channel_id,
        character_id=character_id,
        target=target,
    )


def _character_id(scope: Scope, who: str | None, *, whole: bool = False) -> int:
    return sheets.find(scope, Character, who, whole=whole).id if who else NOBODY


def _veils(scope: Scope) -> list[Veil]:
    return [each for each in scope.all(Veil) if each.channel_id == scope.actor.channel_id]


def _set_veil(scope: Scope, character_id: int, hidden: bool) -> TnView:
    old, character = veil(scope, character_id), scope.get(Character, character_id)
    if hidden and not old:
        new = Veil(id=scope.new_id(), channel_id=scope.actor.channel_id, character_id=character_id)
        scope.change(Topic.SCENE, event("tn.veiled", who=character or ""), new)
    elif old and not hidden:
        scope.change(Topic.SCENE, event("tn.unveiled", who=character or ""), delete=[old])
    name = character.name if character else ""
    return TnView(None, name, secret=True, unset=True, veiled=hidden)


def _set_hidden(scope: Scope, tns: list[StandingTn], hidden: bool) -> TnView:
    changed = [
        replace(tn, target=replace(tn.target, hidden=hidden))
        for tn in tns
        if tn.target.hidden != hidden
    ]
    if not changed:
        state = "already" if hidden else "not"
        raise UserError(f"That TN is {state} hidden. /tn show lists the TNs here.")
    was_open = not _view(scope, targets.here(scope), tns[0].character_id, full=True).secret
    view = _save(scope, "tn.hidden" if hidden else "tn.revealed", *changed)
    return replace(view, seen=hidden and was_open)


def _found(scope: Scope, character_id: int) -> list[StandingTn]:
    """What is set for a character. For `NOBODY` the scene's, or else the only one's there is."""
    if not character_id and len({tn.character_id for tn in targets.here(scope)}) == 1:
        return targets.here(scope)
    return _of(scope, character_id)


def _existing(scope: Scope, who: str | None, *, whole: bool = False) -> list[StandingTn]:
    if found := _found(scope, _character_id(scope, who, whole=whole)):
        return found
    whom = "that character" if who else "everyone"
    raise NotFound(f"No TN is set here for {whom}. /tn show lists them; /tn set starts one.")


def _modifier_names(tns: list[StandingTn]) -> Names[tuple[StandingTn, int]]:
    latest = {
        fold(each.name): (each.name, (tn, index))
        for tn in sorted(tns, key=lambda tn: tn.placed)
        for index, each in enumerate(tn.target.modifiers)
    }
    return Names("modifier on this TN", latest.values())


def _view(scope: Scope, tns: list[StandingTn], character_id: int, *, full: bool) -> TnView:
    if character := scope.get(Character, character_id):
        setting = targets.setting(scope, character, targets.ANY_TEST, tns)
        base, target = setting.standing, setting.target()
    else:
        base = next(tn for tn in tns if tn.character_id == character_id)
        target = base.target
    hidden = bool(target and target.hidden)
    return TnView(
        target=target if full or not hidden else None,
        character=character.name if character else "",
        once=bool(base and base.once),
        secret=hidden or bool(character and character.npc),
        unset=target is None,
    )


def _save(scope: Scope, code: str, *changed: StandingTn, gone: bool = False) -> TnView:
    put, deleted = ((), changed) if gone else (changed, ())
    ids = {tn.id for tn in changed}
    after = [*(tn for tn in targets.here(scope) if tn.id not in ids), *put]
    view = _view(scope, after, changed[0].character_id, full=True)
    if any(tn.target.hidden for tn in deleted):
        view = replace(view, secret=True)
    who = scope.get(Character, changed[0].character_id) or ""
    summary = event(code, who=who, tn=view.target.value if view.target else "")
    spent = filter(None, [veil(scope, changed[0].character_id)])
    scope.change(Topic.SCENE, summary, *put, delete=[*deleted, *spent], secret=view.secret)
    return view
