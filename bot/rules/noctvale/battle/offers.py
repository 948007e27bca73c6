"""What a player may do now. Cards draw their controls from this, so none is refused."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bot.rules.noctvale.attack import MOST_TARGETS, Attack, Gang, Order, Stage
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import attacks, moves, stages, strikes, triggers, turns, uses
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Move
from bot.rules.noctvale.battle.state import Activation, Earned, Game
from bot.rules.noctvale.combat import POOL_CAP, Handful
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import UNARMED, Keyword
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import USES, On

_HURLS = {"hurl:might": Attribute.MIGHT, "hurl:skill": Attribute.SKILL}
_Aimed = moves.Action | moves.Catch | moves.Cleave


@dataclass(slots=True)
class Offer:
    """A move, which may still need its targets."""

    move: Move
    key: str = ""
    """Its value in a menu. Menus stay posted, so a key never changes."""
    targets: tuple[Fighter, ...] = ()
    several: bool = False
    needs_target: bool = False
    most: int = MOST_TARGETS
    """How many targets, if several."""

    @property
    def heights(self) -> range:
        """Those that it can be given, in inches."""
        move = self.move
        return range(1, USES[move.key].height + 1 if isinstance(move, moves.Use) else 1)

    @property
    def needs_height(self) -> bool:
        return isinstance(self.move, moves.Use) and USES[self.move.key].needs_height

    @property
    def chooses_target(self) -> bool:
        """Whether anyone but its own fighter could be its target."""
        return any(each.id != getattr(self.move, "fighter_id", 0) for each in self.targets)


def legal(game: Game) -> list[Move]:
    """Every move that play waits for, each with one target or none, and with no extras."""
    found: list[Move] = []
    for offer in offers(game):
        move = offer.move
        if isinstance(move, moves.Cast) and not (move.spell.domain and move.spell.difficulty):
            continue
        if not offer.needs_target:
            found.append(move)
        if isinstance(move, _Aimed):
            found += [replace(move, target_ids=(each.id,)) for each in offer.targets]
    return found


def offers(game: Game) -> list[Offer]:
    battle = game.battle
    if battle and not battle.live:
        return [] if battle.over else [Offer(moves.BEGIN)]
    if battle is None or battle.open_attacks:
        waiting = (
            game.attacks.values() if battle is None else map(game.attacks.get, battle.open_attacks)
        )
        return [offer for made in waiting if made and made.is_open for offer in _open(game, made)]
    if now := battle.acting:
        return list(_actions(game, now))
    if battle.earned:
        return [*_earned(game, battle.earned[0]), Offer(moves.DECLINE)]
    if (side := game.to_act()) is None:
        return [Offer(moves.NEXT_ROUND)]
    ready = [Offer(moves.Activate(each.id)) for each in game.ready(side)]
    return ready + [Offer(moves.PASS)] * turns.may_pass(game)


def any_time(game: Game, fighter: Fighter) -> list[Offer]:
    """What a fighter may use without an activation, whoever's turn it is."""
    found = uses.options(game, fighter)
    return [_use(fighter, each) for each in found if not uses.needs_activation(each.rule)]


def answers(made: Attack) -> Iterator[moves.Answers]:
    """What can be done about an attack, judged from it alone. Each stands for its kind."""
    rolled, defended = made.stage is Stage.ROLLED, made.stage is Stage.DEFENDED
    if made.stage is Stage.SPLITTING and made.pool:
        yield from (moves.Split(made.id, each.red) for each in made.pool.splits)
    if made.stage is Stage.ASTRAY:
        yield moves.Catch(made.id)
    yield from (moves.Invoke(made.id, ask.fighter_id, ask.key) for ask in made.asks)
    if made.waits_for_attacker:
        yield moves.Invoke(made.id, made.attacker_id)
    elif rolled and made.target_id:
        yield moves.Defend(made.id)
    elif defended:
        yield moves.Apply(made.id)
    if defended:
        yield from _reroll(made, made.defence, defence=True)
    if made.dice and (rolled or made.is_reopened):
        yield from _reroll(made, made.dice, defence=False)
        if made.target_id:
            room = len(made.dice.all) < POOL_CAP
            yield moves.AddDice(made.id, *(1, 0) if room else (-1, 0) if made.dice.red else (0, -1))
    if made.repeats:
        yield moves.Again(made.id)
    if made.offers_cleave:
        yield moves.Cleave(made.id)
    if made.stage is Stage.OVER and made.defence and made.after:
        yield moves.Reopen(made.id)
    if made.is_open and made.stage is not Stage.CASTING:
        yield moves.Drop(made.id)


