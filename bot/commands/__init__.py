"""Slash commands and clicks: read the options, call one service, return one card."""
