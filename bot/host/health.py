"""`/health` and `/metrics`, for a container's health check and for Prometheus."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest

from bot.dispatch.client import Nocturne
from bot.errors import NotSaved, SetupError

_DATABASE_SECONDS = 3


async def diagnose(client: Nocturne) -> str | None:
    """What is wrong, if anything."""
    if not client.edge.accepting:
        return "stopping"
    if not client.shards or any(shard.is_closed() for shard in client.shards.values()):
        return "not connected to Discord"
    try:
        await asyncio.wait_for(client.runner.recall("health"), _DATABASE_SECONDS)
    except (NotSaved, TimeoutError):
        return "the database is not answering"
    return None


def cannot_listen(host: str, port: int, error: OSError) -> str:
    return f"Could not listen on {host}:{port}: {error.strerror}. Change METRICS_PORT."


@asynccontextmanager
async def serving(client: Nocturne) -> AsyncIterator[None]:
    host, port = client.settings.metrics_host, client.settings.metrics_port
    if port is None:
        yield
        return
    from aiohttp import web  # it takes 2 MB, and most hosts do not need it

    registry = client.edge.metrics.registry
    for name, meaning, read in (
        ("servers", "Servers on this process's shards", lambda: len(client.guilds)),
        ("gateway_seconds", "Round trip of the last heartbeat", lambda: client.latency),
        ("cached_records", "Records held in memory", lambda: client.runner.store.cache.size),
    ):
        Gauge(f"nocturne_{name}", meaning, registry=registry).set_function(read)

    async def health(request: web.Request) -> web.Response:
        problem = await diagnose(client)
        return web.Response(text=problem or "ok", status=503 if problem else 200)

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(
            body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(cannot_listen(host, port, error)) from None
        yield
    finally:
        await runner.cleanup()
