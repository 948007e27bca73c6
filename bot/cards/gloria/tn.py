"""Target Numbers and their working."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.actions import Verb, page_buttons
from bot.cards.card import Card, embed, paged_embed
from bot.cards.events import told
from bot.cards.text import amounts, clip, dotted, escape, lines, quoted, signed
from bot.models.gloria.scene import Target, TnView
from bot.rules.gloria.target import Modifier, realism

_HEADLINES = 8


def tn_label(tn: int) -> str:
    return f"TN {tn} · {realism(tn)}"


def modifier_line(modifier: Modifier) -> str:
    extreme = " (extreme conditions)" if modifier.extreme else ""
    return f"{escape(modifier.name)} {signed(modifier.amount)}{extreme}"


def working(target: Target) -> list[str]:
    role = "" if target.by_gm else " (a player)"
    setter = f", set by {escape(target.setter)}{role}" if target.setter else ""
    base = f"Base {target.base}{setter}"
    borne = (f"{modifier_line(modifier)}, on the character" for modifier in target.borne)
    return [quoted(told(target.reason)), base, *map(modifier_line, target.modifiers), *borne]


def headline(view: TnView) -> str:
    missing = "No TN is set" if view.unset else "The TN is hidden"
    return dotted(
        tn_label(view.target.value) if view.target else missing,
        f"for {escape(view.character)}" if view.character else "",
        "next roll only" if view.once else "",
        "hidden from players" if view.target and view.target.hidden else "",
    )


def _whose(view: TnView) -> str:
    return dotted(escape(view.character) or "The scene", "next roll" * view.once)


def _number(view: TnView) -> str:
    return headline(replace(view, character="", once=False))


def tn_card(view: TnView) -> Card:
    details = embed(sections=[("Working", working(view.target))]) if view.target else None
    names = clip(escape(", ".join(view.unmoved)), 300)
    unmoved = (
        f"It does not move the TN set for {names}. Give `character` for that." if names else ""
    )
    seen = "The table has seen it until now. Change it to keep them guessing." if view.seen else ""
    veiled = "The next one will be hidden from players." if view.veiled else ""
    card = Card(lines(headline(view), unmoved, seen, veiled), details, private=view.secret)
    if (old := view.replaced) is None:
        return card
    built = f" (base {old.base}, {clip(amounts(old.modifiers), 600)})" if old.modifiers else ""
    told = f"It replaces {'the hidden ' * old.hidden}TN {old.value}{built}."
    if old.hidden and not view.secret:
        return card.then(Card(told, private=True))
    return replace(card, text=lines(card.text, told))


def cleared_card(views: Sequence[TnView]) -> Card:
    only = views[0].character if len(views) == 1 else ""
    text = f"The TN for {escape(only)} is cleared." if only else "The TN here is cleared."
    return Card(text, private=all(view.secret for view in views))


def scene_card(views: Sequence[TnView], page: int = 0) -> Card:
    if not views:
        return Card("No TN is set here. A GM sets one from `/play`.", private=True)
    listed, rest = views[:_HEADLINES], views[_HEADLINES:]
    text = lines(*map(headline, listed), f"…and {len(rest)} more" * bool(rest))
    sections = [(_whose(view), working(view.target)) for view in listed if view.target]
    sections += [
        (_whose(view), [_number(view), *(working(view.target) if view.target else ())])
        for view in rest
    ]
    pages = paged_embed("", sections, page)
    rows = [page_buttons(pages, Verb.TN_PAGE)]
    return Card(text, pages.items[0], rows, private=True)
