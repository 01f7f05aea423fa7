"""The chart of Wealth through the sessions. It is drawn in a worker."""

import io
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.rules.procedure import Feature
from bot.services.ledger import timeline
from bot.services.ledger.timeline import Point, Timeline
from bot.text import clip

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The chart brings its own background, so it reads the same on Discord's dark and light themes.
PAPER, INK, GRID, WEALTH, DEBT = "#23262d", "#eceef2", "#4b505c", "#6cc3ff", "#e5534b"
SESSION_LABELS = 5
SHORTEST_AXIS = 12  # On a long scale, the axis ends near the highest Wealth.


def _legible(character: Character) -> str:
    """What the font cannot draw is left out, and the entry that made them named instead."""
    from matplotlib.font_manager import findfont, get_font

    glyphs = get_font(findfont("DejaVu Sans")).get_charmap()
    name = "".join(letter for letter in character.name if ord(letter) in glyphs).strip()
    return (
        clip(name, 28)
        if name == character.name
        else f"{name[:14]} (joined in #{character.id})".strip()
    )


def _strip(axes: "Axes", character: Character, points: list[Point], end: int, top: int) -> None:
    edges = [*(point.position for point in points), end]
    axes.stairs(
        [point.wealth for point in points], edges, baseline=None, color=WEALTH, lw=2.5, zorder=3
    )
    owed = [top + 1 if point.in_debt else -1 for point in points]
    axes.stairs(owed, edges, baseline=-1, fill=True, color=DEBT, alpha=0.35, lw=0)
    axes.set(ylim=(-0.5, top + 0.5), facecolor=PAPER)
    now = f"Wealth {points[-1].wealth}{', in debt' if points[-1].in_debt else ''}"
    if character.in_creation:
        now += " once in play"
    axes.set_title(
        f"{_legible(character)} · {now}", loc="left", color=INK, parse_math=False, size=12
    )
    axes.tick_params(colors=INK, length=0, labelsize=11)
    axes.grid(axis="y", color=GRID, lw=0.5)
    axes.grid(axis="x", color=INK, lw=0.8, ls=":", alpha=0.6)
    axes.spines[:].set_visible(False)


def _mark_sessions(axes: "Axes", history: Timeline, zone: ZoneInfo) -> None:
    first = int(min(points[0].position for _, points in history.lines))
    numbers = range(first, history.end, 1 + (history.end - first - 1) // SESSION_LABELS)
    labels = []
    for number in numbers:
        seen = history.sessions.get(number)
        day = f"\n{datetime.fromtimestamp(seen, zone):%d %b}" if seen else ""
        labels.append((f"Session {number}" if number else "Start") + day)
    axes.set_xticks(numbers, labels, ha="left", size=10)
    axes.set_xlim(first, history.end)


def draw(database: Path, campaign: Campaign, character_id: int | None) -> bytes:
    """A PNG with a strip for each character, or nothing if there is nobody to chart."""
    from matplotlib.figure import Figure

    history = timeline.read(database, campaign, character_id)
    if not (strips := len(history.lines)):
        return b""
    figure = Figure((5.8, 1.6 + 1.15 * strips), facecolor=PAPER, layout="constrained")
    column = figure.subplots(strips, sharex=True, squeeze=False)[:, 0]
    highest = max(point.wealth for _, points in history.lines for point in points)
    top = max(highest, min(campaign.rule_set.max_wealth, SHORTEST_AXIS))
    for axes, (character, points) in zip(column, history.lines, strict=True):
        _strip(axes, character, points, history.end, top)
        axes.set_yticks(range(0, top + 1, -(-top // (6 if strips == 1 else 2))))
    _mark_sessions(column[-1], history, ZoneInfo(campaign.timezone))
    if campaign.rule_set.has(Feature.DEBT):
        column[-1].set_xlabel("Red shading: in debt", color=INK, loc="right", size=10)
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=140)
    return image.getvalue()
