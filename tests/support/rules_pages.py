"""A page of `/rules` by its name alone, without the search that the command falls back on."""

from bot.cards.rules import entries_card, find_rule
from bot.models.game import Game


def rules_card(typed, game=Game.BOTH):
    return entries_card(find_rule(typed, game), game)
