"""A retinue's roster, and its treasury."""

from collections.abc import Iterator, Sequence

from bot.cards import events
from bot.cards.actions import Verb, page_buttons
from bot.cards.card import Card, Section, paged_embed
from bot.cards.noctvale.fighter import condition, counted
from bot.cards.noctvale.words.roster import moved
from bot.cards.text import clip, clip_lines, dotted, escape, lines, plural
from bot.models.change import Account
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.models.noctvale.roster import Roster
from bot.rules.noctvale.retinue import LedgerEntry


def retinue_card(roster: Roster, page: int = 0, news: str = "") -> Card:
    """Public only when it has news for the table."""
    retinue, fighters = roster.retinue, roster.fighters
    companions = [f for f in fighters if f.handler and any(map(f.follows, _leading(fighters)))]
    cost = sum(fighter.cost for fighter in fighters)
    text = dotted(
        f"**{escape(retinue.name)}**",
        plural(len(fighters) - len(companions), "fighter"),
        plural(len(companions), "companion") if companions else "",
        f"{cost}c" if cost else "",
        news,
    )
    entries = []
    for fighter in (each for each in fighters if each not in companions):
        entries.append(_entry(fighter))
        entries += [f"↳ {_entry(each)}" for each in companions if each.follows(fighter)]
    sections = [("Fighters", entries), *_holdings(retinue)]
    pages = paged_embed(_purse(retinue) if retinue.id else "", sections, page)
    rows = [page_buttons(pages, Verb.RETINUE_PAGE, roster.handle)]
    return Card(text, pages.items[0], rows, private=not news)


def treasury_card(roster: Roster, page: int = 0) -> Card:
    retinue = roster.retinue
    sale = "May make one sale of Relics." * (roster.in_league and retinue.may_sell)
    history = [escape(entry_words(each)) for each in reversed(retinue.history)]
    pages = paged_embed(sale, [*_holdings(retinue), ("History, newest first", history)], page)
    text = dotted(f"**{escape(retinue.name)}**", _purse(retinue))
    rows = [page_buttons(pages, Verb.TREASURY_PAGE, roster.handle)]
    return Card(text, pages.items[0], rows, private=True)


def entry_card(roster: Roster) -> Card:
    """The latest line of its history, for the table."""
    retinue = roster.retinue
    told = dotted(f"**{escape(retinue.name)}**", escape(entry_words(retinue.history[-1])))
    return Card(lines(told, f"Now {_purse(retinue)}"))


def entry_words(entry: LedgerEntry) -> str:
    what = events.told(entry.what) + f" against {entry.opponent}" * bool(entry.opponent)
    return what + moved(entry.crowns, entry.relics)


def news_lines(told: Sequence[Account]) -> str:
    each = (f"{escape(one.title)}: {escape('; '.join(one.differences))}" for one in told)
    return clip_lines(lines(*(clip(line, 400) for line in each)), 1200)


def _purse(retinue: Retinue) -> str:
    return dotted(plural(retinue.crowns, "Crown"), plural(retinue.relics, "Relic"))


def _holdings(retinue: Retinue) -> list[Section]:
    dead = (
        dotted(f"**{escape(each.name)}**", escape(each.role), escape(events.told(each.cause)))
        for each in retinue.dead
    )
    return [("Stash", [counted(retinue.stash)]), ("Roll of the dead", dead)]


def _leading(fighters: Sequence[Fighter]) -> Iterator[Fighter]:
    return (fighter for fighter in fighters if not fighter.handler)


def _entry(fighter: Fighter) -> str:
    gear = [*(weapon.name for weapon in fighter.weapons), fighter.armor, fighter.shield]
    about = dotted(
        condition(fighter),
        "Leader" * fighter.has("Leader"),
        "Captive" if fighter.captor else "Misses the next battle" * bool(fighter.misses),
        escape(fighter.role),
        "" if fighter.handler else fighter.ancestry,
        counted(filter(None, gear)),
        f"{fighter.cost}c" if fighter.cost else "",
        f"{fighter.xp} XP" if fighter.xp else "",
        counted(injury.name for injury in fighter.injuries),
    )
    return f"**{escape(fighter.name)}** {about}"
