"""A Discord on 127.0.0.1 for real bot processes. It holds them to Discord's rules."""

import asyncio
import itertools
import json
import time
from collections import deque

from aiohttp import web

from tests.support import payloads
from tests.support.gateway import Gateway
from tests.support.limits import breaches, request_breaches

TOKEN = "a-token-for-the-loopback"
DEADLINE = 3.0
COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4
DEFERRALS, UPDATES, UPDATE, FORM = (5, 6), (6, 7), 7, 9
API = "/api/v10"
_BODY = web.RequestKey("body", object)


def guild_id(number):
    """Consecutive numbers fall on consecutive shards."""
    return (2**37 + number) << 22


def respond(body, status=200, **headers):
    # discord.py parses the body only if the content type has no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Asked:
    """One interaction. Awaiting it gives it back once the user has an answer."""

    def __init__(self, pressed_id, picked):
        self.menu_stuck = picked
        """A menu shows a pick until its message is redrawn."""
        self.pressed_id = pressed_id
        self.original_id = self.message_id = None
        """The message of the first response, and the one that holds the answer."""
        self.files = {}
        self.private = False
        self.sent = time.perf_counter()
        self.seconds = None
        self.deferred = self.placeholder_filled = False
        self.message = None
        self.answered = asyncio.Event()
        self.follow_up = asyncio.Future()
        """The id of the first message that follows the first response."""

    def __await__(self):
        yield from self.answered.wait().__await__()
        return self

    @property
    def text(self):
        return self.message["content"]

    def action(self, label):
        """The id of the button with this label, or of the menu with this prompt."""
        parts = (part for row in self.message["components"] for part in row["components"])
        return next(p["custom_id"] for p in parts if label == p.get("label", p.get("placeholder")))


