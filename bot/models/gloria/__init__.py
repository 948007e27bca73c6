"""Records and results for Gloria Nocturna."""
