"""A character's story: the backstory, notes and portrait, and retirement."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.gloria.bio import read_portrait, read_story
from bot.models.change import Topic
from bot.models.gloria.character import Character, SheetView
from bot.models.picture import link_to
from bot.models.record import Person
from bot.rules.events import event
from bot.services import pictures, sheets
from bot.services.gloria import characters
from bot.services.scope import Scope


def save_bio(
    scope: Scope, character_id: int, fingerprint: int, form: Mapping[str, str]
) -> SheetView:
    """Replace the three texts with what the form holds. The log's headline quotes none."""
    old = characters.by_id(scope, character_id).character
    if old.bio_fingerprint() != fingerprint:
        raise Stale(f"{old.name}'s bio changed while that form was open. Open it again.")
    new = replace(
        old,
        backstory=read_story(form.get("backstory", ""), "backstory"),
        notes=read_story(form.get("notes", ""), "notes"),
        portrait=read_portrait(form.get("portrait", "")),
    )
    edited = [n for n in ("backstory", "notes", "portrait") if getattr(old, n) != getattr(new, n)]
    scope.change(Topic.SHEET, event("sheet.bio", who=new, parts=edited), new)
    return SheetView(new, scope.campaign)


async def set_portrait(scope: Scope, character_id: int, webp: str) -> SheetView:
    """Put an uploaded picture in the portrait's place."""
    new = replace(characters.by_id(scope, character_id).character, portrait=link_to(webp))
    scope.change(Topic.SHEET, event("sheet.bio", who=new, parts=["portrait"]), new)
    await pictures.keep(scope, [new], [webp])
    return SheetView(new, scope.campaign)


def retire(scope: Scope, typed: str, retired: bool) -> Character:
    """Take a character out of the party, or bring them back. The sheet stays as it is."""
    old = sheets.find(scope, Character, typed)
    if old.retired == retired:
        raise UserError(f"{old.name} is {'already' if retired else 'not'} retired.")
    new = replace(old, retired=retired)
    scope.change(Topic.SHEET, event("sheet.retired" if retired else "sheet.returned", who=new), new)
    _hand_over(scope, new)
    return new


def _hand_over(scope: Scope, character: Character) -> None:
    """A player who was playing the retired one goes on with their newest other character."""
    owner = scope.on_behalf_of(Person(character.owner_id, character.owner_name))
    others = [each for each in characters.party(scope) if each.owner_id == owner.user_id]
    active = sheets.chosen(owner, Character, owner.user_id, own=True)
    if others and (active is None or active.retired):
        sheets.choose(owner, max(others, key=lambda each: each.id))
