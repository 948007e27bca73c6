"""Reading and writing files, whichever game they hold."""
