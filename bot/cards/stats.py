"""The faces rolled, against a fair die."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Card, Chart, embed
from bot.cards.text import dotted
from bot.rules.fairness import looks_fair

_VERDICTS = {
    None: "too few to judge",
    True: "in line with a fair die",
    False: "uneven, as a fair die is one time in twenty",
}


def stats_card(counts_by_sides: Mapping[int, Sequence[int]]) -> Card:
    if not counts_by_sides:
        return Card("No d12 or d6 has been rolled yet.", private=True)
    lines, sections, charts = [], [], []
    for sides, counts in counts_by_sides.items():
        total = sum(counts)
        mean = sum(face * n for face, n in enumerate(counts, start=1)) / total
        average = f"mean {mean:.2f} (fair: {(sides + 1) / 2})"
        lines.append(dotted(f"d{sides}: {total:,} rolled", average, _VERDICTS[looks_fair(counts)]))
        faces = ", ".join(f"**{face}**\xa0×{n}" for face, n in enumerate(counts, start=1))
        sections.append((f"d{sides}", [faces]))
        labels = [str(face + 1) for face in range(sides)]
        title = f"Faces of the d{sides}; the line is a fair die"
        charts.append(Chart(title, labels, counts, [str(n) for n in counts], line=total / sides))
    return Card("\n".join(lines), embed(sections=sections), private=True, charts=charts)
