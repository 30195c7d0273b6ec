"""The packs that a host has loaded, from which games are begun and resumed."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulekeep import loading
from rulekeep.play.saves import BadSave, Save
from rulekeep.play.setup import Playable, Setup
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.phrases import phrase, together
from rulekeep_dsl.diagnostics import InvalidInput, Problems
from rulekeep_dsl.packs.assignments import Assignment, overlaid
from rulekeep_dsl.packs.locate import PackFiles, gather, is_pack
from rulekeep_dsl.source import Fragment
from rulekeep_dsl.typed.program import Program

_MOST_KEPT = 8


@dataclass
class Rulebook:
    """Packs that are read once. `program` has the setup's assignments in it."""

    setup: Setup
    files: Sequence[PackFiles]
    program: Program
    replaced: Sequence[Path] = ()
    """The packs that a save names, if some of these stand in for them."""
    _playables: dict[Hashable, Playable] = field(default_factory=dict)

    @classmethod
    def load(cls, setup: Setup) -> Rulebook:
        loaded = loading.load(setup.packs, setup.assignments)
        return cls(replace(setup, packs=setup.folders), loaded.files, loaded.runnable())

    @classmethod
    def of_save(
        cls, save: Save, folder: Path, more: Setup, without: Sequence[str] | None = None
    ) -> Rulebook:
        """The packs of a save that is kept in `folder`, with `more`, and `without` those named.

        One of `more` takes the place of a saved pack of its name, even if that has gone.
        `without` is None if the user has no way to leave a pack out.
        """
        can_drop, without = without is not None, without or ()
        places = save.places(folder)
        names = {reference: _name_of(place) for reference, place in places.items()}
        displaced = {*map(_name_of, more.folders), *without}
        kept = [places[at] for at, name in names.items() if name and name not in displaced]
        dropped = [places[at] for at, name in names.items() if name in without]
        kept += _required_by(dropped, except_for={*displaced, *names.values()})
        rulebook = cls.load(replace(more, packs=[*kept, *more.packs]))
        loaded = {pack.manifest.name for pack in rulebook.files}
        lost = [reference for reference, name in names.items() if name is None]
        if lost and {*save.names} - {*loaded, *without, *more.bundled}:
            raise _lacking(save, lost[0], can_drop=can_drop)
        games = {rule.pack for rule in rulebook.program.routines.called("campaign")}
        if (own := games & {*save.names}) and (others := games - own):
            raise BadSave(
                phrase(
                    "{save} is a game of `{game}`, and `{other}` is another game",
                    save=save.name,
                    game=min(own),
                    other=min(others),
                )
            )
        for name in without:
            if name not in save.names:
                raise loading.Misuse(f"{save.name} has no pack called `{name}` to go without")
            if name in loaded:
                raise loading.Misuse(f"`{name}` cannot be dropped, since the other packs need it")
        stand_ins = {*more.folders} - {place.resolve() for place in places.values()}
        if not lost and any(_name_of(folder) in save.names for folder in stand_ins):
            rulebook.replaced = list(places.values())
        return rulebook

    def completed(self, save: Save) -> Save:
        """The save, with what an earlier format left out taken from the packs that it names."""
        if self.replaced and not save.has_holdings:
            with suppress(BadSave, InvalidInput, RuleError, loading.Misuse):
                earlier = Rulebook.load(replace(save.setup(), packs=self.replaced))
                return save.completed_from(earlier.playable(save.start()))
        return save

    def playable(self, start: Fragment | None = None, saved: Sequence[Assignment] = ()) -> Playable:
        """The game from this start, if not the setup's own, compiled.

        `saved` assignments give way to the setup's, and any that the packs refuse are left out.
        """
        key = text, _ = start.text if start else self.setup.start, tuple(saved)
        if key not in self._playables:
            program, assignments = self._with(saved)
            setup = replace(self.setup, start=text, assignments=assignments)
            self._playables[key] = Playable.of(program, setup, start)
            if len(self._playables) > _MOST_KEPT:
                del self._playables[next(iter(self._playables))]
        return self._playables[key]

    def _with(self, saved: Sequence[Assignment]) -> tuple[Program, Sequence[Assignment]]:
        own = self.setup.assignments
        if len(assignments := overlaid(saved, own)) == len(overlaid(own)):
            return self.program, own
        if not (loaded := self.check(assignments)).errors:
            return loaded.program, assignments
        taken = [each for each in saved if not self.check(overlaid([each], own)).errors]
        return self._with(taken if len(taken) < len(saved) else ())

    def check(self, assignments: Sequence[Assignment]) -> loading.Loaded:
        return loading.load_files(self.files, assignments)


def _lacking(save: Save, pack: str, *, can_drop: bool) -> BadSave:
    need = phrase("{save} needs the pack `{pack}`", save=save.name, pack=pack)
    if can_drop:
        advice = phrase("if it has moved, name it with -p, or else drop it with --without")
    else:
        advice = phrase("if it has moved, name it with -p")
    return BadSave(together(need, advice, between="; "))


def _name_of(place: Path) -> str | None:
    """The name of the pack in this folder or zip. None if there is none that can be read."""
    packs = gather([place], loading.BUNDLED, Problems()) if is_pack(place) else ()
    return next((pack.manifest.name for pack in packs if pack.named), None)


def _required_by(places: Sequence[Path], except_for: Container[str | None]) -> Iterator[Path]:
    """The folders or zips of what these packs require, which stay when they are dropped."""
    packs = gather(places, loading.BUNDLED, Problems())
    required = {each.name for pack in packs if pack.named for each in pack.manifest.requirements}
    for manifest in (pack.manifest for pack in packs):
        if manifest.name in required and manifest.name not in except_for:
            yield next(filter(is_pack, (manifest.folder, *manifest.folder.parents)))
