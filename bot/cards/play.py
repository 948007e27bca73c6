"""What the screens of `/play` share."""

from collections.abc import Sequence

from bot.cards.actions import PRIMARY, Verb, button
from bot.cards.card import Card, Form
from bot.cards.text import escape, lines
from bot.models.game import Game
from bot.models.record import Sheet


def next_form_card(form: Form, form_id: int) -> Card:
    """Discord cannot answer a form with a form, so a button comes between them."""
    go_on = button("Go on", Verb.REOPEN_FORM, form_id, style=PRIMARY)
    return Card(f"One more step: {escape(form.title)}", rows=[[go_on]], private=True)


def welcome_card(game: Game, unclaimed: Sequence[Sheet], sent: bool) -> Card:
    ways = {
        Game.GLORIA: "Gloria Nocturna: make a character by menus, or type one in.",
        Game.NOCTVALE: "Noctvale: paste your retinue from the builder, or upload its file.",
    }
    text = lines(
        "**Welcome to Nocturne**",
        *(way for whose, way in ways.items() if game.meets(whose)),
        "If your GM has made yours, claim it." * bool(unclaimed),
        "⏳ What you sent waits for a GM's approval." * sent,
        "Once you have a sheet, `/play` opens on it.",
    )
    claims = [button(f"Claim {each.name}", Verb.CLAIM, each.id) for each in unclaimed]
    return Card(text, rows=[claims], private=True)
