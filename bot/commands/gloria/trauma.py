"""`/trauma`."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.gloria.progress import modified_trauma_card, trauma_card
from bot.commands.gloria.options import Edge, Who
from bot.dispatch.options import Lookup, Note, OneOf
from bot.dispatch.request import Request
from bot.dispatch.slash import group, slash
from bot.formats.gloria.bearings import typed_bearing
from bot.rules.gloria.character import TraumaKind
from bot.services.gloria import trauma as traumas

trauma_group = group("trauma", "Lasting harm to a character")

Which = Annotated[str, Lookup(traumas.suggest, "character")]


@slash("add", trauma_group)
async def add(
    request: Request,
    kind: Annotated[TraumaKind, OneOf(TraumaKind)],
    description: Note,
    permanent: bool = False,
    character: Who | None = None,
    modifier: Edge | None = None,
    tests: Note | None = None,
) -> Card:
    """Record a Trauma

    Args:
        kind: Of the body or of the mind
        description: What it is
        permanent: Three 12s do not heal it
        modifier: From a GM: the Disadvantage that it brings
        tests: The skills or PRISMs that the modifier applies to; all if left out
    """
    bearing = typed_bearing(modifier, tests)
    added = await request.run(traumas.add, character, kind, description, permanent, bearing)
    return trauma_card(*added, healed=False)


@slash("heal", trauma_group)
async def heal(
    request: Request,
    trauma: Which | None = None,
    character: Who | None = None,
) -> Card:
    """Heal a Trauma

    Args:
        trauma: Which one, if there are several
    """
    return trauma_card(*await request.run(traumas.heal, character, trauma), healed=True)


@slash("modify", trauma_group)
async def modify(
    request: Request,
    modifier: Edge,
    trauma: Which | None = None,
    tests: Note | None = None,
    character: Who | None = None,
) -> Card:
    """GM: set the Disadvantage that a Trauma brings

    Args:
        modifier: What it adds to TNs; 0 takes the modifier away
        trauma: Which one, if there are several
        tests: The skills or PRISMs that it applies to; all if left out
    """
    ruled = await request.run(traumas.modify, character, trauma, modifier, tests)
    return modified_trauma_card(*ruled)
