"""Which facts from the table would change a move. A card asks for these, and for no others."""

from collections.abc import Iterator, Sequence
from functools import cache

from bot.rules.fields import NOBODY
from bot.rules.noctvale import rows
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import checks, moments, moves, stages, strikes, turns, uses
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Move
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.rows import ROWS, On, Rule

_ANY_ROLL = ("failed", "narrow", "one")
_NAMED = {moves.Help: "Help", moves.Recover: "Recover"}


def asked(game: Game, move: Move, targets: tuple[Fighter, ...] = ()) -> list[str]:
    """For a move that has no target yet, those that matter against any of `targets`."""
    found = [
        fact
        for at in _moments(game, move, targets)
        for fact in _wanted(game, at)
        if fact != rows.STONES or at.it == _speaker(game, move)
    ]
    if isinstance(move, moves.Use):
        later = ROWS[rows.USES[move.key].name].rules
        found += [fact for rule in later if rule.on is On.PERFORMED for fact in rule.facts]
    if isinstance(move, moves.Strike) and not move.weapon.kind.shoots:
        found += ["charged"] * any(_minds_a_charge(game, move.fighter_id, e) for e in targets)
    known = _known(game, move)
    return [fact for fact in dict.fromkeys(found) if fact not in known]


def _speaker(game: Game, move: Move) -> int:
    """The fighter whose player is asked."""
    if isinstance(move, moves.Answer):
        return game.attacks[move.attack_id].target_id
    return getattr(move, "fighter_id", NOBODY)


def _minds_a_charge(game: Game, fighter_id: int, target: Fighter) -> bool:
    """Whether an effect of either fighter's would roll for it."""
    if not (target.bearing.rows or game.fighters[fighter_id].bearing.rows):
        return False
    at = uses.action(fighter_id, rows.USES["Charge"], target.id)
    return any(rule.branches for rule, _ in moments.holding(game, at))


def _known(game: Game, move: Move) -> list[str]:
    if isinstance(move, moves.Answer):  # the attacker has already said
        return [*game.attacks[move.attack_id].facts, "charged"]
    if not isinstance(move, moves.Action):
        return []
    battle = game.battle_of(move.fighter_id)
    late = battle and battle.acting and battle.acting.left < 2
    seen = strikes.seen(game.fighters[move.fighter_id])
    return seen + [*strikes.CHARGING] * bool(late and "charged" not in seen)


def _wanted(game: Game, at: Moment) -> Iterator[str]:
    for rule, me in moments.candidates(game, at, _asks):
        if moments.holds(game, at, rule, me, suppose=True):
            for facts, plain in _alternatives(rule):
                if not moments.holds(game, at, plain, me):
                    yield from (each for each in facts if _is_possible(game, at, each))


def _asks(rule: Rule) -> bool:
    return rule.asks_of("?") and not (rule.quiet or rule.bars)


@cache
def _alternatives(rule: Rule) -> list[tuple[list[str], Rule]]:
    """For each condition with facts: those, and a rule that holds if it is met without them."""
    return [
        (facts, replace(rule, terms=(tuple(a for a in term if a.subject != "?"),)))
        for term in rule.terms
        if (facts := [atom.name for atom in term if atom.subject == "?"])
    ]


def _is_possible(game: Game, at: Moment, fact: str) -> bool:
    """No friend can be near, if the bot sees none on the field."""
    if fact not in ("friend near", "caster near") or not game.battle_of(at.it):
        return True
    friends = game.on_field(game.friend_ids(game.fighters[at.it]))
    others = [each for each in friends if each.id not in (at.it, at.other)]
    return any(fact == "friend near" or each.is_("Caster") for each in others)


def _moments(game: Game, move: Move, targets: tuple[Fighter, ...]) -> Iterator[Moment]:
    if isinstance(move, moves.Answer):
        made = game.attacks[move.attack_id]
        if made.target_id in game.fighters and isinstance(move, moves.Defend | moves.Apply):
            yield from _of_target(game, made, defends=isinstance(move, moves.Defend))
    elif isinstance(move, moves.Activate):
        fighter = game.fighters[move.fighter_id]
        if turns.must_test(game, fighter):
            yield from _check(checks.moment(fighter, Attribute.WILL, (), ()))
        yield (at := Moment(On.ACTIVATE, fighter.id))
        for rule, _ in moments.holding(game, at, suppose=True):
            yield from _checks_in(fighter, rule)
    elif isinstance(move, moves.Check):
        yield from _check(
            checks.moment(game.fighters[move.fighter_id], move.attribute, (), move.facts)
        )
    elif isinstance(move, moves.Action):
        whom: Sequence[Fighter | None] = game.among(move.target_ids) or targets or [None]
        if isinstance(move, moves.Strike | moves.Cast):
            yield from _of_attack(game, move, whom)
        else:
            yield from (at for target in whom for at in _of_action(game, move, target))


def _of_attack(
    game: Game, move: moves.Strike | moves.Cast, whom: Sequence[Fighter | None]
) -> Iterator[Moment]:
    unaimed = strikes.sketch(game.fighters[move.fighter_id], move, None)
    for target in whom:
        made = replace(unaimed, target_id=target.id if target else 0)
        yield stages.of_attacker(On.ACTION, made)
        if isinstance(move, moves.Cast) and move.spell.domain:
            yield stages.of_attacker(On.CASTING, made, move.spell.domain.attribute)
            yield stages.of_attacker(On.CAST_ROLLED, made, *_ANY_ROLL)
        if isinstance(move, moves.Strike) or move.spell.profile:
            yield from (stages.of_attacker(on, made) for on in (On.POOL, On.ATTACKED))
        if target and target.owner_id in game.automatic:  # nobody will ask its player
            yield from _of_target(game, made, defends=True)


def _of_action(game: Game, move: moves.Action, target: Fighter | None) -> Iterator[Moment]:
    fighter, other = game.fighters[move.fighter_id], target.id if target else 0
    if isinstance(move, moves.Use):
        rule = rows.USES[move.key]
        if rule.cost:
            yield (at := uses.action(fighter.id, rule, other))
            for each, me in moments.holding(game, at):  # as a Charge brings on a Sanity check
                yield from _checks_in(target if target and me == fighter.id else fighter, each)
        yield from _checks_in(fighter, rule)
    elif isinstance(move, moves.Hurl):
        yield Moment(On.HURLED, fighter.id, other)
    elif word := _NAMED.get(type(move)):
        yield from _check(Moment(On.CHECK, fighter.id, other, {word}))


def _of_target(game: Game, made: Attack, *, defends: bool) -> Iterator[Moment]:
    if defends:
        yield stages.of_target(On.DEFENCE, made)
    row, target = stages.spell_of(made), game.fighters[made.target_id]
    for rule in (each for each in (row.rules if row else ()) if each.on in (On.CAST, On.MEETS)):
        yield from _checks_in(target, rule)
    for rule, _ in moments.holding(game, stages.of_target(On.MEETS, made)):
        yield from _checks_in(target, rule)


def _checks_in(fighter: Fighter, rule: Rule) -> Iterator[Moment]:
    for op in (each for each in rule.ops if each.verb == "check"):
        yield from _check(checks.moment(fighter, op.args[0], op.args[1:], ()))


def _check(at: Moment) -> Iterator[Moment]:
    yield at
    yield replace(at, on=On.CHECKED, words={*at.words, *_ANY_ROLL})
