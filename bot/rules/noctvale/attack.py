"""An attack, from the order to make it until its Wounds are applied."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from bot.rules.events import Event
from bot.rules.fields import NOBODY, Bound, Id, Note
from bot.rules.noctvale import combat
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.combat import Blocking, Gate, Handful, Hits, Passage, Pool
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.effects import Condition, Tag
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Keyword, Weapon
from bot.rules.noctvale.health import Health, State, mend, wound

MOST_TARGETS = 12
COVER, CLOSE_COVER = COVERS = "cover", "close cover"
NO_DICE = Handful((), ())

Remarks = tuple[Event | str, ...]
"""What went into a pool. Text is a sentence that an older release stored."""


class Gang(StrEnum):
    """The colour of the die that Gang Up adds."""

    RED = "red"
    BLUE = "blue"


@dataclass(frozen=True, slots=True)
class Order:
    """How a player wants an attack made: the options of `/attack`."""

    weapon: str | None = None
    offhand: str | None = None
    thrown: bool = False
    aim: bool = False
    cover: bool = False
    hit: int = 0
    extra_might: int = 0
    extra_skill: int = 0
    critical: bool = False
    note: str | None = None
    close_cover: bool = False
    volley: bool = False
    gang: Gang | None = None
    free: bool = False
    mercy: bool = False


PLAIN = Order()


class Stage(StrEnum):
    SPLITTING = "splitting"
    """Over the cap: the attacker must choose the dice."""
    CASTING = "casting"
    """The casting or primer dice are down, and their player may still change one."""
    ASTRAY = "astray"
    """It went off elsewhere: the attacker must say who is caught."""
    ROLLED = "rolled"
    DEFENDED = "defended"
    OVER = "over"


class Void(StrEnum):
    """Why an attack came to nothing."""

    NOT = ""
    DROPPED = "dropped"
    ALREADY_OUT = "already Out of Action"
    NOBODY_CAUGHT = "nobody is caught"
    TAKEN_BACK = "taken back"
    NO_EFFECT = "no effect"


@dataclass(frozen=True, slots=True)
class Ask:
    """An effect with a cost or a limit, which a fighter may use on an attack now."""

    key: Note
    fighter_id: Id
    on: Note
    attackers: bool = False
    """The defender cannot go on until it is answered."""
    name: Note = field(default="", compare=False)
    """The fighter's, if it is neither the attacker nor the target."""


@dataclass(frozen=True, slots=True)
class Was:
    """All that an attack's effects can change of a fighter."""

    fighter_id: Id
    health: Health
    affliction: int
    conditions: tuple[Condition, ...]
    tags: tuple[Tag, ...]

    @classmethod
    def of(cls, fighter: Fighter) -> "Was":
        return cls(fighter.id, *(getattr(fighter, name) for name in WAS))


WAS = ("health", "affliction", "conditions", "tags")


