"""Making, editing, listing and handing over character sheets."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.gloria import stats
from bot.formats.names import LABEL_SEPARATOR, Names, fold
from bot.formats.text import read_name
from bot.models.change import Topic, UndoBy
from bot.models.gloria.character import Character, Part, Roster, SheetView
from bot.models.page import Page
from bot.models.record import NOBODY
from bot.rules.gloria.skills import Prism
from bot.services import sheets
from bot.services.gloria import ratings
from bot.services.scope import Scope


def acting(scope: Scope, typed: str | None) -> Character:
    return sheets.acting(scope, Character, typed)


def party(scope: Scope) -> list[Character]:
    """Every character that a player owns."""
    return [character for character in scope.all(Character) if character.owner_id]


def create(scope: Scope, name: str, typed_stats: str | None, npc: bool = False) -> SheetView:
    if npc:
        scope.require_gm()
    owner_id = NOBODY if npc else scope.user_id
    blank = Character(id=scope.new_id(), owner_id=owner_id, name=read_name(name), npc=npc)
    character = stats.with_ratings(blank, stats.read_ratings(typed_stats or "", stats.stat_names()))
    ratings.check(scope, None, character)
    sheets.admit(scope, [character])
    scope.change(Topic.SHEET, f"Created {character.name}", character)
    sheets.choose(scope, character)
    return SheetView(character, scope.campaign)


def create_from_form(scope: Scope, form: Mapping[str, str]) -> SheetView:
    typed = f"{form.get('prisms', '')}\n{form.get('skills', '')}"
    return create(scope, form.get("name", ""), typed)


def show(scope: Scope, typed: str | None) -> SheetView:
    return SheetView(acting(scope, typed), scope.campaign)


def by_id(scope: Scope, character_id: int) -> SheetView:
    character = sheets.require_control(scope, scope.need(Character, character_id))
    return SheetView(character, scope.campaign)


def set_stat(scope: Scope, typed: str | None, stat_name: str, value: int) -> SheetView:
    old = acting(scope, typed)
    stat = stats.find_stat(old, stat_name)
    if isinstance(stat, Prism) and old.averaged(stat, scope.campaign) is not None:
        behind = ", ".join(scope.campaign.prism_attributes[stat])
        raise UserError(f"{old.name}'s {stat} is the average of {behind}. Set one of those.")
    return _save(scope, old, stats.with_ratings(old, {stat: value}))


def set_attribute(scope: Scope, typed: str | None, name: str, value: int | None) -> SheetView:
    old = acting(scope, typed)
    known = Names("attribute on that sheet", ((each, each) for each in old.attributes))
    attributes = dict(old.attributes)
    if value is None:
        del attributes[known.find(name)]
    else:
        attributes[known.exact(name) or stats.read_attribute_name(name)] = value
    return _save(scope, old, replace(old, attributes=attributes))


def set_languages(scope: Scope, typed: str | None, names: str) -> SheetView:
    old = acting(scope, typed)
    return _save(scope, old, replace(old, languages=stats.read_languages(names)))


def edit(scope: Scope, character_id: int, part: Part, fingerprint: int, text: str) -> SheetView:
    """Replace one part of a sheet with what its form holds."""
    old = by_id(scope, character_id).character
    if old.fingerprint(part) != fingerprint:
        raise Stale(f"{old.name}'s {part} changed while that form was open. Open it again.")
    if part is Part.LANGUAGES:
        new = replace(old, languages=stats.read_languages(text))
    elif part is Part.ATTRIBUTES:
        new = replace(old, attributes=stats.read_attributes(text))
    else:
        emptied = replace(old, prisms={}) if part is Part.PRISMS else replace(old, skills={})
        typed = stats.read_ratings(text, stats.stat_names(*old.attributes))
        new = stats.with_ratings(emptied, typed)
    return _save(scope, old, new)


def roster(scope: Scope, page: int) -> Roster:
    """A GM sees everyone. A player sees their own, and those waiting to be claimed."""
    listed = [
        character
        for character in scope.all(Character)
        if sheets.controls(scope, character) or not (character.owner_id or character.npc)
    ]
    listed.sort(key=lambda each: (each.npc, not each.owner_id, fold(each.name)))
    active = sheets.chosen(scope, Character, scope.user_id)
    entries = list(sheets.labelled(listed).items())
    return Roster(
        Page.of(entries, page), scope.campaign, active.id if active else NOBODY, scope.user_id
    )


def rename(scope: Scope, typed: str | None, name: str) -> SheetView:
    old = acting(scope, typed)
    new = replace(old, name=read_name(name))
    sheets.admit(scope, [new])
    scope.change(Topic.SHEET, f"Renamed {old.name} to {new.name}", new)
    return SheetView(new, scope.campaign)


def give(scope: Scope, typed: str | None, user_id: int) -> Character:
    """Hand a sheet to a player. An NPC becomes an ordinary character."""
    old = acting(scope, typed)
    new = replace(old, owner_id=user_id, npc=False)
    sheets.admit(scope, [new])
    undo_by = UndoBy.PLAYER if old.owner_id == scope.user_id else UndoBy.GM
    scope.change(Topic.SHEET, f"Gave {new.name} to a player", new, undo_by=undo_by)
    return new


def claim(scope: Scope, character_id: int) -> Character:
    old = scope.get(Character, character_id)
    if old is None or old.npc or old.owner_id:
        raise Stale("That character is no longer waiting to be claimed. See /sheet list.")
    new = replace(old, owner_id=scope.user_id)
    sheets.admit(scope, [new])
    scope.change(Topic.SHEET, f"Claimed {new.name}", new)
    sheets.choose(scope, new)
    return new


def delete(scope: Scope, typed: str) -> Character:
    character = sheets.find(scope, Character, typed)
    gone = [character, *scope.dependants({character.id})]
    scope.change(Topic.SHEET, f"Deleted {character.name}", delete=gone)
    return character


def suggest(scope: Scope, typed: str) -> list[str]:
    return sheets.suggest(scope, Character, typed)


def suggest_stats(scope: Scope, typed: str, who: str | None) -> list[tuple[str, str]]:
    """Skills, PRISMs and attributes, each labelled with what the acting character would add."""
    try:
        character = acting(scope, who)
    except UserError:
        return [(name, name) for name in stats.stat_names().suggest(typed)]
    campaign = scope.campaign
    names = stats.stat_names(*character.attributes)
    found = names.suggest(typed)
    if not typed:
        found = list(dict.fromkeys([*map(str, character.skills), *found]))
    return [
        (f"{name}{LABEL_SEPARATOR}{character.bonus(names[name], campaign):+}", name)
        for name in found
    ]


def suggest_attributes(scope: Scope, typed: str, who: str | None) -> list[str]:
    known = [*acting(scope, who).attributes]
    known += [name for names in scope.campaign.prism_attributes.values() for name in names]
    return Names("attribute", ((name, name) for name in known)).suggest(typed)


def _save(scope: Scope, old: Character, new: Character) -> SheetView:
    ratings.check(scope, old, new)
    scope.change(Topic.SHEET, ratings.describe(old, new), new)
    return SheetView(new, scope.campaign)
