"""Gathering the layers of a character's TN. Whatever needs a TN gets it here."""

from dataclasses import dataclass, replace

from bot.models.gloria.character import Character
from bot.models.gloria.scene import StandingTn, Target
from bot.models.record import NOBODY
from bot.rules.gloria.character import Stat
from bot.rules.gloria.layers import layered
from bot.rules.gloria.target import BASE_TN, Modifier
from bot.services.gloria import conditions
from bot.services.scope import Scope

ANY_TEST = ""
"""In place of a stat, it leaves out the Trauma and items that bear only on some."""


@dataclass(frozen=True, slots=True)
class Setting:
    """All that bears on one character's test here, before the roller has a say."""

    scene: StandingTn | None
    own: StandingTn | None
    placed: StandingTn | None
    carried: tuple[Modifier, ...]

    @property
    def standing(self) -> StandingTn | None:
        """Where the base comes from, if the roll gives none."""
        return self.own or self.scene

    def against(self, tn: int) -> "Setting":
        """For a test aimed at a foe, whose secret TN takes the place of the scene's value."""
        scene = self.scene or StandingTn(id=NOBODY, channel_id=NOBODY, target=Target())
        target = Target(tn, scene.target.modifiers, by_gm=True, hidden=True, personal=True)
        return replace(self, scene=replace(scene, target=target), own=None)

    def target(
        self, given: Target | None = None, added: tuple[Modifier, ...] = ()
    ) -> Target | None:
        """The TN short of `added`, which stays the roller's. Any hidden layer hides it."""
        if self.scene and not (given or self.own or self.placed or self.carried):
            return self.scene.target  # as for most rolls, which this spares three copies
        placed = self.placed.target if self.placed else Target()
        own = replace(self.own.target, personal=self.own.target.hidden) if self.own else None
        layers = layered(
            given=replace(given, borne=()) if given else None,
            own=own,
            scene=self.scene.target if self.scene else None,
            default=replace(placed, base=BASE_TN, modifiers=()),
            placed=placed.modifiers,
            carried=self.carried,
            added=added,
        )
        if layers is None:
            return None
        target = replace(layers.base, borne=layers.borne)
        return replace(target, hidden=True, personal=True) if placed.hidden else target


def here(scope: Scope) -> list[StandingTn]:
    """What GMs have set in this channel or thread."""
    return [tn for tn in scope.all(StandingTn) if tn.channel_id == scope.actor.channel_id]


def carried(scope: Scope, character: Character, stat: Stat) -> tuple[Modifier, ...]:
    """The character's conditions in a fight, and the Trauma and items that bear on `stat`."""
    return (*conditions.on(scope, character), *character.modifiers_on(stat))


def setting(
    scope: Scope, character: Character, stat: Stat, tns: list[StandingTn] | None = None
) -> Setting:
    """The layers as they now stand, or as they would with `tns` set here."""
    found = {(tn.character_id, tn.placed): tn for tn in (here(scope) if tns is None else tns)}
    return Setting(
        scene=found.get((NOBODY, False)),
        own=found.get((character.id, False)),
        placed=found.get((character.id, True)),
        carried=carried(scope, character, stat),
    )


def with_base(scope: Scope, character: Character, stat: Stat, base: Target) -> Target:
    """`base` and what lies on the character, once. If the result is `hidden`, only GMs see it."""
    target = setting(scope, character, stat).target(base)
    assert target
    return target
