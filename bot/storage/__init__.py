"""The database: tables, the cache in front of them, and the one write path."""
