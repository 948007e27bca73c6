"""Every named effect, read from the files in `book/`. docs/effects.md explains the vocabulary."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files
from typing import Any

from bot.rules.noctvale.edition import BOOK


class Group(StrEnum):
    """Each is a file."""

    FEATS = "feats"
    TRADITIONS = "traditions"
    ARCHETYPES = "archetypes"
    KEYWORDS = "keywords"
    SPELLS = "spells"
    GEAR = "gear"
    CREATURES = "creatures"
    CONDITIONS = "conditions"
    ACTIONS = "actions"
    SET_UP = "set-up"
    SCENARIOS = "scenarios"


class On(StrEnum):
    """When a rule fires. In an attack, `it` is the attacker until the attack meets its target."""

    ALWAYS = "always"
    DEPLOY = "deploy"
    ROUND_START = "round start"
    ROUND_END = "round end"
    ACTIVATE = "activate"
    ACTIVATION_END = "activation end"
    USE = "use"
    """When its player picks it."""
    PERFORMED = "performed"
    """When another rule says so."""
    ACTION = "action"
    POOL = "pool"
    ROLLED = "rolled"
    ATTACKED = "attacked"
    MEETS = "meets"
    DEFENCE = "defence"
    DEFENDED = "defended"
    DAMAGE = "damage"
    DAMAGED = "damaged"
    RESOLVED = "resolved"
    FELLED = "felled"
    RISEN = "risen"
    ESCAPED = "escaped"
    CHECK = "check"
    CHECKED = "checked"
    CASTING = "casting"
    CAST_ROLLED = "cast rolled"
    WORKS = "works"
    """Once for a spell, and then `CAST` for each of its targets."""
    CAST = "cast"
    MISHAP = "mishap"
    SUMMONS = "summons"
    HURLED = "hurled"
    FALL = "fall"
    EXPIRES = "expires"
    JOIN = "join"
    """Its retinue enters a league. This and the rest are read by `after.py`."""
    AFTER = "after"
    CASUALTY = "casualty"
    TWO_DICE = "2d6"
    """Doom, a freed captive's roll or the surgeon's."""
    SURVIVAL = "survival"
    RANSOM = "ransom"
    MARKET = "market"


@dataclass(frozen=True, slots=True)
class Atom:
    """`melee`, `?charged`, `not other.Hidden`. A fact has the subject `?`."""

    subject: str
    name: str
    wanted: bool


@dataclass(frozen=True, slots=True)
class Op:
    """`other: tag held, next`."""

    subject: str
    verb: str
    args: tuple[str, ...]


Ops = tuple[Op, ...]
_BRANCHES: tuple[str, ...] = ("pass", "fail", "one")


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    name: str
    """Its row's."""
    on: On
    variant: str = ""
    of: str = "self"
    """What the moment's subject is to the holder: self, other, friend, foe or anyone."""
    label: str = ""
    """With one, the rule is for whoever bears that tag, and not for whoever has the name."""
    terms: tuple[tuple[Atom, ...], ...] = ()
    """Each must hold, by any of its atoms."""
    ops: Ops = ()
    branches: Mapping[str, Ops] = field(default_factory=dict)
    """What follows a check (pass, fail, one), or each total of a table."""
    limit: str = ""
    rank: int = 0
    choice: bool = False
    each: bool = False
    """It fires for every holder. Otherwise like effects do not stack."""
    always: bool = False
    """Its holder need not be Active."""
    quiet: bool = False
    """Its facts are taken when typed, but never asked for."""
    cost: int = 1
    words: tuple[str, ...] = ()
    target: str = ""
    most: int = 1
    optional: bool = False
    height: int = 0
    needs_height: bool = False
    subjects: frozenset[str] = field(init=False)
    needs: frozenset[str] = field(init=False)
    """The facts without which it cannot hold. These two spare most rules a full trial."""

    def __post_init__(self) -> None:
        sole = (term[0] for term in self.terms if len(term) == 1)
        needs = frozenset(each.name for each in sole if each.subject == "?" and each.wanted)
        object.__setattr__(self, "subjects", frozenset(a.subject for t in self.terms for a in t))
        object.__setattr__(self, "needs", needs)

    @property
    def key(self) -> str:
        """Moves and menus store it."""
        return titled(self.name, self.variant)

    @property
    def bars(self) -> bool:
        return bool(self.ops) and self.ops[0].verb == "bar"

    @property
    def facts(self) -> list[str]:
        return [a.name for term in self.terms for a in term if a.subject == "?"]

    def asks_of(self, subject: str, name: str = "") -> bool:
        """Whether a condition is about this subject, or is just this."""
        if not name:
            return subject in self.subjects
        return any((a.subject, a.name) == (subject, name) for t in self.terms for a in t)

    def holds(self, test: Callable[[Atom], bool]) -> bool:
        for term in self.terms:  # plain loops, as nothing runs more often
            for atom in term:
                if test(atom) is atom.wanted:
                    break
            else:
                return False
        return True


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    name: str
    group: Group
    grade: str
    """A applies by itself, B needs a fact from the table, and C is a reminder."""
    says: str
    rules: tuple[Rule, ...]
    words: Mapping[str, str]
    """What a card calls each of its tags and sayings. A tag with no word is not shown."""
    data: Mapping[str, Any]
    """The row as it is written."""


