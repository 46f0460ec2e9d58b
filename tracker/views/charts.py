"""Charts made of characters, for any terminal."""

from tracker.views.pace import PaceView

_BLOCKS = " ▁▂▃▄▅▆▇"
"""Without the full block, which would run into the line above."""
TODAY = "┊"


def sparklines(pace: PaceView) -> list[str]:
    """For each hero, what they had earned by each arc, all on one scale; then the forecast."""
    most = max((total for hero in pace.heroes for total in hero.chart), default=0)
    played = len(pace.chart_arcs) - pace.arcs
    lines = []
    for hero in pace.heroes:
        heights = [_height(float(total), float(most)) for total in hero.chart]
        blocks = "".join(_BLOCKS[height] for height in heights)
        lines.append(blocks[:played] + TODAY + blocks[played:])
    return lines


def _height(total: float, most: float) -> int:
    return max(1, round(total / most * (len(_BLOCKS) - 1))) if total > 0 else 0
