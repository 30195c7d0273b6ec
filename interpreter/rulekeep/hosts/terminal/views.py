"""How each event looks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, groupby
from typing import assert_never

from rich.table import Table
from rich.text import Text

from rulekeep.hosts.terminal.screen import Screen
from rulekeep.runtime import events
from rulekeep.runtime.events import Event
from rulekeep.runtime.phrases import together

_MOST_CELLS = 40
_BESIDE_CELLS = 12
"""The gaps around a gauge's label, and its figures."""
_STYLES = {"setback": "red", "downfall": "bold red", "triumph": "bold green"}


def lines_of(screen: Screen, shown: Sequence[Event]) -> list[Text]:
    """Gauges and tracks that stand together have their labels lined up."""
    lines: list[Text] = []
    for _, run in groupby(shown, lambda event: isinstance(event, events.Gauge | events.Track)):
        neighbours = list(run)
        bars = (event for event in neighbours if isinstance(event, events.Gauge | events.Track))
        margin = screen.margin_for(bar.label for bar in bars)
        for event in neighbours:
            lines += _lines(screen, event, margin)
    return lines


def heading(screen: Screen, words: str) -> list[Text]:
    line = screen.glyphs.line
    lines = screen.wrapped(screen.text(words, "bold yellow"), Text(f"{line * 2} ", "dim"))
    lines[-1].append(f" {line * (screen.width - lines[-1].cell_len - 1)}", "dim")
    return [Text(), *lines]


def _lines(screen: Screen, event: Event, margin: int) -> list[Text]:
    match event:
        case events.Answered():
            return screen.wrapped(
                screen.text(event.text, "dim"), Text(f"{screen.glyphs.chosen} ", "magenta")
            )
        case events.Say() | events.Token():
            return screen.wrapped(screen.text(str(event), _STYLES.get(event.type, "")))
        case events.Heading():
            return heading(screen, event.text)
        case events.Note():
            bar = Text(f"  {screen.glyphs.bar} ", "green")
            return [Text(), *screen.wrapped(screen.text(event.text, "green"), bar, bar), Text()]
        case events.Rolled():
            text = screen.text(str(event), "cyan")
            text.highlight_regex(r"\[[-\d, ()]*\]|(?<= = )-?\d+", "bold")
            return screen.wrapped(text, Text(f"  {screen.glyphs.roll} ", "cyan"))
        case events.Gauge():
            return screen.labelled(event.label, _gauge(screen, event, margin), margin)
        case events.Track():
            return screen.labelled(event.label, _track(screen, event), margin)
        case events.Table():
            return _table(screen, event.columns, [[*map(screen.text, row)] for row in event.rows])
        case events.Boxes():
            return _boxes(screen, event)
        case _:
            assert_never(event)


def _gauge(screen: Screen, gauge: events.Gauge, margin: int) -> Text:
    most = max(gauge.most, 0)
    cells = min(most, _MOST_CELLS, screen.width // 2, screen.width - margin - _BESIDE_CELLS)

    def reach(amount: int) -> int:
        """Rounded up, so that the last point left still shows."""
        return -(-min(max(amount, 0), most) * cells // max(most, 1))

    locked, glyphs = reach(gauge.locked), screen.glyphs
    full = max(reach(gauge.value), locked)
    return Text.assemble(
        (glyphs.locked * locked, "red"),
        (glyphs.full * (full - locked), "green"),
        (glyphs.empty * (cells - full), "dim"),
        " ",
        screen.text(gauge.with_locked(f"{gauge.value}/{gauge.most}")),
    )


def _track(screen: Screen, track: events.Track) -> Text:
    between = " / " if any(" " in screen.language(step) for step in track.steps) else " "
    return Text(between).join(
        screen.text(together("[", step, "]"), "bold")
        if place == track.at
        else screen.text(step, "dim")
        for place, step in enumerate(track.steps, 1)
    )


def _boxes(screen: Screen, event: events.Boxes) -> list[Text]:
    places = count(1)

    def box(caption: str) -> Text:
        if next(places) <= event.filled:
            return screen.text(together("[x] ", caption), "bold red")
        return screen.text(together("[ ] ", caption))

    table = _table(screen, (), [list(map(box, row)) for row in event.rows])
    return [*screen.wrapped(screen.text(str(event), "bold"), "  "), *table]


def _table(screen: Screen, titles: Sequence[str], rows: Sequence[Sequence[Text]]) -> list[Text]:
    table = Table(box=None, pad_edge=False, show_header=any(titles), header_style="bold")
    for at in range(max(map(len, (titles, *rows)))):
        table.add_column(screen.text(titles[at] if at < len(titles) else ""), overflow="fold")
    for row in rows:
        table.add_row(*row)
    options = screen.console.options.update_width(screen.width - 2)
    return [
        Text.assemble("  ", *((part.text, part.style or "") for part in line))
        for line in screen.console.render_lines(table, options, pad=False)
    ]
