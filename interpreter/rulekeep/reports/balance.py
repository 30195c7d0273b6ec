"""The balance report: one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from rulekeep.query.findings import Findings, Spread
from rulekeep.query.query import Query
from rulekeep.simulate.details import Details, Measure, Offer
from rulekeep_dsl.diagnostics import plural

_MOST_ROWS = 40
_MOST_GROUPS = 4


class Html(str):
    """Any other text is escaped wherever it is put."""


def render(query: Query, findings: Findings, seed: int) -> str:
    assert findings.tally and findings.tally.details
    details, style = findings.tally.details, Path(__file__).with_suffix(".css").read_text("utf-8")
    groups = _Groups(findings.result, details)
    body = [
        _tag("h1", f"Balance of {query.expression}"),
        _tag("p", _about(query, findings, seed)),
        _tag("h2", "Outcomes"),
        *(part for spread in findings.spreads for part in _outcomes(spread, groups)),
        *_options(details, groups, findings.result.runs or 0),
        *_events(details, groups),
    ]
    viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    head = f'<meta charset="utf-8">{viewport}{_tag("title", f"Balance of {query.expression}")}'
    opening = f'<!doctype html>\n<html lang="en">\n<head>{head}<style>\n{style}</style></head>'
    return "\n".join([opening, "<body>", *body, "</body>\n</html>\n"])


def _tag(name: str, *inside: str, style: str = "") -> Html:
    content = "".join(part if isinstance(part, Html) else escape(part) for part in inside)
    return Html(f"<{name}{f' class={style}' if style else ''}>{content}</{name}>")


def _about(query: Query, findings: Findings, seed: int) -> str:
    packs = ", ".join(
        f"{pack.manifest.name} {pack.manifest.version}" for pack in query.files if pack.named
    )
    clauses = [f"{plural(findings.result.runs or 0, 'run')} with seed {seed}"]
    clauses += [f"in {packs}"] * bool(packs) + [f"played by {query.policy}"] * bool(query.policy)
    clauses += [f"with {text}" for text in query.assignments]
    clauses += [f"until {text}" for text in query.until] + [f"only if {query.only}"] * bool(
        query.only
    )
    return f"{', '.join(clauses)}."


class _Groups:
    """The few sorts of ending that runs are compared by: the results, or two halves of numbers."""

    def __init__(self, spread: Spread, details: Details) -> None:
        results = sorted(spread.chances, key=lambda id_: id_ != "true")
        if len(results) > _MOST_GROUPS and spread.mean is not None:
            edge = int(spread.mean // 1)
            self.of = {
                id_: f"over {edge}" if int(id_) > edge else f"up to {edge}" for id_ in results[::-1]
            }
        else:
            common = sorted(results, key=lambda id_: -spread.chances[id_])[:_MOST_GROUPS]
            self.of = {id_: id_ if id_ in common else "others" for id_ in results}
        self.title = spread.title
        self.names = list(dict.fromkeys(self.of.values()))
        self.runs = self.sums(details.runs.items())

    def sums(self, by_result: Iterable[tuple[str, int]]) -> list[int]:
        totals: Counter[str] = Counter()
        for result, amount in by_result:
            totals[self.of[result]] += amount
        return [totals[name] for name in self.names]

    def legend(self) -> Html:
        keys = ((_bar((at, 1), style="key"), name) for at, name in enumerate(self.names))
        return _tag("p", *(part for key in keys for part in key))


def _bar(*shares: tuple[int, float], is_stacked: bool = True, style: str = "bar") -> Html:
    """Each share has its colour. They lie end to end, or else one above another."""
    rectangles, start, height = [], 0.0, 1 if is_stacked else 1 / len(shares)
    for place, (colour, share) in enumerate(shares):
        x, y = (start, 0.0) if is_stacked else (0, place * height)
        size = f'width="{share:.4f}" height="{height:.3f}"'
        rectangles.append(f'<rect class=c{colour} x="{x:.4f}" y="{y:.3f}" {size}/>')
        start += share
    box = 'viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"'
    return Html(f"<svg class={style} {box}>{''.join(rectangles)}</svg>")


def _table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Html:
    """A column of bars is one whose first cell is markup."""
    styles = ["chart" * isinstance(cell, Html) for cell in rows[0]]

    def line(cells: Sequence[str], rest: str) -> Html:
        pairs = enumerate(zip(cells, styles, strict=True))
        return _tag(
            "tr", *(_tag(rest if at else "th", cell, style=style) for at, (cell, style) in pairs)
        )

    body = _tag("tbody", *(line(row, "td") for row in rows[:_MOST_ROWS]))
    table = _tag("div", _tag("table", _tag("thead", line(columns, "th")), body), style="scroll")
    left = len(rows) - _MOST_ROWS
    return Html(table + _tag("p", f"{left:,} rarer rows are left out.")) if left > 0 else table


def _words(id_: str) -> str:
    return id_.replace("_", " ")


def _outcomes(spread: Spread, groups: _Groups) -> Iterator[Html]:
    common = sorted(spread.chances, key=lambda id_: -spread.chances[id_])
    shown = [id_ for id_ in spread.chances if id_ in common[:_MOST_ROWS]] + common[_MOST_ROWS:]
    rows = []
    for id_ in shown:
        colour = groups.names.index(groups.of[id_]) if spread.title == groups.title else 4
        figures = f"{spread.count(id_):,}", f"{float(spread.chances[id_]):.1%}"
        bar = _bar((colour, float(spread.chances[id_] / spread.chances[common[0]])))
        rows.append([id_, *figures, "{:.1%} to {:.1%}".format(*spread.interval(id_)), bar])
    yield _tag("h3", spread.title)
    yield _table(["value", "runs", "chance", "95% interval", ""], rows)
    if spread.mean is not None:
        yield _tag("p", f"The mean is {float(spread.mean):,.2f} ± {spread.mean_margin:,.2f}.")


def _options(details: Details, groups: _Groups, runs: int) -> Iterator[Html]:
    yield _tag("h2", "Options")
    if (observed := details.runs.total()) < runs:
        yield _tag("p", f"Options and events are counted in the first {observed:,} runs.")
    if not details.offered:
        yield _tag("p", "No question was asked.")
        return
    questions: dict[str, list[Offer]] = defaultdict(list)
    for offer in sorted(details.offered, key=lambda offer: -details.taken[offer]):
        questions[offer.question].append(offer)
    yield from _extremes(details, questions)
    yield _tag("h3", "How often each was taken, and how those runs ended")
    yield _tag("p", "An option may go with losing only because it is taken when things go badly.")
    yield groups.legend()
    for question, offers in questions.items():
        rows = []
        for offer in offers:
            offered, taken = details.offered[offer], details.taken[offer]
            ends = groups.sums((result, details.takers[offer, result]) for result in details.runs)
            shares = [count / max(1, sum(ends)) for count in ends]
            first = f"{shares[0]:.1%}" if taken else ""
            counts = f"{offered:,}", f"{taken:,}", f"{taken / offered:.1%}"
            rows.append([_words(offer.option), *counts, first, _bar(*enumerate(shares))])
        yield _tag("h3", f"Question: {_words(question)}")
        yield _table(
            ["option", "offered", "taken", "share", f"then {groups.names[0]}", "endings"], rows
        )


def _extremes(details: Details, questions: dict[str, list[Offer]]) -> Iterator[Html]:
    for title, share in ("Never taken", 0), ("Always taken when offered", 1):
        lines = []
        for question, offers in questions.items():
            found = [
                offer for offer in offers if details.taken[offer] == share * details.offered[offer]
            ]
            if found and len(offers) > 1:
                names = ", ".join(_words(offer.option) for offer in found[:_MOST_ROWS])
                lines.append(_tag("li", _tag("b", f"{_words(question)}: "), names))
        yield _tag("h3", title)
        yield _tag("ul", *lines) if lines else _tag("p", "None.")


def _events(details: Details, groups: _Groups) -> Iterator[Html]:
    if not details.totals:
        return
    by_table: dict[Measure, dict[str, list[float]]] = defaultdict(dict)
    for measure in dict.fromkeys(measure for measure, _ in details.totals):
        sums = groups.sums((result, details.totals[measure, result]) for result in details.runs)
        means = [total / max(1, runs) for total, runs in zip(sums, groups.runs, strict=True)]
        if measure.by:
            by_table[measure._replace(value="")][measure.value] = means
        else:
            by_table[Measure("")][
                f"{measure.event}{f': {measure.amount}' * bool(measure.amount)}"
            ] = means
    yield _tag("h2", "Events")
    yield _tag("p", "Each figure is the average for one run that ended that way.")
    yield groups.legend()
    yield _means("event", by_table.pop(Measure("")), groups)
    for measure in sorted(by_table, key=lambda measure: (not measure.amount, measure)):
        if len(by_table[measure]) > 1:
            title = f"{measure.event}: {measure.amount or 'times'}, by {measure.by}"
            folded = _tag("summary", _words(title)) + _means(measure.by, by_table[measure], groups)
            yield Html(f"<details{' open' * bool(measure.amount)}>{folded}</details>")


def _means(heading: str, means: dict[str, list[float]], groups: _Groups) -> Html:
    largest = max(abs(mean) for row in means.values() for mean in row) or 1
    rows = [
        [
            _words(name),
            *(f"{mean:,.2f}" for mean in row),
            _bar(*enumerate(abs(mean) / largest for mean in row), is_stacked=False),
        ]
        for name, row in sorted(means.items(), key=lambda pair: -sum(pair[1]))
    ]
    return _table([_words(heading), *groups.names, ""], rows)
