"""Noctvale in brief, for `/help` and `/rules`. Single words are in `terms.py`."""

from bot.rules.noctvale.gear import EDITION

CREDIT = (
    "Noctvale belongs to its authors, who publish it under CC BY-NC-ND at "
    f"github.com/OneEightyFirst/noctvale. This is our own summary of edition {EDITION}."
)

HELP = {
    "Noctvale": f"""\
`/play` is the only command to learn. It opens a private card with all that you can do here.
1. Paste the text that the official retinue builder shares, or make fighters one by one.
2. Challenge a player. The battle is played on its own card.
3. In a league, the post-game follows, on one card too.

**Quicker to type.** `/check` rolls a check, with one reroll. `/attack` works outside a battle \
too, and `/odds attack` gives its chances. `/fighter weapon` and `/fighter spell` take your own \
profiles.
`/help` and `/rules` take any weapon, spell or feat, and any word on a card or a button.
-# {CREDIT}""",
    "Battles": """\
1. Challenge a player from `/play`. They press **Accept** or **Decline**.
2. On your turn, pick a fighter, then a target or another action. Tap any ☐ fact that is true.
3. The other side presses **Defend** and **Apply**, unless they have turned on **Auto-defence**.
4. The activation ends after two actions, or on **End activation**. Rounds end by themselves.
**Take back** reverses your own last move, if it rolled no die. **Out of turn** has what needs \
no activation. **No Cleave**, **No reaction** and **Not now** let an offer go.

Typed attacks, casts and recoveries count as actions too. `/battle join` brings in another \
fighter or a neutral one, and `/battle show` brings the card back down the channel.

The last side on the field wins, or the scenario says who. `/battle concede` gives up, and \
`/battle end` can name a winner. Everyone starts the next battle fit; `/retinue reset` does \
that sooner. Distances and line of sight stay on your table.""",
    "Answering an attack": """\
**Defend** rolls the target's dice, and **Apply** takes its Wounds. **Resist** rolls its check \
against a spell. **Who is caught?** names those under a template.
**Defend with…**, **More attack dice…** and the rerolls are for what the bot cannot see. \
**Go on** lets an effect's offer go, and **Attack again** or **Cast again** repeats the action.

**Drop** calls off an attack made by mistake. **Reopen** takes one up again after its Wounds: the \
dice stand, and either side can **Add dice…** or reroll some. Then **Apply** works out the battle \
anew, or **Keep first result** leaves it as it was.""",
    "Fighter actions": """\
`/attack` takes Aim, cover, Gang Up, a free attack or a Mercy Kill as options. `/cast` works a \
spell. For a Blast or a Spread, name several targets with commas between them.
`/act` takes any other action: Charge, Retreat, Aim, Hide, Brace, Hurl, Recover, Help, a fall, \
or a feat.
Feats, Traditions and gear apply by themselves. Give what only the table knows in `facts`, such \
as `charged, friend near`.

`/fighter condition` marks Bleeding, Blinded and the like. `/fighter afflict` sets Affliction \
tokens, and `/fighter modify` changes an attribute for a while.
`/defend` answers dice from a real table.""",
}

RULES = {
    "Attributes and checks": """\
A fighter has Movement, Close Combat, Ranged Combat, Might, Skill, Defense, Will, Sanity and \
Wounds.

A check is a d6 plus the attribute, and passes on 8. A 6 always passes, and a 1 always fails. \
No die is rerolled twice, and the second result stands.""",
    "Modifiers and Affliction": """\
Modifiers to one attribute stack, within ±3; Wounds has no such cap. In campaign play nothing \
grows past 6. A fighter with an attribute at 1 cannot take actions that need it.

Affliction tokens take 1 from Might, then from Skill, then from Movement.

*Our rulings:* the cap is on the net sum, and nothing falls below 1. Modifiers may pass 6. \
Checks and defences are still rolled at 1, as they can be forced.""",
    "Attacks and criticals": """\
Roll red Might dice and blue Skill dice, 15 at most. In a profile, +1 adds to the attribute and \
a bare number replaces it. Each die is a Close Combat or a Ranged Combat check.

A 6 is critical, and cannot be blocked, with a firearm, with Aim, or with advantage: sword over \
axe, axe over spear, spear over sword. Aim on top of another source makes 5s critical too.

A firearm or a Bomb first needs 2d6 + Skill to reach its primer number. Double 1s are a Misfire.

*Our rulings:* a critical must also be a hit, and the primer number is the printed one.""",
    "Defence and blocking": """\
The target rolls its own Might and Skill dice, each a Defense check. Armor, cover and Brace add \
dice; shields improve some of them.

In each colour, more successes than hits stop them all, a tie lets one through, and fewer stop \
one each.

An Active target can use its spare successes:
**Dodge:** two blue stop one red hit, and it may step 2" away.
**Shove,** in melee only: two red stop one blue hit, and it may push the attacker 2".

A Stunned target rolls only red. Parry rerolls one failed blue die in melee. Piercing ignores \
armor and shield; Sunder ignores shield and Parry.""",
    "Wounds and recovery": """\
Each unblocked hit is a Wound. At exactly 0 a fighter is Downed; below that, or by Impact, \
Stunned. A further attack that wounds takes Downed to Stunned, and Stunned to Out of Action.

**Recover** (Downed): 1 Stunned; 2–3 no change; 4–5 up with 1 Wound; 6 that, and an action.
**Help:** 1 Out of Action; 2–3 no change; 4–5 Downed; 6 up with 1 Wound.

*Our ruling:* one attack moves a fallen fighter one step, however many hits get through.""",
    "Magic and casting": """\
Roll 2d6 against the spell's difficulty, adding Will for Light, Arcane and Nature, or Sanity \
for Infernal, Necromancy and Blood. Double 1s are a Mishap.

An attack spell scores criticals against the domain that it beats: Light over Infernal, \
Infernal over Arcane, Arcane over Light; Nature over Necromancy, Necromancy over Blood, Blood \
over Nature.

Each attack spell says whether it hits with Ranged or Close Combat. Heal gives back 1 Wound and \
lifts its target a step. The edition's other spells apply themselves too, and `/rules` has each \
one's numbers. After a spell of your own, use **Effect…**""",
    "Rounds and activations": """\
The sides take turns to activate one fighter, for 2 actions. The side with fewer Active and \
Downed fighters goes first, and gets the difference in Pass tokens. On equal counts, initiative \
changes hands; in round 1 each side rolls 2d6.

A Pass token hands the turn over. You must activate a fighter between two passes, and tokens \
are lost when the round ends. A free attack costs no action, and may come out of turn.

*Our ruling:* moves stay on your table, so only the actions that Nocturne sees are counted.""",
    "Routing and victory": """\
A side is routing while over half its fighters are Stunned or Out of Action. Each then checks \
Will as it activates: +1 for each friend nearby (+2 for the Leader), and +1 if Fearless. One \
that fails is Broken, and only flees until it passes the check at a later activation.

An Escaped fighter has left the field, but is not Out of Action. The last side on the field \
wins, unless the scenario names another.

*Our rulings:* a player may concede. If nobody on either side can activate, it is a draw.""",
}
