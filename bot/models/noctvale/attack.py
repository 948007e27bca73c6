"""An attack, as it is stored with its card."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.models import limits
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.record import Live, Note, stored
from bot.models.traits import Export, Records, Traits, owner_or_gm
from bot.models.waiting import Wait
from bot.rules.events import Event
from bot.rules.noctvale import attack as rules
from bot.rules.noctvale.attack import Stage
from bot.rules.noctvale.battle import stages
from bot.rules.noctvale.gear import Spell


@stored(
    Traits(
        owners=(),
        needs=("attacker_id", "target_id"),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=limits.BUTTON_LIFE,
        guard=owner_or_gm,
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Attack(rules.Attack, Live):
    resident: ClassVar[bool] = False

    kind: Literal["attack"] = "attack"
    attacker: Note = ""
    target: Note = ""
    """Their names, with whatever tells them from a namesake."""
    step: int = 0
    """Rises with every change. Buttons carry it, so none acts on dice that were not shown."""

    @property
    def title(self) -> str:
        return "The attack"

    def waits(self, world: Records) -> Iterable[Wait]:
        battle = world.get(Battle, self.battle_id)
        held = battle and (battle.live or self.is_reopened)
        if self.stage is Stage.OVER or (self.battle_id and not held):
            return
        if choice := self._attackers_choice():
            fighter, own = world.get(Fighter, self.attacker_id), self.stage is Stage.DEFENDED
            if fighter and (self.leads or own):
                yield Wait((battle and battle.runner(fighter.id)) or fighter.owner_id, choice)
        elif fighter := world.get(Fighter, self.target_id):
            yield Wait(fighter.owner_id, self._defenders_choice())

    def _attackers_choice(self) -> str:
        if self.stage is Stage.SPLITTING:
            return f"Choose {self.attacker}'s dice"
        if self.stage is Stage.ASTRAY:
            return f"Say who is caught by {self.attacker}'s {self.weapon}"
        names = (ask.key.partition(":")[0] for ask in self.asks if ask.attackers and self.is_open)
        return next((f"Say whether {self.attacker} uses {name}" for name in names), "")

    def _defenders_choice(self) -> str:
        if self.hits or not self.is_spell:
            return f"Defend {self.target}"
        if stages.resisted_with(self):
            return f"Resist {self.weapon} for {self.target}"
        return f"Apply {self.weapon} to {self.target}"


@dataclass(frozen=True, slots=True)
class Done:
    """What came of a move: its events, and the attacks whose cards answer it."""

    events: list[Event]
    attacks: list[Attack]


@dataclass(frozen=True, slots=True)
class MissingNumbers:
    """A spell that cannot be cast until its difficulty is given."""

    fighter_id: int
    index: int
    spell: Spell
    target_id: int
    modifier: int
