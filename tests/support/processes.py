"""Starting the real program, from a scratch folder where there is no `.env` to find."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.loopback import TOKEN

ROOT = Path(__file__).parents[2]
LAUNCH = Path(__file__).with_name("launch.py")


def environment(**settings):
    given = {name: str(value) for name, value in settings.items()}
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | given


def nocturne(*arguments, cwd, **settings):
    """Run a command that never connects to Discord."""
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    env = environment(**settings)
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def until(condition, seconds=90):
    """Wait for a condition, which may be a coroutine function."""
    async with asyncio.timeout(seconds):
        while not (await met if asyncio.iscoroutine(met := condition()) else met):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


class Running:
    def __init__(self, process):
        self.process = process
        self._output = bytearray()
        self._reading = asyncio.create_task(self._read())

    @property
    def log(self):
        return self._output.decode(errors="replace")

    async def exit_code(self):
        await self._reading
        return await self.process.wait()

    async def _read(self):
        while chunk := await self.process.stdout.read(65536):
            self._output += chunk


@asynccontextmanager
async def running(discord, *command, wait=True, **settings):
    """`nocturne run`, or another module, connected to a loopback Discord."""
    before = discord.gateway.identified
    with tempfile.TemporaryDirectory() as folder:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, LAUNCH, str(discord.port), *(command or ("bot", "run"))),
            cwd=folder,
            env=environment(**{"DISCORD_TOKEN": TOKEN} | settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        bot = Running(process)
        try:
            if wait:
                await until(lambda: discord.gateway.identified > before or process.returncode)
                assert process.returncode is None, bot.log
            yield bot
        finally:
            if process.returncode is None:
                process.kill()
            await bot.exit_code()
