"""An import: its preview, the request for a GM's approval, and the news once it is stored."""

from dataclasses import replace

from bot.cards import events
from bot.cards.actions import DANGER, PRIMARY, Row, Verb, button, gm_tools, page_buttons
from bot.cards.card import Card, Section, embed, paged_embed
from bot.cards.changes import account_lines
from bot.cards.errors import error_card
from bot.cards.text import clip, dotted, escape, lines, mention, plural
from bot.errors import UserError
from bot.models.record import Person
from bot.models.transfer import Approval, Arrival, Preview

_WARNINGS_SHOWN = 8
_STATES = {
    "new": "new",
    "stored": "changes the stored sheet",
    "deleted": "brings back a deleted sheet",
}


def preview_card(preview: Preview) -> Card:
    """Warnings that do not fit the card come whole, in a file."""
    warnings, which = preview.warnings, preview.pending_id
    worth_a_look = [clip(escape(each), 200) for each in warnings[:_WARNINGS_SHOWN]]
    files = [("warnings.txt", "\n".join(warnings).encode())] * (len(warnings) > _WARNINGS_SHOWN)
    counts = dotted(_counts(preview), plural(len(warnings), "warning") if warnings else "")
    text = lines(
        f"Import: {counts}. Nothing is stored until you confirm.",
        *(escape(events.told(total)) for total, *_ in preview.bills[:_WARNINGS_SHOWN]),
        "Confirm keeps what the file leaves out, and Replace drops it." * preview.can_replace,
        "It then waits for a GM's approval." * bool(preview.objections),
    )
    choices = [
        button("Confirm", Verb.CONFIRM_IMPORT, which, style=PRIMARY),
        *[button("Replace", Verb.REPLACE_IMPORT, which, style=DANGER)] * preview.can_replace,
        *[button("Add as attributes", Verb.IMPORT_ATTRIBUTES, which)] * bool(preview.offered),
        button("Cancel", Verb.CANCEL, which),
    ]
    rows = [choices, page_buttons(preview.page, Verb.IMPORT_PAGE, which)]
    offers = [clip(dotted(*map(escape, preview.offered)), 500)]
    card = _told(
        text,
        preview,
        ("Tabs", [escape(each) for each in preview.tabs]),
        ("Skipped or worth a look", worth_a_look),
        ("Could be attributes", offers),
    )
    return replace(card, rows=rows, private=True, files=[*files, *card.files])


def confirmed_card(preview: Preview) -> Card:
    """What takes the preview's place, and then what the table sees."""
    if preview.asker:
        sent = Card("Sent to the GMs. Nothing changes until one of them approves it.", private=True)
        return sent.replacing().then(request_card(preview))
    counts = _counts(preview)
    claim = " Players claim theirs from `/play`." * preview.unclaimed
    done = f"Imported: {counts}. `/undo` reverses it.{claim}"
    text = done if preview.changed else "The sheets were already just as the file has them."
    news = _news("Imported:", preview) if preview.news else None
    return Card(text, private=True).replacing().then(news)


def request_card(preview: Preview) -> Card:
    which = preview.pending_id
    buttons = [
        gm_tools(Verb.APPROVAL_TOOLS, which, due=True),
        button("Withdraw", Verb.DECLINE, which),
    ]
    return replace(_request(preview, buttons), of=(Approval, which))


def request_tools(preview: Preview) -> Card:
    buttons = [
        button("Approve", Verb.APPROVE, preview.pending_id, preview.basis, style=PRIMARY),
        button("Decline", Verb.DECLINE, preview.pending_id),
    ]
    card = _request(preview, buttons)
    return replace(card, text=f"For GMs: {card.text}", private=True)


def _request(preview: Preview, buttons: Row) -> Card:
    assert preview.asker
    text = f"{mention(preview.asker.user_id)} asks a GM to approve an import: {_counts(preview)}."
    turns = page_buttons(preview.page, Verb.APPROVAL_PAGE, preview.pending_id)
    return replace(_told(text, preview), rows=[buttons, turns])


def approved_card(preview: Preview) -> Card:
    return _news("A GM approved this import:", preview)


def declined_card(asker: Person, *, by_asker: bool) -> Card:
    what = "withdrew their import" if by_asker else "was told no: a GM declined their import"
    return Card(f"{mention(asker.user_id)} {what}. Nothing was changed.")


def offer_card(error: UserError, pending_id: int) -> Card:
    """A refusal of a sheet that a GM could let in."""
    send = button("Send to the GMs", Verb.SEND_FOR_APPROVAL, pending_id, style=PRIMARY)
    return replace(error_card(error), rows=[[send]])


def _news(heading: str, preview: Preview) -> Card:
    return Card(lines(heading, *(escape(events.told(each)) for each in preview.news)))


def _counts(preview: Preview) -> str:
    return f"{preview.added} new, {preview.replaced} replaced"


def _told(text: str, preview: Preview, *first: Section) -> Card:
    """Nobody should confirm what they cannot read, so what overflows the card comes in a file."""
    sections = [
        ("Purchases", [escape(events.told(each)) for bill in preview.bills for each in bill[1:]]),
        *first,
        ("Needs a GM", [escape(each) for each in preview.objections]),
        ("Replace would need a GM", [escape(each) for each in preview.objections_to_replacing]),
        *map(_section, preview.page.items),
    ]
    overflows = paged_embed("", sections, 0).more
    whole = "\n\n".join(lines(heading, *body) for heading, body in sections if body)
    return Card(text, embed(sections=sections), files=[("changes.md", whole.encode())] * overflows)


def _section(arrival: Arrival) -> Section:
    told = arrival.account
    heading = dotted(escape(told.title), escape(arrival.group), _STATES[arrival.state])
    whose, *changes = account_lines(told)
    nothing = "A blank sheet" if arrival.state == "new" else "No change"
    body = [whose, *([dotted(*changes)] if arrival.state == "new" else changes)]
    left_out = dotted(*(escape(events.told(each)) for each in arrival.left_out))
    return heading, [
        *body,
        "" if changes else nothing,
        left_out and f"**Only on Replace:** {left_out}",
    ]
