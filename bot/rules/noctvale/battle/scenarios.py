"""The book's four scenarios: their set-up, a round's close, the score, and who has won."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.events import event
from bot.rules.fields import NOBODY
from bot.rules.noctvale import creatures
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle import summons, tags, triggers, wounds
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import End
from bot.rules.noctvale.battle.state import Battle, Earned, Game, Play
from bot.rules.noctvale.battle.triggers import Act, operation
from bot.rules.noctvale.effects import Tag
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import Ending, Loot, Pair, Score
from bot.rules.noctvale.rounds import ACTIONS, can_activate
from bot.rules.noctvale.rows import ROWS, On, Row

PURSES, FOREST, UNICORN = ROWS["Loot the Dead: purses"], ROWS["Forest: advance"], ROWS["Unicorn"]
_PURSE, _HORN = Tag(PURSES.name, "purse"), Tag("Horn: token", "horn")
_AWAY = Tag("Escaped", "by an edge")
"""It left of its own will, unlike a summons that fades or a companion that flees."""
INSIDE = "Inside the forest"

# The rows' verbs


@operation
def pocket(act: Act) -> None:
    _fill(act.play, act.id, int(act.args[0]))


@operation
def rob(act: Act) -> None:
    if purse := act.fighter.tagged(_PURSE.label):
        _hold(act.play, act.fighter, _PURSE, 0)
        _fill(act.play, act.me, purse.count, act.fighter)


@operation
def relic(act: Act) -> None:
    if (side := act.play.live.side_of(act.id)) is not None:
        _bank(act.play, side, Loot(relics=1))


# What the engine calls


def set_up(play: Play) -> None:
    if row := _winner_row(play.live):
        play.tell(event("effect.scenario", name=row.name))
    if ROWS[_HORN.name] in play.live.rows:
        # A sheet must be somebody's. The challenger holds it, as they would a summons.
        keeper = play.among(play.live.fighter_ids)[0]
        new = creatures.made(UNICORN, keeper, play.new_id(), UNICORN.name)
        play.fighters[new.id] = replace(new, tags=(summons.SUMMONED, _HORN))
        play.update(neutral_ids=(*play.live.neutral_ids, new.id))
        play.tell(triggers.reminder(_HORN.name, new, "clearing"))


def escape(play: Play, party: list[Fighter]) -> None:
    for each in party if play.live.rows else ():
        tags.lay(play, each.id, _AWAY)
    for each in party:
        triggers.fire(play, Moment(On.ESCAPED, each.id))
    wounds.leave(play, party)


def close_round(play: Play) -> list[Fighter]:
    """What comes after the last activation. Returns the neutrals who are now to act."""
    battle = play.live
    play.update(closing=True)
    if FOREST in battle.rows:
        _creep(play)
    beasts = [each for each in play.on_field(battle.neutral_ids) if UNICORN in each.bearing.rows]
    for each in beasts:
        play.earn(Earned("activation", each.id, left=ACTIONS, side=battle.initiative))
        play.tell(triggers.reminder(UNICORN.name, each, "hunts"))
    return beasts


def verdict(play: Play, usual: End | None) -> End | None:
    """How the battle has ended, if it has. `usual` is how it would have with no scenario."""
    row, battle = _winner_row(play.live), play.live
    if row is None:
        return usual
    _drop_horn(play)
    closed = battle.closing and not (battle.earned or battle.open_attacks)
    late = closed and battle.round == last_round(battle)
    return _JUDGES[row.data["judge"]](play, usual, late)


def settle(play: Play, winner: int | None, *, judged: bool) -> None:
    """Keeps the last score, and banks the purses that got home."""
    final = score(play)
    if final and final.purses:
        kept = _each_side(play, lambda f: _purse(play, f) * _gets_home(play, f, winner))
        final = replace(final, purses=kept)
        for side, crowns in enumerate(kept):
            _bank(play, side, Loot(crowns=crowns))
    play.update(score=final and replace(final, judged=judged))


def score(game: Game) -> Score | None:
    """None unless the bot is keeping it."""
    battle = game.live
    match (row := _winner_row(battle)) and row.data["judge"]:
        case "purses":
            return Score(purses=_each_side(game, lambda f: _purse(game, f)))
        case "forest":
            return Score(relics=_relics(battle), escaped=_each_side(game, _escaped))
        case "horn":
            carrier = _carrier(game)
            return Score(horn_id=carrier.id if carrier else NOBODY, slayer=_slayer(game))
        case "stores":
            return Score(fires=_each_side(game, lambda f: bool(f.tagged("fire"))))
    return None


def last_round(battle: Battle) -> int:
    """0 if there is no limit."""
    row = _winner_row(battle)
    return int(row.data.get("rounds", 0)) if row else 0


def overgrown(battle: Battle) -> int:
    """The inches that the forest covers."""
    return (battle.round - (not battle.closing)) * int(FOREST.data["inches"]) * bool(battle.edge)


# Judging


def _purses(_: Play, usual: End | None, __: bool) -> End | None:
    return usual


def _forest(play: Play, _: End | None, late: bool) -> End | None:
    battle = play.live
    for each in battle.fighter_ids if late else ():
        if play.on_field((each,)):
            wounds.remove(play, each, FOREST.name)
    if any(_each_side(play, lambda f: bool(not f.handler and play.on_field((f.id,))))):
        return None
    first, second = zip(_relics(battle), _each_side(play, _escaped), strict=True)
    return _won(first > second, second > first)


def _horn(play: Play, usual: End | None, late: bool) -> End | None:
    carrier = _carrier(play)
    away = bool(carrier and carrier.tagged(_AWAY.label))
    if not away and usual and usual.ending is Ending.FIELD:
        return usual
    if away or late or usual:
        return End(Ending.SCENARIO, play.live.side_of(carrier.id) if carrier else _slayer(play))
    return None


def _stores(play: Play, usual: End | None, _: bool) -> End | None:
    fires = _each_side(play, lambda f: bool(f.tagged("fire")))
    if max(fires) > 1:
        return _won(fires[0] > 1, fires[1] > 1)
    here = play.on_field(play.live.fighter_ids)
    able = _each_side(play, lambda f: f in here and not f.handler and can_activate(f.state))
    return usual if all(able) else _won(bool(able[0]), bool(able[1]))


_JUDGES = {"purses": _purses, "forest": _forest, "horn": _horn, "stores": _stores}


def _won(first: bool, second: bool) -> End:
    return End(Ending.SCENARIO, None if first == second else int(second))


def _winner_row(battle: Battle) -> Row | None:
    return next((row for row in battle.rows if "judge" in row.data), None)


def _each_side(game: Game, worth: Callable[[Fighter], int]) -> Pair:
    first, second = (sum(map(worth, game.among(side.fighter_ids))) for side in game.live.sides)
    return first, second


def _relics(battle: Battle) -> Pair:
    return battle.sides[0].loot.relics, battle.sides[1].loot.relics


def _escaped(fighter: Fighter) -> bool:
    """Companions, summons and the raised dead are no part of a retinue's number."""
    extra = fighter.handler or fighter.summoned or fighter.tagged("raised")
    return bool(fighter.tagged(_AWAY.label)) and not extra and fighter.state is not State.OUT


