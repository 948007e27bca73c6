"""The secrets that play still depends on, which revealing a roll must not take along."""

from dataclasses import dataclass

from bot.models.gloria.call import Call, Mode
from bot.models.gloria.fight import Combatant, Fight
from bot.models.gloria.scene import StandingTn, Target
from bot.models.gloria.test import Test
from bot.models.record import NOBODY
from bot.models.roll import Roll
from bot.services.gloria import call_rolls, calls
from bot.services.scope import Scope


@dataclass(frozen=True, slots=True)
class KeptSecrets:
    places: set[tuple[int, int]]
    """The channel and character of each hidden TN that stands."""
    targets: list[Target]
    """The hidden TNs of open calls, which may outlive the scene that they came from."""
    calls: list[Call]
    """Open calls, and the earlier ones whose hidden terms they repeat."""
    foes: list[Combatant]
    fights: set[int]
    """The channels with a fight on."""

    def hide_tn_of(self, roll: Roll) -> bool:
        """Whether a scene, an open call or a fight still hides a TN that the roll may have used."""
        test = roll.detail
        assert isinstance(test, Test)
        return (
            any((roll.channel_id, whose) in self.places for whose in (NOBODY, roll.sheet_id))
            or any(each.id == roll.id for call in self.calls for each in call.results)
            or call_rolls.bare(test.target) in self.targets
            or bool(test.foe and roll.channel_id in self.fights)
        )

    def is_a_tn(self, roll: Roll) -> bool:
        """Whether it is the opponent's roll on one of those calls."""
        return any(each.id == roll.id for call in self.calls for each in call.opposing)

    def is_unseen(self, roll: Roll) -> bool:
        """Whether a foe rolled it who is still hidden in a fight."""
        foes = self._foes(roll)
        return bool(foes) and all(each.hidden for each in foes)

    def name_on(self, roll: Roll) -> str:
        """A foe whom the GM has renamed goes by the name that the table knows."""
        foes = self._foes(roll)
        names = [each.name for each in foes if not each.hidden] or [each.name for each in foes]
        known = any(name.rstrip("0123456789 ") == roll.name.rstrip("0123456789 ") for name in names)
        return names[0] if names and not known else roll.name

    def _foes(self, roll: Roll) -> list[Combatant]:
        return [each for each in self.foes if each.character_id == roll.sheet_id]


async def gather(scope: Scope) -> KeptSecrets:
    """As they stand now, throughout the campaign."""
    recent = await calls.recent(scope)
    waiting = [call for call in recent if not (call.closed or call.revealed)]
    hiding = [call for call in waiting if call.target and call.target.hidden]
    repeated = [
        call.terms for call in waiting if call in hiding or call.terms.mode is not Mode.OPEN
    ]
    return KeptSecrets(
        places={(tn.channel_id, tn.character_id) for tn in scope.all(StandingTn) if tn.secret},
        targets=[call.target for call in hiding if call.target],
        calls=[*waiting, *(call for call in recent if call.closed and call.terms in repeated)],
        foes=[each for each in scope.all(Combatant) if each.foe and each.character_id],
        fights={fight.channel_id for fight in scope.all(Fight)},
    )
