"""The one path that every command, click and form takes: limit, handle, reply, report."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import discord

from bot.cards.card import Card, Form
from bot.cards.errors import crash_card, error_card, no_sheet_card, outdated_card
from bot.cards.waiting import moved_card
from bot.dispatch import live
from bot.dispatch.editor import Editor
from bot.dispatch.forms import OpenForms
from bot.dispatch.limiter import Limiter
from bot.dispatch.metrics import Metrics
from bot.dispatch.outages import describe, is_outage
from bot.dispatch.reply import Reply
from bot.dispatch.request import Request
from bot.dispatch.turns import Turns
from bot.errors import NoSheet, NotSaved, Outdated, Restarting, Stale, UserError
from bot.models.record import Record
from bot.services.runner import Runner

log = logging.getLogger(__name__)

Answer = Card | Form
Work = Callable[[Request], Awaitable[Answer]]

DEFER_AFTER_SECONDS = 2.0
"""Discord allows 3 for the first response."""


class Edge:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.metrics = Metrics()
        self.accepting = True
        self.limiter = Limiter()
        self.turns = Turns()
        self._editor = Editor()
        self._forms = OpenForms()
        self._serving: dict[Reply, float] = {}
        """Each answer under way, with the time its interaction arrived, oldest first."""
        self._editing: set[Reply] = set()
        """Those that are sent, but for their edits of older messages and their pictures."""
        self._watch: asyncio.TimerHandle | None = None

    async def serve(self, interaction: discord.Interaction, name: str, work: Work) -> None:
        reply = Reply(interaction, self._editor)
        self._serving[reply] = started = time.monotonic()
        if self._watch is None:
            self._defer_the_slow()
        try:
            request = Request(interaction, self.runner)
            answer, outcome = await self._answer(request, name, work)
            if isinstance(answer, Form):
                self._forms.note(request, answer)
            if not await self._deliver(reply, answer, name):
                outcome = "undelivered"
            self.metrics.record(name, outcome, time.monotonic() - started)
            if reply.posted:
                await _retire_older_cards(request, reply, name)
        finally:
            del self._serving[reply]
            if self._watch and not self._serving:
                self._watch.cancel()
                self._watch = None
        if not reply.has_more:
            return
        self._editing.add(reply)
        try:
            await _edit_older_cards(reply, name)
            await reply.illustrate()
        finally:
            self._editing.remove(reply)

    async def drain(self, seconds: float) -> None:
        """Refuse new work, and wait for the work in hand to be answered."""
        self.accepting = False
        self.turns.stop()
        accepted, deadline = {*self._serving, *self._editing}, time.monotonic() + seconds
        while accepted & {*self._serving, *self._editing} and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    def _defer_the_slow(self) -> None:
        """One timer serves every answer: it wakes when the oldest undeferred one falls due."""
        wait = DEFER_AFTER_SECONDS
        for reply, started in self._serving.items():
            left = started + DEFER_AFTER_SECONDS - time.monotonic()
            if left > 0:
                wait = left
                break
            reply.defer()
        self._watch = asyncio.get_running_loop().call_later(wait, self._defer_the_slow)

    async def _answer(self, request: Request, name: str, work: Work) -> tuple[Answer, str]:
        try:
            if not self.accepting:
                raise Restarting
            self.limiter.admit(request.interaction.user.id)
            return await self._with_live_cards(request, work)
        except NoSheet as error:
            return no_sheet_card(error, 0), "refused"
        except NotSaved as error:
            log.warning("%s was not saved: %r", name, error.__cause__ or error)
            return error_card(error, request.form.values()), "not_saved"
        except UserError as error:
            return error_card(error, request.form.values()), "refused"
        except Exception:
            return crash_card(report(name)), "crashed"

    async def _with_live_cards(self, request: Request, work: Work) -> tuple[Answer, str]:
        try:
            return await request.with_aftermath(await work(request)), "ok"
        except Outdated as error:
            assert isinstance(error.record, Record)
            present = await request.run(live.present, error.record)
            if present is None:
                raise
            return outdated_card(error, present).then(await self._mend(request, present)), "refused"
        except (Stale, NoSheet, NotSaved):
            raise  # no change to what was typed would help
        except UserError as error:
            form_id = await self._forms.keep(request)
            return error_card(error, request.form.values(), form_id), "refused"

    async def _mend(self, request: Request, present: Card) -> Card | None:
        """Redraw the outdated card that was pressed, unless it has become something else."""
        at = request.pressed_card
        if at is None or present.private:
            return None
        if sum(reply.pressed_id == at[1] for reply in self._serving) > 1:
            return None  # another press is deciding what it becomes
        if present.of and not await request.run(live.is_posted_at, present.of, at):
            return None
        return replace(present, at=at)

    async def _deliver(self, reply: Reply, answer: Answer, name: str) -> bool:
        """The work is committed by now, so a failure here must never run it again."""
        try:
            await reply.send(answer)
            return True
        except Exception as error:
            if is_outage(error):
                log.warning("The answer to %s did not reach Discord: %s", name, describe(error))
                return False
            apology = crash_card(report(name))
        try:
            await reply.send(apology)
        except Exception as error:
            log.warning("Nor did the apology for %s: %s", name, describe(error))
        return False


async def _retire_older_cards(request: Request, reply: Reply, name: str) -> None:
    """If this fails, a press on either card still shows the present state."""
    try:
        for (kind, record_id), at in reply.posted:
            if record_id == request.subject_id and at == request.pressed_card:
                continue
            moved = await request.run(live.note_post, kind, record_id, at)
            if moved and not (reply.replaced and moved[0] == request.pressed_card):
                pointer = moved_card(request.guild_id, *moved)
                reply.edit_later(replace(pointer, deletes=live.is_kept_last((kind, record_id))))
    except Exception as error:
        log.warning("Could not keep track of the card of %s: %s", name, describe(error))


async def _edit_older_cards(reply: Reply, name: str) -> None:
    try:
        await reply.edit_older()
    except Exception as error:
        if is_outage(error):
            log.warning("Could not say that %s left a card stale: %s", name, describe(error))
        else:
            report(name)


def report(name: str) -> str:
    """Log the exception in hand under a reference that the user can pass to the host."""
    reference = secrets.token_hex(4)
    log.exception("Error %s in %s", reference, name)
    return reference


def edge_of(interaction: discord.Interaction[Any]) -> Edge:
    edge: Edge = interaction.client.edge
    return edge
