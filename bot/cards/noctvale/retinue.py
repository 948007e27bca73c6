"""A retinue's roster, and its treasury."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards import events
from bot.cards.actions import MOST_OPTIONS, Verb, encode, menu, option, page_buttons
from bot.cards.card import Card, Form, Input, Section, paged_embed
from bot.cards.noctvale.fighter import condition, counted, held
from bot.cards.noctvale.words.roster import moved
from bot.cards.text import clip, clip_lines, dotted, escape, lines, plural
from bot.models.change import Account
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.models.noctvale.roster import Roster, key
from bot.rules.noctvale.purchases import listed_price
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
    retinue, handle = roster.retinue, roster.handle
    about = lines(
        "May make one sale of Relics." * (roster.in_league and retinue.may_sell),
        "It buys nothing until its debt is paid." * (min(retinue.crowns, retinue.relics) < 0),
    )
    history = [escape(entry_words(each)) for each in reversed(retinue.history)]
    pages = paged_embed(about, [*_holdings(retinue), ("History, newest first", history)], page)
    stash = {key(each): option(each, key(each)) for each in retinue.stash}
    dead = {
        key(each): option(each.name, key(each), events.told(each.cause))
        for each in reversed(retinue.dead)
    }
    menus = [
        (
            "Sell or discard from the stash…",
            [*stash.values()] * roster.for_commander,
            Verb.PICK_STASHED,
        ),
        ("GM: bring back one of the Slain…", [*dead.values()] * roster.for_gm, Verb.BRING_BACK),
    ]
    # The menus turn with the pages, and may have more of them.
    last = max(0, *((len(options) - 1) // MOST_OPTIONS for _, options, _ in menus))
    page = max(pages.number, min(page, last))
    rows = []
    for prompt, options, verb in menus:
        start = min(page, max(0, len(options) - 1) // MOST_OPTIONS) * MOST_OPTIONS
        rows.append(menu(prompt, options[start : start + MOST_OPTIONS], verb, handle))
    pages = replace(pages, number=page, more=pages.more or page < last)
    rows.append(page_buttons(pages, Verb.TREASURY_PAGE, handle))
    text = dotted(f"**{escape(retinue.name)}**", _purse(retinue))
    return Card(text, pages.items[0], rows, private=True)


def sale_form(roster: Roster, item: str) -> Form:
    hint = f"The catalogue asks {price}" if (price := listed_price(item)) else ""
    asked = Input(
        "price", "Crowns that it fetches; 0 discards it", hint=hint, limit=9, required=True
    )
    return Form(
        clip(f"Sell {item}", 45), encode(Verb.SELL_STASHED, roster.handle, key(item)), [asked]
    )


def entry_card(roster: Roster) -> Card:
    """The latest line of its history, for the table."""
    retinue = roster.retinue
    told = dotted(f"**{escape(retinue.name)}**", escape(entry_words(retinue.history[-1])))
    return Card(lines(told, f"Now {_purse(retinue)}"))


def entry_words(entry: LedgerEntry) -> str:
    what = events.told(entry.what) + f" against {entry.opponent}" * bool(entry.opponent)
    return what + moved(entry.crowns, entry.relics)


def news_lines(accounts: Sequence[Account]) -> str:
    each = (
        f"{escape(one.title)}: {escape('; '.join(map(events.told, one.differences)))}"
        for one in accounts
    )
    return clip_lines(lines(*(clip(line, 400) for line in each)), 1200)


def _purse(retinue: Retinue) -> str:
    return dotted(held(retinue.crowns, "Crown"), held(retinue.relics, "Relic"))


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
        condition(fighter, on_roster=True),
        "Leader" * fighter.has("Leader"),
        "Captive" if fighter.captor else "Misses the next battle" * bool(fighter.misses),
        escape(fighter.role),
        "" if fighter.handler else fighter.ancestry,
        counted(filter(None, gear)),
        f"{fighter.cost}c" if fighter.cost else "",
        held(fighter.xp, "XP") if fighter.xp else "",
        counted(injury.name for injury in fighter.injuries),
    )
    return f"**{escape(fighter.name)}** {about}"
