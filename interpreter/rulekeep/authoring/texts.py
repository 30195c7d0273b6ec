"""Finds every text that a player can see, with its place and what a translator needs to know."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from pathlib import Path

from babel.messages.extract import extract

from rulekeep.authoring.reference import compose
from rulekeep.authoring.reference.document import Document
from rulekeep.authoring.reference.wording import blurb_of
from rulekeep.ir.graphs import reached
from rulekeep.ir.marking import marked, with_marked_data
from rulekeep.loading import Loaded, bundled_names, is_bundled
from rulekeep.play.reasons import named_reasons
from rulekeep.play.setup import title_of
from rulekeep.play.subjects import command_called
from rulekeep.runtime import phrases
from rulekeep.runtime.phrases import Filled, Message, Phrase, description
from rulekeep.runtime.values import (
    face_called,
    goal_called,
    label_called,
    question_called,
    stock_prompt,
)
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import DiceOf, Enumeration, Kind, Symbol

_FOR_AUTHORS = (Role.TEST, Role.CHECK, Role.INVARIANT, Role.ODDS)
_OWN_CALLS = {"phrase": None, "plural": (2, 3)}
_LONGEST_LINE = 200
_ON_COMMAND = "A command that a player types."
_ON_QUESTION = "What other players are told that an answer was about."
_ON_GOAL = 'It ends a sentence such as "The chance to {goal}:".'


@dataclass(frozen=True)
class Text:
    """One entry of a catalogue. `path` is that of its field, if it is written in YAML."""

    key: tuple[str, str]
    pack: str
    places: tuple[tuple[str, int], ...]
    notes: tuple[str, ...] = ()
    plural: str = ""
    path: str = ""


def merged(texts: Iterable[Text]) -> dict[tuple[str, str], Text]:
    """One entry for each key, with all of its places and notes."""
    found: dict[tuple[str, str], Text] = {}
    for text in texts:
        first = found.get(text.key, text)
        found[text.key] = replace(
            first,
            places=tuple(dict.fromkeys(first.places + text.places)),
            notes=tuple(dict.fromkeys(first.notes + text.notes)),
            plural=first.plural or text.plural,
        )
    return found


@cache
def own_texts() -> list[Text]:
    """Rulekeep's own words for players."""
    package, found = Path(__file__).parents[1], []
    for path in sorted(package.rglob("*.py")):
        if b"runtime.phrases" not in path.read_bytes() and path.name != "phrases.py":
            continue
        with path.open("rb") as file:
            for line, words, notes, _ in extract("python", file, _OWN_CALLS, ["For translators:"]):
                one, other = (words, "") if isinstance(words, str) else words
                place = path.relative_to(package.parent).as_posix(), line
                found.append(Text(("", one), "", (place,), tuple(notes), other))
    return found


def texts_of(loaded: Loaded) -> list[Text]:
    """Those of all the packs, in the order of their files."""
    finder = _Finder(with_marked_data(loaded.program))
    finder.search()
    named = [pack.manifest for pack in loaded.files if pack.named]
    if not all(pack.is_library and is_bundled(pack) for pack in named):
        finder.search_reference(compose(loaded), named[-1].span("name"))
    return sorted(finder.found, key=lambda text: text.places)


