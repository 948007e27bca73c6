"""Gloria Nocturna's screens of `/play`."""

from bot.dispatch.jobs import Job
from bot.dispatch.screens import Screen
from bot.models.game import Game
from bot.models.gloria.character import Character
from bot.services import sheets

HOME = Screen(
    "gloria",
    "Gloria Nocturna",
    "Your character and their rolls.",
    [
        [Job("Play as…", "sheet use", {"character": "Character"}, menu=True)],
        [Job("Sheet", "sheet show")],
    ],
    game=Game.GLORIA,
    when=lambda scope: sheets.owned(scope, Character),
)
