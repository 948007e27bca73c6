"""Noctvale in brief, for `/help` and `/rules`."""

HELP = {
    "Noctvale": """\
`/fighter create` makes a fighter from a name and an ancestry.
`/check will` rolls a check, with one reroll.""",
}
RULES: dict[str, str] = {}
