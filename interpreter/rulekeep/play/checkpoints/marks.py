"""What has come of the play since a checkpoint, by which a replay is seen to go the same way.

A *mark* is a digest of one value: a state or a field that has changed, or a variable of a rule that
is waiting for an answer.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Container

from rulekeep.play.checkpoints.snapshots import Json, Snapshot
from rulekeep.play.checkpoints.unnamed import digest

Marks = dict[str, str]

_VARIABLE = "let "
_UNCHANGED = ""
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
