"""One-line announcements of what a fighter did or suffered."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.events import throw_told, told
from bot.cards.noctvale.attack import attack_card
from bot.cards.noctvale.check import check_card
from bot.cards.noctvale.fighter import attribute_line, condition, effect_line
from bot.cards.noctvale.fighter_effects import tag_line
from bot.cards.noctvale.words.battle import ANNOUNCED, health_words
from bot.cards.text import dotted, escape, plural
from bot.models.noctvale.attack import Done
from bot.models.noctvale.check import Check
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import Event
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import Effect, Tag
from bot.rules.noctvale.health import Health, afflicts


def attribute_card(fighter: Fighter, attribute: Attribute) -> Card:
    return Card(dotted(escape(fighter.name), attribute_line(fighter, attribute)))


def effect_card(fighter: Fighter, effect: Effect, verb: str) -> Card:
    now = attribute_line(fighter, effect.attribute)
    return Card(f"{escape(fighter.name)} {verb} {effect_line(effect)}\n{now}")


def loss_card(fighter: Fighter, lost: Effect | Tag) -> Card:
    if isinstance(lost, Effect):
        return effect_card(fighter, lost, "loses")
    return Card(f"{escape(fighter.name)} loses {tag_line(lost)}")


def affliction_card(fighter: Fighter) -> Card:
    lowered = [attribute_line(fighter, a) for a in Attribute if afflicts(a, fighter.tokens)]
    tokens = plural(fighter.affliction, "Affliction token")
    return Card("\n".join([dotted(escape(fighter.name), tokens, condition(fighter)), *lowered]))


def health_card(fighter: Fighter, before: Health, what: str) -> Card:
    change = health_words(*(each.wounds or each.state for each in (before, fighter.health)))
    return Card(dotted(escape(fighter.name), f"{what}: {change}"))


def news_card(news: Event) -> Card:
    found = f"**{escape(throw_told(news)[-1])}**" if news.code == "roll.loot" else ""
    return Card(dotted(escape(told(news)), found))


def effect_of_spell_card(spell: str, check: Check | None, events: list[Event]) -> Card:
    news = dotted(*(escape(told(each)) for each in events))
    if check is None:
        return Card(f"{escape(spell)}: {news}")
    card = check_card(check)
    return replace(card, text=dotted(card.text, news))


def done_card(done: Done) -> Card | None:
    """What a move did, and under it the cards of its attacks."""
    said = [news_card(each) for each in done.events if each.code in ANNOUNCED]
    cards = [*said[-1:], *map(attack_card, done.attacks)]
    return cards[0].then(*cards[1:]) if cards else None
