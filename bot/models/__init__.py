"""Frozen values: who is acting, what is stored, and what was rolled."""
