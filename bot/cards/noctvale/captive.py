"""A captive's card, on which two players come to terms."""

from bot.cards.actions import PRIMARY, Verb, button, encode, menu, option
from bot.cards.card import Card, Form, Input
from bot.cards.noctvale.postgame_controls import Use
from bot.cards.text import escape, lines, plural
from bot.models.noctvale.captive import CaptiveView, Captivity
from bot.rules.noctvale import after


def captive_card(seen: CaptiveView) -> Card:
    held, holder = seen.captivity, seen.holder
    who = f"**Captive** · {escape(seen.fighter.name)} of {escape(seen.fighter.retinue)}"
    if not seen.fighter.captor:
        return Card(f"{who} is free.")
    accept, offer = _numbers(held, Use.ACCEPT), _numbers(held, Use.OFFER)
    if holder is None:
        row = [button("Go free", Verb.POSTGAME_PRESS, *accept, style=PRIMARY)]
        return Card(f"{who} has no captor left.", rows=[row], of=(Captivity, held.id))
    row = [button("Accept", Verb.POSTGAME_PRESS, *accept, style=PRIMARY)] if held.terms else []
    row.append(button("Ransom…", Verb.POSTGAME_OPEN_FORM, *offer))
    row.append(button("Offer release", Verb.POSTGAME_PRESS, *offer))
    swaps = (option(fighter.name, key) for key, fighter in seen.swaps.items())
    rows = [each for each in (menu("Exchange for", swaps, Verb.POSTGAME_PICK, *offer), row) if each]
    text = lines(f"{who} is held by {escape(holder.name)}", _terms(seen, holder.name))
    return Card(text, rows=rows, of=(Captivity, held.id))


def freed_card(seen: CaptiveView) -> Card:
    return Card(f"**Captive** · {escape(seen.fighter.name)} is free, on the terms agreed.")


def ransom_form(seen: CaptiveView) -> Form:
    action = encode(Verb.POSTGAME_SAVE_FORM, *_numbers(seen.captivity, Use.OFFER))
    return Form("Offer a ransom", action, [Input("crowns", "Crowns", limit=7, required=True)])


def _numbers(held: Captivity, use: Use) -> tuple[int, ...]:
    return held.id, held.offer_id, use.value, 0, 0


def _terms(seen: CaptiveView, holder: str) -> str:
    terms = seen.captivity.terms
    if terms is None:
        return "It sits out until one player offers terms and the other accepts."
    what = f"a ransom of {plural(terms.crowns, 'Crown')}" if terms.crowns else "a release"
    if terms.crowns and (added := after.ransom_added(seen.fighter)):
        what += f", with {added} for its heirloom"
    if terms.exchange_id:
        other = seen.swaps.get(terms.exchange_id)
        what = f"an exchange for {escape(other.name) if other else 'one who is no longer held'}"
    return f"{escape(holder if terms.by_captor else seen.fighter.retinue)} proposes **{what}**."
