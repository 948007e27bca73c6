"""A fighter: its profile, its gear, its career, and how it stands now."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Self

from bot.rules import limits
from bot.rules.fields import NOBODY, UNTOLD, Bound, Id, Name, Note
from bot.rules.noctvale import bearing, career, rows
from bot.rules.noctvale.attributes import Ancestry, Attribute, effective
from bot.rules.noctvale.bearing import Bearing, Shift
from bot.rules.noctvale.career import FEAR, MOST_MARKS, MOST_MISSED, Advance, Injury, shifted
from bot.rules.noctvale.effects import MOST_TAGS, SPENT, Condition, Effect, Lasts, Tag, Tie, Until
from bot.rules.noctvale.gear import UNARMED, Armor, Domain, Keyword, Kind, Shield, Spell, Weapon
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
    tags: Annotated[tuple[Tag, ...], Bound(max_length=MOST_TAGS)] = field(
        default=(), metadata={"label": "effects"}
    )
    ties: Annotated[tuple[Tie, ...], Bound(max_length=limits.FEATS)] = ()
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
    def summoned(self) -> bool:
        """Whether it is on no roster, until a post-game binds it."""
        return bool(self.tagged("summoned", "Summon"))

    @property
    def breed(self) -> str:
        """What may name its creature: its class, or the name of a companion with no such class."""
        return self.name if self.handler and not rows.creature(self.role) else self.role

    @cached_property
    def bearing(self) -> Bearing:
        scars = (FEAR,) if self.injuries and any(each.fear for each in self.injuries) else ()
        names = self.keywords + self.feats + self.equipment + scars
        return bearing.of(names, self.breed, self.tags, bool(self.handler))

    @cached_property
    def armed(self) -> tuple[Weapon, ...]:
        """Its weapons as it fights with them: with claws or a bite, and what is tied to each."""
        bears, weapons = self.bearing, self.weapons
        for row in (each for each in bears.rows if "keyword" in each.data):
            word, tied = Keyword(row.data["keyword"]), [t.weapon for t in self.ties_of(row.name)]
            weapons = tuple(
                replace(w, keywords=(*w.keywords, word))
                if w.name in tied and word not in w.keywords
                else w
                for w in weapons
            )
        kinds = {w.name: w.kind for w in bears.weapons}  # the builder prints claws with no type
        weapons = tuple(replace(w, kind=kinds[w.name]) if w.name in kinds else w for w in weapons)
        return weapons + tuple(w for w in bears.weapons if all(w.name != e.name for e in weapons))

    @property
    def weapon_in_hand(self) -> Weapon:
        """The weapon it last attacked with, else its first."""
        weapons = (*self.armed, UNARMED)
        return next((w for w in weapons if w.name == self.last_weapon), weapons[0])

    @property
    def worn(self) -> Armor | None:
        """Its armor, or the hide that counts as some."""
        return self.armor or self.bearing.armor

    @property
    def tokens(self) -> int:
        """Its Affliction, with any that a spell has laid on it for a while."""
        return min(3, self.affliction + self.bearing.tokens) if self.tags else self.affliction

    def has(self, keyword: str) -> bool:
        """Such as Leader, Caster, Fearless or Vampire, by its own name or granted by another."""
        return rows.key(keyword) in self.bearing.traits

    def is_(self, what: str) -> bool:
        """As a row asks: a name, a state, a condition, a tag's label, or one of `_QUESTIONS`."""
        if question := _QUESTIONS.get(what):
            return question(self)
        plain = what in (self.state, self.domain, self.worn, *self.conditions)
        return plain or bool(self.tagged(what)) or self.has(what)

    def carried(self, name: str) -> int:
        """How many it has of a row's item, less those spent."""
        names, spent = self.keywords + self.feats + self.equipment, self.tagged(SPENT, name)
        had = sum(rows.borne(each) is rows.ROWS[name] for each in names)
        return max(0, had - (spent.count if spent else 0))

    def tagged(self, label: str, name: str = "") -> Tag | None:
        return next((t for t in self.tags if t.label == label and name in ("", t.name)), None)

    def tie(self, name: str) -> Tie | None:
        return next(iter(self.ties_of(name)), None)

    def ties_of(self, name: str) -> list[Tie]:
        """The weapon that its player named for this row. Other copies take the first free ones."""
        carried = [weapon.name for weapon in self.weapons + self.bearing.weapons]
        named = {tie.name: tie for tie in self.ties if tie.weapon in carried}
        sort = rows.ROWS[name].data.get("ties", "named")
        own = [named[name]] if name in named else []
        if sort == "named":
            return own
        if sort == "firearm":
            carried = [weapon.name for weapon in self.weapons if weapon.kind is Kind.FIREARM]
        alike = [row.name for row in self.bearing.rows if row.data.get("ties") == sort]
        taken = [named[each].weapon for each in alike if each in named]
        free = (each for each in dict.fromkeys(carried) if each not in taken)
        copies = [each for each in alike if each not in named]
        copies += [each for each in alike for _ in range(self.carried(each) - 1)]
        return own + [Tie(name, w) for each, w in zip(copies, free, strict=False) if each == name]

    def entered(self, name: str, attribute: Attribute | None = None) -> bool:
        """Whether its player gave it this effect by hand, so that the bot must not do so again."""
        by_hand = (each for each in self.effects if attribute in (None, each.attribute))
        return any(rows.ROWS[name] in _rows_of(each.source) for each in by_hand)

    def settled(self, health: Health) -> Health:
        """Some fighters are never Downed."""
        instead = self.bearing.becomes.get(health.state)
        return Health(0, instead[0]) if instead else health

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
        hurt = self.settled(wound(self.health, condition is Condition.BLEEDING))
        return replace(self, conditions=(*self.conditions, condition), health=hurt)

    def without(self, condition: Condition) -> Self:
        rest = tuple(each for each in self.conditions if each is not condition)
        return self if rest == self.conditions else replace(self, conditions=rest)

    def fit(self) -> Self:
        """Full Wounds, and nothing that passes: as it starts a battle."""
        lasting = tuple(effect for effect in self.effects if effect.lasts is Lasts.ALWAYS)
        new = replace(self, effects=lasting, affliction=0, conditions=(), spent=(), last_weapon="")
        tags = tuple(tag for tag in self.tags if tag.until is Until.ALWAYS)
        return replace(new, health=Health(new.value(Attribute.WOUNDS)), owed=0, tags=tags)

    def outlasting(self, *spans: Lasts) -> Self:
        """Without the modifiers that last for these spans."""
        return self.becoming(effects=tuple(e for e in self.effects if e.lasts not in spans))

    def tidied(self) -> Self:
        full = self.value(Attribute.WOUNDS)
        return replace(self, health=Health(full)) if self.health.wounds > full else self

    @property
    def shifts(self) -> list[Shift]:
        """The modifiers that its names and tags give it now."""
        return [each for each in self.bearing.shifts if self._feels(each)]

    def _feels(self, shift: Shift) -> bool:
        holds = shift.rule.holds(lambda atom: self.is_(atom.name))
        return holds and not self.entered(shift.rule.name, shift.attribute)

    def net(self, attribute: Attribute) -> int:
        """The sum of its modifiers to an attribute, before the cap."""
        named = sum(effect.amount for effect in self.effects if effect.attribute is attribute)
        if attribute is Attribute.WOUNDS:
            return named
        own = (each for each in self.bearing.shifts if each.attribute is attribute)
        named += sum(each.amount for each in own if self._feels(each))
        return named - afflicts(attribute, self.tokens)

    def value(self, attribute: Attribute, extra: int = 0) -> int:
        """The effective attribute. `extra` is a one-off modifier that shares the cap."""
        base = self.base[attribute]
        if attribute is not Attribute.WOUNDS and (fixed := self.bearing.fixed.get(attribute)):
            if fixed != "wounds":
                return int(fixed)
            base = self.health.wounds
        return effective(attribute, base, (self.net(attribute), extra))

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
        least = min(1, self.health.wounds)
        owed = min(MOST_WOUNDS, self.owed - paid + max(0, least - left))
        return replace(new, health=Health(max(least, left)), owed=owed)

    def follows(self, other: "Fighter") -> bool:
        """Whether it is the other's companion."""
        mine = self.owner_id, self.retinue.casefold(), self.handler.casefold()
        return self.id != other.id and mine == (
            other.owner_id,
            other.retinue.casefold(),
            other.name.casefold(),
        )


def _rows_of(source: str) -> tuple[rows.Row | None, ...]:
    return rows.borne(source), rows.of_spell(source)


_QUESTIONS: dict[str, Callable[[Fighter], bool]] = {
    "hurt": lambda f: f.health.wounds < f.value(Attribute.WOUNDS),
    "spare": lambda f: f.health.wounds > 1,  # it can pay with a Wound
    "rewarded": lambda f: not (f.handler or f.summoned or f.has("Daemon") or f.has("Skeleton")),
    "armored": lambda f: f.armor is not None,
    "built": lambda f: bool(f.role and f.cost),  # its numbers are the builder's
    "Caster": lambda f: bool(f.spells) or f.has("Caster"),
    "extra spell": lambda f: len(f.spells) > 1 + f.has("Leader"),
    "afflictable": lambda f: f.tokens < 3 and not f.tagged("afflicted"),
    "reach": lambda f: Keyword.REACH in f.weapon_in_hand.keywords,
    "shoots": lambda f: any(w.kind.shoots or Keyword.THROWN in w.keywords for w in f.armed),
}
