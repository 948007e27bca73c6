"""First steps, for `/help`."""

from bot.cards.actions import Verb, menu, option
from bot.cards.card import Card, embed
from bot.formats.names import Names

HELP = {
    "Players": """\
**Gloria Nocturna, from nothing to a roll**
1. `/roll firearms`. With no sheet yet, you get a short form and then your roll.
2. `/sheet show` has buttons to edit your sheet, and menus to roll from it.
3. `/roll` uses the GM's TN. It knows activities too: try `stealth` or `lockpick`.

With several characters, `/sheet use` picks one.""",
    "GMs": """\
Until `/campaign gm` names a role or a member, anyone with Manage Server is a GM.

`/tn set 8` is the TN for every roll here. `/tn modify` stacks modifiers on it, and `/tn clear` \
ends the scene. A thread is a scene of its own.
`/sheet list` shows the party.""",
    "Noctvale": """\
`/fighter create` makes a fighter from a name and an ancestry.
`/check will` rolls a check, with one reroll.""",
}

HELP_TOPICS = Names("help topic", ((title, title) for title in HELP))


def help_card(topic: str) -> Card:
    topics = menu("More help…", (option(title, title) for title in HELP), Verb.TOPIC)
    return Card(f"**Nocturne help: {topic}**", embed(HELP[topic]), [topics], private=True)
