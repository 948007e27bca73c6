"""Cards for Noctvale."""
