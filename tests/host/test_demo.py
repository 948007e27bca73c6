import asyncio
import os
import re
import shutil
import signal
import socket
import subprocess
import sys

import pytest
from playwright.async_api import expect

from bot.demo_table import set_the_table
from tests.support.battle import foot, offers
from tests.support.browser import CHROMIUM, PHONE, open_page
from tests.support.league import finish_postgame
from tests.support.loopback import TOKEN, Loopback, guild_id
from tests.support.processes import LAUNCH, ROOT, Running, environment, nocturne, until


@pytest.fixture
async def demo(tmp_path):
    """What `make run` starts when there is no token."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "run", "--or-demo"),
        cwd=tmp_path,
        env=environment(BROWSER="true"),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    started = Running(process)
    await until(lambda: "Ctrl-C" in started.log or process.returncode)
    yield started
    process.terminate()
    await started.exit_code()


async def test_with_no_token_the_demo_starts_and_keeps_nothing(demo, tmp_path):
    assert "DISCORD_TOKEN is not set, so this is the demo" in demo.log
    assert "http://127.0.0.1:" in demo.log
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ended = nocturne("demo", "--no-browser", "--port", taken.getsockname()[1], cwd=tmp_path)
    assert ended.returncode == 1 and ended.stderr.startswith("The demo could not start")


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
async def test_make_run_starts_the_bot_where_the_demo_cannot_be_installed(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    for extra in ("simcord", "av"):
        (tmp_path / f"{extra}.py").write_text("raise ModuleNotFoundError")
    (tools := tmp_path / ".venv/bin").mkdir(parents=True)
    async with Loopback([guild_id(0)]) as discord:
        start = f'exec "{sys.executable}" "{LAUNCH}" {discord.port} bot "$@"'
        # This pip refuses the extra, and otherwise installs the command.
        pip = f"""case "$*" in *demo*) exit 1;; esac
            printf '#!/bin/sh\\n%s' '{start}' > .venv/bin/nocturne; chmod +x .venv/bin/nocturne"""
        (tools / "python").write_text(f"#!/bin/sh\n{pip}")
        (tools / "python").chmod(0o755)
        process = await asyncio.create_subprocess_exec(
            *("make", "run"),
            cwd=tmp_path,
            env=environment(DISCORD_TOKEN=TOKEN, PYTHONPATH=f"{tmp_path}{os.pathsep}{ROOT}"),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        made = Running(process)
        try:
            await until(lambda: discord.gateway.identified or process.returncode is not None)
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
            await made.exit_code()
        assert discord.gateway.identified, made.log


async def test_the_demo_has_a_scene_prepared_and_two_retinues_ready(table, gm, ann, bob):
    table.dice.spare = lambda sides: 4
    await set_the_table(table.channel, table.channel, gm.member, ann.member, bob.member)
    said = table.env.backend.messages[table.channel.id].values()
    assert not [each.content for each in said if each.content.startswith("⚠️")]
    scenes = await gm.press(await gm("play"), "Scenes ›")
    await gm.pick(scenes, "Start a scene", "The crypt")
    assert "Ghoul" in (await ann("fight show")).everything
    home = await ann.pick(await ann("play"), "Go to", "Noctvale")
    await ann.submit(await ann.press(home, "Challenge…"), opponent=[bob.member])
    await bob.press(foot(bob), "Accept", 6, 6, 1, 1)
    await ann.pick(foot(ann), "Activate", "Dame Orla")
    assert any("Radiant Strike" in each for each in offers(foot(ann), "Weapon"))
    await bob("battle concede")
    assert "The Lantern Guard" in (await finish_postgame(ann)).everything


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
async def test_a_visitor_opens_on_play_and_rolls_from_it(demo):
    async with open_page(re.search(r"http://\S+", demo.log)[0], viewport=PHONE) as page:
        page.set_default_timeout(60_000)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        await expect(page.locator(".channel-message").last).to_contain_text("Marcus")
        await page.get_by_role("button", name="Firearms").click()
        timeline = page.locator("#channel-message-list")
        await expect(timeline).to_contain_text(
            re.compile(r"Marcus · Firearms: \d+ vs TN 9"), timeout=30_000
        )
        await expect(timeline).to_contain_text("Reflexes +1, Firearms +2")
