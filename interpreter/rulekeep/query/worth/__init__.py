"""Finds what each entry that some packs add is worth: how far it moves a chance or a mean."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import partial
from operator import methodcaller

from rulekeep.loading import Misuse
from rulekeep.query.changes import Change
from rulekeep.query.query import Query
from rulekeep.query.worth.bench import Absent, Bench, Side, Trial
from rulekeep.query.worth.uses import is_character
from rulekeep.simulate.crew import Crew
from rulekeep.simulate.plan import Plan
from rulekeep_dsl.diagnostics import either
from rulekeep_dsl.packs.locate import PackFiles
from rulekeep_dsl.typed.types import BOOL

_ALWAYS = Fraction(95, 100)
_HARDLY = Fraction(2, 100)
_ATTEMPTS = 3


class Remark(StrEnum):
    ALWAYS = "always taken"
    NEVER = "never worth taking"
    UNTAKEN = "never taken"
    UNSEEN = "never came up"


@dataclass(frozen=True)
class Worth:
    """One entry's. `alone` is None if the game cannot be played with so few entries."""

    path: str
    alone: Change | None
    marginal: Change
    remark: Remark | None
    habits: list[str]
    """Those of the game that `worth` is from, with the entry in it."""

    @property
    def changes(self) -> list[Change]:
        """The one that is further from 0 comes first."""
        return sorted(filter(None, (self.alone, self.marginal)), key=lambda each: -abs(each.amount))

    @property
    def worth(self) -> Change:
        return self.changes[0]


def mods_in(files: Sequence[PackFiles]) -> list[str]:
    """The packs that were named, but for any that another of them builds on."""
    named = [pack.manifest for pack in files if pack.named]
    bases = {other.name for manifest in named for other in manifest.builds_on}
    return [manifest.name for manifest in named if manifest.name not in bases]


