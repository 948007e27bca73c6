"""How play moves on by itself: activations begin and end, and rounds turn over."""

from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.battle import Activation, Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.throw import Throw
from bot.rules.dice import Dice
from bot.rules.noctvale import rounds
from bot.rules.noctvale.attributes import PASS_MARK, Attribute, roll_check
from bot.rules.noctvale.effects import Condition, Lasts
from bot.rules.noctvale.gear import Weapon
from bot.services.noctvale.battle import condition, field
from bot.services.scope import Scope
from bot.storage.ids import id_at


def store(scope: Scope, battle: Battle) -> Battle:
    """Keeps the battle a step on, which outdates the buttons already drawn."""
    news = battle.news[: limits.NOTE]
    waiting = open_attacks(scope, battle)
    return scope.put(replace(battle, step=battle.step + 1, news=news, open_attacks=waiting))


def open_attacks(scope: Scope, battle: Battle) -> tuple[int, ...]:
    """Those that hold up play. One whose buttons have expired no longer does."""
    oldest = id_at(scope.now - limits.BUTTON_LIFE)
    return tuple(each for each in battle.open_attacks if each >= oldest)


def require_no_open_attack(scope: Scope, battle: Battle) -> None:
    """For whatever would move play on."""
    if open_attacks(scope, battle):
        raise UserError("An attack is still open. Finish it first: /battle show posts its card.")


def wield(weapon: Weapon) -> str:
    """The key of the move that attacks with a weapon."""
    return f"weapon:{weapon.name}"


def must_test(scope: Scope, battle: Battle, fighter: Fighter) -> bool:
    """Whether its activation starts with a check of its nerve."""
    routing = field.routing(scope, battle, battle.side_of(fighter.id))
    return routing or Condition.BROKEN in fighter.conditions


def activate(scope: Scope, battle: Battle, fighter: Fighter) -> Battle:
    """Begins an activation, with whatever is rolled at its start."""
    side = battle.side_of(fighter.id)
    actions = 1 if fighter.handler or fighter.id in battle.risen else rounds.ACTIONS
    begun = replace(
        battle.with_side(side, replace(battle.sides[side], passed=False)),
        turn=side,
        acted=(*battle.acted, fighter.id),
        activation=Activation(fighter.id, wield(fighter.weapon_in_hand), left=actions),
        nearby=(),
    )
    scope.put(begun)
    news = []
    if not fighter.handler and must_test(scope, battle, fighter):
        news.append(_test_nerve(scope, battle, fighter))
    news += condition.upkeep(scope, scope.need(Fighter, fighter.id))
    return store(scope, replace(scope.need(Battle, battle.id), news=" ".join(news)))


def settle(scope: Scope, battle: Battle) -> Battle:
    """Ends an activation that has nothing left in it, and then a round that has nobody left."""
    if not battle.live or open_attacks(scope, battle):
        return battle
    if now := battle.activation:
        fighter = scope.need(Fighter, now.fighter_id)
        able = rounds.can_activate(fighter.state) and fighter.id not in battle.escaped
        return battle if now.left > 0 and able else end_activation(scope, battle)
    side = field.to_act(scope, battle)
    if side is None:
        return next_round(scope, battle)
    return battle if side == battle.turn else store(scope, replace(battle, turn=side))


def end_activation(scope: Scope, battle: Battle) -> Battle:
    """The fighter's companions act next, and then the turn passes."""
    assert battle.activation
    fighter = scope.need(Fighter, battle.activation.fighter_id)
    condition.wind_down(scope, fighter)
    friends = field.on_field(battle, field.roster(scope, battle, battle.turn))
    handler = next((f for f in friends if fighter.follows(f)), fighter)
    for companion in field.companions(friends, handler):
        if companion.id not in battle.acted:
            return settle(scope, activate(scope, battle, companion))
    return settle(scope, store(scope, replace(battle, activation=None, turn=1 - battle.turn)))


def next_round(scope: Scope, battle: Battle) -> Battle:
    """Ends this round's effects, and hands out initiative and Pass tokens."""
    rested = [fighter.outlasting(Lasts.ROUND) for fighter in field.everyone(scope, battle)]
    scope.record(Topic.FIGHTER, f"Round {battle.round} ended", *rested)
    fresh = replace(battle, round=battle.round + 1, acted=(), risen=(), nearby=())
    counts = [len(field.ready(scope, fresh, side)) for side in (0, 1)]
    first, news = rounds.goes_first(counts, battle.initiative), battle.news
    if battle.round == 0 and counts[0] == counts[1]:
        dice = _Watched(scope.dice, [])
        totals = rounds.roll_off(dice)[-1]
        first = totals.index(max(totals))
        news = f"{battle.sides[first].retinue} won the roll-off, {max(totals)} to {min(totals)}."
        scope.log(None, "Roll-off", Throw(tuple(dice.faces), "", news))
    for index, side in enumerate(battle.sides):
        tokens = rounds.pass_tokens(counts, index)
        fresh = fresh.with_side(index, replace(side, activations=counts[index], overwatch=tokens))
    return store(scope, replace(fresh, initiative=first, turn=first, news=news))


def _test_nerve(scope: Scope, battle: Battle, fighter: Fighter) -> str:
    broken = Condition.BROKEN in fighter.conditions
    friends = [scope.need(Fighter, each) for each in battle.nearby if each != fighter.id]
    led, fearless = any(each.has("Leader") for each in friends), fighter.has("Fearless")
    bonus = 0 if broken else rounds.morale_bonus(len(friends), leader=led, fearless=fearless)
    will = fighter.value(Attribute.WILL)
    die = roll_check(scope.dice, will + bonus)
    verdict = "Pass" if die.passed else "Fail"
    scope.log(fighter, "Morale", Throw((die.face,), f"Wi {will} {bonus:+}", verdict))
    others = tuple(each for each in fighter.conditions if each is not Condition.BROKEN)
    tested = replace(fighter, conditions=others if die.passed else (*others, Condition.BROKEN))
    field.save(scope, f"{fighter.name}: morale, {verdict}", tested, by_dice=True)
    outcome = ("rallies" if broken else "holds") if die.passed else "is Broken, and only flees"
    working = f"🎲 {die.face} + Will {will}" + (f" + {bonus}" if bonus else "")
    return f"Morale: {working} vs {PASS_MARK}, {verdict}. {fighter.name} {outcome}."


@dataclass(frozen=True, slots=True)
class _Watched:
    """Dice that keep their faces, for the log."""

    dice: Dice
    faces: list[int]

    def roll(self, sides: int) -> int:
        self.faces.append(self.dice.roll(sides))
        return self.faces[-1]
