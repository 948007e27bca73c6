"""Cards and forms as Discord's own payloads, and the requests that carry them.

These go through discord.py's webhook adapter, which handles rate limits and retries, but not
through `InteractionResponse`: that builds views and parses the sent message back, which costs
more than the roll does. The router needs neither, so nothing is kept in memory.
"""

import asyncio
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from secrets import token_hex
from typing import Any, cast

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.cards.card import CONTENT_LIMIT, Card, Form, Input, Picker
from bot.cards.chart import draw
from bot.cards.mentions import Ids, tappable
from bot.cards.text import clip, clip_lines
from bot.dispatch.outages import TooManyRequests
from bot.models.picture import KEPT

Payload = dict[str, Any]

PRIVATE = 1 << 6
_ROW, _MENU, _TEXT_INPUT, _LABEL = 1, 3, 4, 18
_PICKED = {Picker.MEMBER: "user", Picker.ROLE: "role", Picker.CHANNEL: "channel"}
_ALREADY_ANSWERED = 40060


class Callback(IntEnum):
    MESSAGE = 4
    DEFER_MESSAGE = 5
    DEFER_UPDATE = 6
    UPDATE = 7
    SUGGEST = 8
    FORM = 9


@dataclass(frozen=True, slots=True)
class Body:
    data: Payload
    files: Sequence[tuple[str, bytes]] = ()


UNCHANGED = Body({})
"""An edit that changes nothing. It resets a message's menus, and can undo no other edit."""


def command_ids(client: discord.Client, guild_id: int | None) -> Ids:
    ids: Ids = cast("Any", client).tree.ids_in(guild_id)
    return ids


async def message_body(card: Card, ids: Ids, *, edit: bool, old: bool = False) -> Body:
    """An edit keeps whatever it does not mention, so it mentions everything.

    That of an `old` message carries no files.
    """
    card = tappable(card, ids)
    files = list(card.files)
    for number, chart in enumerate(card.charts, start=1):
        files.append((f"chart-{number}.png", await asyncio.to_thread(draw, chart)))
    embed = card.embed
    if card.portrait and (link := card.portrait[1]):
        if card.picture:
            files.append((link.removeprefix(KEPT), card.picture))
        if not link.startswith(KEPT) or (card.picture and not old):
            embed = (embed or {}) | {"thumbnail": {"url": link}}
    if old:
        files = []
    data: Payload = {
        "content": clip_lines(card.text, CONTENT_LIMIT),
        "embeds": [embed] if embed else [],
        "components": [{"type": _ROW, "components": row} for row in card.rows if row],
        "allowed_mentions": _mentions(card),
    }
    if files or edit:
        data["attachments"] = [
            {"id": str(n), "filename": name} for n, (name, _) in enumerate(files)
        ]
    if card.private and not edit:
        data["flags"] = PRIVATE
    return Body(data, files)


async def illustration_body(card: Card) -> Body:
    """An edit of the attachments alone, so that it cannot bring back older words or buttons."""
    mentions = {"allowed_mentions": _mentions(card)}
    if card.illustration is None:
        return Body({"attachments": []} | mentions)
    name, png = "picture.png", await asyncio.to_thread(card.illustration.draw)
    attached = {"id": "0", "filename": name, "description": card.illustration.alt}
    return Body({"attachments": [attached]} | mentions, [(name, png)])


def _mentions(card: Card) -> Payload:
    roles = {"roles": [str(each) for each in card.role_pings]} if card.role_pings else {}
    return {"parse": [], "users": [str(each) for each in card.pings]} | roles


def form_body(form: Form) -> Body:
    labels = [
        {"type": _LABEL, "label": clip(each.label, 45), "component": _input(each)}
        | ({"description": clip(each.about, 100)} if each.about else {})
        for each in form.inputs
    ]
    return Body({"title": clip(form.title, 45), "custom_id": form.action, "components": labels})


async def respond(
    interaction: discord.Interaction, kind: Callback, body: Body, *, want_id: bool = False
) -> int:
    """The first response. Discord takes only one, so sending it twice can double nothing.

    Returns the id of its message if that is wanted and known, and otherwise 0.
    """
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    wrapped = Body({"type": kind.value, "data": body.data}, body.files)
    params = {"with_response": "1"} if want_id else None
    try:
        try:
            sent = await _request(interaction, route, wrapped, params)
        except aiohttp.ClientConnectionError:
            sent = await _request(interaction, route, wrapped, params)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        # An earlier try arrived: ours, or one that discord.py repeated after a 5xx.
        return await _response_id(interaction) if want_id else 0
    return int(sent["interaction"].get("response_message_id") or 0) if want_id else 0


