"""Checks the replay of a save of format 2, which has only *marks* in place of its holdings.

A mark is a digest of one value, as that format wrote it: a state or a field that had changed since
the checkpoint, or a variable of a rule that was waiting.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from rulekeep.ir.graphs import reached
from rulekeep.play.checkpoints import restoring
from rulekeep.play.checkpoints.baseline import Baseline, is_same
from rulekeep.play.checkpoints.reading import in_words
from rulekeep.play.checkpoints.snapshots import Held, Json, Writer, held_by
from rulekeep.play.checkpoints.unnamed import digest
from rulekeep.play.session import Session
from rulekeep.runtime.values import Record
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Routine, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import Field, Struct, Symbol

_VARIABLE = "let "
_AT_ITS_START = ""
_LABEL = re.compile(r"#[0-9]+")
_KEY = re.compile(r"[\w-]+::\w+(?:\.\w+(?![\w-]*::))*")


def differences(document: dict[str, Json], session: Session) -> list[str]:
    """What the replay has made otherwise, in a player's words.

    A digest holds names, and records are numbered as they are met. So it is enough that the values
    agree in one of the ways that the save may have written them.
    """
    marks, before = document["marks"], session.fresh_baseline()
    rule, arguments, _ = restoring.restore(before, session.opening or {})
    held = {(f"{of} {local.name}", local.type): value for of, local, value in session.locals()}
    marked = {key: value for key, value in held.items() if _VARIABLE + key[0] in marks}
    known = set(_KEY.findall(json.dumps([document["checkpoint"], marks, document["tail"]])))
    judge = _Judge(document, session, known)
    found = []
    for age, variables in product((0, 1, -1), (marked, held)):
        old = _Format2(before, known, age).texts(held_by(rule, arguments))
        new = _Format2(session.baseline, known, age).texts(variables)
        found.append([_in_words(path) for path in judge.differing(old, new)])
        if not found[-1]:
            break
    return min(found, key=len)


def _in_words(path: str) -> str:
    if path.startswith(_VARIABLE):
        return in_words(path.rpartition(" ")[2])
    owner, _, name = path.rpartition(".")
    owner = re.sub(r"^#| \d+$", "", owner)
    return f"{in_words(owner)} ({in_words(name)})" if owner else in_words(name)


class _Judge:
    def __init__(self, document: dict[str, Json], session: Session, known: set[str]) -> None:
        self._marks: dict[str, str] = document["marks"]
        self._known = known
        program = session.game.program
        loaded = {manifest.name for manifest in program.manifests}
        self._dropped = document["versions"].keys() - loaded
        self._trusted = (loaded - document["versions"].keys()) | {*session.game.setup.bundled}
        self._carried = {key for carrier in program.carriers for key in carrier.keys}
        used = [carrier.rule for carrier in program.carriers if carrier.keys & known]
        for symbol in _changed_by(used, program):
            self._carried |= {symbol.key, *symbol.former_keys}
        self._workings = _workings(session, known)

    def differing(self, before: dict[str, str], after: dict[str, str]) -> Iterator[str]:
        records = {path.rpartition(".")[0] for path in after}
        changed = (path for path in before | after if before.get(path) != after.get(path))
        for path in dict.fromkeys([*self._marks, *changed]):
            mark = digest(after[path]) if path in after else _AT_ITS_START
            if mark != self._marks.get(path) and self._counts(path, after, records):
                yield path

    def _counts(self, path: str, after: dict[str, str], records: set[str]) -> bool:
        """A rule may gain or lose a variable, or be moved to other records, and play the same."""
        if path.startswith(_VARIABLE):
            return path in self._marks and path in after
        owner, _, name = path.rpartition(".")
        is_lost_record = owner.startswith("#") and owner not in records
        is_working = (owner.rpartition(" ")[0], name) in self._workings
        if is_lost_record or is_working or name in self._carried or name == "id":
            return False
        packs = set(re.findall(r"([\w-]+)::", path))
        if path in self._marks:
            return packs.isdisjoint(self._dropped)
        # The bundled packs are tested on released saves, so what is new in them is no news.
        return name in self._known or name.partition("::")[0] not in self._trusted


def _workings(session: Session, known: set[str]) -> set[tuple[str, str]]:
    """The fixed fields of what the bundled rules make with `new` and keep in no state.

    Such a record is only a rule's way of working, which a release may change.
    """
    bundled, lasting = session.game.setup.bundled, _Format2(session.baseline, known, 0).texts({})
    return {
        (f"#{kind.name}", field.key)
        for kind in session.game.program.kinds
        if kind.pack in bundled and f"#{kind.name} 1.id" not in lasting
        for field in kind.fields
        if field.pack in bundled and not field.changing
    }


def _changed_by(rules: list[Routine], program: Program) -> Iterator[Symbol]:
    """What these rules, and those that they call, may set. It has taken over from what is gone."""
    for rule in reached(rules, program.called_by):
        for node in t.walk(*program.bodies[rule]):
            match node:
                case t.SetVariable(variable=symbol) | t.SetField(field=symbol):
                    yield symbol
                case t.New(kind=kind):
                    yield from kind.fields


class _Format2(Writer):
    """Writes as format 2 did, with the names that the save is `known` to use.

    For any other, `age` picks one from among its present name and its former ones.
    """

    def __init__(self, baseline: Baseline, known: set[str], age: int) -> None:
        super().__init__(baseline)
        self._known, self._age = known, age

    def texts(self, held: Held) -> dict[str, str]:
        """Each value by its path. A made record is known by its id, as its label would not last."""
        baseline = self._baseline
        self.hold(held)
        values = ((place, baseline[place]) for place in baseline.starts)
        self.write(pair for pair in values if not is_same(pair[1], baseline.starts[pair[0]]))
        snapshot = self.finish()
        found = snapshot.get("state", {}) | snapshot.get("conditions", {})
        found |= {_VARIABLE + name: it for name, it in snapshot.get("arguments", {}).items()}
        owners = dict(snapshot.get("entries", {}))
        names, namesakes = {}, Counter[str]()
        for label, record in snapshot.get("records", {}).items():
            namesakes[record["id"]] += 1
            names[label] = f"#{record['id']} {namesakes[record['id']]}"
            owners[names[label]] = record["fields"] | {"id": None}
        for owner, fields in owners.items():
            found |= {f"{owner}.{field}": value for field, value in fields.items()}

        def text(value: Json) -> str:
            is_number = isinstance(value, dict) and value.keys() >= {"total", "parts"}
            plain = json.dumps(value["total"] if is_number else value)
            return _LABEL.sub(lambda label: names.get(label[0], label[0]), plain)

        return {path: text(value) for path, value in found.items()}

    def _variable(self, variable: Variable, value: Value) -> Json:
        return None if variable.role is Storage.JOURNAL else self._value(value, variable.type)

    def _record(self, record: Record) -> Json:
        written = super()._record(record)
        if "like" in written or record.id == self._machine.kind_of(record).name:
            written["id"] = re.split(r"::|\.", written.get("like", written["kind"]))[-1]
        return written

    def _is_always_kept(self, field: Field, *, is_copy: bool) -> bool:
        return False

    def _name(self, symbol: Symbol) -> str:
        keys = [symbol.key, *symbol.former_keys]
        return next((key for key in keys if key in self._known), keys[self._age % len(keys)])

    def _part(self, struct: Struct, name: str) -> str:
        names = [name, *self._machine.program.renames.former_parts(struct.owner, name)]
        return names[self._age % len(names)]

    def _text(self, text: str) -> Json:
        return text
