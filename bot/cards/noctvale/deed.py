"""The answer to a typed action: all that it did, and under that the cards of its attacks."""

from bot.cards.card import CONTENT_LIMIT, Card
from bot.cards.noctvale.attack import attack_card
from bot.cards.noctvale.condition import done_card, news_card
from bot.cards.noctvale.words.battle import ANNOUNCED
from bot.cards.text import clip_lines, lines
from bot.models.noctvale.attack import Done
from bot.rules.noctvale.battle.choices import is_note


def deed_card(done: Done) -> Card:
    """The action comes first, then what effects did, unless an attack's card tells of it."""
    told = [each for made in done.attacks for each in made.notes + made.outcome]
    deeds = [each for each in done.events if each.code in (*ANNOUNCED, "effect.used")]
    deed = [each for each in deeds if not each.code.startswith("battle.")][:1]
    notes = [each for each in done.events if is_note(each) and each not in (*told, *deed)]
    said = clip_lines(lines(*(news_card(each).text for each in deed + notes)), CONTENT_LIMIT)
    first, *rest = *[Card(said)] * bool(said), *map(attack_card, done.attacks)
    return first.then(*rest)


def redrawn_card(done: Done) -> Card:
    """For a press on an attack's card, which the answer replaces."""
    card = done_card(done)
    assert card
    return card.replacing()
