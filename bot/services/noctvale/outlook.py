"""Where the caller stands in Noctvale, and so what `/play` offers them. Nothing here refuses."""

from contextlib import suppress

from bot.errors import UserError
from bot.formats.noctvale import words
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import League, LeagueView, running
from bot.models.noctvale.postgame import PostGame, unfinished
from bot.models.noctvale.roster import Outlook, Roster, Step
from bot.rules.noctvale import creatures, experience, surgeon
from bot.rules.noctvale.health import State
from bot.rules.noctvale.postgame.state import Job, Task
from bot.services import sheets
from bot.services.noctvale.battle import attacks, field
from bot.services.noctvale.league import captives, leagues, matches, reports
from bot.services.noctvale.roster import fighters, retinues
from bot.services.scope import Scope


def of_caller(scope: Scope) -> Outlook:
    return Outlook(roster(scope), fighter(scope), battle(scope), step(scope))


def step(scope: Scope) -> Step:
    """The one thing to do next."""
    if found := battle(scope):
        challenged = found.sides[1].user_id == scope.user_id
        return Step.FIGHT if found.round else Step.ANSWER if challenged else Step.WAIT
    if any(p.owner_id == scope.user_id and not p.finished for p in scope.all(PostGame)):
        return Step.POSTGAME
    if any(scope.user_id in each.player_ids for each in reports.open_for(scope)):
        return Step.REPORT
    if (own := roster(scope)) is None:
        return Step.CHOOSE
    if not own.fighters:
        return Step.RECRUIT
    return Step.JOIN if may_join(scope) else Step.CHALLENGE


def has_retinue(scope: Scope) -> bool:
    """Even one whose last fighter is dead."""
    return bool(sheets.owned(scope, Fighter) or roster(scope))


def roster(scope: Scope) -> Roster | None:
    """The retinue that a command means when it names none."""
    with suppress(UserError):
        return retinues.show(scope, None)
    return None


def fighter(scope: Scope) -> Fighter | None:
    """The fighter that a command means when it names none."""
    with suppress(UserError):
        return fighters.acting(scope, None)
    return None


def roller(scope: Scope) -> Fighter | None:
    """The same for an action, which in a battle is that of whoever is activating."""
    with suppress(UserError):
        return attacks.acting(scope, None)
    return None


def may_act(scope: Scope) -> bool:
    """In a battle, only on the caller's turn."""
    actor = roller(scope)
    found = field.battle_of(scope, actor) if actor else None
    if actor and found and actor.id not in found.neutral_ids and scope.user_id in found.player_ids:
        return found.player_ids[found.chooser] == scope.user_id
    return actor is not None


def battle(scope: Scope) -> Battle | None:
    """The caller's battle, or else their latest challenge."""
    theirs = (b for b in scope.all(Battle) if scope.user_id in b.player_ids and not b.over)
    return max(theirs, key=lambda each: (each.live, each.id), default=None)


def fighting(scope: Scope) -> bool:
    return step(scope) is Step.FIGHT


def fighting_here(scope: Scope) -> bool:
    found = battle(scope)
    return bool(found and found.live and found.card and found.card[0] == scope.actor.channel_id)


def any_battle(scope: Scope) -> bool:
    """Whether others are fighting, or about to."""
    return any(not b.over and scope.user_id not in b.player_ids for b in scope.all(Battle))


def at_rest(scope: Scope) -> bool:
    """Whether the caller's retinue is out of battle."""
    own = roster(scope)
    return own is not None and not any(field.battle_of(scope, each) for each in own.fighters)


def may_challenge(scope: Scope) -> bool:
    own = roster(scope)
    return bool(own and own.fighters) and not fighting(scope)


def may_sell(scope: Scope) -> bool:
    own = roster(scope)
    return bool(own and own.retinue.relics > 0 and (own.retinue.may_sell or not own.in_league))


def standings(scope: Scope) -> LeagueView | None:
    """The latest league's."""
    return leagues.show(scope, None) if scope.all(League) else None


def member(scope: Scope) -> bool:
    return matches.member(scope, scope.user_id) is not None


def may_join(scope: Scope) -> bool:
    own = roster(scope)
    return bool(running(scope) and own and own.fighters) and not member(scope)


def may_leave(scope: Scope) -> bool:
    with suppress(UserError):
        matches.require_free(scope, leagues.need_member(scope, scope.user_id))
        return True
    return False


def may_report(scope: Scope) -> bool:
    """Whether the caller's retinue is ready for its next league battle."""
    with suppress(UserError):
        matches.require_ready(scope, leagues.need(scope), leagues.need_member(scope, scope.user_id))
        return True
    return False


def may_go_to_market(scope: Scope) -> bool:
    retinue = matches.member(scope, scope.user_id)
    its = (p for p in scope.all(PostGame) if retinue and p.retinue_id == retinue.id and p.result_id)
    last = max(its, key=lambda each: each.id, default=None)
    return last is not None and last.finished and not last.to_market


def may_see_surgeon(scope: Scope) -> bool:
    patient, own = fighter(scope), roster(scope)
    if not patient or patient.captor or field.battle_of(scope, patient):
        return False
    postgame = unfinished(scope, own.retinue.id) if own else None
    return bool(surgeon.treatable(patient)) and not (
        postgame and Task(Job.ECONOMY) in postgame.tasks
    )


def own_captives(scope: Scope) -> list[str]:
    """Those that the caller holds or has lost; for a GM, all."""
    return captives.suggest(scope, "") if scope.is_gm else captives.suggest_own(scope)


def advancements(scope: Scope) -> list[str]:
    """What the active fighter can buy now."""
    buyer = fighter(scope)
    if not buyer or field.battle_of(scope, buyer):
        return []
    fellows, names = fighters.fellows(scope, buyer), words.ADVANCEMENTS
    return [name for name in names if not experience.refusal(buyer, fellows, names[name])]


def weapons(scope: Scope) -> list[str]:
    """Only those of whoever would attack."""
    attacker = roller(scope)
    return list(attacks.weapon_names(attacker)) if attacker else []


def fallen(scope: Scope) -> list[str]:
    """The fighters that the caller could Help up."""
    own = sheets.labelled(sheets.controlled(scope, Fighter))
    return [name for name, each in own.items() if each.state in (State.DOWNED, State.STUNNED)]


def reserves(scope: Scope) -> list[str]:
    """The fighters that the caller could bring into a battle."""
    own = sheets.labelled(sheets.controlled(scope, Fighter))
    return [name for name, each in own.items() if not field.battle_of(scope, each)]


def handlers(scope: Scope) -> list[str]:
    """The caller's fighters who have room for a companion."""
    own = sheets.labelled(sheets.owned(scope, Fighter))
    able = {name: picks for name, each in own.items() if (picks := creatures.picks(each))}
    return [n for n, picks in able.items() if len(fighters.companions(scope, own[n])) < picks]


def deletable(scope: Scope) -> list[str]:
    """The retinues that the caller commands, and that are in no battle or league."""
    names = retinues.everyones(scope)
    idle = (n for n in names if not any(field.battle_of(scope, f) for f in names[n].fighters))
    return [name for name in idle if names[name].for_commander and not names[name].in_league]
