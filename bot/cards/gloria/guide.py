"""Gloria Nocturna in brief, for `/help` and `/rules`. Single words are in `terms.py`."""

from bot.rules.gloria.skills import SKILLS_UNDER

HELP = {
    "Players": """\
`/play` is the only command to learn. It opens a private card with all that you can do here.
1. Make a character, or claim one that waits for you. **Build by menus** goes skill by skill; \
**Type instead** takes them all in one form.
2. Pick a test. It is rolled against the GM's TN.
3. When the GM calls for a test, press **Roll** on their card.

**Quicker to type.** `/roll` takes a skill, or an activity such as `stealth`. `/odds test` gives \
your chances, `/language` reads a letter, and `/macro save` names a roll of your own.
`/recap` catches you up: give it `3h`, `2 days`, `yesterday` or a date.
`/help` and `/rules` take any word that you see on a card or a button.""",
    "GMs": """\
`/play` has the TN, calls, scenes, fights, the party and awards. Until a GM is named there, or \
with `/campaign gm`, anyone with Manage Server is one.

**A scene.** Its TN holds for every roll in the channel, and a thread is a scene of its own. If a \
player rolls first, **GM tools** on their card sets the TN afterwards.
**The whole party.** A call is one card, on which each character rolls once.
**Preparing.** A saved scene keeps a TN, foes and words to read out. A saved modifier needs only \
its name next time.
**House rules.** `/campaign settings` prices XP and locks sheets. `/campaign prism` averages \
PRISMs from attributes.

**Quicker to type.** `/tn set`, `/call`, `/scene start`, `/modifier save`, `/xp award` and \
`/trauma add`. You can roll for anyone with the `character` option.""",
    "Secrets": """\
**A hidden TN.** `/tn set` with `hidden`: players learn success or failure, and no more. \
`/tn reveal` shows it. A GM's controls have **Hide** and **Reveal**, for a TN or a foe.
**A private roll** is for the roller and the GMs. **A blind roll** is for the GMs alone.
**Calls.** The mode `hidden` hides the TN, and `blind` the results too. `secret` posts nothing, \
and rolls the party for you. **GM tools** on a call lets a GM peek at the results so far.
**NPCs** roll in private. If you make one public, the table sees its total but not its dice.

A GM reads every roll with `/log rolls`, and shares one with `/log reveal`.""",
    "Fights": """\
1. A GM starts one from `/play`, and presses **Add foes**. A foe is an NPC or only a name.
2. Players press **Join**, and a GM presses **Begin** in **GM tools**.
3. On your turn, pick a target and a test, and press **End turn**. **Delay** puts you last.
4. A GM counts harm from the result, or with `/fight harm`. At its limit, a foe is defeated.
`/fight condition` names a state, which can move its bearer's \
TNs and run out by itself.
5. **End fight** closes it, and its conditions go too.
`/fight show` brings the card back down the channel. Players never see a foe's numbers.""",
    "Sheets, counters and items": """\
`/play` leads to your sheet, counters and items. `/sheet retire` keeps a character out of the \
party's calls and awards.
**Counters** hold whatever your table counts, such as Action Points, Gloom or coin. One belongs \
to a character or to the party. `/counter set` with `hidden` makes a clock that only GMs see.
**Items.** What you craft, are given or note with `/item add` is one inventory.
A GM can give an item or a Trauma a modifier, which then moves that character's TNs.""",
    "Crafting": """\
1. Propose a project from `/play`, or with `/craft start`.
2. Under **GM tools**, a GM presses **Approve** or **Change terms**.
3. Press **Roll**. After a failure, a GM picks its cost. A GM opens each further roll.
4. The finished item goes on your sheet.
A trained character can press **Assist**, and a GM picks **Answer an offer of help**. Each \
helper that is accepted is −1 TN, to −3.

`/craft list` brings a project's card back on another day. `/craft upgrade` adds a property, and \
`/craft study` reverse engineers an item.""",
}

