"""A moment of play, and which rules of which fighters hold in it."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from bot.rules.events import Event
from bot.rules.noctvale import profiles
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.bearing import FAR
from bot.rules.noctvale.combat import Handful
from bot.rules.noctvale.effects import USED
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Weapon
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import ROWS, Atom, Group, On, Row, Rule

_REACHING = {rule.on for row in ROWS.values() for rule in row.rules if rule.of in FAR}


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
    sums: Counter[str] = field(default_factory=Counter)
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


def candidates(game: Game, moment: Moment) -> list[tuple[Rule, int]]:
    """By rank, and before their conditions are tried."""
    on, it = moment.on, game.fighters.get(moment.it)  # a helper need not be named
    own = it.bearing.rules.get(on, ()) if it else ()
    found = [(rule, moment.it) for rule in own if rule.of == "self"]
    if other := game.fighters.get(moment.other):
        found += [(r, other.id) for r in other.bearing.rules.get(on, ()) if r.of == "other"]
    if moment.spell:
        caster = moment.made.attacker_id if moment.made else moment.it
        roles = [
            role for role, who in (("self", moment.it), ("other", moment.other)) if who == caster
        ]
        its = (r for r in moment.spell.rules if r.on is on and not r.label and r.of in roles)
        found += [(rule, caster) for rule in its if caster in game.fighters]
    if game.battle and game.battle.scenario and (battle := game.battle_of(moment.it)):
        shared = (rule for row in battle.rows for rule in row.rules if rule.on is on)
        holders = ((rule, moment.other if rule.of == "other" else moment.it) for rule in shared)
        found += [(rule, me) for rule, me in holders if me in battle.fighter_ids]
    if it and on in _REACHING:
        found += _far(game, moment, it)
    return sorted(found, key=lambda pair: pair[0].rank) if found[1:] else found


def holds(game: Game, moment: Moment, rule: Rule, me: int, *, suppose: bool = False) -> bool:
    if rule.needs and not (suppose or rule.needs.issubset(moment.facts)):
        return False

    def test(atom: Atom) -> bool:
        if atom.subject == "?":
            return (suppose and atom.wanted) or atom.name in moment.facts
        if not atom.subject:
            return _is_so(game, moment, atom.name)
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


def _far(game: Game, moment: Moment, it: Fighter) -> Iterator[tuple[Rule, int]]:
    battle, own = game.battle_of(it.id), None
    for holder in game.among(battle.fighter_ids) if battle else game.fighters.values():
        for rule in holder.bearing.far.get(moment.on, ()):
            own = own or {each.id for each in game.kin(it)}
            there = holder.state is State.ACTIVE and not (battle and holder.id in battle.escaped)
            related = rule.of == "anyone" or (rule.of == "friend") == (holder.id in own)
            if related and (there or rule.always or rule.label):
                yield rule, holder.id


def _is_so(game: Game, moment: Moment, word: str) -> bool:
    if word == "wounding":
        return moment.sums["wounds"] > 0
    if word == "dropping":
        health = game.fighters[moment.it].health
        return health.state is State.ACTIVE and moment.sums["wounds"] >= max(1, health.wounds)
    if word in ("failed red", "failed blue"):
        dice = getattr(moment.dice, word.removeprefix("failed "), ())
        return any(not (die.passed or die.first) for die in dice)
    if word in ("deploying", "round start"):
        battle = game.battle_of(moment.it)
        return not battle or (not battle.acted and (battle.round == 1 or word != "deploying"))
    if word == "unrolled":
        return "pass" in moment.flags
    if word == "creeping":
        return bool(game.live.edge)
    if word == "ransacked":
        found = sum(side.loot.relics for side in game.live.sides)
        return bool(found >= ROWS["Scorched Stores: Loot"].data["most"])
    return word in moment.words


def _of_weapon(holder: Fighter, weapon: Weapon | None, rule: Rule, what: str) -> bool:
    if weapon is None:
        return False
    if what == "listed":
        listed = profiles.listed(weapon)
        return not listed or (listed.might, listed.skill) == (weapon.might, weapon.skill)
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
    if what == "untried":
        return not fighter.tagged(USED, rule.name)
    if what.startswith("#"):
        return any((t.name, t.label, t.by) == (rule.name, what[1:], me) for t in fighter.tags)
    return fighter.is_(what)
