"""Commands whose work is done on a card: the job's command that opens it, and the verb there."""

from bot.cards.actions import Verb

ON_CARDS = {
    "sheet set": ("sheet show", Verb.EDIT_SHEET),
    "sheet attribute": ("sheet show", Verb.EDIT_SHEET),
    "sheet languages": ("sheet show", Verb.EDIT_SHEET),
    "tn hide": ("tn show", Verb.HIDE_TN),
    "tn reveal": ("tn show", Verb.HIDE_TN),
}