RULES = {
    "Tests": """\
Roll a d12, and add the skill's PRISM and your rating in the skill. You succeed if the total \
reaches the Target Number (TN). That is the **verdict**. A roll with no TN has **no verdict**, \
until a GM judges it.

With a rating of 0 you add only the PRISM, and may not use Action Star Dice. A task that anyone \
could try adds a PRISM alone, and a test of one attribute adds that attribute.""",
    "Target Numbers": """\
Begin at the Base TN, usually 4. Advantage lowers the TN and Disadvantage raises it. Each source \
is worth 1 to 3, or more in extreme conditions, and they all stack.

**1 or less** Automatic: no roll
**2–4** Practically Certain
**5** Very Likely
**6** Likely
**7** Reasonable
**8** Questionable
**9** Unlikely
**10–11** Extraordinary (our label)
**12 or more** Virtually Impossible
*Our ruling:* a TN is its base, then the scene's modifiers, then what lies on the character, \
then what was added to the roll. A base given for one roll, call or character leaves out the \
scene's modifiers.""",
    "Twelves and Divine Intervention": """\
On a 12, roll again and add, for as long as 12s come. Two in a row bring **Divine Intervention**, \
a wonder for the GM to tell. Three also heal all Trauma that is not permanent.

*Our rulings:* the total must still reach the TN. The healing is at once if a GM set the TN; \
otherwise a GM confirms it.""",
    "Epic Fail": """\
A 1 is an Epic Fail, and the harder the task, the worse it goes: minor up to TN 7, serious at 8, \
a disaster from 9 to 11, and catastrophic from 12. The GM makes it believable and grim, and a seed \
for more story.

*Our rulings:* it fails whatever the total. Only the first die counts. The weights below TN 6 and \
at TN 8 are ours.""",
    "Skills and PRISMs": "\n".join(
        f"**{prism}:** {', '.join(skills)}" for prism, skills in SKILLS_UNDER.items()
    )
    + """

Skills run from 0 to +4. A PRISM, from −3 to +4, is the average of the attributes behind it.
*Our rulings:* a PRISM may be typed directly. Averages round halves up, \
unless the GM prefers down.""",
    "Opposed tests": """\
*Our ruling:* the opponent rolls first, and their total is the TN. So a tie goes to the character \
who acts.""",
    "XP and Trauma": """\
XP raises skills, one rank at a time. Trauma is physical or mental, and may be permanent.

*Our rulings:* the GM prices each rank, or else the player states the price. Trauma changes no \
roll unless a GM gives it a Disadvantage, on all tests or on some.""",
    "Fights": """\
*Our rulings,* as the Skills chapter has no initiative or damage: the order comes from a test \
that the GM picks, usually Reflexes, or from typed numbers. The highest goes first, and \
characters win ties against foes. A round is one turn each.
Harm is a count. A GM may give a foe a TN, the base of tests aimed at it, and a limit, the harm \
at which it is defeated. One who delays acts last in that round.
A condition has a name, and perhaps a TN \
modifier and a number of rounds. It ends with the fight.""",
    "Crafting": """\
The player names the goal. The GM sets the resources (common, rare or exotic) and the TN, which a \
good workshop lowers and haste raises. Exotic resources must be won in play.

A failure never ends a project: it costs time or materials, or brings a mishap.

*Our rulings:* simple and moderate work needs 1 success, hard work 2, and beyond that 3. A mean \
margin of 2 makes a superior item, and 3 a Masterwork. Missing by 3, or an Epic Fail, lets the GM \
escalate. Upgrading a Masterwork is +1 TN. A blueprint is −1 TN and one step quicker. \
Each trained helper that a GM accepts is −1 TN, to −3.

Reverse engineering is TN 7 for an item's purpose, 8 for hidden features and 9 for a blueprint.""",
    "Languages": """\
Roll Higher Education. Simple phrases need no roll. Conversation is TN 5–7, technical or poetic \
text 8–10, and an unknown dialect 11–12.

*Our rulings:* the defaults are 6, 9 and 11. A language that is not on your sheet counts as an \
unknown dialect, unless a TN is given.""",
}
