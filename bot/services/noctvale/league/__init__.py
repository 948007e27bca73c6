"""Leagues: results, post-games, and all else between battles."""
