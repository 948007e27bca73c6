"""`/odds test`."""

from bot.cards.card import Card
from bot.cards.gloria.odds import test_odds_card
from bot.commands.gloria.options import Edge, ModifierList, StatName, Tn, Who
from bot.commands.odds import odds_group
from bot.dispatch.options import Shift
from bot.dispatch.request import Request
from bot.dispatch.slash import slash
from bot.models.gloria.test import Typed
from bot.services.gloria import odds


@slash("test", odds_group)
async def odds_of_test(
    request: Request,
    test: StatName,
    tn: Tn | None = None,
    modifiers: ModifierList | None = None,
    advantage: Edge = 0,
    disadvantage: Edge = 0,
    bonus: Shift = 0,
    character: Who | None = None,
) -> Card:
    """The exact chance of a Gloria Nocturna test, at each TN"""
    typed = Typed(test, tn, modifiers, advantage, disadvantage, bonus)
    return test_odds_card(await request.run(odds.of_test, character, typed))
