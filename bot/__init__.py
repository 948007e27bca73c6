"""Nocturne: a Discord bot for Gloria Nocturna and Noctvale."""
