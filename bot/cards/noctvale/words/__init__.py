"""Templates for Noctvale's events."""
