"""Runs a module with discord.py pointed at the loopback: `launch.py PORT MODULE [ARGUMENTS]`."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    port, module = sys.argv[1:3]
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.Asset.BASE = f"http://127.0.0.1:{port}/files"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    sys.argv = sys.argv[2:]
    runpy.run_module(module, run_name="__main__")
