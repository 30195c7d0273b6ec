"""What a player has when a game is saved, and how the resumed game differs from that.

A save is opened by replaying moves under packs that may have been edited, so it might arrive
anywhere. It therefore also holds where it should arrive: every value that play can change. Nothing
here knows what sort of edit was made.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from rulekeep.play.checkpoints.baseline import Baseline, Place, declaration_of, is_same
from rulekeep.play.checkpoints.reading import Gone, Losses, Misfit, in_words
from rulekeep.play.checkpoints.restoring import Restoring, field_in_words
from rulekeep.play.checkpoints.snapshots import (
    Held,
    Snapshot,
    Writer,
    played_values,
    starts_empty,
)
from rulekeep.play.session import Session
from rulekeep.runtime.phrases import phrase
from rulekeep.runtime.values import Record, id_of, text_of
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import CodeType, ListOf, MapOf, Struct, Type

_LONGEST_SHOWN = 40


def holdings_of(session: Session) -> tuple[Snapshot, Snapshot]:
    """All that a player has: what play has changed or is holding now, and the untouched rest."""
    baseline, (checkpoint, _) = session.baseline, session.since_checkpoint()
    baseline.note_changes()
    played = dict(played_values(baseline))

    now = Writer(baseline)
    now.hold(_held(session))
    now.write((place, _since(checkpoint, place, value)) for place, value in played.items())
    snapshot = now.finish()

    rest = Writer(baseline)
    rest.mentioned = now.mentioned | {place[0] for place in played if isinstance(place, tuple)}
    waiting = [place for place in baseline.starts if place not in played]
    while ready := [place for place in waiting if _is_in_play(place, session, rest)]:
        rest.write((place, baseline.starts[place]) for place in ready)
        written = set(ready)
        waiting = [place for place in waiting if place not in written]
    return snapshot, rest.finish()


def with_starts(baseline: Baseline, checkpoint: Snapshot) -> Snapshot:
    """What play has first changed since a checkpoint must be replayed from the start it had."""
    writer, played = Writer(baseline, checkpoint), (place for place, _ in played_values(baseline))
    writer.write((place, baseline.starts[place]) for place in played if not starts_empty(place))
    return writer.finish()


def _is_in_play(place: Place, session: Session, writer: Writer) -> bool:
    """An entry that is only there to be copied, such as a monster's, is nothing a player has."""
    if isinstance(place, Variable):
        return True
    return place[0].kind not in session.game.spawned_kinds or place[0] in writer.mentioned


def _since(checkpoint: Snapshot, place: Place, value: Value) -> Value:
    """The value; but of a journal, only the lines that the checkpoint lacks."""
    if isinstance(place, Variable) and place.role is Storage.JOURNAL:
        return value[len(checkpoint.get("journals", {}).get(place.key, ())) :]
    return value


def _held(session: Session) -> Held:
    """The variables of the rules that wait, and what the question is about.

    A list that a question is given only fills its menu, which the packs are free to change.
    """
    found = [(f"{rule} {local.name}", local.type, value) for rule, local, value in session.locals()]
    if pause := session.pause:
        for given, value in zip(pause.question.parameters, pause.arguments, strict=True):
            if not isinstance(given.type, ListOf):
                found.append((f"{pause.question} {given.name}", given.type, value))
    held, depths = {}, Counter[str]()
    for name, type_, value in found:
        depths[name] += 1
        held[f"{depths[name]} {name}", type_] = value
    return held


