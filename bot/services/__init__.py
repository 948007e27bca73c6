"""Use cases: who may do a thing, and what it changes."""