@dataclass(frozen=True, kw_only=True)
class Attack:
    """Also a spell with no profile, which has no pool; and a trap, which has no attacker."""

    id: Id = NOBODY
    battle_id: Id = NOBODY
    attacker_id: Id = NOBODY
    target_id: Id = NOBODY
    target_battle_id: Id | None = None
    """The battle that the target was in, or 0. It cannot be carried into another."""
    group: Annotated[tuple[Id, ...], Bound(max_length=MOST_TARGETS + 1)] = ()
    """The attacks that share its Strike Pool, itself included: one for each target."""
    stage: Stage = Stage.SPLITTING

    weapon: Note = ""
    """Or the spell."""
    arms: Annotated[tuple[Weapon, ...], Bound(max_length=2)] = ()
    """The weapon and any offhand, as two of a fighter's may share a name."""
    is_spell: bool = False
    keywords: tuple[Keyword, ...] = ()
    ranged: bool = False
    strays: bool = False
    """It goes off elsewhere if its primer or casting roll fails."""
    several: bool = False
    """It may take more than one target."""
    heals: bool = False
    scripted: bool = False
    """A spell whose effects the bot applies."""
    order: Order = PLAIN
    facts: tuple[Note, ...] = ()
    modifier: int = 0
    note: Note = ""

    gate: Gate | None = None
    pool: Pool | None = None
    hits_with: Attribute | None = None
    to_hit: int = 0
    lowest_critical: int = combat.NO_CRITICALS
    dice: Handful | None = None
    dice_aside: Handful = NO_DICE
    """Rolled, and then taken away. They are the first to be added again."""
    attack_remarks: Remarks = ()
    hits_on_the_table: Hits | None = None

    cover: bool = False
    close_cover: bool = False
    defence: Handful | None = None
    defence_aside: Handful = NO_DICE
    defence_remarks: Remarks = ()
    dodge: bool = True
    shove: bool = True

    before: Health | None = None
    """The target when it defended; once over, when the Wounds were applied."""
    after: Health | None = None
    asks: tuple[Ask, ...] = ()
    answered: tuple[Ask, ...] = ()
    questions: tuple[Note, ...] = ()
    """The facts that would change its target's defence or check."""
    invoked: tuple[Note, ...] = ()
    """The keys of the choices that were taken, and are spent when it is applied."""
    wounds: int | None = None
    """If effects make them other than the unblocked hits."""
    damage_remarks: tuple[Event, ...] = ()
    notes: tuple[Event, ...] = ()
    outcome: tuple[Event, ...] = ()
    """What effects did besides changing its dice: on the way, and when it was applied."""
    were: tuple[Was, ...] = ()
    became: tuple[Was, ...] = ()
    faces: tuple[Annotated[int, Bound(ge=1, le=6)], ...] = ()
    """Outside a battle, which keeps no moves, these three serve to reopen it: the fighters before
    and after it was applied, and what effects rolled then."""
    centred: bool = False
    """A Mishap set it off on its caster."""
    clustered: bool = False
    """It strayed, and takes one of those who are named, at random."""
    repeatable: bool = False
    cleaved: bool = False
    """Its Cleave was used, or has lapsed."""
    reopened: bool = False
    dropped: Void = Void.NOT

    @property
    def leads(self) -> bool:
        """Whether it is the one that speaks for the shared Strike Pool."""
        return not self.group or self.group[0] == self.id

    @property
    def in_melee(self) -> bool:
        """A fall or a trap has nobody to Parry or Shove. Hits typed in by hand may have."""
        return not self.ranged and bool(self.attacker_id or not (self.weapon or self.battle_id))

    @property
    def works(self) -> bool:
        return self.gate is None or self.gate.passage is Passage.WORKS

    @property
    def backfired(self) -> bool:
        """A Misfire or a Mishap, which a blast's own maker suffers."""
        misfired = self.gate and self.gate.passage is Passage.DOUBLE_ONES and not self.is_spell
        return self.centred or bool(misfired)

    @property
    def is_open(self) -> bool:
        """Whether play waits for it. A roll with no target is complete as it is."""
        idle = self.stage is Stage.ROLLED and not self.target_id
        return self.stage is not Stage.OVER and not idle

    @property
    def waits_for_attacker(self) -> bool:
        return any(each.attackers for each in self.asks)

    @property
    def defenders_facts(self) -> tuple[str, ...]:
        """Its questions, and any cover that would be better than the attacker has granted."""
        open_ = self.stage is Stage.ROLLED and self.ranged and not self.close_cover
        covers = COVERS[self.cover :] if open_ and self.attacker_id != self.target_id else ()
        return (*self.questions, *covers)

    @property
    def wounds_dealt(self) -> int:
        return self.unblocked if self.wounds is None else self.wounds

    @property
    def is_reopened(self) -> bool:
        return self.reopened and self.stage is Stage.DEFENDED

    @property
    def offers_effect(self) -> bool:
        """A spell that worked, and whose effect is for the players to apply."""
        plain = self.is_spell and not (self.pool or self.after or self.dropped or self.scripted)
        return plain and self.stage is Stage.OVER and self.works

    @property
    def offers_cleave(self) -> bool:
        felled = self.before and self.after and self.before.wounds and not self.after.wounds
        earned = bool(felled and self.attacker_id) and Keyword.CLEAVE in self.keywords
        return earned and self.stage is Stage.OVER and not (self.cleaved or self.ranged)

    @property
    def repeats(self) -> bool:
        """Whether the same attack can be made again on the same target."""
        there = self.after is None or self.after.state is not State.OUT
        return self.repeatable and there and self.stage is Stage.OVER and not self.dropped

    @property
    def hits(self) -> Hits | None:
        if self.dice is None:
            return self.hits_on_the_table
        return combat.count_hits(self.dice, self.lowest_critical)

    @property
    def blocking(self) -> Blocking | None:
        if not (self.defence and (hits := self.hits)):
            return None
        return combat.block(hits, self.defence, dodge=self.dodge, shove=self.shove)

    @property
    def unblocked(self) -> int:
        blocking = self.blocking
        return blocking.unblocked if blocking else int(self.order.mercy)  # it may need no roll

    def with_cover(self, guard: Guard) -> Guard:
        """The better cover of what each side claims, and none in melee."""
        close = self.ranged and (self.close_cover or guard.close_cover)
        cover = close or (self.ranged and (self.cover or guard.cover))
        return replace(guard, cover=cover, close_cover=close)

    def leaves(self, health: Health, full: int) -> Health:
        """What it makes of a target with this health, and so many Wounds when unhurt."""
        if self.heals:
            return mend(health, full)
        wounds = self.wounds_dealt
        if self.order.mercy and wounds and health.state is not State.ACTIVE:
            return Health(0, State.OUT)
        return wound(health, wounds, impact=Keyword.IMPACT in self.keywords)
