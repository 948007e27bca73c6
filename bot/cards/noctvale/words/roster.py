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
    "fighter.created": "Created {who}",
    "fighter.renamed": "{who} is now {to} of {retinue}",
    "fighter.described": "Described {who}",
    "fighter.deleted": "Deleted {who}",
    "gear.equipped": "Equipped {who}: {what}",
    "gear.focus": "{focus} focus",
    "gear.updated": "Updated {who}'s gear to edition {edition}",
    "gear.put-away": "{who} put away {what}",
    "gear.tied": "{who} put {name} on {weapon}",
    "gear.untied": "{who} took {name} off {weapon}",
    "gear.tag-removed": "Took {name} off {who}",
    "gear.learned": "{who} learned {spell}",
    "gear.paid": "{what}, for {crowns:Crown}",
    "gear.from-stash": "{what}, from the stash",
    "gear.to-stash": "{what}, in the stash",
    "league.started": "Started League {league}",
    "league.ended": "Ended League {league}",
    "league.joined": "Joined League {league}",
    "league.rejoined": "Rejoined League {league}",
    "league.withdrew": "Gave its place in League {league} to another retinue",
    "league.left": "A retinue left League {league}",
    "retinue.reset": "Reset {retinue}",
    "retinue.renamed": "Renamed {was} to {to}",
    "retinue.deleted": "Deleted the retinue {retinue}",
    "treasury.by-hand": lambda reason: reason or "Changed by hand",
    "treasury.recruited": "Recruited {who}",
    "treasury.bought": lambda items, who: f"Bought {', '.join(items) or 'gear'} for {who}",
    "treasury.unstashed": "{items} for {who}, from the stash",
    "treasury.cost-rose": "The rest of {who}'s rise in cost",
    "treasury.imported": "By import: {bill}",
    "treasury.price": "{what}: {crowns:Crown}",
    "treasury.pays": "{retinue} pays {crowns:Crown}, and keeps {left}.",
    "treasury.sold-gear": "Sold {item}",
    "treasury.discarded": "Discarded {item}",
    "treasury.brought-forward": "Brought forward",
    "treasury.corrected": "Result corrected",
    "treasury.sold": "Sold {relics:Relic}",
    "treasury.entry": lambda retinue, what, crowns, relics: (
        f"{retinue}: {what}" + moved(crowns, relics)
    ),
}
