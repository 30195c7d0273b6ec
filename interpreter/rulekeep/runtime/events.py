"""What a run hands to its host: things to show, and the question that it is waiting on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeAlias

from rulekeep.runtime import several
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.phrases import Joined, captioned, phrase, plural, together, with_remark
from rulekeep.runtime.values import Deferred, face_called
from rulekeep_dsl.typed.symbols import Question
from rulekeep_dsl.typed.tree import Value

Parts: TypeAlias = tuple[tuple[str, int], ...]
"""The labels and amounts that a number is the sum of."""

Audience: TypeAlias = frozenset[str] | None
"""The paths of the participants who see something, or None if it is in the open.

A record that stands for no entry has an empty path.
"""


@dataclass(frozen=True, slots=True)
class _Shown:
    """What every event has: where it came from, and who sees it."""

    origin: Origin = field(compare=False, repr=False)
    audience: Audience = field(default=None, kw_only=True, repr=False)
    spotlight: str = field(default="", kw_only=True, compare=False, repr=False)
    """The name of the one whose turn it is a part of, if any."""

    @property
    def type(self) -> str:
        return type(self).__name__.lower()

    def as_json(self) -> dict[str, Any]:
        own = {part.name: getattr(self, part.name) for part in fields(self)[3:]}
        return {"type": self.type, **own, "text": str(self)}


@dataclass(frozen=True, slots=True)
class _Text(_Shown):
    """An event that is one text."""

    text: str

    def __str__(self) -> str:
        return self.text


class Say(_Text):
    pass


class Setback(Say):
    """A line that tells of harm or loss."""


class Downfall(Say):
    """A line that tells of someone's fall."""


class Triumph(Say):
    """A line that tells of something won or learnt."""


class Trace(Say):
    """A line of `--trace`, which the rules did not say themselves."""


@dataclass(frozen=True, slots=True)
class Answered(_Text):
    """How one seat hears of another's answer: its value, without the words of the menu."""

    participant: str | None


class Heading(_Text):
    pass


class Note(_Text):
    """Set apart from the story, as a tip or a rule is."""


