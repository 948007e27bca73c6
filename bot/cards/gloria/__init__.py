"""Cards for Gloria Nocturna."""