async def _response_id(interaction: discord.Interaction) -> int:
    try:
        return (await interaction.original_response()).id
    except Exception:  # the follow-ups matter more, and a press will tell where the card is
        return 0


async def suggest(interaction: discord.Interaction, choices: list[Payload]) -> None:
    """Answer an autocomplete in discord.py's place, since it logs any outage as a traceback."""
    interaction.response._response_type = discord.InteractionResponseType.autocomplete_result
    await respond(interaction, Callback.SUGGEST, Body({"choices": choices}))


async def follow_up(interaction: discord.Interaction, body: Body) -> int:
    """Returns the id of the new message."""
    sent = await _request(interaction, _webhook("POST", interaction), body, {"wait": "1"})
    return int(sent["id"])


async def edit_response(interaction: discord.Interaction, body: Body, follow_up: int = 0) -> None:
    """Edit the first response, or the follow-up with this id."""
    rest = f"/messages/{follow_up or '@original'}"
    await _request(interaction, _webhook("PATCH", interaction, rest), body)


async def edit_message(client: discord.Client, at: tuple[int, int], body: Body) -> None:
    """Edit an older message, as the bot and not as an answer."""
    path = "/channels/{channel_id}/messages/{message_id}"
    route = Route("PATCH", path, channel_id=at[0], message_id=at[1])
    if body.files:
        parts = _multipart(body)
        await client.http.request(route, form=parts["multipart"], files=parts["files"])
    else:
        await client.http.request(route, json=body.data)


async def delete_message(client: discord.Client, at: tuple[int, int]) -> None:
    """A bot needs no permission to delete its own."""
    await client.http.delete_message(*at)


async def post(client: discord.Client, channel_id: int, body: Body) -> None:
    """A message that answers nothing. It cannot carry files."""
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
    # discord.py repeats a request after a server error, which may have been carried out.
    once = {"nonce": token_hex(12), "enforce_nonce": True}
    await client.http.request(route, json=body.data | once)


def _webhook(method: str, interaction: discord.Interaction, rest: str = "") -> Route:
    path = "/webhooks/{webhook_id}/{webhook_token}" + rest
    return Route(
        method, path, webhook_id=interaction.application_id, webhook_token=interaction.token
    )


async def _request(
    interaction: discord.Interaction, route: Route, body: Body, params: Payload | None = None
) -> Any:  # noqa: ANN401
    content = _multipart(body) if body.files else {"payload": body.data}
    try:
        return await async_context.get().request(
            route, interaction._session, params=params, **content
        )
    except TypeError as error:
        if "string indices" in str(error):  # discord.py looked for `retry_after` in plain text
            raise TooManyRequests from None
        raise


def _multipart(body: Body) -> Payload:
    parts: list[Payload] = [{"name": "payload_json", "value": json.dumps(body.data)}]
    files = [discord.File(io.BytesIO(data), name) for name, data in body.files]
    for number, file in enumerate(files):
        parts.append({"name": f"files[{number}]", "value": file.fp, "filename": file.filename})
    return {"multipart": parts, "files": files}


def _input(each: Input) -> Payload:
    common = {"custom_id": each.key, "required": each.required}
    if each.picker:
        counts = {"min_values": int(each.required), "max_values": each.limit}
        picked = [{"id": one, "type": _PICKED[each.picker]} for one in each.picked]
        defaults = {"default_values": picked} if picked else {}
        return {"type": int(each.picker), **counts, **defaults, **common}
    if each.choices:
        counts = {
            "min_values": int(each.required),
            "max_values": min(each.limit, len(each.choices)),
        }
        return {"type": _MENU, "options": list(each.choices), **counts, **common}
    texts = {key: text for key, text in (("value", each.value), ("placeholder", each.hint)) if text}
    style = 2 if each.limit > 500 else 1  # a paragraph, or one line
    return {"type": _TEXT_INPUT, "style": style, "max_length": each.limit, **texts, **common}
