"""Noctvale's screens of `/play`: the home, the battle, the league and the retinue."""

from functools import partial

from bot.cards.actions import DANGER, PRIMARY
from bot.cards.noctvale import play as cards
from bot.commands.noctvale.play_fighter import CHECK, PICK
from bot.dispatch.jobs import Job, When
from bot.dispatch.screens import Screen, showing
from bot.models.game import Game
from bot.models.noctvale.league import League, running
from bot.models.noctvale.roster import Step
from bot.rules.noctvale import creatures
from bot.rules.noctvale.attributes import Ancestry
from bot.services.noctvale import outlook
from bot.services.scope import Scope


def _at(*steps: Step) -> When:
    return lambda scope: outlook.step(scope) in steps


def organises(scope: Scope) -> bool:
    return scope.is_gm and running(scope) is not None


def _next(label: str, command: str, step: Step) -> Job:
    return Job(label, command, when=_at(step), style=PRIMARY)


_TERMS = {"opponent": "Opponent", "scenario": "Scenario", "location": "Location"}
_RECRUIT = {
    "name": "Name",
    "ancestry": "Ancestry",
    "weapon": "Weapons",
    "armor": "Armor",
    "price": "Price in Crowns",
}
_NEW_RETINUE = {"retinue": "Retinue", "name": "Its first fighter"} | {
    key: _RECRUIT[key] for key in ("ancestry", "weapon")
}
_COMPANIONS = [name for name, row in creatures.BY_CLASS.items() if creatures.is_companion(row)]
_ANCESTRIES = [*map(str, Ancestry), *(n for n in creatures.BY_CLASS if n not in _COMPANIONS)]
_create = partial(
    Job,
    command="fighter create",
    typed=["weapon"],
    among={"ancestry": lambda _: _ANCESTRIES},
)
_TO_THE_BATTLE = Job(
    "Show the battle", "battle show", when=_at(Step.FIGHT, Step.ANSWER), style=PRIMARY
)
_WITHDRAW = Job("Withdraw the challenge", "battle end", when=_at(Step.WAIT))
_POSTGAME = _next("Post-game", "postgame", Step.POSTGAME)
_JOIN = _next("Join the league", "league join", Step.JOIN)
_CHALLENGE = Job("Challenge…", "battle start", _TERMS, when=_at(Step.CHALLENGE), style=PRIMARY)
_CAPTIVES = Job(
    "Captives…", "captive", {"fighter": "Captive"}, among={"fighter": outlook.own_captives}
)

HOME = Screen(
    "noctvale",
    "Noctvale",
    "Your retinue at a glance, and what to do next.",
    [
        [
            _TO_THE_BATTLE,
            _WITHDRAW,
            _POSTGAME,
            _next("Show the report", "league show", Step.REPORT),
            _JOIN,
            _CHALLENGE,
            _create("Recruit…", asks=_RECRUIT, when=_at(Step.RECRUIT), style=PRIMARY),
            _CAPTIVES,
            "noctvale-battle",
            "noctvale-league",
        ],
        [PICK],
        [CHECK],
        ["noctvale-rolls", "noctvale-fighter", "noctvale-retinue"],
    ],
    top=showing(outlook.of_caller, cards.home_card),
    game=Game.NOCTVALE,
    when=outlook.has_retinue,
)

BATTLE = Screen(
    "noctvale-battle",
    "Battle",
    "Challenge a player, watch a battle, or end one.",
    [
        [
            _TO_THE_BATTLE,
            _WITHDRAW,
            _CHALLENGE,
            Job(
                "Friendly battle…",
                "battle start",
                _TERMS,
                given={"friendly": True},
                when=lambda scope: running(scope) and outlook.may_challenge(scope),
            ),
            Job(
                "Bring in a fighter…",
                "battle join",
                {"fighter": "Fighter", "neutral": "Neutral"},
                among={"fighter": outlook.reserves},
                when=outlook.fighting,
            ),
            "noctvale-ending",
        ],
        [
            Job(
                "Watch…",
                "battle show",
                {"player": "Whose battle"},
                needs=["player"],
                when=outlook.any_battle,
            ),
            Job(
                "End someone's battle…",
                "battle end",
                {"player": "Whose battle", "winner": "Winner", "draw": "A draw"},
                needs=["player"],
                when=lambda scope: scope.is_gm and outlook.any_battle(scope),
            ),
        ],
        ["noctvale-rolls", "noctvale-wounds", "noctvale"],
    ],
    top=showing(outlook.of_caller, cards.battle_card),
    game=Game.NOCTVALE,
    when=lambda scope: outlook.has_retinue(scope) or outlook.any_battle(scope),
)

