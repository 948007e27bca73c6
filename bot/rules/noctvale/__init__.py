"""Noctvale: a d6 skirmish game of fighters and retinues."""
