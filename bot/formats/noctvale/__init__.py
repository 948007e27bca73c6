"""Typed text and files for Noctvale."""
