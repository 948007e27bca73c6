"""All that the engine knows of a game, and the questions that its rules ask of it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from bot.errors import UserError
from bot.rules import limits
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.rules.fields import NOBODY, UNTOLD, Bound, Id, Note
from bot.rules.noctvale import rounds
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import MOST_FALLS, Ending, Fall, Loot, Score, SideIndex
from bot.rules.noctvale.rows import Row, of_scenario

OPEN_ATTACKS = 100
VICTIM = "victim"
"""The tag of one whose place a Daemon took, and who is no loss in a rout."""
Ids = Annotated[tuple[Id, ...], Bound(max_length=limits.BATTLE_SIDE)]


@dataclass(frozen=True, slots=True)
class Side:
    user_id: Id
    retinue: Note = ""
    fighter_ids: Ids = ()
    activations: int = 0
    """Its activation count, fixed at the start of the round."""
    pass_tokens: int = 0
    passed: bool = False
    summoned_ids: Ids = ()
    """Those of its fighters who joined later, and so do not count toward routing."""
    benched_ids: Ids = ()
    """Those for whom this is a league battle to miss."""
    loot: Loot = field(default_factory=Loot)


@dataclass(frozen=True, slots=True)
class Activation:
    fighter_id: Id
    left: int = rounds.ACTIONS
    recovered: bool = False
    fresh: bool = True
    """It has spent no action yet."""
    seized: bool = False
    """The other player runs it."""


@dataclass(frozen=True, slots=True)
class Earned:
    """A choice that a fighter has earned. Play waits until it is taken or declined."""

    what: Literal["cleave", "reaction", "activation", "use"]
    """An `activation` is one that comes at once, as a summoned creature's does."""
    fighter_id: Id
    attack_id: Id = NOBODY
    felled_id: Id = NOBODY
    left: int = 0
    """The actions of a reaction or an activation."""
    key: Note = ""
    """The rule to `use`."""
    side: SideIndex | None = None
    """Whose choice it is, if not its own side's."""

    @property
    def gives_actions(self) -> bool:
        return self.what in ("reaction", "activation")


@dataclass(frozen=True, kw_only=True)
class Battle:
    """In round 0 it is a challenge that the second side has not yet accepted."""

    id: Id
    sides: tuple[Side, Side] = field(metadata=UNTOLD)
    scenario: Note = ""
    location: Note = ""
    round: int = 0
    initiative: SideIndex = 0
    turn: SideIndex = 0
    activation: Activation | None = field(default=None, metadata=UNTOLD)
    acted: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    risen: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    """Those who were Stunned earlier in this round, and so have one action."""
    escaped: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    neutral_ids: Ids = field(default=(), metadata=UNTOLD)
    open_attacks: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    in_doubt: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    """The targets of reopened attacks, whose Wounds are put back for now."""
    earned: tuple[Earned, ...] = field(default=(), metadata=UNTOLD)
    falls: Annotated[tuple[Fall, ...], Bound(max_length=MOST_FALLS)] = field(
        default=(), metadata=UNTOLD
    )
    with_effects: bool = field(default=False, metadata=UNTOLD)
    """One that an older release began goes on without them."""
    closing: bool = field(default=False, metadata=UNTOLD)
    """The round's activations are over, and the forest or the Unicorn has its turn."""
    edge: Literal["", "left", "right"] = field(default="", metadata=UNTOLD)
    """Where the forest comes from."""
    score: Score | None = field(default=None, metadata=UNTOLD)
    """Its scenario's, once it is over."""
    over: bool = False
    ending: Ending | None = field(default=None, metadata=UNTOLD)
    winner: SideIndex | None = field(default=None, metadata=UNTOLD)

    @property
    def live(self) -> bool:
        return self.round > 0 and not self.over

    @property
    def fighter_ids(self) -> tuple[int, ...]:
        """Both sides, and then the neutrals."""
        return self.sides[0].fighter_ids + self.sides[1].fighter_ids + self.neutral_ids

    @property
    def rows(self) -> tuple[Row, ...]:
        """Those of its scenario, which hold for everyone in it."""
        return of_scenario(self.scenario) if self.with_effects else ()

    @property
    def player_ids(self) -> tuple[int, ...]:
        return self.sides[0].user_id, self.sides[1].user_id

    @property
    def acting(self) -> Activation | None:
        """Who has actions to spend now: one who has earned some, else the one activated."""
        for first in self.earned:
            fresh = first.what == "activation" and first.left == rounds.ACTIONS
            grant = Activation(first.fighter_id, first.left, fresh=fresh)
            return grant if first.gives_actions else None
        return self.activation

    @property
    def chooser(self) -> int:
        """The side that play waits for."""
        for first in self.earned:
            side = self.side_of(first.fighter_id) if first.side is None else first.side
            return self.turn if side is None else side
        return self.turn ^ bool(self.activation and self.activation.seized)

    @property
    def attack_ids(self) -> tuple[int, ...]:
        """Those that it waits for, or for a choice that they earned."""
        return (*self.open_attacks, *(each.attack_id for each in self.earned if each.attack_id))

    def without(self, attack_ids: Collection[int]) -> Self:
        """No longer waiting for these, which are gone."""
        waiting = tuple(each for each in self.open_attacks if each not in attack_ids)
        earned = tuple(each for each in self.earned if each.attack_id not in attack_ids)
        in_doubt = self.in_doubt if waiting else ()
        return replace(self, open_attacks=waiting, earned=earned, in_doubt=in_doubt)

    def runner(self, fighter_id: int) -> int | None:
        """The player who runs a fighter for now, if it is Possessed, hostile or neutral."""
        now = self.acting
        ours = self.side_of(fighter_id) == self.chooser
        borrowed = now and now.fighter_id == fighter_id and not ours
        return self.player_ids[self.chooser] if borrowed else None

    def side_of(self, fighter_id: int) -> int | None:
        """None for a neutral, or for a fighter who is not in the battle."""
        if fighter_id in self.sides[0].fighter_ids:
            return 0
        return 1 if fighter_id in self.sides[1].fighter_ids else None


