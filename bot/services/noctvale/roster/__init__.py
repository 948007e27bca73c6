"""Fighters, their gear, and the retinues that they belong to."""
