"""Running the bot as a process: signals, logs and health."""