class Loopback:
    def __init__(self, guild_ids=()):
        self.gateway = Gateway(guild_ids)
        self.faults = deque()
        """What the next callbacks meet: a status code, "drop", "drop after" or "500 after",
        or a proxy's 429 in plain text: "page", or "page via" with a Via header."""
        self.followups = deque(maxlen=100)
        self.breaches = []
        self.syncs = self.repeats = self.edits = 0
        self.messages = {}
        """By id, each message that has ever had buttons or menus, as it is now."""
        self._commands = []
        self._open = {}
        self._originals = deque(maxlen=500)
        self._files = {}
        self._ids = itertools.count(2**60)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25, middlewares=[self._check])
        hook = "/webhooks/{application}/interaction-token-{id}"
        routes = [
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("GET", "/users/@me", self._log_in),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._where),
            ("*", "/applications/{application}/commands", self._sync),
            ("POST", hook, self._late_message),
            ("*", hook + "/messages/@original", self._late_message),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self._delete),
        ]
        app.add_routes(web.route(verb, API + path, call) for verb, path, call in routes)
        app.add_routes([web.get("/", self.gateway.serve), web.get("/files/{id}", self._file)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, failure, *_):
        await self._runner.cleanup()
        assert failure or not self.breaches, self.breaches

    def upload(self, name, content):
        file_id = str(next(self._ids))
        self._files[file_id] = content
        url = f"http://127.0.0.1:{self.port}/files/{file_id}"
        return {"id": file_id, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    async def send(self, kind, guild, user, data, *, manager=False, message_id=1):
        """Send an interaction without waiting for its answer."""
        asked_id = next(self._ids)
        event = payloads.interaction(asked_id, kind, guild, user, data, manager=manager)
        if kind == CLICK:
            shown = self.messages.get(message_id, {})
            event["message"] = payloads.message(message_id, guild + 1, shown)
        asked = self._open[asked_id] = Asked(message_id, data.get("component_type") == 3)
        await self.gateway.session_of(guild).send("INTERACTION_CREATE", event)
        return asked

    async def slash(self, guild, user, command, /, *, manager=False, **options):
        data = payloads.command(command, options)
        return await (await self.send(COMMAND, guild, user, data, manager=manager))

    async def complete(self, guild, user, command, option, typed):
        data = payloads.command(command, {option: typed}, focused=option)
        return await (await self.send(AUTOCOMPLETE, guild, user, data))

    async def click(self, guild, user, custom_id, *values, manager=False, message_id=1):
        """Press a button, or pick `values` in a menu."""
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": values}
        sent = await self.send(CLICK, guild, user, data, manager=manager, message_id=message_id)
        return await sent

    @web.middleware
    async def _check(self, request, handler):
        if request.path.startswith(API):
            body = request[_BODY] = await self._body(request) if request.body_exists else None
            path = request.path.removeprefix(API)
            self.breaches += request_breaches(request.method, path, request.query, body)
        return await handler(request)

    async def _callback(self, request):
        body, asked_id = request[_BODY], int(request.match_info["id"])
        fault = self.faults.popleft() if self.faults else None
        if fault == 429:
            return respond({"retry_after": 0.2, "global": False}, 429, Via="1.1 loopback")
        if fault in ("page", "page via"):
            via = {"Via": "1.1 loopback"} if fault == "page via" else {}
            return web.Response(text="<html>\nSlow down\n</html>", status=429, headers=via)
        if fault == "drop":
            request.transport.abort()
        if fault not in (None, "drop after", "500 after"):
            return respond({"message": "Injected", "code": 0}, 500 if fault == "drop" else fault)
        asked = self._open.get(asked_id)
        if asked is None or asked.seconds is not None:
            self.repeats += 1
            return respond({"message": "Already acknowledged", "code": 40060}, 400)
        if time.perf_counter() - asked.sent > DEADLINE:
            return respond({"message": "Unknown interaction", "code": 10062}, 404)
        if refusal := self._refuse(body.get("data") or {}):
            return refusal
        asked.seconds = time.perf_counter() - asked.sent
        asked.deferred = body["type"] in DEFERRALS
        asked.private = bool((body.get("data") or {}).get("flags"))
        asked.original_id = asked.pressed_id if body["type"] in UPDATES else next(self._ids)
        asked.menu_stuck &= body["type"] not in (UPDATE, FORM)
        asked.placeholder_filled = body["type"] in UPDATES  # there is none
        self._originals.append((asked_id, asked))
        if not asked.deferred and body["data"]:
            self._answer(self._open.pop(asked_id), asked.original_id, body["data"])
        if fault == "500 after":
            return respond({"message": "Injected", "code": 0}, 500)
        if fault:
            request.transport.abort()
        if "with_response" not in request.query:
            return web.Response(status=204)
        made = {"id": str(asked_id), "type": COMMAND, "response_message_id": str(asked.original_id)}
        return respond({"interaction": made})

    async def _late_message(self, request):
        if request.method == "DELETE":
            return web.Response(status=204)
        asked_id = int(request.match_info["id"])
        first = next((each for key, each in reversed(self._originals) if key == asked_id), None)
        if request.method == "GET":
            return respond(payloads.message(first.original_id, 1, {}))
        body, asked = request[_BODY], self._open.get(asked_id)
        if refusal := self._refuse(body):
            return refusal
        if request.method == "POST":
            self.followups.append(body)
        elif asked and asked.original_id == asked.pressed_id:
            asked.menu_stuck = False
        if asked and request.method == "POST" and asked.placeholder_filled and not asked.message:
            asked.private = bool(body.get("flags"))
        message_id = asked.original_id if asked and request.method == "PATCH" else next(self._ids)
        if asked and body.get("content") == "Done.":
            asked.placeholder_filled = True
        elif asked and body:
            self._answer(asked, message_id, body)
        else:
            self._show(message_id, body)
        if first and request.method == "POST" and not first.follow_up.done():
            first.follow_up.set_result(message_id)
        return respond(payloads.message(message_id, 1, body))

    async def _edit(self, request):
        body, message_id = request[_BODY], int(request.match_info["message"])
        if refusal := self._refuse(body):
            return refusal
        if message_id not in self.messages or self.messages[message_id].get("flags"):
            return respond({"message": "Unknown Message", "code": 10008}, 404)
        self.edits += 1
        self._show(message_id, body)
        return respond(payloads.message(message_id, request.match_info["channel"], body))

    async def _delete(self, request):
        if self.messages.pop(int(request.match_info["message"]), None) is None:
            return respond({"message": "Unknown Message", "code": 10008}, 404)
        return web.Response(status=204)

    def _show(self, message_id, body):
        if body.get("components") or message_id in self.messages:
            self.messages[message_id] = self.messages.get(message_id, {}) | body

    def _answer(self, asked, message_id, message):
        self.breaches += ["a pick left its menu stuck"] * asked.menu_stuck
        self._show(message_id, message)
        if asked.message is None:
            asked.message_id, asked.message = message_id, message
        asked.answered.set()

    def _refuse(self, message):
        found = breaches(message)
        self.breaches += found
        return respond({"message": str(found), "code": 50035}, 400) if found else None

    async def _body(self, request):
        if request.content_type == "application/json":
            return json.loads(await request.read())
        parts = await request.post()
        if asked := self._open.get(int(request.match_info["id"])):
            attached = (part for part in parts.values() if isinstance(part, web.FileField))
            asked.files |= {part.filename: part.file.read() for part in attached}
        return json.loads(parts["payload_json"])

    async def _log_in(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return respond({"message": "401: Unauthorized", "code": 0}, 401)
        return respond(payloads.user(payloads.APPLICATION))

    async def _application(self, request):
        return respond(payloads.application())

    async def _where(self, request):
        limit = dict.fromkeys(("total", "remaining", "reset_after", "max_concurrency"), 1)
        return respond({"url": f"ws://{request.host}/", "shards": 1, "session_start_limit": limit})

    async def _sync(self, request):
        if request.method == "PUT":
            self.syncs += 1
            ids = {"id": "1", "application_id": str(payloads.APPLICATION)}
            self._commands = [command | ids for command in await request.json()]
        return respond(self._commands)

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])
