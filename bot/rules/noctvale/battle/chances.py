"""The exact odds of a check or an attack, with the rows that play would read.

A step of a few dice is played by the engine itself, in every way. The two pools are too large for
that, so `odds.py` counts them, from the verbs of the rules that hold.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from bot.errors import UserError
from bot.rules.events import Event, event
from bot.rules.noctvale import odds
from bot.rules.noctvale.attack import NO_DICE, Attack
from bot.rules.noctvale.attributes import Attribute, Die, check_chance
from bot.rules.noctvale.battle import (
    checks,
    engine,
    guards,
    moments,
    rolling,
    stages,
    strikes,
    triggers,
    ways,
)
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Cast, Check, Strike
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.combat import Gate, Handful, Hits, Passage, Pool
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.odds import Change, Changes
from bot.rules.noctvale.rows import On, Op, Rule

_VERBS = engine
"""Loading it gives the rows their verbs."""
_BOOKKEEPING = {"note", "untag", "clear", "remind", "say"}
_MISSED = Handful((Die(1, 0),), (Die(1, 0),))
"""Stands in for the dice, so that a rule which waits for a miss is found."""
_NO_POOL = Pool(0, 0)
_BODY = (Attribute.MIGHT, Attribute.SKILL)


@dataclass(slots=True)
class Effects:
    """By name. Those left out are choices, or come before or after what is counted."""

    counted: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    mishap: bool = False
    """Two 1s do more than fail, which is left out."""
    strays: bool = False
    """It goes off somewhere even if its roll fails, which is left out too."""

    def count(self, *names: str) -> None:
        self.counted += [each for each in dict.fromkeys(names) if each not in self.counted]
        self.left_out = [each for each in self.left_out if each not in names]

    def leave(self, *names: str) -> None:
        known = self.counted + self.left_out
        self.left_out += [each for each in dict.fromkeys(names) if each not in known]

    def count_told(self, told: Iterable[object]) -> None:
        changes = ("effect.adds", "effect.sets")
        self.count(*(e["name"] for e in told if isinstance(e, Event) and e.code in changes))

    def count_shifts(self, fighter: Fighter, *attributes: Attribute | None) -> None:
        self.count(*(each.rule.name for each in fighter.shifts if each.attribute in attributes))


@dataclass(frozen=True, slots=True)
class CheckOdds:
    value: int
    chance: Fraction
    with_reroll: Fraction
    """If a failure is rerolled, unless an effect has already done so."""
    effects: Effects


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """All but `works` suppose that any primer or casting roll has passed."""

    works: Fraction
    effects: Effects
    stopped: Fraction = Fraction()
    """The chance that the target wards it off or resists it. The other numbers allow for this."""
    pool: Pool = _NO_POOL
    defence: Pool | None = None
    remarks: tuple[Event, ...] = ()
    chances: Sequence[Fraction] = ()
    """Of 0, 1, 2… unblocked hits."""
    wounds: Fraction = Fraction()
    """The mean that those hits deal."""
    by_state: Mapping[State, Fraction] = field(default_factory=dict)


def of_check(game: Game, move: Check) -> CheckOdds:
    fighter, effects = game.fighter(move.fighter_id), Effects()
    game = _narrowed(game, [fighter], move.facts)
    effects.count_shifts(fighter, move.attribute)

    chance = rerolled = Fraction()
    for share, made, play in ways.every(game, lambda play: checks.roll_typed(play, move)):
        effects.count_told(play.events)
        if made.passed:
            chance += share
        elif made.die and not made.die.first:
            rerolled += share * check_chance(made.die.bonus)
    return CheckOdds(made.value, chance, chance + rerolled, effects)


def of_attack(
    game: Game, move: Strike | Cast, target: Fighter | None, guard: Guard
) -> tuple[Attack, AttackOdds]:
    """A pool over the cap is cut in the deadliest way."""
    fighter, effects = game.fighter(move.fighter_id), Effects()
    game = _narrowed(game, [fighter, target or fighter], move.facts)
    made = strikes.plan(game, strikes.with_aim(fighter, move), target)
    if fault := triggers.barred(game, stages.of_attacker(On.ACTION, made)):
        raise UserError(fault)
    effects.count_told(made.attack_remarks)
    found = AttackOdds(_works(game, made, move, effects), effects)
    if target:
        found = replace(found, stopped=_stopped(game, made, effects))
    if made.pool:
        effects.count_shifts(fighter, *_BODY, made.hits_with)
        found = _with_hits(game, made, guard, found)
    if made.pool and target:
        found = _with_wounds(game, made, found)
    for on in (On.ACTION, On.ATTACKED):
        rules = _holding(game, stages.of_attacker(on, made))
        effects.leave(*(r.name for r in rules if {op.verb for op in r.ops} - _BOOKKEEPING))
    effects.mishap = made.scripted and bool(_holding(game, stages.of_attacker(On.MISHAP, made)))
    effects.strays = made.strays and bool(made.gate)
    return made, found


def _narrowed(game: Game, parties: list[Fighter], facts: Collection[str]) -> Game:
    """Less the campaign's bystanders, who would be searched for rules at each of many throws."""
    near = {each.id for party in parties for each in game.kin(party)}
    near.update(game.battle.fighter_ids if game.battle else ())

    def reaches(fighter: Fighter) -> bool:
        rules = (rule for found in fighter.bearing.rules.values() for rule in found)
        return any(r.of in ("foe", "anyone") and set(r.facts) & set(facts) for r in rules)

    kept = {key: f for key, f in game.fighters.items() if key in near or (facts and reaches(f))}
    return replace(game, fighters=kept)


