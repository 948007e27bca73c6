"""Leagues in brief, for `/help` and `/rules`. Every table is printed from the edition's data."""

from itertools import groupby

from bot.cards.text import dotted, lines, plural, signed
from bot.rules.noctvale import league
from bot.rules.noctvale.advances import CASTER_NEEDS, PRICES, VAMPIRE_PAYS, title
from bot.rules.noctvale.attributes import CAMPAIGN_CEILING, Attribute
from bot.rules.noctvale.league import EXPERIENCE, Outcome, Scenario, Table
from bot.rules.noctvale.standings import DRAW, WIN

HELP = {
    "Leagues": """\
1. From `/play`, a GM opens a league, and each player enters a retinue.
2. Fight a battle here. Or play on a real table and use `/league report`: your opponent presses \
**Confirm** or **Dispute**. On a report, **Mark something else** turns to the loot, the winner or \
the location.
3. Finish your post-game before your next league battle; `/postgame` brings its card back. Each \
roll is made once, and **Real dice** takes those that you rolled yourself.

`/captive` agrees a ransom, an exchange or a release. A GM can settle a dispute, and change a \
result with `/league correct`.
Between battles, or with no league at all, `/retinue treasury` changes Crowns and Relics, and \
`/fighter advance` spends XP. `/import` of the builder's newer text buys what is new, and keeps \
XP, injuries and advances.
`/rules` has every table.""",
}


def _effects(row: Outcome) -> str:
    anything = len(row.choices) == len(Attribute)
    choice = "one attribute" if anything else " or ".join(row.choices)
    changed = " and ".join(row.attributes) or choice
    parts = (
        "Slain" * row.slain,
        "rolls Doom" * row.doom,
        "meets a trap" * row.trap,
        "misses the next battle" * row.misses,
        changed and f"{changed} {signed(row.amount)}" + " until the next battle" * row.passing,
        plural(row.relics, "Relic") * bool(row.relics),
        f"d{row.relics_die} Relics" * bool(row.relics_die),
        f"{row.crowns} Crowns" * bool(row.crowns),
        "a one-handed weapon" * row.weapon,
        "cured" * row.cured,
        "causes Fear" * row.fear,
        f"{signed(row.xp)} XP" * bool(row.xp),
        f"+d{row.xp_die} XP" * bool(row.xp_die),
    )
    return ", ".join(filter(None, parts)) or "nothing"


def _table(table: Table) -> str:
    rows = []
    for row, group in groupby(sorted(table), table.__getitem__):
        first, *rest = group
        span = f"{first}–{rest[-1]}" if rest else first
        rows.append(
            f"`{span}` " + ": ".join(dict.fromkeys(filter(None, (row.name, _effects(row)))))
        )
    return lines(*rows)


def _scenario(scenario: Scenario) -> str:
    place = f" ({scenario.location})" if scenario.location else ""
    horn = f", +{scenario.horn_xp} XP for escaping with the horn" * bool(scenario.horn_xp)
    return f"**{scenario.name}**{place}: {_effects(scenario.reward)}{horn}"


def _prices() -> str:
    bands = groupby(sorted(PRICES, key=PRICES.__getitem__), PRICES.__getitem__)
    return lines(*(f"`{xp}` {' or '.join(map(title, band))}" for xp, band in bands))


_PLACES = ", ".join(f"{face} {name}" for face, name in enumerate(league.LOCATIONS, 1))
_SALES = dotted(*(f"{relics} for {crowns}" for relics, crowns in enumerate(league.SALE, 1)))

