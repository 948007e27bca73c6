"""What the screens of `/play` share."""

from bot.cards.actions import PRIMARY, Verb, button
from bot.cards.card import Card, Form
from bot.cards.text import escape


def next_form_card(form: Form, form_id: int) -> Card:
    """Discord cannot answer a form with a form, so a button comes between them."""
    go_on = button("Go on", Verb.REOPEN_FORM, form_id, style=PRIMARY)
    return Card(f"One more step: {escape(form.title)}", rows=[[go_on]], private=True)
