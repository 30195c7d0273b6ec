"""What has come of the play since a checkpoint, by which a replay is seen to go the same way.

A *mark* is a digest of one value: a state or a field that has changed, or a variable of a rule that
is waiting for an answer.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial

from rulekeep.play.checkpoints.snapshots import Json, Snapshot
from rulekeep.play.checkpoints.unnamed import digest
from rulekeep_dsl.packs.renames import Rename
from rulekeep_dsl.typed.program import Program

Marks = dict[str, str]

_VARIABLE = "let "
_UNCHANGED = ""
_MOST_SPELLINGS = 10
_LABEL = re.compile(r"#[0-9]+")


def between(checkpoint: Snapshot, now: Snapshot) -> Marks:
    before, after = _written(checkpoint, with_held=False), _written(now, with_held=True)
    changed = (path for path in after | before if before.get(path) != after.get(path))
    return {path: digest(after[path]) if path in after else _UNCHANGED for path in sorted(changed)}


def differing(saved: Marks, replayed: Marks, packs: Container[str]) -> list[str]:
    """What the two disagree on. `packs` are those that both were played with.

    A rule may gain or lose a variable, or be moved to other records, and play the same.
    """
    found = []
    for path in saved | replayed:
        if path.startswith((_VARIABLE, "#")) and not (path in saved and path in replayed):
            continue
        is_shared = all(pack in packs for pack in re.findall(r"([\w-]+)::", path))
        if is_shared and saved.get(path) != replayed.get(path):
            found.append(re.sub(rf"^{_VARIABLE}(\S+ )?|#|[\w-]+::", "", path))
    return list(dict.fromkeys(found))


def spellings(program: Program) -> Iterator[Callable[[Snapshot], Snapshot]]:
    """Ways to write a snapshot: as now, and as before each of the packs' last few renames."""
    yield dict
    renames = list(program.renames)[::-1]
    for count in dict.fromkeys([len(renames), *range(1, min(len(renames), _MOST_SPELLINGS))]):
        if count:
            yield partial(_as_before, renames[:count])


def _as_before(renames: Sequence[Rename], snapshot: Snapshot) -> Snapshot:
    text = json.dumps(snapshot, ensure_ascii=False)
    for rename in renames:
        old, new = (path.rpartition(".")[2] for path in (rename.old, rename.new))
        text = re.sub(rf"(?<=::){re.escape(rename.new)}\b", rename.old, text)
        text = re.sub(rf'(?:(?<=::)|(?<="id": ")){new}(?=")', old, text)
    respelt: Snapshot = json.loads(text)
    return respelt


def _written(snapshot: Snapshot, *, with_held: bool) -> dict[str, str]:
    """Each value as text. A made record is known by its id, as its number would not last."""
    names, namesakes = {}, Counter[str]()
    for label, record in snapshot.get("records", {}).items():
        namesakes[record["id"]] += 1
        names[label] = f"#{record['id']} {namesakes[record['id']]}"
    values = snapshot.get("state", {}) | snapshot.get("conditions", {})
    for key, fields in snapshot.get("entries", {}).items():
        values |= {f"{key}.{field}": value for field, value in fields.items()}
    for label, record in snapshot.get("records", {}).items():
        values |= {f"{names[label]}.{field}": value for field, value in record["fields"].items()}
    if with_held:
        values |= {_VARIABLE + name: value for name, value in snapshot.get("arguments", {}).items()}

    def text(value: Json) -> str:
        is_labelled = isinstance(value, dict) and "parts" in value  # Its labels are prose.
        plain = json.dumps(value["total"] if is_labelled else value)
        return _LABEL.sub(lambda label: names.get(label[0], label[0]), plain)

    return {path: text(value) for path, value in values.items()}
