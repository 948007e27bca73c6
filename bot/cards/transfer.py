"""Previews, confirmations and downloads."""

import gzip
from collections.abc import Sequence

from bot.cards.actions import DANGER, PRIMARY, Row, Verb, button, page_buttons
from bot.cards.card import Card, Section, embed
from bot.cards.text import clip, dotted, escape, plural, signed
from bot.errors import UserError
from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.noctvale.fighter import Fighter
from bot.models.record import Sheet
from bot.models.transfer import Erasing, PendingErasure, Preview, Tally

_WARNINGS_SHOWN = 8


def preview_card(preview: Preview) -> Card:
    """Warnings that do not fit the card come whole, in a file."""
    warnings = preview.warnings
    entries = [clip(_entry(new, old), 400) for new, old in preview.page.items]
    sections: list[Section] = [
        (
            "Skipped or worth a look",
            [clip(escape(each), 200) for each in warnings[:_WARNINGS_SHOWN]],
        ),
        ("Read", entries),
    ]
    files = (
        [("warnings.txt", "\n".join(warnings).encode())] if len(warnings) > _WARNINGS_SHOWN else []
    )
    counts = dotted(_counts(preview), plural(len(warnings), "warning") if warnings else "")
    rows = [
        _confirm(Verb.CONFIRM_IMPORT, preview.pending_id),
        page_buttons(preview.page, Verb.IMPORT_PAGE, preview.pending_id),
    ]
    text = f"Import: {counts}. Nothing is stored until you confirm."
    return Card(text, embed(sections=sections), rows, private=True, files=files)


def imported_card(preview: Preview) -> Card:
    unclaimed = any(not new.owner_id and not new.secret for new, _ in preview.page.items)
    claim = " Players claim theirs with `/sheet list`." if unclaimed else ""
    return Card(f"Imported: {_counts(preview)}. `/undo` takes it back.{claim}", private=True)


def download_card(text: str, files: Sequence[tuple[str, bytes]], limit: int) -> Card:
    """A file too large for Discord is gzipped, which takes a while: call this off the loop."""
    packed = [
        (n, data) if len(data) <= limit else (f"{n}.gz", gzip.compress(data)) for n, data in files
    ]
    if any(len(data) > limit for _, data in packed):
        raise UserError("That is too large for Discord. Ask the bot's host for a backup.")
    return Card(text, private=True, files=packed)


def campaign_download_card(data: bytes, limit: int) -> Card:
    text = "The whole campaign, secrets included. `/campaign import` brings it back."
    if len(data) > limits.CAMPAIGN_BYTES:
        text = "⚠️ This is too large to import. Export with `logs: False` for one that fits."
    return download_card(text, [("campaign.json", data)], limit)


def campaign_import_card(pending_id: int, arriving: Tally, present: Tally) -> Card:
    text = (
        f"The file holds {_tally(arriving)}.\nIt would **replace everything** in "
        f"{_tally(present)}. That cannot be undone; `/campaign export` keeps a copy."
    )
    return Card(
        text, rows=[_confirm(Verb.CONFIRM_CAMPAIGN_IMPORT, pending_id, final=True)], private=True
    )


def campaign_imported_card(tally: Tally) -> Card:
    announcement = Card(f"The campaign here is now {escape(tally.name)}, from a file.")
    return Card(f"Imported {_tally(tally)}.", private=True).replacing().then(announcement)


def campaign_erase_card(waiting: PendingErasure, present: Tally) -> Card:
    after = "Its channels return to the first campaign."
    if waiting.what is Erasing.CAMPAIGN_DATA:
        after = "Only its name and channels stay."
    text = (
        f"This **erases everything** in {_tally(present)}. {after} "
        "It cannot be undone; `/campaign export` keeps a copy."
    )
    return Card(
        text, rows=[_confirm(Verb.CONFIRM_CAMPAIGN_ERASE, waiting.id, final=True)], private=True
    )


def mydata_erase_card(pending_id: int, sheets: int) -> Card:
    text = (
        f"This **erases** your {plural(sheets, 'sheet')}, your rolls and your history, in every "
        "campaign on this server. It cannot be undone; `/mydata export` keeps a copy."
    )
    return Card(
        text, rows=[_confirm(Verb.CONFIRM_MYDATA_ERASE, pending_id, final=True)], private=True
    )


def _confirm(verb: Verb, pending_id: int, *, final: bool = False) -> Row:
    return [
        button("Confirm", verb, pending_id, style=DANGER if final else PRIMARY),
        button("Cancel", Verb.CANCEL, pending_id),
    ]


def _counts(preview: Preview) -> str:
    return f"{preview.added} new, {preview.replaced} replaced"


def _tally(tally: Tally) -> str:
    counts = ((tally.characters, "character"), (tally.fighters, "fighter"), (tally.rolls, "roll"))
    return f"{escape(tally.name)} ({', '.join(plural(*count) for count in counts)})"


def _entry(new: Sheet, old: Sheet | None) -> str:
    replaces = f"**replaces the stored sheet{_losses(old, new)}**" if old else ""
    return dotted(f"**{escape(new.name)}**", escape(new.group), replaces, _gist(new))


def _gist(sheet: Sheet) -> str:
    if isinstance(sheet, Fighter):
        gear = [weapon.name for weapon in sheet.weapons] + [sheet.armor, sheet.shield]
        profile = " ".join(f"{attribute}\xa0{value}" for attribute, value in sheet.base.items())
        return dotted(sheet.ancestry, profile, escape(", ".join(filter(None, gear))))
    assert isinstance(sheet, Character)
    ratings = [*sheet.prisms.items(), *sheet.skills.items(), *sheet.attributes.items()]
    listed = ", ".join(f"{escape(name)} {signed(value)}" for name, value in ratings)
    return dotted(listed, escape(", ".join(sheet.languages)), f"{sheet.xp} XP" if sheet.xp else "")


def _losses(old: Sheet, new: Sheet) -> str:
    """What the stored sheet has that the file does not mention at all."""
    parts = ("xp", "attributes", "languages", "trauma", "items", "blueprints", "weapons", "spells")
    lost = [part for part in parts if getattr(old, part, None) and not getattr(new, part)]
    return f", dropping its {', '.join(lost).replace('xp', 'XP')}" if lost else ""
