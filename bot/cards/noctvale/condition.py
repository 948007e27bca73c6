"""One-line announcements of what befell a fighter."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.noctvale.check import check_card
from bot.cards.noctvale.fighter import attribute_line, condition, effect_line, health_change
from bot.cards.text import dotted, escape, plural
from bot.models.noctvale.check import Rising
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.stunt import Aftereffect, Hurl
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import Effect
from bot.rules.noctvale.health import Health, afflicts


def attribute_card(fighter: Fighter, attribute: Attribute) -> Card:
    return Card(dotted(escape(fighter.name), attribute_line(fighter, attribute)))


def effect_card(fighter: Fighter, effect: Effect, verb: str) -> Card:
    now = attribute_line(fighter, effect.attribute)
    return Card(f"{escape(fighter.name)} {verb} {effect_line(effect)}\n{now}")


def affliction_card(fighter: Fighter) -> Card:
    lowered = [attribute_line(fighter, a) for a in Attribute if afflicts(a, fighter.affliction)]
    tokens = plural(fighter.affliction, "Affliction token")
    return Card("\n".join([dotted(escape(fighter.name), tokens, condition(fighter)), *lowered]))


def health_card(fighter: Fighter, before: Health, what: str) -> Card:
    return Card(dotted(escape(fighter.name), f"{what}: {health_change(before, fighter.health)}"))


def news_card(news: str) -> Card:
    return Card(escape(news))


def hurl_card(hurl: Hurl) -> Card:
    rolls = (f"🎲 {face} + {hurl.attribute} {value}" for face, value in hurl.rolls)
    parties = f"{escape(hurl.attacker)} → {escape(hurl.target)}"
    contest = " vs ".join(rolls) or "Stunned, so no roll"
    return Card(dotted(parties, f"Hurl: {contest}", "hurled" if hurl.won else "holds firm"))


def aftereffect_card(effect: Aftereffect) -> Card:
    news = dotted(*map(escape, effect.news))
    if effect.check is None:
        return Card(f"{escape(effect.spell)}: {news}")
    card = check_card(effect.check)
    return replace(card, text=dotted(card.text, news))


def rising_card(rising: Rising) -> Card:
    card = health_card(rising.fighter, rising.before, f"{rising.label} 🎲 {rising.face}")
    return Card(dotted(card.text, "and one action" if rising.extra_action else ""))
