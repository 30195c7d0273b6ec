"""Finds the described rule behind something that was shown, or behind a word."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import NamedTuple

from rulekeep.languages import ORIGINAL, Language
from rulekeep.play import glossary
from rulekeep.play.knowledge.minds import minds_of
from rulekeep.play.listener import TracedEvent
from rulekeep.play.reasons import Reason, reasons_about, rules_first
from rulekeep.play.seats import Seat
from rulekeep.play.session import Session
from rulekeep.play.setup import Playable
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.events import Event, Rolled
from rulekeep.runtime.phrases import phrase
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed.program import Program

WITHHELD = phrase("Which rule showed this may depend on something that you have not seen.")

_NEAREST = 2


class Explanation(NamedTuple):
    """A reason as a player reads it. `example` is a line of the story that it lies behind."""

    example: str
    clauses: Sequence[str]
    text: str
    ruling: str
    place: str


class Behind(NamedTuple):
    """An event's reasons. `is_withheld` if there may be another, which would give a secret away."""

    event: Event
    reasons: list[Reason]
    is_withheld: bool


def explain(
    session: Session,
    seat: Seat | None,
    story: Sequence[TracedEvent],
    words: str,
    language: Language = ORIGINAL,
) -> list[Explanation]:
    """The rules that have these words; with none, those behind the seat's question and story.

    The words are in the `language`.
    """
    program, bundled = session.game.program, session.game.setup.bundled
    glosses = [
        Explanation(_first_line(gloss.example, language), (), gloss.text, "", _place(gloss.span))
        for gloss in glossary.look_up(program, [str(event) for event, _ in story], words, language)
    ]
    if words:
        return [*glosses, *map(_explanation, reasons_about(program, words, bundled, language))]
    found: dict[Reason, list[Event]] = {}
    if (pause := session.pause) and session.seats.sees_menu(seat, pause):
        asking = Origin(pause.question.menu, pause.question.span)
        found = {it: [] for it in _rules_of(session.game).nearest([asking]) if it.doc.is_clause}
    told = list(behind(session, seat, story))
    if told and _leads_to_question(session, story[-1]):
        found |= {reason: [] for reason in told[-1].reasons}
    for event, reasons, _ in told:
        for reason in reasons:
            found.setdefault(reason, []).append(event)
    rules = [_explanation(each, _example(found[each], language)) for each in rules_first(found)]
    withheld = [each.event for each in told if each.is_withheld]
    rules += [Explanation(_example(withheld, language), (), WITHHELD, "", "")] if withheld else []
    return rules[:1] + glosses + rules[1:]  # A host may show only the first few.


def _place(line: Span) -> str:
    file = PurePath(line.source.path).name
    return phrase("{pack}, {file}, line {line}", pack=line.pack, file=file, line=line.line)


def _leads_to_question(session: Session, last: TracedEvent) -> bool:
    """Whether the rule that showed it is the one that now asks, and so the first to explain."""
    if not (session.pause and last.chain) or session.game.keeps_secrets:
        return False
    return last.chain[-1].routine in [origin.routine for origin in session.pause.chain[-1:]]


def _explanation(reason: Reason, example: str = "") -> Explanation:
    return Explanation(example, reason.doc.clauses, *reason.texts, _place(reason.line))


def _example(events: Sequence[Event], language: Language) -> str:
    examples = [event for event in events if isinstance(event, Rolled)] or events
    return _first_line(str(examples[0]), language) if examples else ""


def _first_line(text: str, language: Language) -> str:
    return language(text).partition("\n")[0] if "\n" in text else text


def behind(session: Session, seat: Seat | None, story: Sequence[TracedEvent]) -> Iterator[Behind]:
    """Each event with the rules behind it: the one that showed it, and the one that led there.

    If a secret decides which rule showed an event, to name it would give that away.
    """
    rules = _rules_of(session.game)
    tellers = minds_of(session).tellers(seat, story)
    for (event, _), (chains, is_whole) in zip(story, tellers, strict=True):
        first, *others = [rules.nearest(chain) for chain in chains] or [[]]
        shared = [reason for reason in first if all(reason in other for other in others)]
        differ = any(len(each) > len(shared) for each in (first, *others))
        is_withheld = differ or not (is_whole or shared)
        yield Behind(event, sorted(shared, key=_order) if others else shared, is_withheld)


def _order(reason: Reason) -> tuple[str, int]:
    return reason.line.source.path, reason.line.start


def by_keys(game: Playable, examples: Mapping[str, str]) -> list[Explanation]:
    """The rules with these keys, each with its example. One that is reworded since is left out."""
    known = _rules_of(game).by_key
    found = (known[key] for key in examples if key in known)
    return [_explanation(reason, examples[reason.key]) for reason in found]


class _Rules:
    """The descriptions that are written for players.

    A pack that numbers its clauses, like a bundled library, describes its workings with no number.
    """

    def __init__(self, game: Playable) -> None:
        self._program = game.program
        self._strict = {*game.setup.bundled, *game.program.numbered_packs}
        self._found: dict[Origin, Reason | None] = {}

    def nearest(self, chain: Sequence[Origin]) -> list[Reason]:
        """The innermost few along a chain of calls."""
        found = filter(None, map(self._at, reversed(chain)))
        return list(dict.fromkeys(found))[:_NEAREST]

    def _at(self, origin: Origin) -> Reason | None:
        if origin not in self._found:
            reason = _nearest(self._program, origin)
            is_working = reason and reason.line.pack in self._strict and not reason.doc.is_clause
            self._found[origin] = None if is_working else reason
        return self._found[origin]

    @cached_property
    def by_key(self) -> dict[str, Reason]:
        in_content = (Reason(routine.doc, routine.span) for routine in self._program.bodies)
        parts = (part for each in self._program.declarations for part in each.with_parts)
        declared = (Reason(part.doc, part.start) for part in parts)
        return {reason.key: reason for reason in (*in_content, *declared)}


@lru_cache(maxsize=1)
def _rules_of(game: Playable) -> _Rules:
    return _Rules(game)


def _nearest(program: Program, origin: Origin) -> Reason | None:
    """Handlers and wraps run inside another's routine, so the place decides, not the routine."""
    routine, span = origin
    for declaration in program.declarations:
        if declaration.holds(span):
            for part in (*declaration.parts, declaration):
                if part.doc.says_something and part.holds(span):
                    return Reason(part.doc, part.start)
            return None
    # Code in YAML takes the description of the field that holds it.
    if routine.doc.is_clause:
        return Reason(routine.doc, routine.span.source.line_span(routine.span.line))
    return None
