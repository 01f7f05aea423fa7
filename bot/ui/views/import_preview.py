"""The preview of a catalog import. What does not fit in it goes in an attached file."""

from collections.abc import Sequence
from itertools import islice

import discord

from bot.catalog.files.reading import Question, Reading, TableRead
from bot.services.shops.catalog_files import Preview, summary
from bot.text import clip, count, paginate, plain
from bot.ui.views.message import EMBED_TOTAL, FIELD, MIXED, NEUTRAL, Control, Message

_LONGEST_LINE = 400
_MOST_LINES = 200  # More than a preview can hold.
_WARNINGS = "⚠️ Check"
_SKIPPED = "Skipped"


def draw(filename: str, preview: Preview, controls: Sequence[Control], *, moved: bool) -> Message:
    reading = preview.reading
    embed = discord.Embed(
        title=f"📥 {clip(plain(filename), 200)}",
        description=_lead(preview, moved),
        colour=MIXED if reading.warnings or reading.skipped or reading.unanswered else NEUTRAL,
    )
    # Each with the most characters that it may take. Warnings get all that the others leave.
    sections = {
        "❓ Questions": (_questions(reading), 1_000),
        _WARNINGS: (reading.warnings, 0),
        "Changed": (preview.changed, 700),
        "New": (preview.new[:1] and [_names(preview.new)], 300),
        "Removed": (preview.missing if preview.replacing else [], 250),
        "Kits": (preview.kits, 300),
        "How it was read": (_how(reading), 600),
        "Left out": (_left_out(reading), 400),
        "Samples": ([f"{clip(it.item.name, 40)}: {clip(it.price, 30)}" for it in reading.items], 0),
        _SKIPPED: (preview.skipped, 500),
    }
    fields = {name: _fitted(lines, room) for name, (lines, room) in sections.items() if room}
    fields["Samples"] = [
        f"{clip(plain(line), 80)} → **cost {listed.item.cost}**"
        for line, listed in zip(sections["Samples"][0], reading.items, strict=True)
    ]
    used = len(embed) + sum(len(name) + len("\n".join(lines)) for name, lines in fields.items())
    fields[_WARNINGS] = _fitted(reading.warnings, EMBED_TOTAL - used - 200)

    cut = {}
    for name, (lines, _) in sections.items():
        shown = fields[name]
        if rest := len(lines) - len(shown):
            cut[name] = "".join(f"{line}\n" for line in lines)
            shown = [*shown, f"… and {rest:,} more, in the file"]
        for page in paginate(shown, FIELD):
            embed.add_field(name=name, value=page, inline=False)
    files = [("skipped.txt", cut.pop(_SKIPPED).encode())] if _SKIPPED in cut else []
    if cut:
        files.append(("preview.txt", "\n".join(f"{k}\n{v}" for k, v in cut.items()).encode()))
    return Message(embeds=[embed], controls=controls, files=files)


def _fitted(lines: Sequence[str], room: int) -> list[str]:
    """As many whole lines as fit."""
    shown = []
    for line in islice(lines, _MOST_LINES):
        text = clip(plain(line), _LONGEST_LINE)
        if (room := room - len(text) - 1) < 0:
            break
        shown.append(text)
    return shown


def _names(names: Sequence[str], most: int = 5) -> str:
    rest = len(names) - most
    return ", ".join(clip(name, 24) for name in names[:most]) + f" and {rest:,} more" * (rest > 0)


def _lead(preview: Preview, moved: bool) -> str:
    lines = [f"**{summary(preview.counts)}.**"]
    if moved:
        lines.insert(
            0,
            "⚠️ Something changed since the preview, so nothing was imported. Look again.",
        )
    if preview.replacing:
        lines.append("This replaces the whole catalog; you get an export of it first.")
    elif preview.missing and preview.can_import and not preview.pasted:
        lines.append(
            f"Not in the file, and kept: {plain(_names(preview.missing, 3))}. "
            "To remove what is not in the file, import it with `replace`."
        )
    if preview.reading.unanswered:
        lines.append("I will not guess. Answer below, and then press **Import**.")
    elif preview.can_import:
        lines.append("Nothing changes until you press **Import**.")
    return "\n".join(lines)


def _questions(reading: Reading) -> list[str]:
    waiting = reading.unanswered
    others = [question for question in reading.questions if question not in waiting]
    return [_question(question) for question in (*waiting, *others)]


def _question(question: Question) -> str:
    if question.answer is not None:
        (chosen,) = (choice for choice in question.choices if choice.value == question.answer)
        return f"✅ {question.text} {chosen.label}."
    samples = (f"{it.label} ({clip(it.sample, 40)})" for it in question.choices if it.sample)
    return f"{question.text} {'; '.join(samples)}".strip()


def _how(reading: Reading) -> list[str]:
    alike: dict[str, list[TableRead]] = {}
    for table in reading.tables:
        columns = ", ".join(f"{field} from “{label}”" for field, label in table.columns.items())
        alike.setdefault(f"{columns}; costs are {table.values}", []).append(table)
    details = {label: gm_only for it in reading.tables for label, gm_only in it.details.items()}
    lines = [
        f"{title}: {', '.join(labels)}"
        for title, gm_only in (("For GMs only", True), ("Details that players see", False))
        if (labels := [label for label in details if details[label] == gm_only])
    ]
    return lines + [
        f"{_names([it.sheet for it in tables], 2)}: "
        f"{count(sum(it.items for it in tables), 'item')}; {way}"
        for way, tables in alike.items()
    ]


def _left_out(reading: Reading) -> list[str]:
    labels = [clip(label, 60) for label in reading.left_out]
    rows = (", ".join(labels[first : first + 8]) for first in range(0, len(labels), 8))
    return [*reading.ignored, *(f"Columns: {row}" for row in rows)]
