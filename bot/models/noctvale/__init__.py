"""Records and results for Noctvale."""
