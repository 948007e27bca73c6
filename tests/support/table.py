"""A server in SimCord, with the real bot, a GM and three players. Tests act as those people."""

import copy
import re
from collections import deque
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import discord
import simcord
from simcord import ChannelHandle
from sqlalchemy import select

from bot.app import create_bot
from bot.settings import Settings
from bot.storage.tables import metadata
from tests.support.databases import start_migrated
from tests.support.haste import settle_sooner
from tests.support.limits import breaches, request_breaches

CLICK, SUBMIT = 3, 5
UPDATE = 7
_SETTINGS = Settings.model_construct(shard_count=1)


def as_written(text):
    """Mentions of commands without their ids: as code, or bare in an error."""
    text = re.sub("(?<=[✅❌💀✨💥])\xa0", " ", text)  # it only keeps a verdict with its sign
    return re.sub(r"</([a-z ]+):\d+>", r"/\1" if text.startswith("⚠️") else r"`/\1`", text)


class ScriptedDice:
    """Gives the faces it was loaded with. Past them it fails, unless `spare` is set."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.spare = None

    def roll(self, sides):
        face = self.faces.popleft() if self.faces or not self.spare else self.spare(sides)
        assert 1 <= face <= sides, f"{face} is not on a d{sides}"
        return face

    def always(self, face):
        """Within this block, every die past the script shows one face."""
        return patch.object(self, "spare", lambda sides: face)


class Seen:
    """A message as a person sees it now, and what came with it."""

    def __init__(self, message, result=None):
        self.message = message
        self.result = result

    @property
    def text(self):
        return as_written(self.message.content)

    @property
    def headline(self):
        """The text without the ping under it."""
        return self.text.partition("\n")[0]

    @property
    def plain(self):
        """The headline as it is read out: a verdict has no sign and is not bold."""
        return re.sub(r"[✅❌💀✨💥] \*\*(.+?)\*\*", r"\1", self.headline)

    @property
    def attributes(self):
        """A fighter's table, by full name."""
        return dict(re.findall(r'([A-Z][a-z]+(?: Combat)?) +(\d+"?)', self.details.split("```")[1]))

    @property
    def details(self):
        parts = []
        for embed in self.message.embeds:
            parts.append(embed.description or "")
            parts += [f"{field.name}\n{field.value}" for field in embed.fields]
        return as_written("\n".join(parts))

    @property
    def rows(self):
        """The numbers in each row of its tables, by the row's name."""
        rows = (row for block in self.details.split("```")[1::2] for row in block.splitlines())
        found = (re.fullmatch(r"(\S.*?)((?: +[+−]?\d+)+)", row) for row in rows)
        return {each[1]: each[2].split() for each in found if each}

    @property
    def everything(self):
        return f"{self.text}\n{self.details}"

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def error(self):
        """The text of a private error. Fails if this is anything else."""
        assert self.private and self.text.startswith("⚠️"), f"not an error: {self.text}"
        return self.text

    @property
    def components(self):
        return [each for row in self.message.components for each in row["components"]]

    @property
    def buttons(self):
        return [each["label"] for each in self.components if "label" in each]

    @property
    def followups(self):
        return [Seen(each) for each in self.result.followups if each.id != self.message.id]

    @property
    def files(self):
        """What is attached, by file name."""
        cdn = self.result._env.backend.cdn
        return {each.filename: cdn.get(each.url) for each in self.message.attachments}

    def menu(self, prompt):
        (menu,) = (each for each in self.components if prompt in each.get("placeholder", ""))
        return menu

    def action(self, label):
        (button,) = (each for each in self.components if each.get("label") == label)
        return button["custom_id"]

    @property
    def inputs(self):
        """An open form's inputs, by key."""
        parts = (label["component"] for label in self.result.modal["components"])
        return {part["custom_id"]: part for part in parts}


