"""Gloria Nocturna: d12 + PRISM + skill against a Target Number."""
