"""Commands for Gloria Nocturna."""