def key(name: str) -> str:
    """The same for any case, spacing or punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def titled(name: str, variant: str) -> str:
    """A scenario's row has two parts to its name already, so there the variant stands alone."""
    if not variant:
        return name
    return variant if ": " in name else f"{name}: {variant}"


def totals(span: str) -> range:
    """A table's `4` or `2-3`."""
    return range(int(span.partition("-")[0]), int(span.rpartition("-")[2]) + 1)


def _atom(text: str) -> Atom:
    name = text.removeprefix("not ")
    subject, _, rest = ("?", "", name[1:]) if name[0] == "?" else name.rpartition(".")
    return Atom(subject, rest, name == text)


def _ops(text: str) -> Ops:
    found = (re.fullmatch(r"(?:(me|it|other): )?(\S+) ?(.*)", each) for each in text.split("; "))
    return tuple(Op(m[1] or "me", m[2], tuple(filter(None, m[3].split(", ")))) for m in found if m)


def _rules(name: str, written: Mapping[str, Any]) -> Iterator[Rule]:
    parts = dict(written)
    if like := parts.pop("like", None):
        for model in _WRITTEN[like][1]["rules"]:
            both = ", ".join(filter(None, (model["if"], parts.get("if"))))
            yield from _rules(name, model | parts | {"if": both})
        return
    terms = filter(None, parts.pop("if", "").split(", "))
    ops = _ops(parts.pop("do", ""))
    branches = {each: _ops(parts.pop(each)) for each in _BRANCHES if each in parts}
    if check := parts.pop("check", ""):
        subject, _, rest = check.rpartition(": ")
        ops += (Op(subject or "me", "check", tuple(rest.split(", "))),)
    if table := parts.pop("table", None):
        ops += (Op("me", "table", ()),)
        branches |= {str(n): _ops(text) for span, text in table.items() for n in totals(span)}
    triggers = parts.pop("on")
    rule = Rule(
        name,
        On.ALWAYS,
        variant=parts.pop("as", ""),
        label=parts.pop("with", ""),
        words=tuple(filter(None, parts.pop("is", "").split(", "))),
        terms=tuple(tuple(map(_atom, term.split("|"))) for term in terms),
        ops=ops,
        branches=branches,
        **parts,
    )
    for on in [triggers] if isinstance(triggers, str) else triggers:
        yield replace(rule, on=On(on))


def _row(name: str, group: Group, data: Mapping[str, Any]) -> Row:
    rules = tuple(rule for each in data.get("rules", ()) for rule in _rules(name, each))
    return Row(name, group, data["class"], data["says"], rules, data.get("words", {}), data)


def _read(group: Group) -> dict[str, Any]:
    path = files("bot.rules.noctvale").joinpath(f"book/{group}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


_WRITTEN = {name: (group, data) for group in Group for name, data in _read(group).items()}
ROWS = {name: _row(name, *written) for name, written in _WRITTEN.items()}
FACTS: dict[str, str] = BOOK["facts"]
STONES = "use Rune-stones"
"""The one fact that is a decision, and so only the player of whoever checks can give it."""
EVERYONES = tuple(r for r in ROWS.values() if r.data.get("everyone") or r.group is Group.ACTIONS)
USES = {r.key: r for row in ROWS.values() for r in row.rules if r.on in (On.USE, On.PERFORMED)}

_SPELLS = {key(row.name): row for row in ROWS.values() if row.group is Group.SPELLS}
_BEARABLE = {Group.FEATS, Group.TRADITIONS, Group.ARCHETYPES, Group.KEYWORDS, Group.GEAR}
_BORNE = {
    key(row.name.removesuffix("s")): row for row in ROWS.values() if row.group is Group.TRADITIONS
} | {
    key(name): row
    for row in ROWS.values()
    if row.group in _BEARABLE or "profile" in row.data
    for name in (row.name, *row.data.get("names", ()))
}
_DETAIL = re.compile(r"\s*[(:\d—–×].*| tradition$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def borne(name: str) -> Row | None:
    """The row for a feat, keyword or item. `Fear 6"` and `Hound 2` find Fear and Hound."""
    return _BORNE.get(key(name)) or _BORNE.get(key(_DETAIL.sub("", name)))


def creature(name: str) -> Row | None:
    row = borne(name)
    return row if row and row.group is Group.CREATURES else None


def of_spell(name: str) -> Row | None:
    return _SPELLS.get(key(name))


@lru_cache(maxsize=64)
def of_scenario(name: str) -> tuple[Row, ...]:
    """None for a scenario of the players' own."""
    scenarios = (row for row in ROWS.values() if row.group is Group.SCENARIOS)
    return tuple(row for row in scenarios if row.data["scenario"].casefold() == name.casefold())
