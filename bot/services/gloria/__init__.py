"""Use cases for Gloria Nocturna."""
