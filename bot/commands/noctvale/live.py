"""Keeping a battle's card true when one of its fighters changes somewhere else."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.noctvale.battle import battle_card
from bot.commands.request import Request
from bot.services.noctvale import battles


async def with_battle(request: Request, card: Card, *fighter_ids: int) -> Card:
    views = await request.run(battles.showing, fighter_ids)
    return card.then(*(replace(battle_card(view), at=view.battle.card) for view in views))
