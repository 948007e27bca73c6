"""The engine that plays a battle, or an attack outside one: see `engine.py`."""
