"""`/undo`, and its buttons."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.changes import change_choices, redone_card, undo_card
from bot.dispatch.options import Lookup
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import slash
from bot.services import undo as undoing
from bot.services.scope import Scope


async def _suggest(scope: Scope, typed: str) -> list[tuple[str, str]]:
    return change_choices(await undoing.undoable(scope), typed)


@slash("undo")
async def undo(request: Request, change: Annotated[str, Lookup(_suggest)] | None = None) -> Card:
    """Undo your last change; a GM can undo anyone's

    Args:
        change: An earlier change; your last one if left out
    """
    return undo_card(await request.run(undoing.undo, change))


@click(Verb.CONFIRM_UNDO)
async def confirm(request: Request, change_id: int) -> Card:
    done = undo_card(await request.run(undoing.confirm, change_id))
    return (
        done.replacing() if done.private else Card("Undone.", private=True).replacing().then(done)
    )


@click(Verb.KEEP_CHANGE)
async def keep(request: Request) -> Card:
    return Card("Nothing was undone.", private=True).replacing()


@click(Verb.REDO)
async def redo(request: Request, undo_id: int) -> Card:
    return redone_card(await request.run(undoing.redo, undo_id)).replacing()
