"""What a fighter's rows do between battles, read once so that a later change rewrites nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from bot.rules import limits
from bot.rules.fields import Bound, Id, Name
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import MOST_TAGS, Tag
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Weapon
from bot.rules.noctvale.rows import ROWS, On, Op, Rule

TRIGGERS = On.JOIN, On.AFTER, On.CASUALTY, On.TWO_DICE, On.SURVIVAL, On.RANSOM, On.MARKET
VERBS = "set", "roll", "crowns"
Names = Annotated[tuple[Name, ...], Bound(max_length=4 * limits.FEATS)]

_OPS = (op for row in ROWS.values() for rule in row.rules for op in rule.ops)
_SPENT = {op.args[0] for op in _OPS if op.verb == "spend"}
USED_UP = sorted(name for name in _SPENT if not ROWS[name].data.get("returns"))
"""The gear that is gone for good once it is spent."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Snapshot:
    """A fighter as its battle ended."""

    fighter_id: Id
    names: Names = ()
    """Its rows that act now, and whatever they ask about it that is so."""
    poisons: Names = ()
    spendable: Names = ()
    """Each thing that it could have used up."""
    might: Annotated[int, Bound(ge=0, le=limits.FIGHTER_VALUE)] = 0
    """0 for a captive, who inherits nothing."""
    heirloom: Weapon | None = None
    tags: Annotated[tuple[Tag, ...], Bound(max_length=MOST_TAGS)] = ()
    """What the battle left on it."""
    body_ids: Annotated[tuple[Id, ...], Bound(max_length=limits.BATTLE_SIDE)] = ()
    """For a summons: the body that it rose from, or its victims."""

    def sets(self, on: On, flag: str, *words: str) -> list[str]:
        """The rows that set this flag, at a moment of which these words are true."""
        return [name for name, op in self._ops(on, words) if op.verb == "set" and flag in op.args]

    def adds(self, on: On, verb: str, *words: str) -> dict[str, int]:
        """What each row adds to a roll, or to a sum of Crowns."""
        return {name: int(op.args[0]) for name, op in self._ops(on, words) if op.verb == verb}

    def tagged(self, label: str) -> Tag | None:
        return next((each for each in self.tags if each.label == label), None)

    def _ops(self, on: On, words: Iterable[str]) -> Iterator[tuple[str, Op]]:
        def holds(rule: Rule) -> bool:
            return rule.holds(lambda atom: atom.name in (self.names if atom.subject else words))

        rules = (rule for name in self.names if name in ROWS for rule in ROWS[name].rules)
        return ((r.name, op) for r in rules if r.on is on and holds(r) for op in r.ops)


def snapshot(fighter: Fighter) -> Snapshot:
    bears = fighter.bearing
    rules = [rule for on in TRIGGERS for rule in bears.rules.get(on, ())]
    asked = (atom.name for rule in rules for term in rule.terms for atom in term if atom.subject)
    names = tuple(dict.fromkeys([*(rule.name for rule in rules), *filter(fighter.is_, asked)]))
    kept = Snapshot(fighter_id=fighter.id, names=names).sets(On.AFTER, "heirloom")
    tied = [tie.weapon for name in kept if (tie := fighter.tie(name))]
    poisons = (row.name for row in bears.rows if row.data.get("ties") == "poison")
    return Snapshot(
        fighter_id=fighter.id,
        names=names,
        poisons=tuple(tie.name for name in poisons for tie in fighter.ties_of(name)),
        spendable=tuple(name for name in USED_UP for _ in range(fighter.fit().carried(name))),
        might=0 if fighter.captor else fighter.base[Attribute.MIGHT],
        heirloom=next((each for each in fighter.weapons if each.name in tied), None),
    )


def heirs(living: Iterable[Snapshot]) -> list[Snapshot]:
    """Those who could take an heirloom, the mightiest first. None bears two."""
    free = (each for each in living if each.might and not each.heirloom)
    able = (e for e in free if e.sets(On.AFTER, "heirloom") and not e.sets(On.AFTER, "unpaid"))
    return sorted(able, key=lambda each: -each.might)


def of_faces(faces: Sequence[int]) -> list[str]:
    """The words that are true of a 2d6."""
    return ["double"] * (len(faces) == 2 and faces[0] == faces[1])


def earns_nothing(fighter: Fighter) -> str:
    """The row, if any, that keeps it from XP, gear and rewards."""
    if On.AFTER not in fighter.bearing.rules:
        return ""
    return next(iter(snapshot(fighter).sets(On.AFTER, "unpaid")), "")


def starting_crowns(fighters: Iterable[Fighter]) -> dict[str, int]:
    """What a retinue's rows add to a league's starting Crowns."""
    return {k: n for each in fighters for k, n in snapshot(each).adds(On.JOIN, "crowns").items()}


def ransom_added(captive: Fighter) -> int:
    its = snapshot(captive)
    return sum(its.adds(On.RANSOM, "crowns", "heirloom" * bool(its.heirloom)).values())
