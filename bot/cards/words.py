"""Templates for the events that both games share."""

from typing import Any

from bot.cards.text import clip, first_line
from bot.models import limits


def _imported(who: list[str], more: int, lines: list[str]) -> str:
    return "\n".join([", ".join(who) + f" and {more} more" * bool(more), *lines])


def _imported_sheet(who: str, owner: str, changes: list[str]) -> str:
    whose = f" ({owner}'s)" if owner else ""
    return clip(f"{who}{whose}: {'; '.join(changes) or 'a blank sheet'}", limits.NOTE)


WORDS: dict[str, Any] = {
    "change.undid": lambda what: f"Undid: {first_line(what)}",
    "change.redid": lambda what: f"Redid: {first_line(what)}",
    "change.erased": lambda left: f"Changed {', '.join(left) or 'something'} (details erased)",
    "record.changed": "{who}: {changes}",
    "record.deleted": "deleted",
    "record.joins": "joins {group}",
    "record.leaves": "leaves {group}",
    "field.changed": "{label} {was} → {now}",
    "field.set": "{label} {now}",
    "field.holds": "{label}: {now}",
    "field.adds": "{label}: adds {now}",
    "field.drops": "{label}: drops {now}",
    "campaign.created": "Created the campaign {name}",
    "campaign.bound": "Bound #{channel} to {campaign}",
    "campaign.role": "the role {name}",
    "campaign.gms-named": lambda whom: f"Named {' and '.join(whom)} as GM",
    "campaign.gms-removed": lambda whom: f"Removed {' and '.join(whom)} as GM",
    "campaign.set-up": "Went through the set-up",
    "campaign.settings": "Settings: {changes}",
    "campaign.prism": lambda prism, attributes: (
        f"{prism} is the average of {', '.join(attributes)}" if attributes else f"{prism} is typed"
    ),
    "import.sheets": _imported,
    "import.line": _imported_sheet,
    "import.stored": "Imported {what}",
    "import.approved": "Approved {asker}'s import of {what}",
    "import.revived": "brought back",
    "import.changes": "{kind} {name}: {change}",
    "import.adds": "adds the {kind} {name}",
    "import.drops": "drops the {kind} {name}",
    "pings.on": "Turned their pings on",
    "pings.off": "Turned their pings off",
}
