"""Everything that a player can do. Moves are stored, so a `kind` never changes."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.fields import NOBODY, Id, Note
from bot.rules.noctvale.attack import PLAIN, Attack, Order
from bot.rules.noctvale.attributes import Attribute, Die
from bot.rules.noctvale.combat import Hits
from bot.rules.noctvale.defence import UNGUARDED, Guard
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Keyword, Spell, Weapon
from bot.rules.noctvale.result import Ending, SideIndex


@dataclass(frozen=True, kw_only=True)
class WithFacts:
    facts: tuple[Note, ...] = ()
    """What only the table knows, from the edition's list."""


# The turn


@dataclass(frozen=True)
class Activate(WithFacts):
    fighter_id: Id
    nearby: tuple[Id, ...] = ()
    """The friends who count toward its morale check."""
    kind: Literal["activation"] = "activation"


@dataclass(frozen=True)
class Turn:
    """`decline` lets an earned choice lapse. `next round` is for one that a ruling left empty."""

    kind: Literal["begin", "pass", "end of activation", "escape", "decline", "next round"]


BEGIN, PASS, ESCAPE = Turn("begin"), Turn("pass"), Turn("escape")
END_ACTIVATION, DECLINE, NEXT_ROUND = Turn("end of activation"), Turn("decline"), Turn("next round")

# A fighter's actions


@dataclass(frozen=True)
class Action(WithFacts):
    fighter_id: Id
    target_ids: tuple[Id, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Strike(Action):
    weapon: Weapon
    offhand: Weapon | None = None
    order: Order = PLAIN
    kind: Literal["attack"] = "attack"


@dataclass(frozen=True, kw_only=True)
class Cast(Action):
    spell: Spell
    modifier: int = 0
    order: Order = PLAIN
    kind: Literal["spell"] = "spell"


@dataclass(frozen=True)
class Brace(Action):
    kind: Literal["brace"] = "brace"


@dataclass(frozen=True)
class Recover(Action):
    kind: Literal["recover"] = "recover"


@dataclass(frozen=True)
class Help(Action):
    """Outside a battle, the helper need not be named."""

    kind: Literal["help"] = "help"


@dataclass(frozen=True)
class Hurl(Action):
    attribute: Attribute = Attribute.MIGHT
    kind: Literal["hurl"] = "hurl"


@dataclass(frozen=True)
class Search(Action):
    """The Loot action."""

    helped: bool = False
    kind: Literal["loot"] = "loot"


@dataclass(frozen=True, kw_only=True)
class Use(Action):
    """A row's `use` rule, by its key: Move, Charge, a feat, or a fall."""

    key: Note
    height: int = 0
    """In inches."""
    kind: Literal["action"] = "action"


# What is done about an attack


@dataclass(frozen=True)
class Answer(WithFacts):
    attack_id: Id


@dataclass(frozen=True)
class Split(Answer):
    red: int
    kind: Literal["split"] = "split"


@dataclass(frozen=True)
class Catch(Answer):
    """Those under a blast that went off elsewhere."""

    target_ids: tuple[Id, ...] = ()
    kind: Literal["blast"] = "blast"


@dataclass(frozen=True)
class Defend(Answer):
    """Once the defence is rolled, the guard adds dice to it or takes them away."""

    guard: Guard = UNGUARDED
    kind: Literal["defence"] = "defence"


@dataclass(frozen=True)
class AddDice(Answer):
    """To a Strike Pool that is already rolled. Below 0, they are taken away."""

    red: int = 0
    blue: int = 0
    reason: Note = ""
    kind: Literal["added dice"] = "added dice"


@dataclass(frozen=True)
class Reroll(Answer):
    defence: bool
    which: tuple[int, ...]
    rule: Note
    kind: Literal["reroll"] = "reroll"


@dataclass(frozen=True)
class Apply(Answer):
    ruling: Attack | None = None
    """In a correction: the attack with the dice that it should have had."""
    kind: Literal["result"] = "result"


@dataclass(frozen=True)
class Reopen(Answer):
    ruling: Attack | None = None
    """In another attack's correction: this one, as it had been amended so far."""
    kind: Literal["reopening"] = "reopening"


@dataclass(frozen=True)
class Drop(Answer):
    kind: Literal["drop"] = "drop"


@dataclass(frozen=True)
class Again(Answer):
    kind: Literal["second attack"] = "second attack"


@dataclass(frozen=True)
class Cleave(Answer):
    target_ids: tuple[Id, ...] = ()
    kind: Literal["cleave"] = "cleave"


@dataclass(frozen=True)
class Invoke(Answer):
    """Takes one of the attack's `asks`. With no key, the fighter lets all of its own go."""

    fighter_id: Id
    key: Note = ""
    kind: Literal["choice"] = "choice"


# What the table may rule at any time


@dataclass(frozen=True)
class Check(WithFacts):
    fighter_id: Id
    attribute: Attribute
    modifier: int = 0
    note: Note = ""
    failed: Die | None = None
    """A die that is already down, for an effect that the facts now call on."""
    kind: Literal["check"] = "check"


@dataclass(frozen=True)
class Suffer(WithFacts):
    """Hits that were rolled on a real table."""

    fighter_id: Id
    hits: Hits
    ranged: bool = False
    keywords: tuple[Keyword, ...] = ()
    guard: Guard = UNGUARDED
    kind: Literal["hits"] = "hits"


@dataclass(frozen=True)
class Edit:
    """Whatever differs between two versions of a fighter."""

    old: Fighter
    new: Fighter
    kind: Literal["edit"] = "edit"

    @property
    def fighter_id(self) -> int:
        return self.old.id


@dataclass(frozen=True)
class Join:
    fighter_id: Id
    companion_ids: tuple[Id, ...] = ()
    neutral: bool = False
    kind: Literal["arrival"] = "arrival"


@dataclass(frozen=True)
class End:
    ending: Ending
    winner: SideIndex | None = None
    kind: Literal["end of the battle"] = "end of the battle"


Actions = Strike | Cast | Brace | Recover | Help | Hurl | Search | Use
Answers = (
    Split | Catch | Defend | AddDice | Reroll | Apply | Reopen | Drop | Again | Cleave | Invoke
)
Move = Activate | Turn | Actions | Answers | Check | Suffer | Edit | Join | End


def maker(move: Answer, attack: Attack) -> int:
    """The fighter whose player makes this move."""
    if isinstance(move, Invoke):
        return move.fighter_id
    defends = isinstance(move, Defend | Apply | Reopen) or (
        isinstance(move, Reroll) and move.defence
    )
    trap = isinstance(move, Drop) and attack.attacker_id == NOBODY
    return attack.target_id if defends or trap else attack.attacker_id