class Person:
    def __init__(self, table, member, channel):
        self.table = table
        self.member = member
        self.channel = channel
        self.id = member.id
        self.mention = member.mention
        self._pressed = None

    def at(self, channel):
        return Person(self.table, self.member, channel)

    async def __call__(self, command, /, *dice, **options):
        """Run a slash command, with the faces that the dice will show."""
        return await self._act(self.member.slash(self.channel, command, **options), dice)

    async def press(self, seen, label, *dice):
        return await self._act(self.member.click(seen.message, label=label), dice)

    async def use_tool(self, seen, label, *dice):
        """Press a button that lies behind a public card's GM tools."""
        return await self.press(await self.press(seen, "GM tools"), label, *dice)

    async def pick(self, seen, prompt, *labels, dice=()):
        menu = seen.menu(prompt)
        offered = {option["label"]: option["value"] for option in menu["options"]}
        values = [
            offered.get(label) or next(v for k, v in offered.items() if k.startswith(label))
            for label in labels
        ]
        picking = self.member.select(seen.message, values, custom_id=menu["custom_id"])
        return await self._act(picking, dice, picked=True)

    async def submit(self, form, *dice, **typed):
        """Submit a form. Inputs that are not named keep what they were filled with."""
        filled = {key: part["value"] for key, part in form.inputs.items() if part.get("value")}
        return await self._act(self.member.submit_modal(form.result, filled | typed), dice)

    async def send_action(self, custom_id, *dice, values=(), form=None):
        """Use a button or form that SimCord no longer shows this person, as a lagging phone can."""
        self._pressed = self._pressed or await self("help")
        message = self._pressed.message
        backend = self.table.env.backend
        stored = backend.get_message(message.channel_id, message.id)
        payload = dict(simcord.backend.serializers.message_payload(backend, stored))
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": [*values]}
        if form is not None:
            parts = [{"type": 4, "custom_id": key, "value": text} for key, text in form.items()]
            labels = [{"type": 18, "component": part} for part in parts]
            data = {"custom_id": custom_id, "components": labels}
        sending = self.member._dispatch_interaction(
            CLICK if form is None else SUBMIT,
            self.channel,
            data,
            extra={"message": payload},
            source_message_id=message.id,
        )
        return await self._act(sending, dice, picked=bool(values) and form is None)

    async def bring(self, content, name="upload"):
        """Run /import on some text or bytes. Returns the preview."""
        return await self(
            "import", file=(name, content if type(content) is bytes else content.encode())
        )

    async def confirm(self, command, /, **options):
        """Run a command that asks first, and say yes."""
        return await self.press(await self(command, **options), "Confirm")

    async def undo(self, **options):
        """Run /undo, and say yes if it asks. Returns the last card."""
        card = await self("undo", **options)
        if "Undo" not in card.buttons:
            return card
        answer = await self.press(card, "Undo")
        return (answer.followups or [answer])[0]

    async def suggestions(self, command, option, typed="", /, **others):
        choices = await self.member.autocomplete(self.channel, command, option, typed, **others)
        return {choice["name"]: choice["value"] for choice in choices}

    async def _act(self, action, dice, picked=False):
        table = self.table
        table.dice.faces.extend(dice)
        table.env._move_clock(table.env._virtual_time + table.pace)  # the action itself will settle
        result = await action
        assert result.acknowledged, "the bot did not answer"
        sent = table.check_requests()
        assert not picked or _menu_was_reset(result, sent), "the same pick cannot be made again"
        assert not table.dice.faces, f"these dice were not rolled: {table.dice.faces}"
        for message in filter(None, (result.response, *result.followups)):
            embeds = [embed.to_dict() for embed in message.embeds]
            shown = {"content": message.content, "embeds": embeds, "components": message.components}
            assert not breaches(shown)
        return Seen(_answer(result, sent), result)


def _edits(result, sent):
    """What an interaction's own requests did to the message that was pressed."""
    for each in (each for each in sent if result._interaction.token in each.path.split("/")):
        if each.path.endswith("/callback") and each.json["type"] == UPDATE:
            yield each.json["data"]
        elif (
            each.method == "PATCH"
            and each.path.endswith("@original")
            and _pressed_is_original(result)
        ):
            yield each.json


def _pressed_is_original(result):
    return result.response and result.response.id == result._interaction.source_message_id


def _answer(result, sent):
    """The handler's own card, which is a follow-up if the first response only made way for it."""
    made_way = _pressed_is_original(result) and not any(_edits(result, sent))
    if result.followups and (made_way or result.response is None):
        return result.followups[0]
    return result.response