class _Finder:
    def __init__(self, program: Program) -> None:
        self.found: list[Text] = []
        self._program = program
        self._manifests = {pack.data.span.source.path: pack.name for pack in program.manifests}
        self._bodies = {
            routine: marked(routine, program.bodies[routine]) for routine in _for_players(program)
        }
        self._nodes = {routine: list(t.walk(*body)) for routine, body in self._bodies.items()}
        self._nouns = _nouns(self._nodes)

    def search(self) -> None:
        program = self._program
        given = (value for entry in program.content.values() for value in entry.values())
        for data in (*given, *program.defaults.values(), *program.initial.values()):
            if isinstance(data, t.Const):
                self.add_all(data.value)
        for routine, nodes in self._nodes.items():
            self._search_code(routine, nodes)
        self._add_labels()
        self._add_descriptions()
        self._add_questions_and_goals()

    def search_reference(self, reference: Document, home: Span) -> None:
        """A label that only the reference shows is put at its pack's name, or else at `home`."""
        homes = {pack.name: pack.span("name") for pack in self._program.manifests}
        known = {text.key for text in self.found}
        for message in _messages_in(reference):
            if message.context and message.key not in known:
                known.add(message.key)
                self.add(replace(message, span=message.span or homes.get(message.pack, home)))

    def _add_descriptions(self) -> None:
        """Those of games and commands, and any that `why` may give."""
        program = self._program
        for pack in program.manifests:
            if not pack.is_library:
                self.add_all([title_of(pack), blurb_of(pack)])
        for command in program.commands:
            self._add_name(command_called(command), command.span, _ON_COMMAND)
            self.add_all(description(command.doc.text, command.span))
        declared = (each for each in program.declarations if each.role not in _FOR_AUTHORS)
        parts = [part for each in declared for part in each.with_parts]
        strict = program.numbered_packs | {p.name for p in program.manifests if is_bundled(p)}
        in_yaml = (routine for routine in self._bodies if not routine.span.source.is_code)
        for symbol in (*parts, *in_yaml):
            doc = symbol.doc
            if doc.is_clause or symbol.pack not in strict:
                self.add_all([description(text, symbol.span) for text in (doc.text, doc.ruling)])

        for _, reason in named_reasons(program, bundled_names()):
            self.add_all(reason.texts)

    def _add_questions_and_goals(self) -> None:
        program = self._program
        for question in program.questions:
            self.add_all(description(question.doc.text, question.span))
            self._add_name(question_called(question), question.span, _ON_QUESTION)
            if not any(map(_is_prompt, program.bodies.get(question.menu, ()))):
                self._add_name(stock_prompt(question), question.span)
        for goal in program.goals.values():
            self._add_name(goal_called(goal), goal.span, _ON_GOAL)

    def _search_code(self, routine: Routine, nodes: Iterable[t.Expression]) -> None:
        is_in_yaml = not routine.span.source.is_code
        path = routine.name if is_in_yaml else ""
        later_forms: set[t.Expression] = set()
        for node in nodes:
            match node:
                case t.Op(primitive=P.PLURAL, operands=[_, _, *forms]):
                    first, last = _message_of(forms[0]), _message_of(forms[-1])
                    if first:
                        notes = first.notes + (last.notes if last else ())
                        self.add(replace(first, notes=notes), (last or first).template, path)
                        later_forms.update(forms, (form.operands[0] for form in _filled(forms)))
                case t.Call():
                    for parameter, given in _passed(node):
                        if parameter in self._nouns and (noun := _message_of(given)):
                            self.add(noun, noun.template, path)
                case t.Roll():
                    self.add_all(node.labels, path)
                case t.Const() if node not in later_forms:
                    self.add_all(node.value, path)

    def _add_labels(self) -> None:
        """The names of members and conditions, and of the records that have only an id."""
        program = self._program
        for condition in program.conditions:
            self._add_label(condition.label, condition.name, condition.pack, condition.span)
        nodes = [node for nodes in self._nodes.values() for node in nodes]
        shown = [n.operands[0].type for n in nodes if getattr(n, "primitive", 0) is P.TEXT_OF]
        shown += (question.result for question in program.questions)
        shown += (preview.result for preview in self._bodies if preview.role is Role.PREVIEW)
        shown += (rule.result for rule in (*program.routines.called("campaign"), *program.goals))
        shown += (node.type for node in nodes if isinstance(getattr(node, "type", None), DiceOf))
        for type_ in {inner: None for each in shown for inner in types.within(each)}:
            match type_:
                case Enumeration():
                    for member in type_.members:
                        self._add_label(member.label, type_.name, member.pack, member.span)
                case DiceOf(symbol=symbols):
                    for member in symbols.members:
                        self._add_name(face_called(member.name), member.span)
                case Kind():
                    for entry in program.content:
                        if type_ in entry.kind.lineage and not entry.kind.name_field:
                            self._add_label(entry.id.replace("_", " "), "id", "", entry.span)

    def _add_label(self, words: str, context: str, pack: str, span: Span) -> None:
        self._add_name(label_called(words, context, pack), span)

    def _add_name(self, name: str, span: Span, *notes: str) -> None:
        """A name knows no place of its own."""
        for message in _messages_in(name):
            if message.context:
                self.add(replace(message, pack=span.pack, span=span, notes=notes))

    def add_all(self, value: object, path: str = "") -> None:
        """Every message in some plain data."""
        for message in _messages_in(value):
            self.add(message, path=path)

    def add(self, message: Message, plural: str = "", path: str = "") -> None:
        span, template = message.span, phrases.template_of(message.template)
        pack = span and (span.pack or self._manifests.get(span.source.path))
        if not (span and pack and any(template.words)) or self._program.is_fixture(span):
            return
        folder = self._program.manifest_of(pack).folder
        inner = Path(span.source.path).relative_to(folder).as_posix()
        code = span.source.line_text(span.line).strip() if span.source.is_code else ""
        is_news = len(code) <= _LONGEST_LINE and message.key[0]
        notes = tuple(filter(None, (path, code if is_news else "", *message.notes)))
        path = path or ("" if span.source.is_code else "".join(notes[:1]))
        places = ((f"{pack}/{inner}", span.line),)
        self.found.append(Text(message.key, pack, places, notes, plural, path))


