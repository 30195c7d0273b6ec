"""What `tune` has found, in words, as a table and as JSON."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from rulekeep.chance import writing
from rulekeep.chance.intervals import Interval, Number
from rulekeep.query.sweep import setting_of
from rulekeep.query.tuning import Tuning
from rulekeep.reports.exports import Json, ends, exact
from rulekeep.simulate.tuning import Candidate, Point
from rulekeep_dsl.diagnostics import plural

_MOST_NAMED = 3


class TuningReport:
    """The report of a tuning that has ended."""

    def __init__(self, tuning: Tuning) -> None:
        self.tuning, self.tuner, self.variants = tuning, tuning.tuner, tuning.variants
        self.shown = tuning.tuner.shown

    @property
    def title(self) -> str:
        low, high, _ = self.tuner.target
        how = "within" if self.tuner.found else "nearest to"
        return f"{self.variants.query.main}: {how} {self._figure(low)} to {self._figure(high)}"

    def rows(self) -> Iterator[list[str]]:
        practises = self.tuning.practises
        paths = (axis.path for axis in self.variants.axes)
        figure = "chance" if self.tuner.target.is_chance else "mean"
        yield [*paths, figure, "95% interval", "runs", *(["own policy"] if practises else [])]
        for each in self.shown:
            values = (value.written for value in self.variants.row(each.point))
            interval = self._interval(each.interval)
            row = [*values, self._figure(each.value), interval, f"{each.runs:,}"]
            careless = self.tuning.careless.get(each.point)
            yield [*row, "-" if careless is None else self._figure(careless)] if practises else row

    def summary(self, seed: int) -> str:
        tried = f"Tried {self.tuner.tried:,} of {plural(self.tuner.size, 'candidate')}"
        dice = "Not all of these figures are confirmed on fresh dice."
        if all(each.is_confirmed for each in self.shown):
            dice = "These figures are on fresh dice."
        lines = [f"{tried} with seed {seed}. {dice}"]
        if self.tuning.practises:
            lines.append('Each was played with learnt habits; "own policy" is without them.')
        return "\n".join(lines)

    def warnings(self) -> Iterator[str]:
        """One for each reason that candidates were passed over."""
        by_reason = defaultdict(list)
        for point, reason in self.tuner.passed_over.items():
            by_reason[reason].append(point)
        for reason, points in by_reason.items():
            named = "; ".join(map(self._values, points[:_MOST_NAMED]))
            more = f" and {len(points) - _MOST_NAMED:,} more" if points[_MOST_NAMED:] else ""
            yield f"passed over {named}{more}: {reason}"

    def failure(self) -> str:
        """Why nothing was found, and for whose play that holds."""
        if not (self.tuning.practises and self.shown):
            return self._why_not()
        careless = self.tuning.careless.get(self.shown[0].point)
        own = "" if careless is None else f"; the game's own policy gets {self._figure(careless)}"
        default = self.variants.query.program.default_policy
        advice = f"To tune for that policy, add --policy {default or 'usual'}."
        return f"{self._why_not()}\nThat is with learnt habits{own}. {advice}"

    def _why_not(self) -> str:
        """In no stronger words than the runs bear out."""
        tuner = self.tuner
        if not tuner.measured:
            return "every candidate that was tried had to be passed over"
        nearest = self.shown[0]
        about = f"the nearest is {self._values(nearest.point)}, at {self._figure(nearest.value)}"
        if tuner.undecided:
            advice = "Widen --target, or raise --runs."
            return f"the runs cannot tell whether any values meet the target; {about}\n{advice}"
        if not tuner.is_out_of_reach:
            among = f"among the {plural(tuner.tried, 'candidate')} tried"
            advice = "Raise --candidates, or narrow the ranges."
            return f"the target was not found {among}; {about}\n{advice}"
        which = "the other values" if tuner.passed_over else "any of these values"
        message = f"the target is out of reach of {which}; {about}"
        if len(self.shown) > 1:
            return f"{message}\nIt lies between the two rows, so vary something finer as well."
        return message

    def as_json(self) -> Json:
        tuner = self.tuner
        passed_over = tuner.passed_over.items()
        return {
            "found": list(map(self._json, tuner.found)),
            "nearest": self._json(self.shown[0]) if self.shown and not tuner.found else None,
            "undecided": list(map(self._json, tuner.undecided)),
            "out_of_reach": tuner.is_out_of_reach,
            "passed_over": [{"set": self._set(at), "reason": why} for at, why in passed_over],
            "policy": self.variants.query.asked.policy,
            "tried": tuner.tried,
            "seconds": tuner.seconds,
        }

    def _json(self, candidate: Candidate) -> Json:
        careless = self.tuning.careless.get(candidate.point)
        return {
            "set": self._set(candidate.point),
            "value": exact(candidate.value),
            "interval": ends(candidate.interval),
            "runs": candidate.runs,
            "confirmed": candidate.is_confirmed,
            "own_policy": None if careless is None else exact(careless),
            "habits": self.tuning.habits(candidate),
        }

    def _set(self, point: Point) -> dict[str, str]:
        return setting_of(self.variants.row(point))

    def _values(self, point: Point) -> str:
        return ", ".join(map(str, self.variants.row(point)))

    def _figure(self, value: Number) -> str:
        if self.tuner.target.is_chance:
            return writing.percent(value, 1)
        return writing.decimal(value, 2)

    def _interval(self, interval: Interval) -> str:
        if interval.low == interval.high:
            return "exact"
        if self.tuner.target.is_chance:
            return writing.percents(interval, 1)
        return writing.bounds(interval, 2) or "none"
