"""Rule tests' verdicts as JUnit XML."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from xml.etree import ElementTree

from rulekeep.files import portable
from rulekeep.verify.rule_tests import RuleTestResult
from rulekeep_dsl.diagnostics import Diagnostic, printable

_NOT_XML = re.compile("[\ufffe\uffff]")


def report(verdicts: Sequence[RuleTestResult]) -> bytes:
    """A suite for each pack."""
    root = ElementTree.Element("testsuites", _totals("rulekeep", verdicts))
    for pack, same in groupby(verdicts, lambda verdict: verdict.test.pack):
        own = list(same)
        suite = ElementTree.SubElement(root, "testsuite", _totals(pack, own))
        for verdict in own:
            _add_case(suite, verdict)
    return _written(root)


def refusal(errors: Sequence[Diagnostic]) -> bytes:
    """For packs that do not load, so that CI shows the reason and not an older report."""
    counts = {"name": "rulekeep", "tests": str(len(errors)), "errors": str(len(errors))}
    root = ElementTree.Element("testsuites", counts, failures="0")
    suite = ElementTree.SubElement(root, "testsuite", counts, failures="0")
    for problem in errors:
        case = ElementTree.SubElement(suite, "testcase", name=str(problem.span), classname="check")
        error = ElementTree.SubElement(
            case, "error", message=problem.message, type=problem.code.value
        )
        error.text = problem.render()
    return _written(root)


def _totals(name: str, verdicts: Sequence[RuleTestResult]) -> dict[str, str]:
    return {
        "name": name,
        "tests": str(len(verdicts)),
        "failures": str(sum(verdict.failure is not None for verdict in verdicts)),
        "errors": "0",
        "time": f"{sum(verdict.seconds for verdict in verdicts):.3f}",
    }


def _add_case(suite: ElementTree.Element, verdict: RuleTestResult) -> None:
    test = verdict.test
    case = ElementTree.SubElement(
        suite,
        "testcase",
        name=test.name,
        classname=test.pack,
        file=portable(test.span.source.path),
        line=str(test.span.line),
        time=f"{verdict.seconds:.3f}",
    )
    if error := verdict.failure:
        failure = ElementTree.SubElement(
            case, "failure", message=error.message, type=error.code.value
        )
        failure.text = str(error)
        ElementTree.SubElement(case, "system-out").text = "\n".join(verdict.transcript)


def _written(root: ElementTree.Element) -> bytes:
    """ElementTree escapes markup, but writes out the characters that XML forbids."""
    ElementTree.indent(root)
    text = _NOT_XML.sub("\ufffd", printable(ElementTree.tostring(root, encoding="unicode")))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()
