"""Where lines break, how far they are indented, and which have a blank line above."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from rulekeep_dsl.diagnostics import width_of
from rulekeep_dsl.formatter.lines import Line, Word

WIDTH = 100
INDENT = 4

_BREAK_BEFORE = (("FOR", "WHERE", "ORDER"), ("IF", "ELSE"), ("OR",), ("AND",), ("PLUS", "MINUS"))
"""After commas, these are the places to break a line inside brackets, best first."""


def indents(lines: Sequence[Line]) -> Iterator[int]:
    """Inside a bracket, a line stands one step further in than the line that opened it."""
    open_brackets: list[int] = []
    for line in lines:
        if not open_brackets:
            indent = line.level * INDENT
        elif line.words and line.words[0].closes:
            indent = open_brackets[-1]
        else:
            indent = open_brackets[-1] + INDENT
        yield indent
        for word in line.words:
            if word.opens:
                open_brackets.append(indent)
            elif word.closes:
                open_brackets.pop()


def with_blank_lines(lines: Sequence[Line]) -> Iterator[tuple[str, Line]]:
    """Each line, after the blank line that goes above it or after nothing."""
    for above, line in zip([None, *lines], lines, strict=False):
        yield "\n" if above and _stand_apart(above, line) else "", line


def _stand_apart(above: Line, line: Line) -> bool:
    if above.words and (above.words[-1].opens or line.level > above.level):
        return False
    if line.words and line.words[0].closes:
        return False
    # A blank line under a `##` comment would part it from what it describes.
    ends_declaration = above.level > line.level == 0 and not above.comment.startswith("##")
    return line.follows_blank or ends_declaration


def with_breaks(lines: list[Line]) -> list[Line]:
    """Keeps the author's breaks, and adds more until none is wanted: a second pass adds none."""
    while True:
        starters = (line.words[0] for line in lines if line.words)
        broken = {word.closes or word.inside for word in starters} - {None}
        result = []
        for line, indent, is_fixed in zip(lines, indents(lines), _allowed(lines), strict=True):
            if is_fixed:
                result.append(line)
            else:
                cuts = _around_brackets(line.words, broken) or _to_fit(line, WIDTH - indent)
                result += _cut(line, cuts)
        if len(result) == len(lines):
            return result
        lines = result


def _allowed(lines: Sequence[Line]) -> Iterator[bool]:
    """Whether an `# allow:` comment speaks for each line, so that nothing may move off it."""
    is_waiting = False
    for line in lines:
        is_waiting |= "allow:" in line.comment
        yield is_waiting
        is_waiting &= not line.words


def _cut(line: Line, cuts: list[int]) -> Iterator[Line]:
    """A comment stays at the end of the last part."""
    for start, end in pairwise([0, *cuts, len(line.words)]):
        yield replace(
            line,
            words=line.words[start:end],
            comment=line.comment if end == len(line.words) else "",
            follows_blank=line.follows_blank and start == 0,
        )


def _around_brackets(words: Sequence[Word], broken: set[Word | None]) -> list[int]:
    """What is inside these brackets shares no line with them."""
    return [
        at
        for at, (before, word) in enumerate(pairwise(words), 1)
        if before in broken or word.closes in broken
    ]


def _to_fit(line: Line, room: int) -> list[int]:
    """Where to cut a line that is too long. Code can only be broken inside brackets."""
    if width_of(line.code) <= room:
        return []
    words = line.words
    widths = (width_of(word.text) + (at > 0 and word.is_spaced) for at, word in enumerate(words))
    columns = list(accumulate(widths, initial=0))
    if words and (bracket := words[0].inside) and (places := _separators(words, bracket)):
        return _filling(words, places, columns, room)
    opened_at = {word: at for at, word in enumerate(words) if word.opens}
    pairs = [
        (opened_at[word.closes] + 1, at)
        for at, word in enumerate(words)
        if word.closes in opened_at and word.inside not in opened_at
    ]
    # To break `f(x)` over three lines would be harder to read than the long line.
    worthwhile = [
        (start, end)
        for start, end in pairs
        if columns[start] <= room and columns[end] - columns[start] > WIDTH // 5
    ]
    return list(worthwhile[-1]) if worthwhile else []


def _separators(words: Sequence[Word], bracket: Word) -> list[int]:
    """The places of the best sort at which to break what is directly inside the bracket."""
    places = [
        at for at in range(1, len(words)) if (words[at].closes or words[at].inside) is bracket
    ]
    after_commas = [at for at in places if words[at - 1].text == ","]
    binary = [at for at in places if at + 1 < len(words) and words[at + 1].is_spaced]
    before = ([at for at in binary if words[at].terminal in sort] for sort in _BREAK_BEFORE)
    between_texts = [
        at for at in places if words[at - 1].terminal == words[at].terminal == "STRING"
    ]
    return next(filter(None, (after_commas, *before, between_texts)), [])


def _filling(words: Sequence[Word], places: list[int], columns: list[int], room: int) -> list[int]:
    """The fewest of the places that leave each line as full as it can be."""
    cuts, margin = [], 0
    for place, following in pairwise([*places, len(words)]):
        if columns[following] - margin > room:
            cuts.append(place)
            margin = columns[place] + words[place].is_spaced
    return cuts
