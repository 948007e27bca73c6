"""A moment of play, and which rules of which fighters hold in it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial

from bot.rules.events import Event
from bot.rules.noctvale import profiles
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.bearing import FAR, Bearing
from bot.rules.noctvale.combat import Handful
from bot.rules.noctvale.effects import USED
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Weapon
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import ROWS, Atom, Group, On, Row, Rule
from bot.rules.noctvale.ties import already_crafted

_REACHING = {rule.on for row in ROWS.values() for rule in row.rules if rule.of in FAR}
Sieve = Callable[[Rule], bool]


@dataclass(slots=True)
class Moment:
    """What is happening to `it`, and what the rules that have fired so far make of that."""

    on: On
    it: int
    other: int = 0
    words: Collection[str] = ()
    facts: Collection[str] = ()
    made: Attack | None = None
    spell: Row | None = None
    """Its rules hold for the attacker, or else for `it`."""
    targets: tuple[int, ...] = ()
    height: int = 0
    by_hand: str = ""
    """The reason that a player gave for dice of their own."""

    dice: Handful | None = None
    sums: dict[str, int] = field(default_factory=partial(defaultdict, int))
    flags: dict[str, int] = field(default_factory=dict)
    """Each with the fighter whose rule set it."""
    told: list[Event] = field(default_factory=list)
    """How the sums and flags came about."""

    @property
    def weapon(self) -> Weapon | None:
        return self.made.arms[0] if self.made and self.made.arms else None


def holding(game: Game, moment: Moment, *, suppose: bool = False) -> Iterator[tuple[Rule, int]]:
    """Each rule that holds, with its holder, as things stand when its turn comes.

    With `suppose`, every fact counts as true.
    """
    fired = set()
    for rule, me in candidates(game, moment):
        if "void" in moment.flags:
            return
        if rule not in fired and holds(game, moment, rule, me, suppose=suppose):
            if not (rule.each or (rule.choice and moment.made)):
                fired.add(rule)
            yield rule, me


def candidates(game: Game, moment: Moment, only: Sieve | None = None) -> list[tuple[Rule, int]]:
    """By rank, and before their conditions are tried. Some that cannot hold are left out."""
    on, it = moment.on, game.fighters.get(moment.it)  # a helper need not be named
    other, words = game.fighters.get(moment.other), frozenset(moment.words)
    found = []
    for role, holder in (("self", it), ("other", other)):
        if holder and (own := _fitting(holder.bearing, on, role, words, only)):
            found += [(rule, holder.id) for rule in own]
    if moment.spell:
        caster = moment.made.attacker_id if moment.made else moment.it
        roles = [
            role for role, who in (("self", moment.it), ("other", moment.other)) if who == caster
        ]
        its = (r for r in moment.spell.rules if r.on is on and not r.label and r.of in roles)
        found += [(rule, caster) for rule in filter(only, its) if caster in game.fighters]
    if game.battle and game.battle.scenario and (battle := game.battle_of(moment.it)):
        shared = (rule for row in battle.rows for rule in row.rules if rule.on is on)
        holders = (
            (rule, moment.other if rule.of == "other" else moment.it)
            for rule in filter(only, shared)
        )
        found += [(rule, me) for rule, me in holders if me in battle.fighter_ids]
    if it and on in _REACHING:
        found += _far(game, moment, it, only)
    return sorted(found, key=lambda pair: pair[0].rank) if found[1:] else found


def holds(game: Game, moment: Moment, rule: Rule, me: int, *, suppose: bool = False) -> bool:
    if rule.needs and not (suppose or rule.needs.issubset(moment.facts)):
        return False

    def test(atom: Atom) -> bool:
        if atom.subject == "?":
            return (suppose and atom.wanted) or atom.name in moment.facts
        if not atom.subject:
            is_so = _WORKED_OUT.get(atom.name)
            return is_so(game, moment) if is_so else atom.name in moment.words
        if atom.subject == "weapon":
            return _of_weapon(game.fighters[me], moment.weapon, rule, atom.name)
        if atom.subject in ("anyone", "side"):
            ids = (
                game.friend_ids(game.fighters[me])
                if atom.subject == "side"
                else game.live.fighter_ids
            )
            return any(each.tagged(atom.name) for each in game.among(ids))
        who = {"me": me, "it": moment.it, "other": moment.other}[atom.subject]
        return who in game.fighters and _of_fighter(game, moment, rule, me, who, atom.name)

    taken = moment.made and rule.key in moment.made.invoked
    return rule.holds(test) and not (rule.limit and not taken and used(game, moment, rule, me))


def user(moment: Moment, rule: Rule, me: int) -> int:
    """Whose limit it counts against."""
    return moment.it if rule.on is On.USE else me


def used(game: Game, moment: Moment, rule: Rule, me: int) -> bool:
    fighter = game.fighters[user(moment, rule, me)]
    shared = ROWS[rule.name].group is Group.TRADITIONS and rule.limit != "activation"
    return any(f.tagged(USED, rule.name) for f in (game.kin(fighter) if shared else [fighter]))


@lru_cache(maxsize=8192)
def _fitting(
    bears: Bearing, on: On, of: str, words: frozenset[str], only: Sieve | None
) -> tuple[Rule, ...]:
    """Its rules for such a moment, less those that the moment's words alone rule out."""

    def may_be(atom: Atom) -> bool:
        return atom.wanted if atom.subject or atom.name in _WORKED_OUT else atom.name in words

    return tuple(r for r in filter(only, bears.rules.get(on, ())) if r.of == of and r.holds(may_be))


