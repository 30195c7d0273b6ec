"""The balance report: one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from rulekeep import templates
from rulekeep.chance import writing
from rulekeep.chance.distribution import Distribution
from rulekeep.query.findings import Findings, Outcome
from rulekeep.query.query import Query
from rulekeep.simulate.details import Details, Measure, Offer
from rulekeep_dsl.diagnostics import plural

_MOST_GROUPS = 4


class _Option(NamedTuple):
    """How often an option was offered and taken, and how the runs that took it ended."""

    name: str
    offered: int
    taken: int
    endings: Distribution[str]


def render(query: Query, findings: Findings, seed: int) -> str:
    assert findings.tally and findings.tally.details
    details, odds = findings.tally.details, findings.result.odds
    groups = _Groups(odds, details)
    return templates.render(
        Path(__file__).with_suffix(".html"),
        expression=query.expression,
        about=", ".join(about(query, odds.runs or 0, seed)),
        findings=findings,
        groups=groups,
        questions=_questions(details, groups),
        events=_events(details, groups),
        writing=writing,
    )


def about(query: Query, runs: int, seed: int) -> Iterator[str]:
    yield f"{plural(runs, 'run')} with seed {seed}"
    if packs := [pack.manifest for pack in query.files if pack.named]:
        yield "in " + ", ".join(f"{pack.name} {pack.version}" for pack in packs)
    if query.start is not None:
        yield "from a save"
    if query.policy:
        yield f"played by {query.policy}"
    yield from (f"with the seat {text}" for text in query.seats)
    yield from (f"after {text}" for text in query.setup)
    yield from (f"with {text}" for text in query.assignments)
    yield from (f"until {text}" for text in query.until)
    if query.only:
        yield f"only if {query.only}"


class _Groups:
    """The few sorts of ending that runs are compared by: the results, or two halves of numbers."""

    def __init__(self, odds: Distribution[Outcome], details: Details) -> None:
        results = sorted(odds.chances, key=lambda value: value != "true")
        numbers = {value: odds.chance(value) for value in results if isinstance(value, int)}
        names: dict[Outcome, str]
        if numbers and len(results) > _MOST_GROUPS:
            edge = sum(n * chance for n, chance in numbers.items()) // sum(numbers.values())
            names = {n: f"over {edge}" if n > edge else f"up to {edge}" for n in reversed(numbers)}
            names |= {value: value for value in results if isinstance(value, str)}
        else:
            common = sorted(results, key=odds.chance, reverse=True)[:_MOST_GROUPS]
            results.sort(key=lambda value: value not in common)
            names = {value: str(value) if value in common else "others" for value in results}
        self.of = {str(value): name for value, name in names.items()}
        self.names = list(dict.fromkeys(names.values()))
        self._observed = details.runs
        self.runs = self.sums(details.runs.__getitem__)

    def sums(self, amount_of: Callable[[str], int]) -> Counter[str]:
        """Adds up, for each group, the amounts of its results."""
        totals: Counter[str] = Counter()
        for result in self._observed:
            totals[self.of[result]] += amount_of(result)
        return totals


def _questions(details: Details, groups: _Groups) -> dict[str, list[_Option]]:
    """Each question's options, the most taken first."""

    def option(offer: Offer) -> _Option:
        endings = Distribution.of_counts(groups.sums(lambda id_: details.takers[offer, id_]))
        return _Option(offer.option, details.offered[offer], details.taken[offer], endings)

    questions = defaultdict(list)
    for offer in sorted(details.offered, key=lambda offer: -details.taken[offer]):
        questions[offer.question].append(option(offer))
    return questions


def _events(details: Details, groups: _Groups) -> dict[Measure, dict[str, dict[str, float]]]:
    """Tables of the average for a run of each group. The first, with no event, is of them all."""

    def means(measure: Measure) -> dict[str, float]:
        sums = groups.sums(lambda id_: details.totals[measure, id_])
        return {name: total / groups.runs[name] for name, total in sums.items()}

    rows = {measure: means(measure) for measure in dict.fromkeys(key[0] for key in details.totals)}
    tables: dict[Measure, dict[str, dict[str, float]]] = defaultdict(dict)
    for measure in sorted(rows, key=lambda measure: -sum(rows[measure].values())):
        if measure.by:
            tables[measure._replace(value="")][measure.value] = rows[measure]
        else:
            name = f"{measure.event}: {measure.amount}" if measure.amount else measure.event
            tables[Measure("")][name] = rows[measure]
    order = sorted(tables, key=lambda measure: (bool(measure.by), not measure.amount, measure))
    return {measure: tables[measure] for measure in order}
