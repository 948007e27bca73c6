"""What a fighter's names and tags come to: its rules, its passive modifiers, and its own arms."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from bot.rules.noctvale import gear, rows
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import PLAIN, SPENT, Tag
from bot.rules.noctvale.gear import Armor, Weapon
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import ROWS, On, Row, Rule, key

FAR = ("friend", "foe", "anyone")


@dataclass(frozen=True, slots=True)
class Shift:
    """A modifier that lasts while its rule holds."""

    rule: Rule
    attribute: Attribute
    amount: int


@dataclass(frozen=True, slots=True, eq=False)
class Bearing:
    rows: tuple[Row, ...]
    """Those of the names that it has, or that others grant it."""
    traits: frozenset[str]
    rules: Mapping[On, tuple[Rule, ...]]
    shifts: tuple[Shift, ...]
    fixed: Mapping[Attribute, str]
    tokens: int
    weapons: tuple[Weapon, ...]
    armor: Armor | None
    becomes: Mapping[State, tuple[State, str]]
    """The state that it takes in place of another, and the row that says so."""
    chooses: bool
    far: Mapping[On, tuple[Rule, ...]]
    """Those of its rules that reach fighters other than the two in a moment."""


@lru_cache(maxsize=2048)
def of(names: tuple[str, ...], kind: str, tags: tuple[Tag, ...], companion: bool) -> Bearing:
    """`kind` is a class or a name, which counts only if it is a creature's."""
    traits = {key(name) for name in names} | ({"companion"} if companion else set())
    if any(tag.name == PLAIN.name for tag in tags):
        return Bearing((), frozenset(traits), {}, (), {}, 0, (), None, {}, False, {})
    spent = Counter({ROWS.get(tag.name): tag.count for tag in tags if tag.label == SPENT})
    had = Counter(map(rows.borne, names)) + Counter([rows.creature(kind)]) - spent
    own = [row for row in had if row]
    traits -= {key(name) for name in names if (row := rows.borne(name)) and row not in own}
    counts = {(tag.name, tag.label): tag.count for tag in tags if tag.name in ROWS}
    tagged = [r for name, label in counts for r in ROWS[name].rules if label and r.label == label]
    rules = _granted(own, tagged, traits)
    by_trigger = defaultdict(list)
    for rule in rules:
        by_trigger[rule.on].append(rule)
    passive = [(rule, op) for rule in by_trigger[On.ALWAYS] for op in rule.ops]
    shifting = [(r, Attribute(op.verb), op.args[0]) for r, op in passive if op.verb in _ATTRIBUTES]
    return Bearing(
        rows=tuple(own),
        traits=frozenset(traits),
        rules={on: tuple(found) for on, found in by_trigger.items()},
        shifts=tuple(
            Shift(rule, attribute, int(text) * counts.get((rule.name, rule.label), 1))
            for rule, attribute, text in shifting
            if text[0] != "="
        ),
        fixed={attribute: text[2:] for _, attribute, text in shifting if text[0] == "="},
        tokens=sum(int(op.args[0]) for _, op in passive if op.verb == "tokens"),
        weapons=tuple(
            gear.weapon(name, {"kind": "melee", "hands": 2} | numbers)
            for row in own
            for name, numbers in row.data.get("weapons", {}).items()
        ),
        armor=next((Armor(row.data["armor"]) for row in own if "armor" in row.data), None),
        becomes={
            State(was): (State(now), row.name)
            for row in own
            for was, now in row.data.get("becomes", {}).items()
        },
        chooses=any(rule.choice for rule in rules),
        far={
            on: reaching
            for on, found in by_trigger.items()
            if (reaching := tuple(rule for rule in found if rule.of in FAR))
        },
    )


def _granted(own: list[Row], tagged: list[Rule], traits: set[str]) -> list[Rule]:
    """All its rules, once `own` and `traits` have gained whatever any of them grants."""
    while True:
        traits.update(key(row.name) for row in own)
        mine = (row for row in own if row not in rows.EVERYONES)
        rules = [rule for row in mine for rule in row.rules if not rule.label] + tagged + _SHARED
        names = [
            op.args[0]
            for rule in rules
            for op in rule.ops
            if op.verb == "grant" and rule.holds(lambda atom: key(atom.name) in traits)
            if key(op.args[0]) not in traits
        ]
        if not names:
            return rules
        traits.update(map(key, names))
        found = (ROWS.get(name) or rows.borne(name) for name in names)
        own += dict.fromkeys(row for row in found if row and row not in own)


_ATTRIBUTES = {each.value for each in Attribute}
_SHARED = [rule for row in rows.EVERYONES for rule in row.rules if not rule.label]
