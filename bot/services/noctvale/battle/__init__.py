"""Play: battles, attacks and checks."""
