"""A person whose every move is reported to the game, and what a move is."""

from dataclasses import dataclass, field

from simcord._modal import _commit_modal_uploads
from simcord.backend.serializers import message_payload
from simcord.interactions import resolve_handle

from bot.cards.actions import Verb
from bot.cards.card import Picker
from tests.support.crawl import job_of
from tests.support.limits import breaches
from tests.support.table import CLICK, SUBMIT, Person, Seen

MENU, TEXT, LABEL = 3, 4, 18


@dataclass
class Control:
    """A button, menu or form, as it was when somebody was shown it."""

    part: dict
    card: Seen | None
    """The message that it is on or was opened from. A form that a command opened has none."""
    shown_to: "Seat"

    @property
    def verb(self):
        return self.part["custom_id"].partition(":")[0]

    @property
    def job(self):
        return job_of(self.part["custom_id"])

    @property
    def is_form(self):
        return "title" in self.part

    @property
    def inputs(self):
        return [label["component"] for label in self.part["components"]]

    @property
    def public(self):
        return not self.is_form and not self.card.private


@dataclass
class Move:
    who: "Seat"
    subject: str
    """A command, with its slash, or a verb."""
    given: dict = field(default_factory=dict)
    control: Control | None = None

    @property
    def job(self):
        """The job of `/play` that it runs. To open a job's form is not to run it."""
        job = self.control and self.control.job
        return None if job and job.asks and self.subject == Verb.START_JOB else job

    @property
    def deed(self):
        """Its subject, or for a job the command that it runs."""
        return f"/{self.job.command}" if self.job else self.subject

    def __str__(self):
        given = " ".join(f"{key}={_brief(value)}" for key, value in self.given.items())
        what = self.control.part["custom_id"] if self.control else self.subject
        what += f" ({self.deed})" if self.job else ""
        return f"{self.who.name} in #{self.who.channel.name}: {what} {given}"


def _brief(value):
    return repr(getattr(value, "name", value))[:150]


class Seat(Person):
    """Acts as a `Person` does, so an opening reads like any other test."""

    def __init__(self, game, person):
        super().__init__(person.table, person.member, person.channel)
        self.game = game
        self.name = person.member.name

    def at(self, channel):
        return Seat(self.game, super().at(channel))

    @property
    def unwatched(self):
        """The same person, for the questions that a check asks between moves."""
        return super().at(self.channel)

    async def __call__(self, command, /, *dice, **options):
        move = Move(self, f"/{command}", options)
        return await self.game.play(move, lambda: self.unwatched(command, *dice, **options))

    async def press(self, seen, label, *dice):
        assert label in seen.buttons, f"no {label} among {seen.buttons} on: {seen.text}"
        part = next(each for each in seen.components if each.get("label") == label)
        return await self.use(Control(part, seen, self), dice=dice)

    async def pick(self, seen, prompt, *labels, dice=()):
        menu = seen.menu(prompt)
        values = [each["value"] for each in menu["options"] if each["label"].startswith(labels)]
        return await self.use(Control(menu, seen, self), {"values": values}, dice)

    async def submit(self, form, *dice, **typed):
        control = next(c for c in reversed(self.game.controls) if c.part == form.result.modal)
        filled = {part["custom_id"]: part.get("value", "") for part in control.inputs}
        menus = {part["custom_id"]: [] for part in control.inputs if part["type"] != TEXT}
        return await self.use(control, filled | menus | typed, dice)

    async def use(self, control, given=None, dice=()):
        """Send a control as it was shown, even if it is long gone or was shown to someone else."""
        move = Move(self, control.verb, given or {}, control)
        picked = control.part.get("type") == MENU
        return await self.game.play(move, lambda: self._act(self._send(move), dice, picked))

    async def suggestions(self, command, option, typed="", /, **others):
        offered = await super().suggestions(command, option, typed, **others)
        choices = [{"name": name, "value": value} for name, value in offered.items()]
        assert not breaches({"choices": choices})
        self.game.hear(self, f"/{command} {option}…", str(offered))
        return offered

    def _send(self, move):
        control, backend = move.control, self.table.env.backend
        data = {"custom_id": control.part["custom_id"]}
        if control.is_form:
            resolved = {}
            data["components"] = [
                self._filled(part, move.given[part["custom_id"]], resolved)
                for part in control.inputs
            ]
            data |= {"resolved": resolved} if resolved else {}
        else:
            data |= {"component_type": control.part["type"], **move.given}
        source = {}
        if control.card:
            message = backend.get_message(control.card.message.channel_id, control.card.message.id)
            extra = {"message": dict(message_payload(backend, message))}
            source = {"extra": extra, "source_message_id": message.id}
        kind = SUBMIT if control.is_form else CLICK
        return self.member._dispatch_interaction(kind, self.channel, data, **source)

    def _filled(self, part, given, resolved):
        """What a picker holds goes into `resolved`, and its ids into the answer."""
        answer = {"type": part["type"], "custom_id": part["custom_id"]}
        if part["type"] == TEXT:
            answer["value"] = given
        elif part["type"] == MENU:
            answer["values"] = given
        elif part["type"] == Picker.FILE:
            answer["values"] = []
            uploads = [(answer, *file) for file in given]
            _commit_modal_uploads(self.member, self.channel.id, uploads, resolved)
        else:
            answer["values"] = [str(each.id) for each in given]
            for each in given:
                resolve_handle(self.member, each, resolved, channel_id=self.channel.id)
        return {"type": LABEL, "component": answer}