def _is_prompt(statement: t.Statement) -> bool:
    """Whether it gives a question its prompt, whatever the state of the game."""
    requests = (call.request for call in t.each(t.HostCall, statement))
    return not isinstance(statement, t.If | t.For) and Request.PROMPT in requests


def _for_players(program: Program) -> list[Routine]:
    """All that a game or a mod of it may run. A private rule that only serves a check is not."""
    roots = [
        routine
        for routine in program.bodies
        if routine.role not in _FOR_AUTHORS and not program.is_fixture(routine.span)
    ]
    helpers = {rule for rule in program.routines if rule.doc.is_private}
    checking = helpers.intersection(
        reached([*program.checks, *program.invariants], program.called_by)
    )
    used = set(reached([root for root in roots if root not in checking], program.called_by))
    return [routine for routine in roots if routine in used]


def _filled(forms: Iterable[t.Expression]) -> Iterator[t.Op]:
    return (form for form in forms if isinstance(form, t.Op) and form.primitive is P.PHRASE)


def _message_of(text: t.Expression) -> Message | None:
    """That of a text which is written out."""
    match text:
        case t.Const(value=Filled(message=message)):
            return message
        case t.Op(primitive=P.PHRASE, operands=[t.Const(value=Message() as message), *_]):
            return message
    return None


def _nouns(nodes: dict[Routine, list[t.Expression]]) -> set[Local]:
    """The parameters that are handed on to `plural` as its first form."""
    everywhere = [node for own in nodes.values() for node in own]
    plurals = (node for node in everywhere if getattr(node, "primitive", None) is P.PLURAL)
    nouns = (form.local for node in plurals if isinstance(form := t.children(node)[2], t.Get))
    passed = [pair for node in everywhere if isinstance(node, t.Call) for pair in _passed(node)]
    gets = [(parameter, given.local) for parameter, given in passed if isinstance(given, t.Get)]
    return set(reached(nouns, lambda noun: (local for taker, local in gets if taker is noun)))


def _passed(call: t.Call) -> Iterator[tuple[Local, t.Expression]]:
    return zip(call.routine.parameters, call.arguments, strict=True)


def _messages_in(value: object) -> Iterator[Message]:
    match value:
        case Message():
            yield value
        case Phrase():
            yield from _messages_in(value.made_from)
        case dict():
            yield from _messages_in(list(value.items()))
        case list() | tuple():
            for item in value:
                yield from _messages_in(item)
        case _ if is_dataclass(value) and not isinstance(value, Symbol):
            yield from _messages_in([getattr(value, part.name) for part in fields(value)])
