"""Making, editing, listing and handing over character sheets."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count, islice

from bot.errors import Stale, UserError
from bot.formats.differences import differences
from bot.formats.gloria import stats
from bot.formats.names import LABEL_SEPARATOR, fold, plain_names
from bot.formats.text import read_name
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character, Part, Roster, SheetView
from bot.models.page import Page
from bot.models.record import NOBODY, Person
from bot.models.transfer import Parcel, Sheets
from bot.rules.events import event
from bot.rules.gloria.character import Stat
from bot.rules.gloria.skills import Prism
from bot.services import sheets
from bot.services.scope import Scope


def acting(scope: Scope, typed: str | None, *, whole: bool = False) -> Character:
    """The character named, or else the caller's active one. It must be theirs to control."""
    return sheets.acting(scope, Character, typed, whole=whole)


def party(scope: Scope) -> list[Character]:
    """Every character that a player owns and has not retired."""
    return [each for each in scope.all(Character) if each.owner_id and not each.retired]


def draft(name: str, typed_stats: str | None) -> Character:
    """A sheet as it was typed, with no id or owner."""
    ratings = stats.read_ratings(typed_stats or "", stats.stat_names())
    return stats.with_ratings(Character(id=0, name=read_name(name)), ratings)


def create(scope: Scope, name: str, typed_stats: str | None, npc: bool = False) -> SheetView:
    """Make a sheet, and the caller's active one."""
    owner_id = NOBODY if npc else scope.user_id
    character = replace(draft(name, typed_stats), id=scope.new_id(), owner_id=owner_id, npc=npc)
    scope.change(Topic.SHEET, event("sheet.created", who=[character]), character)
    sheets.choose(scope, character)
    return SheetView(character, scope.campaign)


def create_numbered(
    scope: Scope, name: str, typed_stats: str | None, copies: int
) -> list[SheetView]:
    """Make NPCs that are alike but for their numbers, passing over the numbers in use."""
    scope.require_gm()
    model = replace(draft(name, typed_stats), npc=True)
    taken = {fold(each.name) for each in scope.all(Character) if each.npc}
    names = (f"{model.name[: limits.NAME - 5].strip()} {number}" for number in count(1))
    free = islice((each for each in names if fold(each) not in taken), copies)
    made = [replace(model, id=scope.new_id(), name=each) for each in free]
    scope.change(Topic.SHEET, event("sheet.created", who=made), *made)
    sheets.choose(scope, made[0])
    return [SheetView(each, scope.campaign) for each in made]


def rate_new(scope: Scope, first_id: int, last_id: int, typed_stats: str) -> list[SheetView]:
    """Give their first ratings to the sheets that one `/sheet create` made blank."""
    first = by_id(scope, first_id).character
    later = (each for each in scope.all(Character) if each.npc and first_id < each.id <= last_id)
    blanks = [first, *(sorted(later, key=lambda each: each.id) if scope.is_gm else ())]
    if any(each.prisms or each.skills for each in blanks):
        raise Stale(f"{first.name} has ratings by now. Change them from /sheet show.")
    ratings = stats.read_ratings(typed_stats, stats.stat_names())
    rated = [stats.with_ratings(each, ratings) for each in blanks]
    summary = event(
        "sheet.rated", who=rated[:1] + rated[1:][-1:], changes=differences(first, rated[0])
    )
    scope.change(Topic.SHEET, summary, *rated)
    return [SheetView(each, scope.campaign) for each in rated]


def proposal(name: str, typed_stats: str | None) -> Sheets:
    """A typed sheet, to send to the GMs. It speaks only of ratings, so the rest is kept."""
    sheet = draft(name, typed_stats)
    given = (*(f"prisms.{p}" for p in sheet.prisms), *(f"skills.{s}" for s in sheet.skills))
    return Sheets((Parcel(sheet, ("name", *given)),))


def read_form(form: Mapping[str, str]) -> tuple[str, str]:
    """The name and the stats in the form for a new character."""
    return form.get("name", ""), f"{form.get('prisms', '')}\n{form.get('skills', '')}"


def show(scope: Scope, typed: str | None) -> SheetView:
    """The whole sheet, for its owner or a GM."""
    return SheetView(acting(scope, typed), scope.campaign)


def by_id(scope: Scope, character_id: int) -> SheetView:
    """The sheet behind a button, for its owner or a GM."""
    character = sheets.require_control(scope, scope.need(Character, character_id))
    return SheetView(character, scope.campaign)


def for_the_table(view: SheetView) -> SheetView:
    """What of a sheet is posted for all: never an NPC's, nor anyone's backstory or notes."""
    if view.character.secret:
        raise UserError("An NPC's sheet is for GMs only, so it cannot be shown to the table.")
    return replace(view, character=replace(view.character, backstory="", notes=""))


def set_stat(scope: Scope, typed: str | None, stat_name: str, value: int) -> SheetView:
    """Sets one rating, by its typed name."""
    old = acting(scope, typed)
    return rate(scope, old, stats.find_stat(old, stat_name), value)


def rate(scope: Scope, old: Character, stat: Stat, value: int) -> SheetView:
    """Sets one rating. Refuses a Prism that is an average of attributes."""
    if isinstance(stat, Prism) and old.averaged(stat, scope.campaign) is not None:
        raise _is_averaged(scope, old, stat)
    return _save(scope, old, stats.with_ratings(old, {stat: value}))


