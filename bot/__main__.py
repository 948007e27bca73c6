"""`python -m bot` is the `nocturne` program."""

from bot.cli import main

main()