def extras(game: Game, offer: Offer, picked: Collection[str] = ()) -> list[str]:
    """The keys of what an attack can have added, given those that are already picked."""
    move, now = offer.move, game.live.acting
    if offer.heights:
        return [f"height:{each}" for each in offer.heights]
    if isinstance(move, moves.Cast):
        return ["cover", "close"] if move.spell.profile else []
    if not (isinstance(move, moves.Strike) and now) or move.order.mercy:
        return []
    fighter, weapon = game.fighters[move.fighter_id], move.weapon
    throws = Keyword.THROWN in weapon.keywords and not weapon.kind.shoots
    found = ["throw"] * (throws and not strikes.unable_to_strike(fighter, weapon, thrown=True))
    if weapon.kind.shoots or (found and "throw" in picked):
        volley = ["volley"] * (Keyword.VOLLEY in weapon.keywords)
        return [
            *found,
            *["aim"] * (now.left > 1 and not fighter.tagged("aiming")),
            "cover",
            "close",
            *volley,
        ]
    seconds = dict.fromkeys(f"offhand:{each.name}" for each in strikes.offhands(fighter, weapon))
    return [*found, "gang-red", "gang-blue", *seconds]


def allowed(game: Game, offer: Offer, picked: Collection[str]) -> list[str]:
    """Those of the picked extras that go together. Of two that cannot, the first is kept."""
    keys = [key for key in extras(game, offer, picked) if key in picked]
    sorts = {key.partition(":")[0].partition("-")[0]: key for key in reversed(keys)}
    return [key for key in keys if key in sorts.values()]


def taken(game: Game, offer: Offer, ids: tuple[int, ...], picked: Collection[str] = ()) -> Move:
    """The offer's move, on these targets and with these extras."""
    move = offer.move
    if isinstance(move, _Aimed):
        move = replace(move, target_ids=ids)
    keys = allowed(game, offer, picked) if picked else []
    if keys and isinstance(move, moves.Use):
        return replace(move, height=int(keys[0].removeprefix("height:")))
    if not (keys and isinstance(move, moves.Strike | moves.Cast)):
        return move
    order = Order(
        thrown="throw" in keys,
        aim="aim" in keys,
        cover="cover" in keys,
        close_cover="close" in keys,
        volley="volley" in keys,
        gang=next((each for each in Gang if f"gang-{each}" in keys), None),
    )
    if isinstance(move, moves.Cast):
        return replace(move, order=order)
    seconds = strikes.offhands(game.fighters[move.fighter_id], move.weapon)
    offhand = next((each for each in seconds if f"offhand:{each.name}" in keys), None)
    return replace(move, order=order, offhand=offhand)


def _open(game: Game, made: Attack) -> Iterator[Offer]:
    others = (game.attacks.get(each) for each in made.group)
    defended = any(a and a.defence and not (a.dropped or a.is_reopened) for a in others)
    for move in answers(made):
        if isinstance(move, moves.Catch):
            yield Offer(move, targets=tuple(attacks.catchable(game, made)), several=True)
        elif not (defended and _changes_the_pool(move)):
            yield Offer(move)


def _changes_the_pool(move: Move) -> bool:
    return isinstance(move, moves.AddDice) or (isinstance(move, moves.Reroll) and not move.defence)


def _reroll(made: Attack, dice: Handful | None, *, defence: bool) -> list[moves.Reroll]:
    fresh = [index for index, die in enumerate(dice.all if dice else ()) if not die.first]
    return [moves.Reroll(made.id, defence, (index,), "A rule") for index in fresh[:1]]


def _earned(game: Game, earned: Earned) -> Iterator[Offer]:
    fighter = game.fighters[earned.fighter_id]
    if earned.what == "use":
        yield from (
            _use(fighter, e) for e in uses.options(game, fighter) if e.rule.key == earned.key
        )
        return
    others = tuple(each for each in game.within_reach(fighter) if each.id != earned.felled_id)
    if others and not strikes.unable_to_strike(fighter, fighter.weapon_in_hand):
        yield Offer(moves.Cleave(earned.attack_id), targets=others, needs_target=True)