def _works(game: Game, made: Attack, move: Strike | Cast, effects: Effects) -> Fraction:
    """The chance of its primer or casting roll."""
    gate, fighter = made.gate, game.fighters[made.attacker_id]
    if not (gate and isinstance(move, Cast) and move.spell.domain):
        return gate.chance if gate else Fraction(1)
    effects.count_shifts(fighter, move.spell.domain.attribute)

    def first(play: Play) -> Gate:
        at = triggers.fire(play, stages.of_attacker(On.CASTING, made))
        return replace(gate, faces=tuple(sorted(checks.faces(play, at, 2))))

    rolls: dict[Gate, Fraction] = defaultdict(Fraction)
    for share, rolled, _ in ways.every(game, first):
        rolls[rolled] += share
    works = Fraction()
    for rolled, chance in rolls.items():
        for share, last, play in ways.every(game, partial(rolling.settled, made=made, gate=rolled)):
            works += chance * share * (last.passage is Passage.WORKS)
            effects.count_told(play.events)
        _leave_choices(game, stages.cast_rolled(replace(made, gate=rolled)), effects)
    return works


def _stopped(game: Game, made: Attack, effects: Effects) -> Fraction:
    """By a ward, or by the check that a spell with no Strike Pool allows."""
    meets = partial(stages.of_target, On.MEETS, made)
    effects.count(*(rule.name for rule in _holding(game, meets()) if not rule.choice))
    _leave_choices(game, meets(), effects)
    casts = [] if made.pool else _holding(game, stages.of_attacker(On.CAST, made))
    effects.leave(*(rule.name for rule in casts if "pass" in rule.branches))  # no pass stops it
    resists = [op for r in casts for op in r.ops if op.verb == "check" and "pass" not in r.branches]

    def step(play: Play) -> bool:
        if triggers.fire(play, meets()).flags.keys() & {"void", "stray"}:
            return True
        for attribute, *words in (op.args for op in resists if op.subject == "other"):
            at = checks.moment(play.fighters[made.target_id], attribute, words, made.facts)
            return checks.roll(play, at, Attribute(attribute)).passed
        return False

    stopped = Fraction()
    for share, stops, play in ways.every(game, step):
        stopped += share * stops
        effects.count_told(play.events)
    return stopped