@dataclass(frozen=True, slots=True)
class Table(_Shown):
    """Texts in columns."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        rows = (Joined(row, " | ") for row in (self.columns, *self.rows) if row)
        return Joined(list(rows), "\n")


@dataclass(frozen=True, slots=True)
class Gauge(_Shown):
    """A bar, with `value` of `most` cells full. The first `locked` cannot be used."""

    label: str
    value: int
    most: int
    locked: int

    def __str__(self) -> str:
        return self.with_locked(Joined((self.label, f"{self.value}/{self.most}"), " "))

    def with_locked(self, bar: str) -> str:
        if not self.locked:
            return bar
        return plural(self.locked, "{bar}, {count} locked", "{bar}, {count} locked", bar=bar)


@dataclass(frozen=True, slots=True)
class Track(_Shown):
    """A row of steps with a marker on the one `at`, counting from 1."""

    label: str
    steps: tuple[str, ...]
    at: int

    def __str__(self) -> str:
        steps = enumerate(self.steps, 1)
        marked = [together("[", step, "]") if place == self.at else step for place, step in steps]
        return Joined((self.label, Joined(marked, " ")), " ")


@dataclass(frozen=True, slots=True)
class Boxes(_Shown):
    """A grid of captioned boxes, of which the first `filled`, in reading order, are marked."""

    label: str
    rows: tuple[tuple[str, ...], ...]
    filled: int

    def __str__(self) -> str:
        return Joined((self.label, f"{self.filled}/{sum(map(len, self.rows))}"), " ")


@dataclass(frozen=True, slots=True)
class Token(_Shown):
    """Someone on the table: their side, where they stand, and `value` of `most` health."""

    label: str
    side: str
    place: str
    value: int
    most: int
    notes: tuple[str, ...]

    def __str__(self) -> str:
        facts = self.place, f"{self.value}/{self.most}" if self.most else "", *self.notes
        name = with_remark(self.label, self.side)
        return captioned(name, together(*facts, between=", ")) if any(facts) else name


@dataclass(frozen=True, slots=True)
class Rolled(_Shown):
    """A roll, as it is shown.

    `parts` are added to the dice. `reasons` break down other numbers, such as how many dice.
    `symbols` are the faces of symbol dice. `counting` says which dice count, if they are counted,
    and `has_total` is false where the rules read only the faces.
    """

    title: str
    dice: str
    faces: tuple[int, ...]
    dropped: tuple[int, ...]
    natural: int
    parts: Parts
    total: int
    target: int | None
    reasons: tuple[tuple[str, Parts], ...] = ()
    symbols: tuple[str, ...] = ()
    counting: str = ""
    has_total: bool = True

    def __str__(self) -> str:
        if self.symbols:
            faces = Joined([*map(face_called, self.symbols)], ", ")
            count = len(self.symbols)
            told = plural(count, "{count} die [{faces}]", "{count} dice [{faces}]", faces=faces)
        else:
            told = with_remark(self._total() if self.has_total else self._faces(), self._reasons())
        return captioned(self.title, told) if self.title else told

    def _faces(self) -> str:
        dice = self.dice.rpartition("cs")[0] if self.counting else self.dice
        faces = ", ".join([*map(str, self.faces), *(f"({face})" for face in self.dropped)])
        return f"{dice} [{faces}]"

    def _total(self) -> str:
        """The faces, what they come to, and any target."""
        parts = tuple(part for part in self.parts if part[1])
        added = together(_added(parts), f"= {self.total}", between=" ")
        if not self.counting:
            natural = str(self.natural) if parts and self.faces != (self.natural,) else ""
            told = together(self._faces(), natural, added, between=" ")
        else:
            told = together(
                captioned(self._faces(), self._count()), added if parts else "", between=", "
            )
            told = told if self.target is None else together(told, ",")
        if self.target is None:
            return told
        return phrase("{total} against {target}", total=told, target=self.target)

    def _count(self) -> str:
        if not self.natural:
            return phrase("none show {face}", face=self.counting)
        return plural(
            self.natural, "{count} shows {face}", "{count} show {face}", face=self.counting
        )

    def _reasons(self) -> str:
        """The target goes without saying, if it comes first."""
        sums = [
            (what, _added(tuple(part for part in parts if part[1]) or parts, is_whole=True))
            for what, parts in self.reasons
        ]
        told = [captioned(what, added) for what, added in sums]
        return Joined([sums[0][1]] if sums and sums[0][0] == "target" else told, "; ")


def _added(parts: Parts, *, is_whole: bool = False) -> str:
    """As in `+ 2 skill - 1 darkness`. A whole sum starts with no plus sign."""
    terms = []
    for place, (label, amount) in enumerate(parts):
        sign = "-" if amount < 0 else "" if is_whole and not place else "+"
        terms.append(together(sign, str(abs(amount)), label, between=" "))
    return Joined(terms, " ")


Event: TypeAlias = Say | Answered | Heading | Note | Table | Gauge | Track | Boxes | Token | Rolled


@dataclass(slots=True)
class Option:
    """One answer on a menu. `refusal` says why it cannot be chosen, and is None if it can.

    `details_before` says, for each preview, how many of the details were given before it.
    """

    id: str
    label: str
    value: Value
    details: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    previews: list[tuple[str, Deferred]] = field(default_factory=list)
    refusal: str | None = None
    details_before: list[int] = field(default_factory=list)
    is_hopeless: bool = False


class NumberRange(NamedTuple):
    """The numbers that a question takes. Both ends are allowed, and no `most` means no bound."""

    least: int
    most: int | None

    def __contains__(self, number: Any) -> bool:
        return bool(self.least <= number and (self.most is None or number <= self.most))

    @property
    def as_count(self) -> str:
        """In words, as how many options are to be chosen."""
        if self.least == self.most:
            return str(self.least)
        if self.least:
            return phrase("{least} to {most}", least=self.least, most=self.most)
        return phrase("up to {most}", most=self.most)

    def __str__(self) -> str:
        if self.most is None:
            return phrase("a number from {least} up", least=self.least)
        return phrase("a number from {least} to {most}", least=self.least, most=self.most)


@dataclass(slots=True)
class Menu:
    """A question as a person meets it. `events` are shown above it; `default` is an answer's id.

    If it takes typed text, which is its own id, `longest_text` is more than 0. If it takes
    `several` options, that says how many, and an answer's id lists theirs, as in `[ace, two]`.
    """

    question: Question
    prompt: str
    options: list[Option] = field(default_factory=list)
    numbers: list[NumberRange] = field(default_factory=list)
    default: str | None = None
    events: list[Event] = field(default_factory=list)
    longest_text: int = 0
    several: NumberRange | None = None
    default_text: str = ""
    """A default that could be typed, as the author wrote it, so that it can be translated."""

    def option(self, id_: str) -> Option | None:
        return next((option for option in self.options if option.id == id_), None)

    def offering(self, value: Value) -> Option | None:
        """The first option with this value that can be chosen."""
        return next((option for option in self.allowed if option.value == value), None)

    @property
    def allowed(self) -> list[Option]:
        return [option for option in self.options if option.refusal is None]

    def taking(self, values: Sequence[Value]) -> list[Option] | None:
        """The options that are an answer with these values, in its order. None if none is."""
        left, taken = self.allowed, []
        order = [option.value for option in left]
        for value in values:
            if not (option := next((each for each in left if each.value == value), None)):
                return None
            left.remove(option)
            taken.append(option)
        taken.sort(key=lambda option: order.index(option.value))
        return taken if self.several and len(taken) in self.several else None

    def label_of(self, id_: str) -> str:
        """A number or a typed text is its own label."""
        if self.several:
            ids = several.ids_in(id_, [option.id for option in self.options])
            return several.label_of(option.label for option in map(self.option, ids) if option)
        return option.label if (option := self.option(id_)) else self.text_of(id_)

    def text_of(self, typed: str) -> str:
        """The same words, which are the author's own if they are the default."""
        return self.default_text if typed == self.default_text else typed
