"""An attack's dice as they would be laid out on the table: each block under the hit it stops."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from bot.cards.noctvale import tray_picture
from bot.cards.noctvale.tray_picture import Band, Face, Fate, Stack
from bot.cards.text import clip
from bot.rules.noctvale.attack import NO_DICE
from bot.rules.noctvale.attributes import Die
from bot.rules.noctvale.combat import Blocking, Handful, is_critical

_ALT_LIMIT = 1024
_TOLD = {
    Fate.CRITICAL: "{top} is critical",
    Fate.HIT: "{top} hits",
    Fate.TIE: "{top} ties with {under} and hits",
    Fate.BLOCKED: "{under} blocks {top}",
    Fate.DODGED: "blue {under} Dodge {top}",
    Fate.SHOVED: "red {under} Shove {top}",
}


@dataclass(frozen=True, slots=True)
class Tray:
    attack: Handful
    lowest_critical: int
    defence: Handful | None = None
    blocking: Blocking | None = None

    @property
    def bands(self) -> list[Band]:
        defence = self.defence or NO_DICE
        red, blue = _faces(defence.red, False, True), _faces(defence.blue, True, True)
        dodged, shoved = (self.blocking.dodged, self.blocking.shoved) if self.blocking else (0, 0)
        # Each colour's lowest blocks are its spare ones, which stop the other's hits in twos.
        for_red = [(blue.pop(-2), blue.pop()) for _ in range(dodged)]
        for_blue = [(red.pop(-2), red.pop()) for _ in range(shoved)]
        bands = (
            Band("Might", tuple(self._stacks(False, red, for_red))),
            Band("Skill", tuple(self._stacks(True, blue, for_blue))),
        )
        return [each for each in bands if each.stacks]

    @property
    def alt(self) -> str:
        told = (f"{band.name} dice: {', '.join(_told(band))}." for band in self.bands)
        return clip(" ".join(told), _ALT_LIMIT)

    def draw(self) -> bytes:
        return tray_picture.draw(self.bands)

    def _stacks(
        self, blue: bool, blocks: list[Face], spares: list[tuple[Face, Face]]
    ) -> Iterator[Stack]:
        defence = self.defence or NO_DICE
        dice, guard = (self.attack.blue, defence.blue) if blue else (self.attack.red, defence.red)
        criticals = tuple(die for die in dice if is_critical(die, self.lowest_critical))
        hits = _faces(tuple(die for die in dice if die not in criticals), blue, True)
        clash = self.blocking and (self.blocking.blue if blue else self.blocking.red)
        blocked = clash.hits - clash.through if clash else 0
        stopped = [Stack(Fate.BLOCKED, hits.pop(), (blocks.pop(0),)) for _ in range(blocked)]
        stopped += [Stack(Fate.SHOVED if blue else Fate.DODGED, hits.pop(), two) for two in spares]
        tied = [Stack(Fate.TIE, hits.pop(), (blocks.pop(),))] if hits and blocks else []
        through = [(Fate.CRITICAL, each) for each in _faces(criticals, blue, True)]
        through += [(Fate.HIT, each) for each in hits]
        # Dice that did nothing fill the places under the rest, to keep the picture short.
        idle = [*blocks, *_faces(guard, blue, False)]
        for fate, face in through:
            yield Stack(fate, face, (idle.pop(),) if idle and not idle[-1].passed else ())
        yield from (*tied, *stopped)
        for miss, under in zip_longest(_faces(dice, blue, False), idle):
            yield Stack(Fate.MISS, miss, (under,) if under else ())


def _faces(dice: tuple[Die, ...], blue: bool, passed: bool) -> list[Face]:
    pips = sorted((die.face for die in dice if die.passed is passed), reverse=True)
    return [Face(each, blue, passed) for each in pips]


def _told(band: Band) -> Iterator[str]:
    idle = [face for stack in band.stacks if not stack.joined for face in stack.under]
    for stack in band.stacks:
        if stack.top and stack.fate in _TOLD:
            under = " and ".join(str(each.pips) for each in stack.under)
            yield _TOLD[stack.fate].format(top=stack.top.pips, under=under)
    for words, faces in (
        ("missed with", [each.top for each in band.stacks if each.top and not each.top.passed]),
        ("blocks to spare", [each for each in idle if each.passed]),
        ("failed to block with", [each for each in idle if not each.passed]),
    ):
        if faces:
            yield f"{words} {' '.join(str(each.pips) for each in faces)}"
