"""`/help` and `/rules`: each a set of short pages, with a menu between them."""

from bot.cards.actions import Verb, menu, option
from bot.cards.card import Card, embed
from bot.cards.gloria import guide as gloria
from bot.cards.noctvale import guide as noctvale
from bot.formats.names import Names

HELP = gloria.HELP | noctvale.HELP
RULES = gloria.RULES | noctvale.RULES

HELP_TOPICS = Names("help topic", ((title, title) for title in HELP))
RULE_TOPICS = Names(
    "rules topic",
    ((title, title) for title in RULES),
    [
        *((word, title) for title in RULES for word in title.split(" and ")),
        *((word, "Target Numbers") for word in ("TN", "Realism", "Advantage", "Disadvantage")),
    ],
)


def help_card(topic: str) -> Card:
    topics = menu("More help…", (option(title, title) for title in HELP), Verb.HELP_TOPIC)
    return Card(f"**Nocturne help: {topic}**", embed(HELP[topic]), [topics], private=True)


def rules_card(topic: str) -> Card:
    game = "Gloria Nocturna" if topic in gloria.RULES else "Noctvale"
    topics = menu("More rules…", (option(title, title) for title in RULES), Verb.RULES_TOPIC)
    return Card(f"**{game}: {topic}**", embed(RULES[topic]), [topics], private=True)
