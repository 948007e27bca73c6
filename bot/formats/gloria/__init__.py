"""Typed text and files for Gloria Nocturna."""
