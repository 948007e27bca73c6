"""`/recap`."""

from bot.cards.card import Card
from bot.cards.gloria.recap import recap_card
from bot.dispatch.options import Name
from bot.dispatch.request import Request
from bot.dispatch.slash import slash
from bot.services.gloria import recap


@slash("recap")
async def show_recap(request: Request, since: Name | None = None) -> Card:
    """Post the evening in one card: great rolls, Epic Fails, fights, Trauma, crafting and XP

    Args:
        since: Tonight, 8pm, 3h, yesterday or a date; the last long break in play if left out
    """
    return recap_card(await request.run(recap.tell, since))