def _bank(play: Play, side: int, found: Loot) -> None:
    play.update_side(side, loot=play.live.sides[side].loot + found)


def _hold(play: Play, fighter: Fighter, tag: Tag, count: int) -> None:
    rest = tuple(each for each in fighter.tags if (each.name, each.label) != (tag.name, tag.label))
    play.put(replace(fighter, tags=(*rest, replace(tag, count=count)) if count else rest))


# Purses


def _fill(play: Play, fighter_id: int, crowns: int, victim: Fighter | None = None) -> None:
    fighter = play.fighters[fighter_id]
    total = min(PURSES.data["most"], _purse(play, fighter) + crowns)
    _hold(play, fighter, _PURSE, total)
    play.tell(event("effect.purse", who=fighter, crowns=crowns, total=total, robbed=bool(victim)))


def _purse(game: Game, fighter: Fighter) -> int:
    """Nothing, once it is Out of Action or has faded away."""
    purse = fighter.tagged(_PURSE.label)
    return purse.count if purse and not _is_lost(game, fighter) else 0


def _is_lost(game: Game, fighter: Fighter) -> bool:
    gone = fighter.id in game.live.escaped and not fighter.tagged(_AWAY.label)
    return gone or fighter.state is State.OUT


def _gets_home(game: Game, fighter: Fighter, winner: int | None) -> bool:
    return fighter.id in game.live.escaped or game.live.side_of(fighter.id) == winner


# The forest


def _creep(play: Play) -> None:
    battle = play.live
    if not battle.edge:
        face = play.dice.roll(SIDES)
        play.update(edge="left" if face <= SIDES // 2 else "right")
        play.tell(event("roll.forest", faces=[face], edge=play.live.edge))
    play.tell(event("effect.forest", edge=play.live.edge, inches=overgrown(play.live)))
    if battle.round < last_round(battle):
        for side in (1 - battle.initiative, battle.initiative):
            for spokesman in play.on_field(battle.sides[side].fighter_ids)[:1]:
                play.earn(Earned("use", spokesman.id, key=INSIDE))


# The Horn


def _carrier(game: Game) -> Fighter | None:
    return next((f for f in game.among(game.live.fighter_ids) if f.tagged(_HORN.label)), None)


def _drop_horn(play: Play) -> None:
    if (carrier := _carrier(play)) and _is_lost(play, carrier):
        _hold(play, carrier, _HORN, 0)
        play.tell(triggers.reminder(_HORN.name, carrier, "dropped"))


def _slayer(game: Game) -> int | None:
    """The side that felled the Unicorn."""
    battle = game.live
    beasts = {each.id for each in game.among(battle.neutral_ids) if UNICORN in each.bearing.rows}
    return next((battle.side_of(f.by) for f in battle.falls if f.fighter_id in beasts), None)
