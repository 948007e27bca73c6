"""The games' rules: pure, synchronous, and built on the standard library alone."""