def _menu_was_reset(result, sent):
    if not result.modal:
        return bool(list(_edits(result, sent)))
    asked = result._interaction
    pressed = result._env.backend.get_message(asked.channel_id, asked.source_message_id)
    return pressed.is_ephemeral or any(each.path.endswith(f"/{pressed.id}") for each in sent)


class Table:
    def __init__(self, database_url):
        self.database_url = database_url
        self.dice = ScriptedDice()
        self.now = datetime(2027, 1, 1, tzinfo=UTC)
        self.pace = 0.5  # seconds between actions, which keeps people under the rate limit
        self.bot = self._new_bot()
        self._checked = [0]  # shared with every copy that `another` makes

    def check_requests(self):
        """Check the requests that the bot has sent since the last time, and return them."""
        sent = self.env.backend.http_requests[self._checked[0] :]
        self._checked[0] += len(sent)
        for each in sent:
            found = request_breaches(each.method, each.path, each.params, each.json)
            assert not found, found
        return sent

    def seat(self, env, ids=None):
        """`ids` pins the server's, the channel's and people's ids, to open stored data with."""
        self.env, ids = env, ids or {}
        env.backend._reserved_ids.update(each for each in ids.values() if type(each) is int)
        env.backend._reserved_ids.discard(ids.get("server"))  # syncing commands uses up ids
        self.guild = env.create_guild("Table", id=ids.get("server"))
        with self.next_id(ids.get("channel")):
            self.channel = self.guild.create_text_channel("scene")
        self.gm = self.join("GM", manager=True, user_id=ids.get("gm"))
        self.ann, self.bob, self.cat = (
            self.join(name, user_id=ids.get(name.lower())) for name in ("Ann", "Bob", "Cat")
        )

    def join(self, name, *, manager=False, roles=(), channel=None, user_id=None):
        channel = channel or self.channel
        guild = channel.guild
        if manager:
            roles = [guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))]
        with self.next_id(user_id):
            user = self.env.create_user(name)
        return Person(self, guild.add_member(user, roles=roles), channel)

    def next_id(self, pinned):
        return (
            patch.object(self.env.backend, "snowflake", lambda: pinned) if pinned else nullcontext()
        )

    def another(self):
        """A second server with a GM and players of its own, served by the same bot."""
        other = copy.copy(self)
        other.seat(self.env)
        return other

    def elsewhere(self, person):
        """The same user in a second server, where they have Manage Server."""
        guild = self.env.create_guild("Elsewhere")
        role = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        member = guild.add_member(person.member.user, roles=[role])
        return Person(self, member, guild.create_text_channel("scene"))

    def thread(self, parent=None):
        thread = self.env.backend.create_thread((parent or self.channel).id, "aside", self.gm.id)
        return ChannelHandle(self.env, self.guild, thread)

    async def restart(self):
        await self.bot.runner.close()
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def rows(self, *names):
        """The rows of the named tables, or of them all, straight from the database."""
        database = self.bot.runner.store.database
        found = []
        for name in names or metadata.tables:
            table = metadata.tables[name]
            found += map(tuple, await database.read(select(table).order_by(*table.primary_key)))
        return found

    async def execute(self, statement):
        """Change the database behind the bot's back, and restart it."""
        async with self.bot.runner.store.database.write() as connection:
            await connection.execute(statement)
        await self.restart()

    async def wait(self, **span):
        """Let time pass, and housekeeping run."""
        self.now += timedelta(**span)
        await self.env.advance_time(6 * 3600)

    def _new_bot(self):
        settings = _SETTINGS.model_copy(update={"database_url": self.database_url})
        return create_bot(settings, dice=self.dice, clock=lambda: self.now)


@asynccontextmanager
async def open_table(database_url, ids=None):
    await start_migrated(database_url)
    table = Table(database_url)
    env = simcord.Env(table.bot, settle_timeout=60)
    settle_sooner(env)
    await env.start()
    try:
        table.seat(env, ids)
        yield table
        env.raise_errors()
        table.check_requests()
    finally:
        await env.shutdown()
        await table.bot.runner.close()
