"""Diagnostics as SARIF 2.1.0, which code-scanning services read."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rulekeep.files import portable
from rulekeep.reports.diagnostics import end_of, with_hint
from rulekeep_dsl import codes
from rulekeep_dsl.diagnostics import Diagnostic, printable
from rulekeep_dsl.source import Span
from rulekeep_dsl.version import VERSION

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LINK = re.compile(r"\[([^][]*)\](?=\()")


def as_sarif(found: Sequence[Diagnostic]) -> str:
    meanings = codes.WHILE_RUNNING | codes.WARNINGS | codes.ERRORS
    used = sorted({problem.code for problem in found}, key=str)
    rules = [_rule(code, meanings[code]) for code in used]
    run = {
        "tool": {"driver": {"name": "Rulekeep", "version": VERSION, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(problem, used.index(problem.code)) | {"partialFingerprints": fingerprints}
            for problem, fingerprints in zip(found, _fingerprints(found), strict=True)
        ],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(code: codes.Code, meaning: str) -> dict[str, Any]:
    help_ = f"{meaning} The message says how to mend it."
    if code in codes.WARNINGS:
        help_ += f" If it is meant, a comment `# allow: {code}` silences the warning."
    descriptions = {"shortDescription": meaning, "fullDescription": meaning, "help": help_}
    return {"id": code.value, **{key: _text(words) for key, words in descriptions.items()}}


def _fingerprints(found: Sequence[Diagnostic]) -> Iterator[dict[str, str]]:
    """Each stays the same when its line moves. Lines that are alike are numbered."""
    seen: Counter[tuple[str, str]] = Counter()
    for problem in found:
        source, line = problem.span.source, problem.span.line
        words = f"{problem.code} {problem.span.text} {source.line_text(line).strip()}"
        digest = sha256(words.encode(errors="replace")).hexdigest()[:16]
        seen[source.path, digest] += 1
        yield {"primaryLocationLineHash": f"{digest}:{seen[source.path, digest]}"}


def _result(found: Diagnostic, rule: int) -> dict[str, Any]:
    return {
        "ruleId": found.code.value,
        "ruleIndex": rule,
        "level": found.severity,
        "message": _text(with_hint(found)),
        "locations": [_location(found.span)],
        "relatedLocations": [
            {"id": place, "message": _text(note), **_location(span)}
            for place, (note, span) in enumerate(found.related)
        ],
    }


def _text(words: str) -> dict[str, str]:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    plain = printable(words).replace("{", "{{").replace("}", "}}")
    return {"text": _LINK.sub(r"\\[\1\\]", plain)}


def _location(span: Span) -> dict[str, Any]:
    path, end = portable(span.source.path), end_of(span)
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))
    region = {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": end.line,
        "endColumn": end.column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
