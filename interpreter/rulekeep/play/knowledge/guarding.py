"""What can be told from the rules alone, where a seat's worlds cannot be followed.

A secret can steer the rules as well as be stored, so whatever play can change is taken to hold one.
Nothing here looks at the game in progress, so even a refusal gives nothing away.
"""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from glob import escape

from rulekeep import loading
from rulekeep.ir.graphs import reached
from rulekeep.play.knowledge.lots import mods_keep_secrets
from rulekeep.play.knowledge.places import Place, places_written
from rulekeep.play.setup import Playable
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.events import Event, Heading, Note, Rolled, Say
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Question, Routine
from rulekeep_dsl.typed.tree import Primitive as P


@lru_cache(maxsize=2)
def guard_of(game: Playable, opening: Routine | None) -> Guard:
    return Guard(game, opening)


class Guard:
    """It serves a game that began at its start, or was resumed at the `opening` rule."""

    def __init__(self, game: Playable, opening: Routine | None) -> None:
        self._program = program = game.program
        self._bundled = game.setup.bundled or loading.bundled_names()
        carriers = (carrier.rule for carrier in program.carriers)
        self._routines = reached([game.main, opening or game.main, *carriers], program.called_by)
        """That leaves out menus, policies and commands."""

    @cached_property
    def has_own_secrets(self) -> bool:
        """Whether a pack that does not come with Rulekeep may keep a secret."""
        return mods_keep_secrets(self._program, self._routines, self._bundled)

    @cached_property
    def changing(self) -> set[Place]:
        bodies = self._program.bodies
        return {place for each in self._routines for place in places_written(bodies[each])}

    # Figures

    def allows(self, question: Question | None, call: Routine, read: set[Place]) -> bool:
        """Whether a preview of the question, or a call with no arguments, can read no secret."""
        shown = self._shown_to(question, call) if question else set()
        return not read & self.changing and all(
            local in shown and not self._may_be_made(local) for local in call.parameters
        )

    def _shown_to(self, question: Question, preview: Routine) -> set[Local]:
        """The question's arguments, and the value of the option that has the preview."""
        option: set[Local] = set()
        for node in t.walk(*self._program.bodies[question.menu]):
            if isinstance(node, t.HostCall) and node.request is Request.OPTION:
                value = offered_by(node)
                option = {value.local} if isinstance(value, t.Get) else set()
            elif isinstance(node, t.Deferred) and node.routine is preview:
                return {*question.parameters, *option}
        return set()

    def _may_be_made(self, local: Local) -> bool:
        """An id does not tell one copy from another."""
        records = filter(types.is_record, types.within(local.type))
        return any(types.fits(kind, record) for record in records for kind in self._made_kinds)

    @cached_property
    def _made_kinds(self) -> set[types.Kind]:
        return {node.kind for node in self._program.each(t.New, self._routines)}

    # Lines

    def tellers_of(self, event: Event) -> list[Origin]:
        """Every place in the rules that could show this."""
        is_text = isinstance(event, Say | Heading | Note)
        return [
            origin
            for origin, pattern in self._tellers.get(event.type, ())
            if not is_text or fnmatchcase(str(event), pattern)
        ]

    @cached_property
    def _tellers(self) -> dict[str, list[tuple[Origin, str]]]:
        found: dict[str, list[tuple[Origin, str]]] = {}
        for routine in self._routines:
            for node in t.walk(*self._program.bodies[routine]):
                if isinstance(node, t.Roll):
                    type_, pattern = Rolled.__name__.lower(), "*"
                elif isinstance(node, t.HostCall) and node.arguments:
                    type_, pattern = node.request.value, _pattern_of(node.arguments[0])
                else:
                    continue
                found.setdefault(type_, []).append((Origin(routine, node.span), pattern))
        return found


def offered_by(option: t.HostCall) -> t.Expression | None:
    """The option's value, unless it has an id of its own, which need not say what that is."""
    value, id_, _ = option.arguments
    return value if isinstance(id_, t.Op) and id_.primitive is P.ID_OF else None


def _pattern_of(text: t.Expression) -> str:
    match text:
        case t.Const(value=str(words)):
            return escape(words)
        case t.Op(primitive=P.TEXT):
            return "".join(map(_pattern_of, text.operands))
    return "*"
