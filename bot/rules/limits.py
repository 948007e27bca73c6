"""The most of each thing that the games' own values may hold."""

NAME = 64
NOTE = 500
MODIFIERS = 25
MODIFIER_SIZE = 20
XP = 1_000_000
FIGHTER_VALUE = 30
EXTRA_DICE = 15
WEAPONS = 8
SPELLS = 8
FEATS = 25
CROWNS = 1_000_000
BATTLE_SIDE = 25
