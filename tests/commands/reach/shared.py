"""Commands whose work is done on a card: the job's command that opens it, and the verb there."""

ON_CARDS = {}
