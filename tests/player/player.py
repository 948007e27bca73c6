"""Chooses moves from what the cards and autocompletes offer, favouring what is still unused.

Now and then it slips on purpose: an old card, somebody else's button, a command out of place.
"""

from collections import Counter

from discord import AppCommandOptionType as Type

from bot.cards.card import Picker
from bot.dispatch.slash import BY_NAME
from tests.player import words
from tests.player.game import refused
from tests.player.openings import GMS_VERBS
from tests.player.seat import MENU
from tests.support.explorer import commands

SLIPS = 0.1
_SHEETS = ("character", "fighter")


def for_gms(command):
    return command.description.startswith(("GM:", "Manage Server:"))


def _group(subject):
    return subject.partition(" ")[0]


class Player:
    """Plays for `people`. `unused` says which subjects have yet to be reached."""

    def __init__(self, game, random, people, unused):
        self.game = game
        self.random = random
        self.people = people
        self.unused = unused
        self.outcomes = Counter()
        """How many of its moves were refused (True), and how many were not."""
        self._tries = Counter()
        self._learnt = set()
        """Who was refused which command or custom id, and so leaves it alone."""
        self._commands = {f"/{each.qualified_name}": each for each in commands(game.table)}

    async def seek(self, *, everywhere):
        """Try each unused subject once. Cards go first, as a command could outdate them.

        Unless `everywhere`, it leaves out old cards, and commands unlike those of the opening.
        """
        tried = set() if everywhere else self._commands.keys() - self._at_hand()
        while True:
            left = self.unused() - tried
            past = (c for c in self.game.controls if everywhere or c.is_form or c.verb in GMS_VERBS)
            shown = (*past, *self.game.on_screen())
            newest = {each.verb: each for each in shown if each.verb in left}
            if not (within_reach := sorted(newest) or sorted(left & self._commands.keys())):
                return
            tried.add(subject := self.random.choice(within_reach))
            people = self._likeliest(subject, newest.get(subject))
            for who in people if everywhere or subject in newest else people[:1]:
                if subject in newest:
                    await self.use(who, newest[subject])
                else:
                    await self._run(who, subject, self.random.choice((0, 0, 0.4)))
                if subject not in self.unused():
                    break

    async def move(self):
        if self._chance(SLIPS):
            await self._slip()
            return
        fresh, shown = self._open(self.game.fresh), self._open(self.game.on_screen())[-25:]
        if fresh and self._chance(0.9 if fresh[0].is_form else 0.6):
            await self._use_one_of(fresh)
        elif shown and self._chance(0.4):
            await self._use_one_of(shown)
        else:
            at_hand = [each for each in self._at_hand() if self._willing(each)]
            subject = self._favour(at_hand or ["/sheet create"])
            who = (self._willing(subject) or self.people)[0]
            await self._run(who, subject, self.random.choice((0, 0.2, 0.5)))

    async def _slip(self):
        who, game = self.random.choice(self.people), self.game
        if game.controls and self._chance(0.6):
            await self.use(who, self.random.choice(game.controls[-40:]))
        else:
            place = self.random.choice((game.channel, game.thread, game.annex))
            await self._run(who.at(place), self._favour(list(self._commands)), 0.3)

    def _at_hand(self):
        """The commands in a group that has worked in this game."""
        groups = {_group(move.subject) for move in self.game.worked}
        return [each for each in self._commands if _group(each) in groups]

    def _likeliest(self, subject, control=None):
        """Everybody, each where the move belongs, and first the one whom it seems to be for."""
        if control:
            place, theirs = control.shown_to.channel, subject in GMS_VERBS
            headline = control.card.headline if control.public else ""
            ids = [each.id for each in self.people if each.mention in headline]
            ids = ids or [control.shown_to.id]
        else:
            like = [move for move in self.game.worked if _group(move.subject) == _group(subject)]
            place = like[-1].who.channel if like else self.game.channel
            theirs, ids = for_gms(self._commands[subject]), [move.who.id for move in like]
        people = [each.at(place) for each in self.random.sample(self.people, len(self.people))]
        gm = self.game.gm.id
        return sorted(people, key=lambda who: (theirs and who.id != gm, who.id not in ids))

    def _willing(self, subject, control=None):
        """Those who may have a use for it, as far as they know."""
        key = control.part["custom_id"] if control else subject
        people = self._likeliest(subject, control)
        if control and not control.public:
            people = [each for each in people if each.id == control.shown_to.id]
        if subject in GMS_VERBS or (not control and for_gms(self._commands[subject])):
            people = [each for each in people if each.id == self.game.gm.id]
        fails = [each for each in people if (each.id, key) in self._learnt]
        return [] if len(fails) > bool(control) else [each for each in people if each not in fails]

    def _open(self, controls):
        usable = (each for each in controls if not each.part.get("disabled"))
        return [each for each in usable if self._willing(each.verb, each)]

    async def _run(self, who, subject, eagerness):
        """`eagerness` is the chance of giving each optional option."""
        command, options = self._commands[subject], {}
        name = command.qualified_name
        for option in sorted(command.parameters, key=lambda option: option.required):
            sheetless = option.name in _SHEETS and who.id == self.game.gm.id
            if option.required or self._chance(0.9 if sheetless else eagerness):
                options[option.name] = await self._value(who, name, option, options)
        self._learn(who, subject, await who(name, **options))

    async def _use_one_of(self, controls):
        verb = self._favour(list(dict.fromkeys(each.verb for each in controls)))
        alike = [each for each in controls if each.verb == verb]
        control = self.random.choice(alike if alike[-1].job else alike[-3:])
        await self.use(self._willing(verb, control)[0], control)

    async def use(self, who, control):
        who = who.at(control.shown_to.channel)
        given = await self._fill_job(who, control) if control.job else self._fill(who, control)
        answer = await who.use(control, given)
        self._learn(who, control.part["custom_id"], answer)

    def _learn(self, who, key, answer):
        self.outcomes[refused(answer)] += 1
        if refused(answer):
            self._learnt.add((who.id, key))

    def _fill(self, who, control):
        if control.is_form:
            # A refusal hands back what was typed, and nobody can type what another's form held.
            unseen = {} if who.id == control.shown_to.id else {"value": ""}
            return {part["custom_id"]: self._answer(part | unseen) for part in control.inputs}
        return {"values": self._answer(control.part)} if control.part["type"] == MENU else {}

    async def _fill_job(self, who, control):
        command = BY_NAME[control.job.command]
        if control.is_form:
            return {
                part["custom_id"]: await self._job_answer(who, control, command, part)
                for part in control.inputs
            }
        if control.part["type"] == MENU:
            return {"values": await self._job_answer(who, control, command, control.part)}
        return {}

    async def _job_answer(self, who, control, command, part):
        """As the command's option would be filled."""
        if part["type"] == MENU:  # these hold names, and nobody can read another's menu
            return self._answer(part) if who.id == control.shown_to.id else ["Warden"]
        picker, option = part["type"] in tuple(Picker), command.get_parameter(part["custom_id"])
        if not part["required"] and self._chance(0.4):
            return [] if picker else ""
        if not picker and self._chance(SLIPS):  # Discord checks no number in a form
            return self.random.choice(words.ODD)[: part["max_length"]]
        value = await self._value(who, command.qualified_name, option, {})
        return [value] if picker else str(value)[: part["max_length"]]

    def _answer(self, part):
        if part["type"] in tuple(Picker):  # the set-up's, where the GM stays one
            return [self.game.gm.member] * (part["type"] == Picker.MEMBER and self._chance(0.5))
        if part["type"] == MENU:
            low, high = part.get("min_values", 1), part.get("max_values", 1)
            count = words.number(self.random, low, high)
            return [each["value"] for each in self.random.sample(part["options"], count)]
        if (part.get("value") or not part.get("required")) and self._chance(0.7):
            return part.get("value", "")
        return words.text(self.random, part["custom_id"], longest=part["max_length"])

    async def _value(self, who, command, option, filled):
        random, game = self.random, self.game
        if option.choices:
            return random.choice(option.choices).value
        if option.autocomplete and not self._chance(SLIPS):
            others = {key: value for key, value in filled.items() if isinstance(value, str)}
            typed = "" if self._chance(0.9) else words.text(random, option.name)[:3]
            if offered := await who.suggestions(command, option.name, typed, **others):
                return random.choice(list(offered.values()))
        match option.type:
            case Type.string:
                limits = (option.min_value or 1, option.max_value or 6000)
                return words.text(random, option.name, *limits)
            case Type.integer:
                return words.number(random, option.min_value, option.max_value)
            case Type.boolean:
                return self._chance(0.5)
            case Type.user:
                return random.choice((game.gm, game.ann, game.bob)).member
            case Type.role:
                return game.table.guild.default_role
            case Type.channel:
                return random.choice((game.annex, game.annex, game.channel))
            case Type.attachment:
                return self._upload(command)
        raise AssertionError(f"The player has no value for an option of {option.type}")

    def _upload(self, command):
        """Most often what the matching export gave, and otherwise any file to hand."""
        ours = {person.id for person in self.people}
        held = [(move.deed, file) for move, *file in self.game.files if move.who.id in ours]
        matching = [
            file for made, file in held if made == f"/{command}".replace("import", "export")
        ]
        anything = [*words.SHEETS, *(file for _, file in held[-3:])]
        name, content = self.random.choice(matching if matching and self._chance(0.7) else anything)
        return name, words.edited(self.random, content) if self._chance(0.4) else content

    def _favour(self, subjects):
        unused = self.unused()
        weights = [(5 if each in unused else 1) / (1 + self._tries[each]) for each in subjects]
        (subject,) = self.random.choices(subjects, weights)
        self._tries[subject] += 1
        return subject

    def _chance(self, probability):
        return self.random.random() < probability
