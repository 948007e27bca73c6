"""Pings, the list of what waits, and a card that has moved."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.actions import Verb, menu, option, page_buttons
from bot.cards.card import Card
from bot.cards.events import told
from bot.cards.text import lines, mention, short
from bot.models.page import Page
from bot.models.waiting import Errand, Ping

_MOST_PINGS = 100


def link(guild_id: int, at: tuple[int, int]) -> str:
    return f"https://discord.com/channels/{guild_id}/{at[0]}/{at[1]}"


def moved_card(guild_id: int, old: tuple[int, int], new: tuple[int, int]) -> Card:
    return Card(f"[This card continues below.](<{link(guild_id, new)}>)", at=old)


def stale_card(guild_id: int, places: Sequence[tuple[int, int]]) -> Card:
    text = (
        "A card is out of date, as Nocturne could not edit it. Press one of its buttons, or post "
        "it again. If its thread is archived, reopen it; if it is private, mention Nocturne there. "
        "In a channel, Nocturne needs View Channel."
    )
    return Card(lines(text, *(f"[Open](<{link(guild_id, at)}>)" for at in places)), private=True)


def with_ping(card: Card, ping: Ping) -> Card:
    """A new card that pings by itself, naming anyone whom its text does not."""
    unnamed = " ".join(each for each in _mentions(ping) if each not in card.text)
    return _pinging(replace(card, text=lines(card.text, unnamed)), [ping])


def with_pings_of(card: Card, pinged: Card) -> Card:
    """For a card that nothing may follow."""
    users, roles = {*card.pings, *pinged.pings}, {*card.role_pings, *pinged.role_pings}
    text = lines(card.text, pinged.text)
    return replace(card, text=text, pings=sorted(users)[:_MOST_PINGS], role_pings=sorted(roles))


def ping_card(guild_id: int, pings: Sequence[Ping]) -> Card:
    """An edit pings nobody, so a card that changed in place is followed by this."""
    each = (f"{' '.join(_mentions(ping))} {_line(guild_id, ping.errand)}" for ping in pings)
    return _pinging(Card(lines(*each)), pings)


def pending_card(guild_id: int, page: Page[Errand]) -> Card:
    if not page.items:
        return Card("Nothing waits for you.", private=True)
    text = lines("**Waiting for you**", *(_line(guild_id, errand) for errand in page.items))
    cards = {each.record_id: told(each.what) for each in page.items if each.postable}
    again = menu("Post a card again", map(option, cards.values(), cards), Verb.POST_AGAIN)
    return Card(text, rows=[again, page_buttons(page, Verb.PENDING_PAGE)], private=True)


def waiting_lines(guild_id: int, page: Page[Errand]) -> str:
    """The newest few, for the head of `/play`."""
    shown = [f"⏳ {_line(guild_id, errand)}" for errand in page.items[:3]]
    return lines(*shown, "…and more, under **Waiting for me**" if page.items[3:] else "")


def pings_card(on: bool) -> Card:
    off = (
        "Your pings in this campaign are off, though a GM role's still reach you. "
        "`/pending` lists what waits for you."
    )
    return Card("Your pings in this campaign are on." if on else off, private=True)


def _line(guild_id: int, errand: Errand) -> str:
    where = f" · [Open](<{link(guild_id, errand.card)}>)" if errand.card else ""
    ending = " · expires within a week" if errand.expiring else " · still waiting" * errand.overdue
    return short(told(errand.what), 90 - len(ending)) + ending + where


def _mentions(ping: Ping) -> list[str]:
    return [*map(mention, ping.users), *(f"<@&{role}>" for role in ping.roles)]


def _pinging(card: Card, pings: Sequence[Ping]) -> Card:
    users = dict.fromkeys((*card.pings, *(each for ping in pings for each in ping.users)))
    roles = dict.fromkeys((*card.role_pings, *(each for ping in pings for each in ping.roles)))
    return replace(card, pings=list(users)[:_MOST_PINGS], role_pings=list(roles)[:_MOST_PINGS])