def _actions(game: Game, now: Activation) -> Iterator[Offer]:
    fighter = game.fighters[now.fighter_id]
    active, able = fighter.state is State.ACTIVE, turns.may_go_on(game, now)
    broken, found = active and Condition.BROKEN in fighter.conditions, []
    if able and fighter.state is State.DOWNED and not now.recovered:
        found.append(Offer(moves.Recover(fighter.id)))
    if able and active and not broken:
        found += (each for each in _aimed(game, fighter) if each.targets or not each.needs_target)
        if Condition.BRACED not in fighter.conditions:
            found.append(Offer(moves.Brace(fighter.id)))
        if not fighter.handler and fighter.id not in game.live.neutral_ids:
            at = triggers.foresee(game, Moment(On.ACTION, fighter.id, words={"Loot"}))
            ways = (False,) if "no roll" in at.flags else (False, True)
            found += (Offer(moves.Search(fighter.id, helped=each)) for each in ways)
    yield from (each for each in found if not _is_barred(game, fighter, each.move))
    for option in uses.options(game, fighter) if able else ():
        cost, flees = option.rule.cost, "fleeing" in option.rule.words
        if cost <= now.left and (flees or not (broken and cost)):
            yield _use(fighter, option)
    yield Offer(moves.DECLINE if game.live.earned else moves.END_ACTIVATION)
    if not turns.cannot_escape(game, fighter):
        yield Offer(moves.ESCAPE)


def _use(fighter: Fighter, option: uses.Option) -> Offer:
    rule = option.rule
    move = moves.Use(fighter.id, key=rule.key, height=2 * rule.needs_height)
    key, several = f"use:{rule.key}", rule.most > 1
    return Offer(move, key, option.targets, several, option.needs_target, rule.most)


def _is_barred(game: Game, fighter: Fighter, move: Move) -> bool:
    if isinstance(move, moves.Strike | moves.Cast):
        at = stages.of_attacker(On.ACTION, strikes.sketch(fighter, move, None))
    else:
        at = Moment(On.ACTION, fighter.id, words={move.kind.title()})
    return bool(triggers.barred(game, at))


def _aimed(game: Game, fighter: Fighter) -> Iterator[Offer]:
    """The actions that take a target."""
    me, others, friends = fighter.id, tuple(game.within_reach(fighter)), game.friend_ids(fighter)
    carried = {each.name: each for each in reversed((*fighter.armed, UNARMED))}
    usable = [w for w in reversed(carried.values()) if not strikes.unable_to_strike(fighter, w)]
    for weapon in usable:
        yield Offer(
            moves.Strike(me, weapon=weapon), f"weapon:{weapon.name}", others, weapon.several, True
        )
    for spell in map(strikes.completed, fighter.spells):
        if not (spell.domain and strikes.unable(fighter, spell.domain.attribute)):
            whom, row = attacks.targetable(game, fighter, spell), strikes.row_of(fighter, spell)
            kind = row.data.get("target") if row else None
            aimed = attacks.needs_target(fighter, spell) or bool(spell.profile and not kind)
            several = strikes.takes_several(fighter, spell) if row else spell.several
            cast, most = moves.Cast(me, spell=spell), row and row.data.get("most")
            yield Offer(
                cast, f"spell:{spell.name}", tuple(whom), several, aimed, most or MOST_TARGETS
            )
    fallen = [each for each in others if each.state is not State.ACTIVE]
    yield Offer(moves.Help(me), "help", tuple(f for f in fallen if f.id in friends), False, True)
    yield from _mercy(fighter, [each for each in fallen if each.id not in friends])
    for key, attribute in _HURLS.items():
        if not strikes.unable(fighter, attribute):
            yield Offer(moves.Hurl(me, attribute=attribute), key, others, needs_target=True)


def _mercy(fighter: Fighter, fallen: list[Fighter]) -> Iterator[Offer]:
    for weapon in (fighter.weapon_in_hand, *fighter.armed, UNARMED) if fallen else ():
        whom = tuple(f for f in fallen if not strikes.unable_to_finish(fighter, weapon, f))
        if whom and not weapon.kind.shoots:
            mercy = moves.Strike(fighter.id, weapon=weapon, order=Order(mercy=True))
            yield Offer(mercy, "mercy", whom, needs_target=True)
            return
