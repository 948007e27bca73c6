"""The gateway half of the loopback Discord: sessions that can be dropped and resumed."""

import json
from collections import deque

from aiohttp import web

from tests.support import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 0, 1, 2, 6, 10, 11


class Session:
    """One shard's numbered events. Those sent while it is cut off wait for its resume."""

    def __init__(self):
        self.socket = self.transport = None
        self.sequence = 0
        self.recent = deque(maxlen=1000)

    async def send(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.socket is not None and not self.transport.is_closing():
            await self.socket.send_str(frame)

    def drop(self):
        self.socket = None
        self.transport.abort()


class Gateway:
    def __init__(self, guild_ids):
        self.guild_ids = list(guild_ids)
        self.unavailable = set()
        self.sessions = {}
        self.shard_count = 1
        self.identified = self.resumed = 0

    def session_of(self, guild_id):
        return self.sessions[(guild_id >> 22) % self.shard_count]

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            event = json.loads(frame.data)
            if event["op"] == HEARTBEAT:
                await socket.send_json({"op": ACK})
            elif event["op"] == IDENTIFY:
                await self._identify(request, socket, *event["d"]["shard"])
            elif event["op"] == RESUME:
                await self._resume(request, socket, event["d"])
        return socket

    async def _identify(self, request, socket, shard, shard_count):
        self.shard_count = shard_count
        session = self.sessions[shard] = Session()
        session.socket, session.transport = socket, request.transport
        mine = [each for each in self.guild_ids if (each >> 22) % self.shard_count == shard]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "guilds": [{"id": str(each), "unavailable": True} for each in mine],
            "session_id": str(shard),
            "shard": [shard, self.shard_count],
            "resume_gateway_url": f"ws://{request.host}/",
        }
        await session.send("READY", ready)
        for guild_id in mine:
            if guild_id not in self.unavailable:
                await session.send("GUILD_CREATE", payloads.guild(guild_id))
        self.identified += 1

    async def _resume(self, request, socket, data):
        session, seen = self.sessions[int(data["session_id"])], data["seq"]
        while missed := [each for each in session.recent if each[0] > seen]:
            for seen, frame in missed:  # noqa: B007
                await socket.send_str(frame)
        session.socket, session.transport = socket, request.transport
        await session.send("RESUMED", {})
        self.resumed += 1