class Appraisal:
    """`found` and `untried`, which gives reasons by path, grow as it runs. Close it after use."""

    def __init__(self, query: Query, packs: Collection[str], plan: Plan) -> None:
        if not packs:
            raise Misuse("`worth` tries the entries of a mod; name one with -p")
        afresh = partial(Bench, query, packs, plan)
        self.bench = bench = afresh()
        if not bench.uses.added:
            raise Misuse(f"{either(f'`{pack}`' for pack in packs)} adds no entry to try")
        self.runs, self.seed = plan.runs, plan.seed
        self.is_chance = bench.query.main.result is BOOL
        self.found: dict[int, Worth] = {}
        self.untried = {entry.name: reason for entry, reason in bench.uses.fixed.items()}
        self._offered, self._is_yes_a_loss = bench.explore()
        self.places = [place for place in range(len(bench.entries)) if self._is_own_thing(place)]
        """Of the entries that are to be tried."""
        self._crew = Crew(bench, afresh, plan.jobs, plan.cluster)

    @property
    def ranked(self) -> list[Worth]:
        """Those that move the figure furthest come first, and those that never came up last."""
        found = (self.found[place] for place in sorted(self.found))
        return sorted(found, key=lambda w: (w.remark is Remark.UNSEEN, -abs(w.worth.amount)))

    @property
    def steps(self) -> int:
        return 2 * len(self.places)

    def run(self) -> Iterator[int]:
        """Yields how many of its `steps` are done."""
        if not self.places:
            return
        entries = self.bench.entries
        options = Absent(place for place in self.places if not is_character(entries[place]))
        attempts = self._attempts(Absent(), options)
        full, bare = self._crew.all([methodcaller("best_of", each) for each in attempts])
        if isinstance(full, str):
            raise Misuse(f"a run fails with every entry in the game: {full}")
        if isinstance(bare, Side):
            pairs = (full, bare), (bare, full)
            full, bare = self._crew.all([methodcaller("pooled", *pair) for pair in pairs])
        [rare] = self._crew.all([methodcaller("rarities", full, self.places)])
        [stretch] = self._crew.all([methodcaller("stretch", attempts, rare)])
        start, is_bare_playable = (bare, True) if isinstance(bare, Side) else (full, False)
        rivals = {
            place: self._rivals(place, options, is_bare_playable=is_bare_playable)
            for place in self.places
        }
        # With no rivals, alone is among the rest, and so is the same trial.
        wanted = [(at, absent) for at in rivals for absent in dict.fromkeys([Absent(), rivals[at]])]
        tasks = [methodcaller("vary", *each, full, start, rare, stretch) for each in wanted]
        trials: dict[tuple[int, Absent], Trial | str] = {}
        for number, trial in self._crew.each(tasks):
            trials[wanted[number]], (place, _) = trial, wanted[number]
            if (place, Absent()) in trials and (place, rivals[place]) in trials:
                self._conclude(place, trials[place, Absent()], trials[place, rivals[place]])
            yield self.steps * len(trials) // len(tasks)

    def close(self) -> None:
        self._crew.close()

    def _attempts(self, *games: Absent) -> list[list[Side | str]]:
        """Each game is learnt several times over, to see how much that turns on luck."""
        times = _ATTEMPTS if self.bench.practises else 1
        tasks = [methodcaller("practise", game, at) for game in games for at in range(times)]
        made = self._crew.all(tasks)
        return [made[start : start + times] for start in range(0, len(made), times)]

    def _is_own_thing(self, place: int) -> bool:
        """One that no menu offers, and that only the mod's other entries give, is part of those."""
        entries, uses = self.bench.entries, self.bench.uses
        holders = () if entries[place] in uses.demanded else uses.holders[entries[place]]
        wholes = sorted(e.name for e in holders if e and e in entries and not is_character(e))
        if place in self._offered or not holders or len(wholes) < len(holders):
            return True
        more = f" and {len(wholes) - 1} more" if wholes[1:] else ""
        self.untried[entries[place].name] = f"it is tried as part of `{wholes[0]}`{more}"
        return False

    def _rivals(self, place: int, options: Absent, *, is_bare_playable: bool) -> Absent:
        """Those that are withheld while an entry is tried alone.

        If the game needs some of them, they are only the others of its own kind.
        """
        entries = self.bench.entries
        needed = self.bench.uses.related(entries[place], entries)
        return Absent(
            other
            for other in options - {place}
            if entries[other] not in needed
            and (is_bare_playable or entries[other].kind is entries[place].kind)
        )

    def _conclude(self, place: int, marginal: Trial | str, alone: Trial | str) -> None:
        path = self.bench.entries[place].name
        if isinstance(marginal, str):
            self.untried[path] = f"without it {marginal}"
            return
        trials = [marginal] if isinstance(alone, str) else [alone, marginal]
        furthest = max(trials, key=lambda each: abs(each.change.amount))
        habits = self.bench.course.described(furthest.side.lessons)
        by_itself = None if isinstance(alone, str) else alone.change
        self.found[place] = Worth(
            path, by_itself, marginal.change, self._remark(place, trials), habits
        )

    def _remark(self, place: int, trials: list[Trial]) -> Remark | None:
        """The last trial is the one among the rest."""
        if not any(trial.came_up for trial in trials):
            return Remark.UNSEEN
        if is_character(self.bench.entries[place]) or place not in self._offered:
            return None
        ends = [trial.change.interval for trial in trials]
        gains = [(-high, -low) if self._is_yes_a_loss else (low, high) for low, high in ends]
        shares = [Fraction(t.side.taken[place], t.side.offered[place] or 1) for t in trials]
        helps, harms = any(low > 0 for low, _ in gains), any(high < 0 for _, high in gains)
        if not self.bench.practises:
            if not (helps or harms or max(shares)):
                return Remark.UNTAKEN
        elif not helps and (harms or max(shares) <= _HARDLY):
            return Remark.NEVER
        return Remark.ALWAYS if shares[-1] >= _ALWAYS else None
