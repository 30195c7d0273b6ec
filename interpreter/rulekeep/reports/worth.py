"""What `worth` has found: as a table, as JSON and as a page."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from rulekeep import templates
from rulekeep.chance import writing
from rulekeep.chance.intervals import Number
from rulekeep.query.changes import Change, Verdict, judge
from rulekeep.query.worth import Appraisal, Remark, Worth
from rulekeep.reports.balance import about
from rulekeep.reports.exports import Json, exact
from rulekeep_dsl.diagnostics import plural

_PLACES_IN_JSON = 6
_HARDLY = Fraction(2, 100)


class WorthReport:
    """The report of an appraisal. `limit` is the most that any entry may be worth, either way."""

    def __init__(self, appraisal: Appraisal, limit: Fraction | None, is_whole: bool) -> None:
        self.appraisal, self.limit, self.is_whole = appraisal, limit, is_whole
        figure = "chance" if appraisal.is_chance else "mean"
        self.title = f"{appraisal.bench.query.main}: what each entry adds to the {figure}"
        self.shown = [each for each in appraisal.ranked if each.remark is not Remark.UNSEEN]
        self.unseen = [each.path for each in appraisal.ranked if each.remark is Remark.UNSEEN]
        self.untried = sorted(appraisal.untried.items())

    def rows(self) -> Iterator[list[str]]:
        yield ["entry", "alone", "marginal", "95% interval", ""]
        for each in self.shown:
            alone = self.amount(each.alone.amount) if each.alone else "-"
            figures = alone, self.amount(each.marginal.amount), self.interval(each.worth)
            yield [each.path, *figures, each.remark or ""]

    @property
    def summary(self) -> str:
        appraisal = self.appraisal
        runs = f"{plural(appraisal.runs, 'run')} a side with seed {appraisal.seed}"
        if appraisal.bench.practises:
            return f"{runs}, with habits learnt for each side."
        return f"{runs}, played by `{appraisal.bench.query.asked.policy}`."

    @property
    def caution(self) -> str | None:
        """Why the figures say little, if the chance is at one end whatever is taken away."""
        changes = [change for each in self.appraisal.ranked for change in each.changes]
        chances = [chance for change in changes for chance in (change.before, change.after)]
        if not (self.appraisal.is_chance and chances):
            return None
        if max(chances) > _HARDLY and min(chances) < 1 - _HARDLY:
            return None
        end = "2% or less" if max(chances) <= _HARDLY else "98% or more"
        return (
            f"The chance is {end} with or without any of these, so they have no room to show "
            "their worth. Bring it nearer to 50% with --set or --setup."
        )

    def amount(self, amount: Number) -> str:
        if self.appraisal.is_chance:
            return writing.signed_percent(amount, 1)
        return f"{'+' if amount > 0 else ''}{writing.decimal(amount, 2)}"

    def interval(self, change: Change) -> str:
        return " to ".join(map(self.amount, change.interval))

    @property
    def verdict(self) -> Verdict:
        """A gate that has tried nothing, or not all, cannot tell."""
        if self.limit is None:
            return Verdict.WITHIN
        verdicts = {judge(each.changes, self.limit)[0] for each in self.appraisal.ranked}
        if Verdict.EXCEEDED in verdicts:
            return Verdict.EXCEEDED
        is_within = self.is_whole and verdicts == {Verdict.WITHIN}
        return Verdict.WITHIN if is_within else Verdict.UNDECIDED

    def failures(self) -> Iterator[str]:
        """Why the gate does not pass."""
        if (limit := self.limit) is None:
            return
        most = writing.limit(limit, is_chance=self.appraisal.is_chance)
        for each in self.appraisal.ranked:
            verdict, change = judge(each.changes, limit)
            if verdict is Verdict.EXCEEDED:
                yield f"`{each.path}` is worth {self.interval(change)}, which is more than {most}"
            elif verdict is Verdict.UNDECIDED:
                doubt = f"it may be worth {self.interval(change)}; raise --runs or the limit"
                yield f"cannot tell if `{each.path}` is worth more than {most}: {doubt}"

    def as_json(self) -> Json:
        return {
            "entries": list(map(_json, self.appraisal.ranked)),
            "untried": [{"path": path, "reason": reason} for path, reason in self.untried],
            "exceeded": self.verdict.value,
            "policy": self.appraisal.bench.query.asked.policy,
            "runs": self.appraisal.runs,
            "seed": self.appraisal.seed,
            "interrupted": not self.is_whole,
        }

    def page(self) -> str:
        appraisal, query = self.appraisal, self.appraisal.bench.query.asked
        ends = (abs(float(end)) for each in self.shown for c in each.changes for end in c.interval)
        return templates.render(
            Path(__file__).with_suffix(".html"),
            expression=query.expression,
            about=", ".join(about(query, appraisal.runs, appraisal.seed)),
            report=self,
            reach=(max([*ends, float(self.limit or 0)]) or 1) * 1.02,
        )


def _json(worth: Worth) -> Json:
    return {
        "path": worth.path,
        "alone": exact(worth.alone.amount) if worth.alone else None,
        "marginal": exact(worth.marginal.amount),
        "worth": exact(worth.worth.amount),
        "interval": [writing.fixed(end, _PLACES_IN_JSON) for end in worth.worth.interval],
        "without": exact(worth.worth.before),
        "with": exact(worth.worth.after),
        "remark": worth.remark,
        "habits": worth.habits,
    }