Screen(  # a screen of its own, so that no slip of the thumb gives a battle away
    "noctvale-ending",
    "End the battle",
    "Concede, and your opponent wins. Or name the scenario's winner, or a draw; "
    "with neither, a league battle does not count.",
    [
        [
            Job("Concede", "battle concede", style=DANGER),
            Job("Name the result…", "battle end", {"winner": "Winner", "draw": "A draw"}),
            "noctvale-battle",
        ]
    ],
    game=Game.NOCTVALE,
    when=outlook.fighting,
    acts_on=outlook.battle,
    listed=False,
)

LEAGUE = Screen(
    "noctvale-league",
    "League",
    "Standings, reports from a real table, post-games and captives.",
    [
        [
            _POSTGAME,
            _JOIN,
            _CHALLENGE,
            Job(
                "Report a battle…",
                "league report",
                {"opponent": "Opponent", "result": "Your result"} | _TERMS,
                when=outlook.may_report,
            ),
            Job("Shadow Market", "postgame", given={"market": True}, when=outlook.may_go_to_market),
            _CAPTIVES,
        ],
        [
            Job("Post standings", "league show", when=lambda scope: scope.all(League)),
            Job("Read a post-game…", "postgame", {"retinue": "Whose"}),
            Job(
                "Earlier league…",
                "league show",
                {"number": "Its number"},
                needs=["number"],
                when=lambda scope: scope.all(League)[1:],
            ),
            Job("Leave", "league leave", when=outlook.may_leave),
        ],
        [
            Job(
                "Start a league…",
                "league start",
                {"battles": "Battles", "crowns": "Starting Crowns"},
                when=lambda scope: scope.is_gm and not running(scope),
                style=PRIMARY,
            ),
            Job(
                "Correct a result…",
                "league correct",
                {"battle": "Result", "scenario": "Scenario", "location": "Location"},
                when=organises,
            ),
            Job(
                "Remove a player…",
                "league leave",
                {"player": "Player"},
                needs=["player"],
                when=organises,
            ),
            Job("End the league", "league end", when=organises, style=DANGER),
        ],
    ],
    top=showing(outlook.standings, cards.standings_card),
    game=Game.NOCTVALE,
    when=lambda scope: scope.is_gm or scope.all(League),
)

Screen(
    "noctvale-retinue",
    "Retinue",
    "The roster, recruits and the treasury.",
    [
        [
            Job("Roster", "retinue show", when=outlook.roster, style=PRIMARY),
            _create("Recruit…", asks=_RECRUIT, when=outlook.roster),
            Job(
                "Companion…",
                "fighter create",
                {"handler": "Handler", "ancestry": "Creature", "name": "Name"},
                needs=["handler"],
                among={"handler": outlook.handlers, "ancestry": lambda _: _COMPANIONS},
            ),
            Job("Restore Wounds", "retinue reset", when=outlook.at_rest),
        ],
        [
            Job("Treasury", "retinue treasury", when=outlook.roster),
            Job(
                "Add or spend…",
                "retinue treasury",
                {"crowns": "Crowns", "relics": "Relics", "reason": "Reason"},
                when=outlook.roster,
            ),
            Job("Sell Relics…", "retinue sell", {"relics": "Relics"}, when=outlook.may_sell),
        ],
        [
            Job("Look at any…", "retinue show", {"name": "Retinue"}),
            _create(
                "New retinue…", asks=_NEW_RETINUE, typed=["retinue", "weapon"], needs=["retinue"]
            ),
            Job("Rename…", "retinue rename", {"name": "New name"}, when=outlook.at_rest),
            Job(
                "Delete…",
                "retinue delete",
                {"name": "Retinue"},
                among={"name": outlook.deletable},
                style=DANGER,
            ),
        ],
    ],
    top=showing(outlook.roster, cards.retinue_card),
    game=Game.NOCTVALE,
)