def _with_hits(game: Game, made: Attack, guard: Guard, found: AttackOdds) -> AttackOdds:
    assert made.pool
    effects, rolled = found.effects, stages.of_attacker(On.ROLLED, made)
    count = partial(
        odds.unblocked_hits,
        to_hit=made.to_hit,
        lowest_critical=made.lowest_critical,
        red_defence=(),
        blue_defence=(),
        to_attack=_changes(game, rolled, effects),
    )
    if made.target_id:
        plan = guards.plan(game, made, guard)
        effects.count_told(plan.remarks)
        effects.count_shifts(game.fighters[made.target_id], *_BODY, Attribute.DEFENSE)
        parry, spares = plan.parries and bool(plan.blue), {"dodge": plan.dodge, "shove": plan.shove}
        count = partial(
            count,
            red_defence=plan.red,
            blue_defence=plan.blue,
            parry=parry,
            dodge=plan.dodge,
            shove=plan.shove,
            to_defence=_changes(game, stages.of_target(On.DEFENDED, made), effects),
        )
        remarks = (
            *plan.remarks,
            *[event("defence.parries")] * parry,
            event("defence.spares", **spares),
        )
        found = replace(found, defence=Pool(len(plan.red), len(plan.blue)), remarks=remarks)
    by_split = {pool: count(pool) for pool in made.pool.splits}
    pool = max(by_split, key=lambda each: sum(n * p for n, p in enumerate(by_split[each])))
    chances = [(1 - found.stopped) * chance for chance in by_split[pool]]
    chances[0] += found.stopped
    return replace(found, pool=pool, chances=chances)


def _changes(game: Game, at: Moment, effects: Effects) -> Changes:
    """What is done to a pool once it is down, in order."""
    changes: list[Change] = []
    at.dice = _MISSED
    for rule in _holding(game, at):
        if rule.choice or any(op.verb not in ("reroll", "upgrade") for op in rule.ops):
            effects.leave(rule.name)
        else:
            effects.count(rule.name)
            changes += map(_change, rule.ops)
    return tuple(changes)


def _change(op: Op) -> Change:
    if op.verb == "upgrade":
        return Change(upgrades=True)
    many, colour, which = op.args
    return Change(many, colour, which)


def _with_wounds(game: Game, made: Attack, found: AttackOdds) -> AttackOdds:
    mean = Fraction()
    by_state: dict[State, Fraction] = defaultdict(Fraction)
    for hits, chance in ((n, p) for n, p in enumerate(found.chances) if p):
        landed = replace(made, hits_on_the_table=Hits(0, 0, hits), defence=NO_DICE)
        step = partial(_suffered, made=landed, effects=found.effects)
        for share, (wounds, health), _ in ways.every(game, step):
            mean += chance * share * wounds
            by_state[health.state] += chance * share
    return replace(found, wounds=mean, by_state=dict(by_state))


def _suffered(play: Play, made: Attack, effects: Effects) -> tuple[int, Health]:
    """The Wounds that so many hits deal, and how they leave a target that takes up no choice."""
    _leave_choices(play, stages.damage(On.DAMAGE, made), effects)
    at, old = triggers.fire(play, stages.damage(On.DAMAGE, made)), play.fighters[made.target_id]
    effects.count_told(at.told)
    wounds = at.sums["wounds"]
    left = replace(made, wounds=wounds).leaves(old.health, old.value(Attribute.WOUNDS))
    if instead := old.bearing.becomes.get(left.state):
        effects.count(instead[1])
    play.put(replace(old, health=Health(1) if "spared" in at.flags else old.settled(left)))
    after = stages.damage(On.DAMAGED, made, wounds)
    for rule, me in moments.holding(play, after):
        was = play.fighters[old.id].health
        triggers.run(play, after, rule, me)
        if play.fighters[old.id].health != was:
            effects.count(rule.name)
        else:
            effects.leave(rule.name)
    return wounds, play.fighters[old.id].health


def _holding(game: Game, at: Moment) -> Collection[Rule]:
    return [rule for rule, _ in moments.holding(game, at)]


def _leave_choices(game: Game, at: Moment, effects: Effects) -> None:
    effects.leave(*(rule.name for rule, _ in triggers.choices(game, at)))