@dataclass(slots=True)
class Game:
    """Fighters, with the battle that they are in, if any. The engine changes only a copy."""

    fighters: dict[int, Fighter]
    battle: Battle | None = None
    attacks: dict[int, Attack] = field(default_factory=dict)
    """The open ones, and any others that a move is about."""
    automatic: frozenset[int] = frozenset()
    """The players whose fighters defend, and take their Wounds, without being asked."""
    next_id: int = 1

    @property
    def live(self) -> Battle:
        if not (self.battle and self.battle.live):
            raise UserError("That is for a battle that is under way.")
        return self.battle

    def battle_of(self, fighter_id: int) -> Battle | None:
        battle = self.battle
        return battle if battle and battle.live and fighter_id in battle.fighter_ids else None

    def fighter(self, fighter_id: int) -> Fighter:
        if fighter_id not in self.fighters:
            raise UserError("That fighter is gone, or belongs to another campaign.")
        return self.fighters[fighter_id]

    def among(self, ids: tuple[int, ...]) -> list[Fighter]:
        """Less any who were deleted."""
        return [self.fighters[each] for each in ids if each in self.fighters]

    def on_field(self, ids: tuple[int, ...]) -> list[Fighter]:
        """Those who are neither Out of Action nor escaped."""
        escaped = self.battle.escaped if self.battle and self.battle.live else ()
        return [f for f in self.among(ids) if f.state is not State.OUT and f.id not in escaped]

    def within_reach(self, fighter: Fighter) -> list[Fighter]:
        """In a battle, all others on the field; otherwise anyone. Friends come last."""
        battle = self.battle_of(fighter.id)
        everyone = battle.fighter_ids if battle else self.fighters
        friends = self.friend_ids(fighter)
        others = [each for each in everyone if each != fighter.id]
        return self.on_field(tuple(sorted(others, key=friends.__contains__)))

    def friend_ids(self, fighter: Fighter) -> tuple[int, ...]:
        """Its side, itself included; outside a battle, its player's fighters."""
        if battle := self.battle_of(fighter.id):
            side = battle.side_of(fighter.id)
            return battle.neutral_ids if side is None else battle.sides[side].fighter_ids
        return tuple(f.id for f in self.fighters.values() if f.owner_id == fighter.owner_id)

    def kin(self, fighter: Fighter) -> list[Fighter]:
        """Those whose effects reach it as a friend's: its side, or outside a battle its retinue."""
        if self.battle_of(fighter.id):
            return self.among(self.friend_ids(fighter))
        mine = fighter.owner_id, fighter.retinue
        return [f for f in self.fighters.values() if (f.owner_id, f.retinue) == mine]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Outside a battle, everyone who is not of its retinue."""
        battle, own = self.battle_of(fighter.id), {each.id for each in self.kin(fighter)}
        everyone = self.among(battle.fighter_ids) if battle else self.fighters.values()
        return [each for each in everyone if each.id not in own]

    def companions(self, handler: Fighter) -> list[Fighter]:
        """Those on the field who follow it."""
        return [f for f in self.on_field(self.live.fighter_ids) if f.handler and f.follows(handler)]

    def ready(self, side: int) -> list[Fighter]:
        """Those who have yet to activate in this round. A companion follows its handler instead."""
        battle = self.live
        able = (f for f in self.on_field(battle.sides[side].fighter_ids) if not f.handler)
        return [f for f in able if rounds.can_activate(f.state) and f.id not in battle.acted]

    def to_act(self) -> int | None:
        """The side whose choice it is; None once nobody is left to activate."""
        battle = self.live
        if battle.earned or battle.activation:
            return battle.chooser
        return next((side for side in (battle.turn, 1 - battle.turn) if self.ready(side)), None)

    def routing(self, side: int) -> bool:
        """Companions and the summoned count neither as starting fighters nor as losses."""
        its = self.live.sides[side]
        roster = self.among(its.fighter_ids)
        starting = [f for f in roster if not (f.handler or f.id in its.summoned_ids)]
        return rounds.is_routing(len(starting), (f.state for f in starting if not f.tagged(VICTIM)))


@dataclass(slots=True, kw_only=True)
class Play(Game):
    """A copy of a game, while one move is worked out on it."""

    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, what: Event) -> None:
        self.events.append(what)

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def put(self, fighter: Fighter) -> Fighter:
        if fighter != self.fighters[fighter.id]:
            self.fighters[fighter.id] = fighter
        return fighter

    def update(self, **changes: Any) -> None:  # noqa: ANN401
        assert self.battle
        self.battle = replace(self.battle, **changes)

    def update_side(self, index: int, **changes: Any) -> None:  # noqa: ANN401
        sides = list(self.live.sides)
        sides[index] = replace(sides[index], **changes)
        self.update(sides=tuple(sides))

    def put_attack(self, attack: Attack) -> Attack:
        """A battle waits for its own attacks, and for any that is reopened in it."""
        self.attacks[attack.id] = attack
        if battle := self.battle:
            holds = attack.is_open and (attack.reopened or attack.battle_id == battle.id)
            if holds != (attack.id in battle.open_attacks):
                others = tuple(each for each in battle.open_attacks if each != attack.id)
                if len(others) >= OPEN_ATTACKS:
                    raise UserError(f"A battle can wait for {OPEN_ATTACKS} attacks at most.")
                waiting = others + (attack.id,) * holds
                reopened = (a for each in waiting if (a := self.attacks.get(each)) and a.reopened)
                self.update(open_attacks=waiting, in_doubt=tuple(a.target_id for a in reopened))
        return attack

    def earn(self, earned: Earned) -> None:
        """The newest choice comes first."""
        self.update(earned=(earned, *self.live.earned))

    def leave_actions(self, left: int, **changes: bool) -> None:
        """For whoever is `acting`."""
        battle = self.live
        if battle.earned:
            self.update(earned=(replace(battle.earned[0], left=left), *battle.earned[1:]))
        elif battle.activation:
            self.update(activation=replace(battle.activation, left=left, **changes))

    def battle_id_of(self, fighter_id: int) -> int:
        battle = self.battle_of(fighter_id)
        return battle.id if battle else NOBODY
