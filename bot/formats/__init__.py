"""Files and typed text, to and from sheets."""
