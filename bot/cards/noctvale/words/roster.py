"""Fighters, gear and the treasury."""

from typing import Any


def moved(crowns: int, relics: int) -> str:
    """Such as ` (+40 Crowns, -3 Relics)`."""
    amounts = (crowns, "Crown"), (relics, "Relic")
    told = ", ".join(f"{n:+} {unit}{'s' * (abs(n) != 1)}" for n, unit in amounts if n)
    return f" ({told})" if told else ""


WORDS: dict[str, Any] = {
    "dead.slain": "{who} was Slain",
    "dead.slain-by": "{who} was Slain: {cause}",
    "dead.lost-with": "Lost with {handler}",
    "dead.back": "{who} was brought back",
    "treasury.brought-forward": "Brought forward",
    "treasury.corrected": "Result corrected",
    "treasury.sold": "Sold {relics:Relic}",
    "treasury.entry": lambda retinue, what, crowns, relics: (
        f"{retinue}: {what}" + moved(crowns, relics)
    ),
}
