"""Noctvale's screens of `/play`."""

from bot.dispatch.jobs import Job
from bot.dispatch.screens import Screen
from bot.models.game import Game
from bot.models.noctvale.fighter import Fighter
from bot.services import sheets

HOME = Screen(
    "noctvale",
    "Noctvale",
    "Your retinue and its battles.",
    [[Job("Retinue", "retinue show")]],
    game=Game.NOCTVALE,
    when=lambda scope: sheets.owned(scope, Fighter),
)