RULES = {
    "Leagues and standings": f"""\
A league is {league.BATTLES} battles. A retinue starts with {league.STARTING_CROWNS:,} Crowns, \
less its cost, and carries injuries, XP, Relics and Crowns from one battle to the next.
The post-game takes its steps in order: rewards, casualties, captives, companions, Doom, \
Survival, economy and experience.
*Our rulings:* the organiser may change both numbers. A win is worth {WIN} points and a draw \
{DRAW}. A tie goes to whoever put more enemies Out of Action, then to the results between them.""",
    "Rewards and loot": f"""\
The winner gains:
{lines(*map(_scenario, league.SCENARIOS.values()))}
Where no location is given, roll a d6: {_PLACES}.
Each side keeps what it looted. **Loot** is an action in a battle, on 2d6:
{_table(league.LOOT)}
A second friend in the building adds 1, but only natural doubles give 2 or 12. A trap is \
{league.TRAP_HITS[0]} red and {league.TRAP_HITS[1]} blue hits, defended as usual.
*Our rulings:* the bot judges a battle played in it. At a real table, or in a scenario of \
their own, players say who won. They add any other reward.""",
    "Casualties and Doom": f"""\
Each fighter that ended Out of Action rolls a d6:
{_table(league.CASUALTY)}
A companion that did is never Slain:
{_table(league.COMPANION)}
**Doom** is 2d6:
{_table(league.DOOM)}
Where there is a choice, the fighter's player picks. Losses are permanent, and stop at 1.""",
    "Survival rolls": f"""\
A retinue rolls 2d6, and a d6 more for each fighter that ended Active and scavenges. It keeps the \
two highest. The loser reads this table, as both sides do after a draw:
{_table(league.SURVIVAL[league.GENERIC])}
The winner reads the location's, which `/rules` gives by name: {", ".join(league.LOCATIONS)}.
The player picks which survivor a Mishap or XP falls to.
*Our ruling:* a trap that takes it to 0 Wounds or below means a casualty roll.""",
    "Relics and Barber Surgeon": f"""\
Relics sold together fetch, in Crowns: {_SALES}. Crowns buy recruits and gear.
The **Barber Surgeon** takes {league.SURGEON_FEE} Crowns to try one Doom injury, once for a \
fighter after each battle. It needs an Active escort, who cannot also scavenge. Roll 2d6:
{_table(league.SURGEON)}
*Our rulings:* one sale of at most {league.MOST_SOLD} after each battle. Gear costs the \
catalogue's price, unless you give one. You state a recruit's. An escort takes one patient. \
Outside a league, visits are not counted.""",
    "Experience and advances": f"""\
A fighter earns {EXPERIENCE["standing"]} XP for never going Out of Action, and \
{EXPERIENCE["enemy"]} for each enemy that it put Out of Action, or {EXPERIENCE["leader"]} for the \
Leader. Scenarios and tables give more. XP buys:
{_prices()}
A Vampire pays {VAMPIRE_PAYS} more. An attribute rises by 1, to {CAMPAIGN_CEILING} at most. If it \
is then more than 1 above its ancestry's, another falls by 1.
Caster needs {CASTER_NEEDS} in the domain's casting attribute, and no other Caster or Mortal in \
the retinue. It brings one spell.
*Our ruling:* each such purchase lowers by just 1. You judge which feats a fighter may take.""",
}


def _names(*tables: Table) -> str:
    return ", ".join(dict.fromkeys(row.name for table in tables for row in table.values()))


TERMS = {
    "League, Organiser, Post-game, Postgame": "Leagues and standings",
    "Scenario, Location, Trap": "Rewards and loot",
    **dict.fromkeys(league.SCENARIOS, "Rewards and loot"),
    f"Casualty, Injury, {_names(league.CASUALTY, league.DOOM)}": "Casualties and Doom",
    "Survival, Scavenge, Generic, Elsewhere": "Survival rolls",
    "Crowns, Sale, Economy, Surgeon, Escort": "Relics and Barber Surgeon",
    "XP, Advancement, Feat, Outside feat, Vampire, Mortal": "Experience and advances",
    f"Captive, Ransom, Go free, {_names(league.CAPTIVE)}": lines(
        "A captured fighter makes no casualty roll, and sits out until the two players agree a "
        "ransom, an exchange or a release. It then rolls 2d6:",
        _table(league.CAPTIVE),
    ),
    "Collect, Continue, Finish": "The post-game's main button takes its next step.",
    "Keep it, Keep them, Let it go, Stay away": (
        "Each passes over a choice of the post-game: a second Survival roll, a sale of Relics, "
        "Binding, or the Shadow Market."
    ),
    "Treasury, Stash": (
        "The treasury holds a retinue's Crowns and Relics. The stash holds spare gear, which you "
        "can sell or discard."
    ),
    **{
        place: lines("The winner's Survival roll here:", _table(league.SURVIVAL[place]))
        for place in league.LOCATIONS
    },
}
