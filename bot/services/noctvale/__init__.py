"""Use cases for Noctvale."""