def _far(game: Game, moment: Moment, it: Fighter, only: Sieve | None) -> Iterator[tuple[Rule, int]]:
    on = moment.on
    if not (holders := [f for f in game.fighters.values() if on in f.bearing.far]):
        return
    battle, own = game.battle_of(it.id), None
    if battle:
        holders = [f for f in game.among(battle.fighter_ids) if on in f.bearing.far]
    for holder in holders:
        for rule in filter(only, holder.bearing.far[on]):
            own = own or {each.id for each in game.kin(it)}
            there = holder.state is State.ACTIVE and not (battle and holder.id in battle.escaped)
            related = rule.of == "anyone" or (rule.of == "friend") == (holder.id in own)
            if related and (there or rule.always or rule.label):
                yield rule, holder.id


def _dropping(game: Game, moment: Moment) -> bool:
    health = game.fighters[moment.it].health
    return health.state is State.ACTIVE and moment.sums["wounds"] >= max(1, health.wounds)


def _failed(moment: Moment, color: str) -> bool:
    return any(not (die.passed or die.first) for die in getattr(moment.dice, color, ()))


def _round_start(game: Game, moment: Moment, *, first: bool = False) -> bool:
    battle = game.battle_of(moment.it)
    return not battle or (not battle.acted and (battle.round == 1 or not first))


def _ransacked(game: Game, _: Moment) -> bool:
    found = sum(side.loot.relics for side in game.live.sides)
    return bool(found >= ROWS["Scorched Stores: Loot"].data["most"])


_WORKED_OUT: dict[str, Callable[[Game, Moment], bool]] = {
    "wounding": lambda _, moment: moment.sums["wounds"] > 0,
    "dropping": _dropping,
    "failed red": lambda _, moment: _failed(moment, "red"),
    "failed blue": lambda _, moment: _failed(moment, "blue"),
    "deploying": lambda game, moment: _round_start(game, moment, first=True),
    "round start": _round_start,
    "unrolled": lambda _, moment: "pass" in moment.flags,
    "creeping": lambda game, _: bool(game.live.edge),
    "ransacked": _ransacked,
}
"""The words that follow from how things stand. A moment is given all others as it is made."""


def _of_weapon(holder: Fighter, weapon: Weapon | None, rule: Rule, what: str) -> bool:
    if weapon is None:
        return False
    if what == "listed":
        listed = profiles.listed(weapon)
        return not listed or (listed.might, listed.skill) == (weapon.might, weapon.skill)
    if what == "crafted":
        return bool(already_crafted(holder))
    if what == "pair":
        return sum(each.name == weapon.name for each in holder.weapons) > 1
    if what == "tied" or what in ROWS[rule.name].data.get("options", ()):
        ties = holder.ties_of(rule.name)
        return any(tie.weapon == weapon.name and what in ("tied", tie.option) for tie in ties)
    return what == weapon.name or what in weapon.keywords


def _of_fighter(game: Game, moment: Moment, rule: Rule, me: int, who: int, what: str) -> bool:
    fighter, battle = game.fighters[who], game.battle_of(who)
    if what == "self":
        return who == me
    if what == "foe":  # outside a battle, whoever is attacked is one
        return battle.side_of(who) != battle.side_of(me) if battle else who != me
    if what == "kin":
        return any(each.id == who for each in game.kin(game.fighters[me]))
    if what == "sided":
        return bool(battle and battle.side_of(who) is not None)
    if what == "handler":
        return game.fighters[me].follows(fighter)
    if what in ("fresh", "acting"):
        now = battle and battle.acting
        return not battle or bool(now and now.fighter_id == who and (now.fresh or what != "fresh"))
    if what == "entered":
        return fighter.entered(rule.name)
    if what == "untried":
        return not fighter.tagged(USED, rule.name)
    if what.startswith("#"):
        return any((t.name, t.label, t.by) == (rule.name, what[1:], me) for t in fighter.tags)
    return fighter.is_(what)
