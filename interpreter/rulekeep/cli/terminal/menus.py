"""How a question's options look: a table where they have odds and it fits, or else a list."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text

from rulekeep.cli.terminal.odds_table import NO_CHANCE, Row, rows_of
from rulekeep.cli.terminal.replies import keys_of
from rulekeep.cli.terminal.screen import Screen
from rulekeep.play.previews import Forecast
from rulekeep.runtime.events import Menu, Option

_GAP = "  "
_LONGEST_BESIDE = 26
"""After a longer label, its details go on the next line."""


@dataclass(frozen=True)
class _Item:
    option: Option
    key: Text
    label: Text
    rows: list[Row]


def is_formality(menu: Menu) -> bool:
    """Whether it only asks for Enter, as before a roll."""
    if len(menu.options) != 1 or menu.numbers or menu.default is None:
        return False
    (only,) = menu.options
    return not (only.details or only.cautions or only.previews)


def menu_lines(screen: Screen, menu: Menu, odds: Sequence[Sequence[Forecast]]) -> list[Text]:
    """`odds` has the forecasts of each option."""
    lines = screen.wrapped(screen.text(menu.prompt, "bold"))
    if is_formality(menu):
        return lines
    keys, everyones = keys_of(menu), [one for some in odds for one in some]
    margin = max(map(len, keys), default=0)
    items = [
        _Item(
            option,
            Text(f"{screen.glyphs.chosen if option.id == menu.default else ' '}", "bold magenta")
            + Text(f" {key:>{margin}} "),
            screen.text(option.label, "bold" if option.refusal is None else "dim"),
            rows_of(option, own, everyones),
        )
        for option, key, own in zip(menu.options, keys, odds, strict=True)
    ]
    layouts = (_table(screen, items, with_details=choice) for choice in (True, False) if everyones)
    lines += next((one for one in layouts if one), []) or _list(screen, items)
    for numbers in menu.numbers:
        lines.append(Text(f"  {'Or type' if items else 'Type'} {numbers}.", "dim"))
    return lines


def _remarks(screen: Screen, option: Option, indent: int) -> list[Text]:
    lines = []
    for caution in option.cautions:
        style = "bold red"
        lines += screen.wrapped(screen.text(caution, style), Text(f"{' ' * indent}! ", style))
    return lines


def _described(screen: Screen, option: Option, details: Sequence[str]) -> Text:
    if option.refusal is None:
        return screen.text("; ".join(details))
    return screen.text(
        " ".join([*filter(None, ["; ".join(details)]), f"({option.refusal})"]), "dim"
    )


def _list(screen: Screen, items: Sequence[_Item]) -> list[Text]:
    widths = (item.label.cell_len for item in items)
    margin = max(
        (one for one in widths if one <= min(_LONGEST_BESIDE, screen.width // 3)), default=0
    )
    lines = []
    for item in items:
        about = _described(screen, item.option, item.option.details)
        indent = item.key.cell_len + len(_GAP)
        if about and item.label.cell_len <= margin:
            padding = " " * (margin - item.label.cell_len) + _GAP
            lines += screen.wrapped(about, Text.assemble(item.key, item.label, padding))
            indent += margin
        else:
            lines += screen.wrapped(item.label, item.key)
            lines += screen.wrapped(about, " " * indent) if about else []
        for row in (row for row in item.rows if row.figures):
            figures = (f"{title} {one}" for title, one in row.figures.items() if one != NO_CHANCE)
            words = f"{row.subject}: " * bool(row.subject) + ", ".join(figures)
            lines += screen.wrapped(screen.text(words, "cyan"), " " * indent)
        lines += _remarks(screen, item.option, indent)
    return lines


def _table(screen: Screen, items: Sequence[_Item], *, with_details: bool) -> list[Text] | None:
    """None if it is too wide. Without details in columns, they go under their rows."""
    rows = [row for item in items for row in item.rows if row.figures]
    titles = list({title: None for row in rows for title in row.figures})
    subjects = {row.subject for row in rows}
    has_subjects = len(subjects) > 1 or any(len(item.rows) > 1 for item in items)
    most_details = max(len(row.details) for row in rows) * with_details

    def cells(item: _Item, row: Row) -> list[Text]:
        is_first = row is item.rows[0]
        details = row.details if with_details else []
        blanks = [""] * (most_details - len(details))
        # A later row lacks the details that open the first, which are about the whole option.
        words = [row.subject] * has_subjects + (details + blanks if is_first else blanks + details)
        return [
            item.key + item.label if is_first else Text(),
            *map(screen.text, words),
            *(screen.text(row.figures.get(title, ""), "cyan") for title in titles),
        ]

    grid = [[cells(item, row) for row in item.rows if row.figures] for item in items]
    on_left = 1 + has_subjects + most_details
    header = [Text()] * on_left + [screen.text(title, "dim") for title in titles]
    columns = zip_longest(header, *(row for some in grid for row in some))
    widths = [max(cell.cell_len for cell in column) for column in columns]
    if sum(widths) + len(_GAP) * (len(widths) - 1) > screen.width:
        return None

    def line(row: Sequence[Text]) -> Text:
        padded = (
            cell + " " * (width - cell.cell_len)
            if at < on_left
            else Text(" " * (width - cell.cell_len)) + cell
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        return Text(_GAP).join(padded)

    lines = [line(header)]
    if not has_subjects and (subject := screen.text(min(subjects), "dim")):
        caption = Text(" " * items[0].key.cell_len) + subject
        if caption.cell_len < sum(widths[:on_left]) + len(_GAP) * on_left:
            lines[0] = caption + lines[0][caption.cell_len :]
        else:
            lines.insert(0, caption)
    indent = widths[0] + len(_GAP)
    for item, own in zip(items, grid, strict=True):
        if not own:
            name = item.key + item.label
            lead = name + " " * max(indent - name.cell_len, len(_GAP))
            lines += screen.wrapped(_described(screen, item.option, item.option.details), lead)
        for row, drawn in zip(item.rows, own, strict=False):
            lines.append(line(drawn))
            if row.details and not with_details:
                lines += screen.wrapped(screen.text("; ".join(row.details), "dim"), " " * indent)
        if own and item.option.refusal is not None:
            lines += screen.wrapped(_described(screen, item.option, ()), " " * indent)
        lines += _remarks(screen, item.option, indent)
    return lines
