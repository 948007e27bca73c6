"""One new server: its people and places, what they have been shown, and what they have done."""

from collections import defaultdict

from bot.cards.actions import Verb
from tests.player.seat import Control, Seat
from tests.support.crawl import is_screen
from tests.support.explorer import commands, readable
from tests.support.limits import breaches
from tests.support.table import Seen

# Someone with no sheet is turned away with an offer, and no warning sign.
_OFFERS = (Verb.NEW_CHARACTER, Verb.NEW_FIGHTER)


def subjects(table):
    """Everything that can be used: each command in the tree, and each verb."""
    return {*(f"/{command.qualified_name}" for command in commands(table)), *map(str, Verb)}


def own_answer(answer):
    """A job's answer follows its screen, if that was redrawn."""
    return ((is_screen(answer) and answer.followups) or [answer])[0]


def refused(answer):
    if answer.result.modal:
        return False
    answer = own_answer(answer)
    parts = () if is_screen(answer) else answer.components
    actions = (part["custom_id"].partition(":")[0] for part in parts)
    return answer.text.startswith("⚠️") or any(verb in _OFFERS for verb in actions)


class Game:
    def __init__(self, table):
        for messages in table.env.backend.messages.values():
            messages.clear()  # SimCord reads through them all at every move
        table.seat(table.env)
        self.table = table
        self.earliest = table.now
        self.gm, self.ann, self.bob, self.cat = (
            Seat(self, person) for person in (table.gm, table.ann, table.bob, table.cat)
        )
        self.channel, self.thread = table.channel, table.thread()
        self.annex = table.guild.create_text_channel("annex")
        self.referee = None
        """Checks each move, if there is one."""
        self.controls = []
        """Every button, menu and form that was ever shown, oldest first."""
        self.cards = {}
        """Each message by its id, with the person whom it answered. The newest is last."""
        self.fresh = []
        """Those that came with the latest answer."""
        self.files = []
        """Each download, as the move that made it, its name and its bytes."""
        self.heard = []
        """What was shown: to whom (None is everybody), in answer to what, and its text."""
        self.accepted, self.turned_away = defaultdict(set), defaultdict(set)
        """The subjects that each person has used, by their name."""
        self.jobs_done = defaultdict(set)
        """The commands that each person has run with success from `/play`."""
        self.worked = []
        """The moves that were accepted, since the opening began."""
        self.journal = []

    async def open(self, opening):
        self.worked.clear()
        await opening(self)

    def on_screen(self):
        """The controls that the cards show now, oldest first."""
        return [
            Control(part, card, who)
            for card, who in self.cards.values()
            for part in card.components
        ]

    async def play(self, move, act):
        self.journal.append(str(move))
        answer = await act()
        gist = "a form" if answer.result.modal else own_answer(answer).text[:200]
        self.journal[-1] += f"\n      → {gist!r}"
        (self.turned_away if refused(answer) else self.accepted)[move.who.name].add(move.subject)
        self.worked += [] if refused(answer) else [move]
        if move.job and not refused(answer):
            self.jobs_done[move.who.name].add(move.deed)
        self._take_in(move, answer)
        if self.referee:
            await self.referee.judge(move, answer)
        return answer

    def hear(self, who, what, text):
        self.heard.append((who and who.name, what, text))

    def wait(self, span):
        """Move the bot's clock, forward or back."""
        self.journal.append(f"The clock moves by {span}")
        self.table.now += span
        self.earliest = min(self.earliest, self.table.now)

    def _take_in(self, move, answer):
        who, self.fresh = move.who, []
        if form := answer.result.modal:
            assert not breaches(form)
            self.hear(who, move.subject, str(form))
            self.fresh.append(Control(form, move.control and move.control.card, who))
        for message in filter(None, (answer.message, *(each.message for each in answer.followups))):
            card = Seen(message, answer.result)
            files = card.files if message._message.attachments else {}
            contents = [readable(name, content) for name, content in files.items()]
            text = f"{card.everything} {card.components} {contents}"
            self.hear(who if card.private else None, move.subject, text)
            self.cards[message.id] = self.cards.pop(message.id, (card, who))
            self.fresh += [Control(part, card, who) for part in card.components]
            self.files += [
                (move, *file) for file in files.items() if not file[0].endswith((".png", ".webp"))
            ]
        self.controls += self.fresh
        self._forget_deleted()

    def _forget_deleted(self):
        """Nobody can press a card that the bot has deleted."""
        messages = self.table.env.backend.messages

        if not (gone := set(self.cards).difference(*messages.values())):
            return

        def is_there(card):
            return card is None or card.message.id not in gone

        self.cards = {key: shown for key, shown in self.cards.items() if key not in gone}
        self.controls = [each for each in self.controls if is_there(each.card)]
        self.fresh = [each for each in self.fresh if is_there(each.card)]
