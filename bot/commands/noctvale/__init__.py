"""Commands for Noctvale."""
