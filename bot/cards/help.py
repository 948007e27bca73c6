"""`/help`: short guides, and a page for each command, with a menu between them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.actions import Option, Verb, menu, option
from bot.cards.card import CONTENT_LIMIT, Card
from bot.cards.gloria import guide as gloria
from bot.cards.noctvale import guide as noctvale
from bot.cards.noctvale import league_guide
from bot.cards.text import clip_lines, escape, lines
from bot.models.game import Game

_RUN = 14
_MENU = 25

_GENERAL = {
    "Buttons": """\
Lost a card? `/play` leads to everything, and **Go to** at its foot changes the screen.
A label that ends in … opens a form. If a form is refused, **Edit and try again** opens it as you \
typed it.
**Confirm** goes ahead. **Cancel**, **Decline**, **Skip** and **Keep it** change nothing.
**Send to the GMs** asks for a change that only a GM may make; they **Approve** or decline it.
**GM tools** on a public card opens a GM's private controls. **Go on** takes the next step.
**Claim** makes a waiting sheet yours. **Roll** throws the dice that a card asks for.
**Done** and **Back** leave a step, and **Refresh** draws a card as it is now. **Previous**, \
**Next** and **More** turn a long list.
A button on an old card is safe to press: if play has moved on, you are shown the present.""",
    "Play by post": """\
Nocturne pings whoever play waits for: a call, a turn, a defence, an approval or a blind result.
`/pending` lists what waits for you, with links. `/notify` turns your pings off or on.""",
    "Dice": """\
`/dice` rolls up to 100 dice, rerolls and explosions included.
`(1d8+2)*2` arithmetic; `/` rounds down
`4d6kh3` `2d20kl1` keep the highest or lowest
`4d6dl1` `4d6dh1` drop the lowest or highest
`d12!` `d10e>8` roll again and add
`2d6ro1` `2d6rr<3` reroll once, or every time
`8d6mi2` `8d6ma5` each die's least or most
`6d6>=5` count dice; also `>` `<=` `<` `=`
`5 1d20+8` five separate rolls
`1d8[fire] # bite` a label and a note
`4dF` `d%` Fate dice and a d100

In whatever order you type them, dice are rerolled, exploded, limited, kept and then counted. \
The card shows how it read you, and where dice bots disagree, Nocturne asks.""",
    "Import and undo": """\
`/import` reads characters or a retinue from a spreadsheet, JSON or text, and shows a preview \
first. **Confirm** keeps what the file leaves out, and **Replace** drops it. What only a GM may \
change waits for a GM's approval. Sheets that a GM imports wait for players to claim them in \
`/play`. `/export` writes sheets out, or gives a blank template.

`/undo` reverses your last change, even a deletion or an import, and **Redo** on its answer \
puts the change back. It asks first when in doubt, and never undoes a roll. \
`/log changes` shows who changed what, and `/log stats` compares the dice with fair ones.""",
    "Campaigns": """\
A server starts with one campaign. With Manage Server, `/campaign create` adds another, and \
`/campaign bind` gives it a channel or a category. Each has its own GMs, sheets, settings and \
logs.

`/campaign export` saves all of one to a file, and `/campaign import` restores it.""",
    "Privacy": """\
Nocturne stores your Discord id and display name with the sheets, rolls and changes that you \
make. It reads no messages. This server's GMs and the bot's host can see what it stores.

`/mydata export` gives you a copy, and `/mydata erase` erases it for good. A sheet that someone \
else made goes back to being unclaimed. A server's data is erased 30 days after the bot is \
removed from it; or after its last use, if only the commands were added. The bot's profile links \
to its host's privacy policy.""",
}
HELP = gloria.HELP | noctvale.HELP | league_guide.HELP | _GENERAL
GUIDES = {
    Game.GLORIA: gloria.HELP | _GENERAL,
    Game.NOCTVALE: noctvale.HELP | league_guide.HELP | _GENERAL,
    Game.BOTH: HELP,
}


def first_steps(game: Game) -> str:
    return next(iter(GUIDES[game]))


@dataclass(frozen=True, slots=True)
class Usage:
    """A command, a group of them or an option, as Discord is told of it."""

    name: str
    about: str
    optional: bool = False
    options: Sequence["Usage"] = ()
    commands: Sequence["Usage"] = ()


def indexes(tree: Sequence[Usage]) -> dict[str, Usage]:
    """The top-level commands, in runs that each fit one message and one menu."""
    runs = [tree[start : start + _RUN] for start in range(0, len(tree), _RUN)]
    return {
        f"Commands {number}": Usage(f"Commands {run[0].name} to {run[-1].name}", "", commands=run)
        for number, run in enumerate(runs, 1)
    }


def guide_card(title: str, tree: Sequence[Usage], game: Game) -> Card:
    return _card(title, HELP[title], [option(each, each) for each in GUIDES[game]], tree)


def command_card(usage: Usage, tree: Sequence[Usage], game: Game) -> Card:
    text = lines(
        escape(usage.about) if usage.commands else _line(usage),
        *map(_line, (*usage.commands, *usage.options)),
        "Options in brackets can be left out." * any(each.optional for each in usage.options),
    )
    families = (*tree, *indexes(tree).values())
    near = usage.commands or next(each.commands for each in families if usage in each.commands)
    picks = [option(each.name, each.name, each.about) for each in near]
    return _card(usage.name, text, [*picks, option("Guides", first_steps(game))], tree)


def _line(usage: Usage) -> str:
    name = f"[{usage.name}]" if usage.optional else usage.name
    return f"`{name}` {escape(usage.about)}"


def _card(title: str, text: str, picks: list[Option], tree: Sequence[Usage]) -> Card:
    further = [option(index.name, key) for key, index in indexes(tree).items()]
    if len(picks) + len(further) <= _MENU:  # else they are one step away, under Guides
        picks += further
    content = clip_lines(f"**Nocturne help: {title}**\n{text}", CONTENT_LIMIT)
    return Card(content, rows=[menu("More help…", picks, Verb.HELP_TOPIC)], private=True)
