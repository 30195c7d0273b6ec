"""How a question's options look: a table where they have odds and it fits, or else a list."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from rulekeep.hosts.terminal.odds_table import NO_CHANCE, Row, rows_of
from rulekeep.hosts.terminal.replies import how_to_choose, keys_of
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.hosts.terminal.words import LOOK
from rulekeep.play.previews import Forecast
from rulekeep.play.questions import Option, Question
from rulekeep.runtime.phrases import Joined, captioned, phrase, plural, sentences

_GAP = "  "
_LEAST_PROSE = 20
_LONGEST_BESIDE = 26
"""After a longer label, its details go on the next line."""


@dataclass(frozen=True)
class _Item:
    option: Option
    key: Text
    label: Text
    rows: list[Row]


def is_formality(question: Question) -> bool:
    """Whether it only asks for Enter, as before a roll."""
    if (
        len(question.options) != 1
        or question.numbers
        or question.several
        or question.longest_text
        or question.default is None
    ):
        return False
    (only,) = question.options
    return not (only.details or only.cautions or only.previews)


def menu_lines(
    screen: Screen, question: Question, odds: Sequence[Sequence[Forecast]], *, folds: bool = False
) -> list[Text]:
    """`odds` has the forecasts of each option. If it `folds`, the hopeless ones are only named."""
    question = screen.language.within(question)
    lines = screen.wrapped(screen.text(question.prompt, "bold"))
    if is_formality(question):
        return lines
    keys = keys_of(question)
    if question.several and keys == [option.label for option in question.options]:
        keys = [""] * len(keys)
    defaults = [option.id for option in question.taken_by(question.default or "")]
    margin = max(map(len, keys), default=0)
    items = [
        _Item(
            option,
            screen.text(screen.glyphs.chosen if option.id in defaults else " ", "bold yellow")
            + f" {key:>{margin}} ",
            screen.text(option.label, "bold" if option.refusal is None else "dim"),
            rows_of(option, own),
        )
        for option, key, own in zip(question.options, keys, odds, strict=True)
    ]
    hopeless = [
        item for item in items if item.option.is_hopeless and item.option.id not in defaults
    ]
    folded = hopeless if folds and len(hopeless) < len(items) else []
    items = [item for item in items if item not in folded]
    has_figures = any(row.figures for item in items for row in item.rows)
    tables = (
        _MenuGrid(screen, items, with_details=choice) for choice in (True, False) if has_figures
    )
    table = next((layout for layout in tables if layout.spare >= 0), None)
    lines += table.lines() if table else _list(screen, items)
    for doubt in dict.fromkeys(each.doubt for own in odds for each in own if each.doubt):
        lines += screen.wrapped(screen.text(doubt, "dim"), "  ? ")
    if folded:
        names = ", ".join(item.option.label for item in folded)
        # For translators: these options are not worth choosing.
        hopes = phrase("Hopeless: {options}. `{look}` shows why.", options=names, look=LOOK)
        lines += screen.wrapped(screen.text(hopes, "dim"), "  ")
    for way in _ways_to_answer(question, has_options=bool(items)):
        lines += screen.wrapped(screen.text(way, "dim"), "  ")
    return lines


def _ways_to_answer(question: Question, *, has_options: bool) -> Iterator[str]:
    if question.several:
        yield how_to_choose(question)
    if most := question.longest_text:
        if has_options:
            way = plural(most, "Or type up to {count} letter.", "Or type up to {count} letters.")
        else:
            way = plural(most, "Type up to {count} letter.", "Type up to {count} letters.")
        yield sentences(way, phrase("Commands start with / here."))
    for numbers in question.numbers:
        if has_options:
            yield phrase("Or type {a_number}.", a_number=str(numbers))
        else:
            yield phrase("Type {a_number}.", a_number=str(numbers))


def _remarks(screen: Screen, option: Option, indent: int) -> list[Text]:
    lines = []
    for caution in option.cautions:
        style = "bold red"
        lines += screen.wrapped(screen.text(caution, style), Text(f"{' ' * indent}! ", style))
    return lines


def _described(screen: Screen, option: Option, details: Sequence[str]) -> Text:
    if option.refusal is None:
        return screen.text("; ".join(details))
    return screen.text(sentences("; ".join(details), f"({option.refusal})"), "dim")


def _list(screen: Screen, items: Sequence[_Item]) -> list[Text]:
    widths = (item.label.cell_len for item in items)
    margin = max(
        (width for width in widths if width <= min(_LONGEST_BESIDE, screen.width // 3)), default=0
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
            figures = (
                Joined((title, figure), " ")
                for title, figure in row.figures.items()
                if figure != NO_CHANCE
            )
            words: str = Joined(list(figures), ", ")
            if row.subject:
                words = captioned(row.subject, words)
            lines += screen.wrapped(screen.text(words, "cyan"), " " * indent)
        lines += _remarks(screen, item.option, indent)
    return lines


class _MenuGrid:
    """Labels and details on the left, and figures on the right."""

    def __init__(self, screen: Screen, items: Sequence[_Item], *, with_details: bool) -> None:
        self._screen = screen
        self._items = items
        self._with_details = with_details
        rows = [row for item in items for row in item.rows if row.figures]
        self._titles = list({title: None for row in rows for title in row.figures})
        subjects = {row.subject for row in rows}
        self._has_subjects = len(subjects) > 1 or any(len(item.rows) > 1 for item in items)
        self._caption = "" if self._has_subjects else subjects.pop()
        self._most_details = max(len(row.details) for row in rows) if with_details else 0
        self._on_left = 1 + self._has_subjects + self._most_details
        self._header = [Text()] * self._on_left + [
            screen.text(title, "dim") for title in self._titles
        ]
        self._grid = [
            [self._cells(item, row) for row in item.rows if row.figures] for item in items
        ]
        columns = zip(
            self._header, *(row for item_rows in self._grid for row in item_rows), strict=True
        )
        self._widths = [max(cell.cell_len for cell in column) for column in columns]
        self._widths[0] = max((item.key + item.label).cell_len for item in items)
        self.spare = screen.width - max(_span(self._widths), self._widths[0] + _LEAST_PROSE)

    def _cells(self, item: _Item, row: Row) -> list[Text]:
        is_first, text = row is item.rows[0], self._screen.text
        details = row.details if self._with_details else []
        blanks = [""] * (self._most_details - len(details))
        # A later row lacks the details that open the first, which are about the whole option.
        words = details + blanks if is_first else blanks + details
        if self._has_subjects:
            words = [row.subject, *words]
        return [
            item.key + item.label if is_first else Text(),
            *map(text, words),
            *(text(row.figures.get(title, ""), "cyan") for title in self._titles),
        ]

    def lines(self) -> list[Text]:
        screen, indent = self._screen, self._widths[0] + len(_GAP)
        left = self._make_room_for_prose(indent)
        lines = self._heading(left)
        for item, drawn in zip(self._items, self._grid, strict=True):
            option = item.option
            if not drawn:
                name = item.key + item.label
                is_narrow = option.refusal is None and left - indent >= _LEAST_PROSE
                lines += screen.wrapped(
                    _described(screen, option, option.details),
                    name + " " * (indent - name.cell_len),
                    width=left if is_narrow else None,
                )
            for row, cells in zip(item.rows, drawn, strict=False):
                lines.append(self._line(cells))
                if row.details and not self._with_details:
                    lines += screen.wrapped(
                        screen.text("; ".join(row.details), "dim"), " " * indent
                    )
            if drawn and option.refusal is not None:
                lines += screen.wrapped(_described(screen, option, ()), " " * indent)
            lines += _remarks(screen, option, indent)
        return lines

    def _make_room_for_prose(self, indent: int) -> int:
        """Keeps the details of options with no odds clear of the figures. Gives their width."""
        prose = (
            indent + _described(self._screen, item.option, item.option.details).cell_len
            for item in self._items
            if item.option.details and item.option.refusal is None and not item.rows[0].figures
        )
        lacking = max(prose, default=0) - _span(self._widths[: self._on_left])
        self._widths[self._on_left - 1] += max(0, min(lacking, self.spare))
        return _span(self._widths[: self._on_left])

    def _heading(self, left: int) -> list[Text]:
        line = self._line(self._header)
        caption = Text(" " * self._items[0].key.cell_len) + self._screen.text(self._caption, "dim")
        if caption.cell_len > left:
            return [*self._screen.wrapped(caption), line]
        return [caption + line[caption.cell_len :]]

    def _line(self, cells: Sequence[Text]) -> Text:
        padded = []
        for at, (cell, width) in enumerate(zip(cells, self._widths, strict=True)):
            padding = Text(" " * (width - cell.cell_len))
            padded.append(cell + padding if at < self._on_left else padding + cell)
        return Text(_GAP).join(padded)


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)