def set_attribute(scope: Scope, typed: str | None, name: str, value: int | None) -> SheetView:
    """Adds or changes one of the sheet's own attributes, or removes it if `value` is None."""
    old = acting(scope, typed, whole=value is None)
    known = plain_names("attribute on that sheet", old.attributes)
    attributes = dict(old.attributes)
    if value is None:
        del attributes[known.find(name, whole=True)]
    else:
        attributes[known.exact(name) or stats.read_attribute_name(name)] = value
    return _save(scope, old, replace(old, attributes=attributes))


def set_languages(scope: Scope, typed: str | None, names: str) -> SheetView:
    """Replaces the whole list with the one typed."""
    old = acting(scope, typed)
    return _save(scope, old, replace(old, languages=stats.read_languages(names, old.languages)))


def edit(scope: Scope, character_id: int, part: Part, fingerprint: int, text: str) -> SheetView:
    """Replace one part of a sheet with what its form holds."""
    old = by_id(scope, character_id).character
    if old.fingerprint(part) != fingerprint:
        raise Stale(f"{old.name}'s {part} changed while that form was open. Open it again.")
    if part is Part.LANGUAGES:
        new = replace(old, languages=stats.read_languages(text, old.languages))
    elif part is Part.ATTRIBUTES:
        new = replace(old, attributes=stats.read_attributes(text, old.attributes))
    else:
        emptied = replace(old, prisms={}) if part is Part.PRISMS else replace(old, skills={})
        typed = stats.read_ratings(text, stats.stat_names(*old.attributes))
        for prism in Prism:
            if (average := old.averaged(prism, scope.campaign)) is not None:
                if typed.get(prism, average) != average:
                    raise _is_averaged(scope, old, prism)
                typed[prism] = old.prisms.get(prism, 0)  # it counts again if the averaging ends
        new = stats.with_ratings(emptied, typed)
    return _save(scope, old, new)


def roster(scope: Scope, page: int) -> Roster:
    """A GM sees everyone. A player sees their own, and those waiting to be claimed."""
    listed = [
        character
        for character in scope.all(Character)
        if sheets.controls(scope, character) or character.unclaimed
    ]
    listed.sort(key=lambda each: (each.retired, each.npc, not each.owner_id, fold(each.name)))
    active = sheets.chosen(scope, Character, scope.user_id)
    entries = list(sheets.labelled(listed).items())
    return Roster(
        Page.of(entries, page), scope.campaign, active.id if active else NOBODY, scope.user_id
    )


def rename(scope: Scope, typed: str | None, name: str) -> SheetView:
    """For the owner or a GM. The log keeps both names."""
    old = acting(scope, typed)
    new = replace(old, name=read_name(name))
    scope.change(Topic.SHEET, event("sheet.renamed", was=old, now=new), new)
    return SheetView(new, scope.campaign)


def give(scope: Scope, typed: str | None, player: Person) -> Character:
    """Hand a sheet to a player. An NPC becomes an ordinary character."""
    old = acting(scope, typed, whole=True)
    if old.owner_id == player.user_id and not old.npc:
        return old
    new = replace(old, owner_id=player.user_id, owner_name=player.name, npc=False)
    new = replace(new, giver_id=NOBODY if scope.is_gm else old.giver_id or scope.user_id)
    scope.change(Topic.SHEET, event("sheet.given", who=new, to=player), new)
    return new


def claim(scope: Scope, character_id: int) -> tuple[Character, Character | None]:
    """Take a sheet that waits. A namesake of the caller's steps aside, and is returned too."""
    old = scope.get(Character, character_id)
    if old is None or not old.unclaimed:
        raise Stale("That character is no longer waiting to be claimed. See /sheet list.")
    new, aside = replace(old, owner_id=scope.user_id), None
    own = {fold(each.name): each for each in sheets.owned(scope, Character)}
    if namesake := own.get(fold(new.name)):
        names = (f"{namesake.name[: limits.NAME - 5]} {number}" for number in count(2))
        aside = replace(namesake, name=next(name for name in names if fold(name) not in own))
    scope.change(Topic.SHEET, event("sheet.claimed", who=new), new, *filter(None, [aside]))
    sheets.choose(scope, new)
    return new, aside


def delete(scope: Scope, typed: str) -> Character:
    """For the owner or a GM, by name only. Whatever needs the character goes with it."""
    character = sheets.find(scope, Character, typed, whole=True)
    scope.change(Topic.SHEET, event("sheet.deleted", who=character), delete=[character])
    return character


def suggest(scope: Scope, typed: str) -> list[str]:
    """The characters that the caller controls, their own first."""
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
    """The sheet's attributes, and those that the campaign averages into Prisms."""
    known = [*acting(scope, who).attributes]
    known += [name for names in scope.campaign.prism_attributes.values() for name in names]
    return plain_names("attribute", known).suggest(typed)


def _is_averaged(scope: Scope, character: Character, prism: Prism) -> UserError:
    behind = ", ".join(scope.campaign.prism_attributes[prism])
    return UserError(f"{character.name}'s {prism} is the average of {behind}. Set one of those.")


def _save(scope: Scope, old: Character, new: Character) -> SheetView:
    scope.change(Topic.SHEET, event("record.changed", who=new, changes=differences(old, new)), new)
    return SheetView(new, scope.campaign)
