"""`/undo`."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.text import short
from bot.commands.noctvale.live import with_battle
from bot.commands.options import Lookup
from bot.commands.request import Request
from bot.commands.slash import slash
from bot.services import changes


@slash("undo")
async def undo(
    request: Request, change: Annotated[str, Lookup(changes.suggest)] | None = None
) -> Card:
    """Take back your last change; a GM can take back anyone's

    Args:
        change: An earlier change; your last one if left out
    """
    undone = await request.run(changes.undo, change)
    card = Card(f"Undone: {short(undone.summary, 1500)}", private=undone.secret)
    return await with_battle(request, card, *(edit.id for edit in undone.edits))