class Comparison:
    """Reads a save's holdings into a machine of their own, and holds a session up against that."""

    def __init__(self, now: Snapshot, untouched: Snapshot, session: Session) -> None:
        self._session = session
        self._then = session.fresh_baseline()
        self._held: Snapshot = now.get("arguments", {})
        self._now = Restoring(self._then, now)
        played = set(self._then.played)
        rest = Restoring(self._then, untouched, untouched=True)
        self._untouched = self._then.played - played
        self._given = self._now.given | rest.given
        self._then.note_changes()  # A rule of `carried` may have set more.
        self._pairs: dict[Record, Record] = {}
        self._partners: set[Record] = set()
        self._unvisited: list[Record] = []
        self.losses: list[Losses] = [self._now.reader.losses, rest.reader.losses]

    def differences(self) -> Iterator[str]:
        """Each thing that is not as it was, in a player's words."""
        session, then = self._session, self._then
        for place in then.starts:
            if place in then.played:
                value = _since(session.opening or {}, place, session.baseline[place])
                if not self._agree(then[place], value, declaration_of(place).type):
                    yield self._in_words(place)
        yield from self._in_records()
        yield from self._in_held()
        yield from self._in_records()

    def _in_words(self, place: Place) -> str:
        """Values are told only if they are the packs' own, since play's may be secret."""
        baseline, declared = self._session.baseline, declaration_of(place)
        if isinstance(place, Variable):
            name = in_words(place.name)
        else:
            name = field_in_words(baseline.machine.records[place[0]], declared.name)
        if place in self._untouched and is_same(baseline[place], baseline.starts[place]):
            was, now = (text_of(each[place], declared.type) for each in (self._then, baseline))
            if was != now and max(len(was), len(now)) <= _LONGEST_SHOWN:
                was, now = was or phrase("empty"), now or phrase("empty")
                return phrase("{name} was {old} and is now {new}", name=name, old=was, new=now)
        return name

    def _in_records(self) -> Iterator[str]:
        then, now = self._then.machine, self._session.machine
        while self._unvisited:
            old = self._unvisited.pop()
            new = self._pairs[old]
            for field in self._given.get(old, then.kind_of(old).fields):
                if not self._agree(then.get(old, field), now.get(new, field), field.type):
                    yield field_in_words(new, field.name)

    def _in_held(self) -> Iterator[str]:
        """A variable may be renamed or done without, but if one has its place, that must agree."""
        self._now.reader.losses = Losses()  # What no rule holds any more is not missed.
        held = {name: (type_, value) for (name, type_), value in _held(self._session).items()}
        newcomers = [held[name] for name in held if name not in self._held]
        for name, written in self._held.items():
            if name in held:
                is_kept = self._holds(written, *held[name])
            else:
                verdicts = {self._holds(written, *each) for each in newcomers} - {None}
                is_kept = True in verdicts or not verdicts
            if not is_kept:
                yield in_words(name.rpartition(" ")[2])

    def _holds(self, written: object, type_: Type, value: Value) -> bool | None:
        """Whether what is written is this value. None if it is not even of its type."""
        reader, visits = self._now.reader, len(self._unvisited)
        losses = len(reader.losses)
        try:
            agree = self._agree(reader.value(written, type_, ""), value, type_)
        except Gone:
            return False
        except Misfit:
            return None
        if not agree:  # Records that were paired on the way may belong with others.
            while len(self._unvisited) > visits:
                self._partners.remove(self._pairs.pop(self._unvisited.pop()))
        return agree and len(reader.losses) == losses

    def _agree(self, old: Value, new: Value, type_: Type) -> bool:
        """The order of a map, and the labels of a number's parts, are not part of its meaning."""
        match types.present(type_):
            case _ if old is None or new is None:
                return old is new
            case ListOf(item):
                return self._all_agree(old, new, [item] * len(old))
            case Struct(parts=parts):
                return self._all_agree(old, new, [of for _, of in parts])
            case MapOf(key, item):
                old, new = (_flattened(each, key) for each in (old, new))
                return self._all_agree(old, new, [key, item] * (len(old) // 2))
            case CodeType():
                then, now = self._then.machine.routines, self._session.machine.routines
                return then.get(old, old) is now.get(new, new)
            case inner if types.is_record(inner):
                return self._are_one(old, new)
        return bool(old == new)

    def _all_agree(self, old: list[Value], new: list[Value], types_: Iterable[Type]) -> bool:
        return len(old) == len(new) and all(map(self._agree, old, new, types_))

    def _are_one(self, old: Record, new: Record) -> bool:
        """Two that were made in play are paired when first met, and their fields compared later."""
        then, now = self._then.machine, self._session.machine
        if old in then.entries or new in now.entries:
            return then.entries.get(old) is now.entries.get(new)
        is_alike = (then.kind_of(old), old.id) == (now.kind_of(new), new.id)
        if is_alike and old not in self._pairs and new not in self._partners:
            self._pairs[old] = new
            self._partners.add(new)
            self._unvisited.append(old)
        return self._pairs.get(old) is new


def _flattened(map_: dict[Value, Value], key: Type) -> list[Value]:
    """Each key and then its value, in the order of the keys' ids."""
    pairs = sorted(map_.items(), key=lambda pair: id_of(pair[0], key))
    return [part for pair in pairs for part in pair]
