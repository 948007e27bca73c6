"""Downloads, and the questions before something that cannot be undone."""

from collections.abc import Sequence

from bot.cards.actions import DANGER, Row, Verb, button, encode
from bot.cards.campaign import gms
from bot.cards.card import Card, Form, Input
from bot.cards.text import escape, plural
from bot.models import limits
from bot.models.archive import Download
from bot.models.game import Game
from bot.models.pending import Erasing, PendingErasure
from bot.models.transfer import Tally

_ATTACHMENTS = 10


def paste_form(game: Game) -> Form:
    hint = {
        Game.GLORIA: "Name: Ada, then Firearms: 2; or a table, or JSON",
        Game.NOCTVALE: "The retinue builder's text, a table, or JSON",
        Game.BOTH: "Name: Ada, then Firearms: 2; or a table, JSON, or the retinue builder's text",
    }[game]
    first = Input("text", "Paste it here", hint=hint, required=True)
    more = (Input(f"text-{n}", f"Part {n}, if it did not fit") for n in range(2, 6))
    return Form("Import", encode(Verb.IMPORT_PASTED), [first, *more])


def download_card(text: str, files: Sequence[tuple[str, bytes]]) -> Card:
    batches = (files[n : n + _ATTACHMENTS] for n in range(0, len(files), _ATTACHMENTS))
    first, *rest = (Card(text, private=True, files=batch) for batch in batches)
    return first.then(*rest)


def campaign_download_card(download: Download) -> Card:
    text = "The whole campaign, secrets included. `/campaign import` brings it back."
    if download.size > limits.CAMPAIGN_BYTES:
        text = "⚠️ This is too large to import. Export with `logs: False` for one that fits."
    if left_out := download.left_out:
        text += (
            f"\nIt lacks {plural(left_out, 'record')} that could not be read. Tell the bot's host."
        )
    return download_card(text, [download.file])


def campaign_import_card(pending_id: int, arriving: Tally, present: Tally) -> Card:
    text = (
        f"The file holds {_tally(arriving)}.\nIt would **replace everything** in "
        f"{_tally(present)}. That cannot be undone; `/campaign export` keeps a copy."
        f"\nThe GMs would be: {gms(arriving.campaign)}"
    )
    return Card(text, rows=[_confirm(Verb.CONFIRM_CAMPAIGN_IMPORT, pending_id)], private=True)


def campaign_imported_card(tally: Tally) -> Card:
    announcement = Card(
        f"The campaign here is now {escape(tally.name)}, from a file. "
        f"Its GMs: {gms(tally.campaign)}"
    )
    return Card(f"Imported {_tally(tally)}.", private=True).replacing().then(announcement)


def campaign_erase_card(waiting: PendingErasure, present: Tally) -> Card:
    after = "Its channels return to the first campaign."
    if waiting.what is Erasing.CAMPAIGN_DATA:
        after = "Only its name and channels stay, so anyone with Manage Server is a GM again."
    text = (
        f"This **erases everything** in {_tally(present)}. {after} "
        "It cannot be undone; `/campaign export` keeps a copy."
    )
    return Card(text, rows=[_confirm(Verb.CONFIRM_CAMPAIGN_ERASE, waiting.id)], private=True)


def mydata_erase_card(pending_id: int, sheets: int, run_alone: Sequence[str]) -> Card:
    text = (
        f"This **erases** your {plural(sheets, 'sheet')}, your rolls and your history, in every "
        "campaign on this server. A sheet that someone else made goes back to being unclaimed. "
        "It cannot be undone; `/mydata export` keeps a copy."
    )
    if run_alone:
        text += (
            f"\nYou are the only GM of {escape(', '.join(run_alone))}. There will be none until "
            "someone with Manage Server runs `/campaign gm`."
        )
    return Card(text, rows=[_confirm(Verb.CONFIRM_MYDATA_ERASE, pending_id)], private=True)


def _confirm(verb: Verb, pending_id: int) -> Row:
    return [
        button("Confirm", verb, pending_id, style=DANGER),
        button("Cancel", Verb.CANCEL, pending_id),
    ]


def _tally(tally: Tally) -> str:
    counts = [plural(count, kind) for kind, count in (tally.sheets | {"roll": tally.rolls}).items()]
    return f"{escape(tally.name)} ({', '.join(counts)})"
