"""What Discord asks of a bot, and discord.py does not check."""

from tests.support.openapi import departures


def request_breaches(method, path, query, body):
    """What is wrong with any one request, apart from its sizes."""
    uploads = path.endswith("/callback") and (body.get("data") or {}).get("attachments")
    return departures(method, path, query, body) + ["a file in a first response"] * bool(uploads)


def breaches(message):
    """Every limit that a message, form or autocomplete list breaks."""
    embeds = message.get("embeds") or []
    fields = [field for embed in embeds for field in embed.get("fields", [])]
    texts = [embed.get(key) or "" for embed in embeds for key in ("title", "description")]
    texts += [field[key] for field in fields for key in ("name", "value")]
    rows = message.get("components") or []
    parts = [part for row in rows for part in row.get("components") or [row["component"]]]
    options = [option for part in parts for option in part.get("options", [])]
    ids = [part["custom_id"] for part in parts]
    choices = message.get("choices") or []
    sizes = [
        ("content", 2000, [message.get("content") or ""]),
        ("embeds", 10, [embeds]),
        ("embed total", 6000, ["".join(texts)]),
        ("description", 4096, [embed.get("description") or "" for embed in embeds]),
        ("fields", 25, [embed.get("fields", []) for embed in embeds]),
        ("field name", 256, [field["name"] for field in fields]),
        ("field value", 1024, [field["value"] for field in fields]),
        ("rows", 5, [rows]),
        ("row", 5, [row.get("components", []) for row in rows]),
        ("custom id", 100, ids),
        ("button label", 80, [part.get("label") or "" for part in parts]),
        ("options", 25, [choices, *(part.get("options", []) for part in parts)]),
        ("option", 100, [str(text) for each in options + choices for text in each.values()]),
        ("form title", 45, [message.get("title", "")]),
        ("input label", 45, [row.get("label", "") for row in rows]),
        ("input description", 100, [row.get("description", "") for row in rows]),
        ("placeholder", 100, [p.get("placeholder", "") for p in parts if "options" not in p]),
        ("menu prompt", 150, [part.get("placeholder", "") for part in parts]),
    ]
    found = [name for name, limit, values in sizes if any(len(each) > limit for each in values)]
    menus = ([each["value"] for each in part.get("options", [])] for part in parts)
    found += ["repeated option"] * any(len(each) != len(set(each)) for each in menus)
    found += ["input length"] * any(part.get("max_length", 0) > 4000 for part in parts)
    return found + ["repeated custom id"] * (len(ids) != len(set(ids)))
