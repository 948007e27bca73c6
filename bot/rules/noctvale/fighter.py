"""A fighter: its profile, its gear, its career, and how it stands now."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from bot.rules import limits
from bot.rules.fields import NOBODY, UNTOLD, Bound, Id, Name, Note
from bot.rules.noctvale import career
from bot.rules.noctvale.attributes import Ancestry, Attribute, effective
from bot.rules.noctvale.career import FEAR, MOST_MARKS, MOST_MISSED, Advance, Injury, shifted
from bot.rules.noctvale.effects import Condition, Effect, Lasts
from bot.rules.noctvale.gear import UNARMED, Armor, Domain, Shield, Spell, Weapon
from bot.rules.noctvale.health import Health, State, afflicts, wound
from bot.rules.noctvale.league import Outcome

DEFAULT_RETINUE = "Retinue"
MOST_WOUNDS = 1000
_BRIEF = {"brief": True}
"""A new sheet's preview gives such a list in one piece."""

Value = Annotated[int, Bound(ge=1, le=limits.FIGHTER_VALUE)]
Names = Annotated[tuple[Name, ...], Bound(max_length=limits.FEATS)]


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """It belongs to whichever retinue of its owner's bears the name in `retinue`."""

    id: Id
    owner_id: Id = NOBODY
    name: Name
    retinue: Name = DEFAULT_RETINUE
    ancestry: Ancestry
    base: Annotated[dict[Attribute, Value], Bound(min_length=len(Attribute))]
    health: Health
    owed: Annotated[int, Bound(ge=0, le=MOST_WOUNDS)] = field(
        default=0, metadata={"label": "Wounds owed"}
    )
    """What a fall in W could not take without Downing it. A rise pays this off first."""
    affliction: Annotated[int, Bound(ge=0, le=3)] = 0
    effects: Annotated[tuple[Effect, ...], Bound(max_length=limits.MODIFIERS)] = field(
        default=(), metadata={"label": "modifiers"}
    )
    weapons: Annotated[tuple[Weapon, ...], Bound(max_length=limits.WEAPONS)] = ()
    last_weapon: Note = field(default="", metadata={"label": "in hand"})
    armor: Armor | None = None
    shield: Shield | None = None
    domain: Domain | None = None
    spells: Annotated[tuple[Spell, ...], Bound(max_length=limits.SPELLS)] = ()
    conditions: Annotated[tuple[Condition, ...], Bound(max_length=len(Condition))] = ()
    spent: Names = ()
    """The Single Shot weapons that it has used in this battle."""
    role: Note = field(default="", metadata={"label": "class"})
    keywords: Names = field(default=(), metadata=_BRIEF)
    cost: Annotated[int, Bound(ge=0, le=limits.CROWNS)] = 0
    feats: Names = field(default=(), metadata=_BRIEF)
    equipment: Names = field(default=(), metadata=_BRIEF)
    """Whatever it carries that is no weapon, armor or shield."""
    handler: Note = ""
    """For a companion: the name of the fighter whom it follows."""
    xp: Annotated[int, Bound(ge=-limits.XP, le=limits.XP)] = field(
        default=0, metadata={"label": "XP"}
    )
    """Below 0 it is a debt, left by a corrected result."""
    injuries: Annotated[tuple[Injury, ...], Bound(max_length=MOST_MARKS)] = ()
    advances: Annotated[tuple[Advance, ...], Bound(max_length=MOST_MARKS)] = ()
    misses: Annotated[int, Bound(ge=0, le=MOST_MISSED)] = field(
        default=0, metadata={"label": "battles to miss"}
    )
    captor: Note = ""
    """Who holds it captive, if anyone does."""
    may_see_surgeon: bool = field(default=False, metadata=UNTOLD)
    """In a league, each post-game allows one visit."""
    may_escort: bool = field(default=False, metadata=UNTOLD)
    """It ended its last league battle Active, and has since neither scavenged nor escorted."""

    @property
    def state(self) -> State:
        return self.health.state

    @property
    def weapon_in_hand(self) -> Weapon:
        """The weapon it last attacked with, else its first."""
        last = (w for w in (*self.weapons, UNARMED) if w.name == self.last_weapon)
        return next(last, self.weapons[0] if self.weapons else UNARMED)

    def has(self, keyword: str) -> bool:
        """Such as Leader, Caster, Fearless or Vampire."""
        scars = (FEAR for injury in self.injuries if injury.fear)
        return keyword.casefold() in map(str.casefold, (*self.keywords, *self.feats, *scars))

    @property
    def sits_out(self) -> bool:
        """Whether it is left out of the next league battle."""
        return bool(self.misses or self.captor)

    def earning(self, xp: int) -> Self:
        """With more XP, or less. A loss stops at 0."""
        return replace(self, xp=max(min(0, self.xp), min(limits.XP, self.xp + xp)))

    def injured(
        self, name: str, attribute: Attribute, amount: int = -1, doom: bool = False
    ) -> Self:
        """With a lasting change to one attribute, kept under its name."""
        value = shifted(self.base[attribute], amount)
        injury = Injury(name, attribute, value - self.base[attribute], doom)
        return self.becoming(base=self.base | {attribute: value})._marked(injury)

    def after(
        self, outcome: Outcome, choice: Attribute | None = None, *, doom: bool = False
    ) -> Self:
        """With what a table's row does to it, short of death and of any further roll."""
        new = replace(self.earning(outcome.xp), misses=max(self.misses, int(outcome.misses)))
        for attribute in (*outcome.attributes, *filter(None, [choice])):
            if outcome.passing:
                effects = (*new.effects, Effect(attribute, outcome.amount, outcome.name))
                new = new.becoming(effects=effects[-limits.MODIFIERS :])
            else:
                new = new.injured(outcome.name, attribute, outcome.amount, doom)
        return new._marked(Injury(outcome.name, fear=True)) if outcome.fear else new

    def cured(self, injury: Injury) -> Self:
        """Without one of its injuries, and with the point that it took."""
        at = self.injuries.index(injury)
        new = replace(self, injuries=self.injuries[:at] + self.injuries[at + 1 :])
        return new.becoming(base=career.reshaped(self.base, self.marks, new.marks))

    @property
    def marks(self) -> tuple[Injury | Advance, ...]:
        return *self.injuries, *self.advances

    def _marked(self, injury: Injury) -> Self:
        # A full list forgets its oldest, rather than refuse what the dice have done.
        return replace(self, injuries=(*self.injuries, injury)[-MOST_MARKS:])

    def suffering(self, condition: Condition) -> Self:
        """With a condition. Bleeding costs a Wound at once."""
        hurt = wound(self.health, condition is Condition.BLEEDING)
        return replace(self, conditions=(*self.conditions, condition), health=hurt)

    def without(self, condition: Condition) -> Self:
        rest = tuple(each for each in self.conditions if each is not condition)
        return self if rest == self.conditions else replace(self, conditions=rest)

    def fit(self) -> Self:
        """Full Wounds, and nothing that passes: as it starts a battle."""
        lasting = tuple(effect for effect in self.effects if effect.lasts is Lasts.ALWAYS)
        new = replace(self, effects=lasting, affliction=0, conditions=(), spent=(), last_weapon="")
        return replace(new, health=Health(new.value(Attribute.WOUNDS)), owed=0)

    def outlasting(self, *spans: Lasts) -> Self:
        """Without the modifiers that last for these spans."""
        return self.becoming(effects=tuple(e for e in self.effects if e.lasts not in spans))

    def tidied(self) -> Self:
        full = self.value(Attribute.WOUNDS)
        return replace(self, health=Health(full)) if self.health.wounds > full else self

    def net(self, attribute: Attribute) -> int:
        """The sum of its modifiers to an attribute, before the cap."""
        named = sum(effect.amount for effect in self.effects if effect.attribute is attribute)
        return named - afflicts(attribute, self.affliction)

    def value(self, attribute: Attribute, extra: int = 0) -> int:
        """The effective attribute. `extra` is a one-off modifier that shares the cap."""
        return effective(attribute, self.base[attribute], (self.net(attribute), extra))

    def becoming(
        self, base: dict[Attribute, int] | None = None, effects: tuple[Effect, ...] | None = None
    ) -> Self:
        """With new attributes or modifiers. Wounds taken stay taken, short of Downing it."""
        new = replace(
            self, base=base or self.base, effects=self.effects if effects is None else effects
        )
        gained = new.value(Attribute.WOUNDS) - self.value(Attribute.WOUNDS)
        paid = min(self.owed, max(0, gained))
        if self.state is not State.ACTIVE:
            return replace(new, owed=self.owed - paid)
        left = self.health.wounds + gained - paid
        owed = min(MOST_WOUNDS, self.owed - paid + max(0, 1 - left))
        return replace(new, health=Health(max(1, left)), owed=owed)

    def follows(self, other: "Fighter") -> bool:
        """Whether it is the other's companion."""
        mine = self.owner_id, self.retinue.casefold(), self.handler.casefold()
        return self.id != other.id and mine == (
            other.owner_id,
            other.retinue.casefold(),
            other.name.casefold(),
        )
