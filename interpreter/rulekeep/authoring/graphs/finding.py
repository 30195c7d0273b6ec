"""Finds a graph from the shape of the content alone.

A record is a node if it is referred to, or stands in a list with one that is. Any other, such as a
scene's choice, is a part of the node that holds it, and its references are that node's edges.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulekeep.loading import Misuse
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Entry


class Node(NamedTuple):
    title: str
    remarks: Sequence[str]
    """Each field of an enum's type that the record gives, such as `ending: success`."""


class Edge(NamedTuple):
    """A reference from one node to another. Its ends are places in the list of nodes."""

    start: int
    end: int
    label: str


@dataclass(frozen=True, slots=True)
class Graph:
    title: str
    nodes: Sequence[Node]
    edges: Sequence[Edge]


class _Held(NamedTuple):
    """A record that a field holds, whether it is written there or only named."""

    owner: Entry
    field: types.Field
    record: Entry

    @property
    def is_written_there(self) -> bool:
        return f"{self.record.name}.".startswith(f"{self.owner.name}.{self.field.name}.")


def graph_at(program: Program, path: str) -> Graph:
    """The graph of an entry, a record inside one, or a whole collection. Raises Misuse."""
    if not program.manifests:
        raise Misuse("name a pack with -p")
    collections = {collection.name: collection for collection in program.entries}
    entries = {entry.name: entry for entry in program.content}
    if path in collections:
        graph = graph_of(program, path, collections[path].entries)
    elif path in entries:
        graph = graph_of(program, path, [entries[path]])
    else:
        qualified = (name for name in entries if name.partition(".")[2] == path)
        hint = suggest(next(qualified, path), [*collections, *entries])
        raise Misuse(f"there is no entry at `{path}`", hint)
    if not graph.nodes:
        raise Misuse(f"no record in `{path}` refers to another, so there is nothing to draw")
    return graph


def graph_of(program: Program, title: str, roots: Sequence[Entry]) -> Graph:
    """Several roots are nodes themselves, and what is inside each is then its parts."""
    held = [each for root in roots for each in _held_within(program, root)]
    homes = {each.record: each for each in held if each.is_written_there}
    targets = set(roots) if len(roots) > 1 else {*roots, *homes}
    references = [each for each in held if not each.is_written_there and each.record in targets]
    referred = {reference.record for reference in references}
    lists = {homes[record][:2] for record in referred if record in homes}
    inner = [record for record, home in homes.items() if home[:2] in lists]
    boxed = {*roots, *inner}
    ways = [(*_way_out(each, homes, boxed), each.record) for each in references]
    ends = referred | {start for start, _, _ in ways}
    shown = [root for root in roots if root in ends or (ways and len(roots) > 1)] + inner
    places = {record: place for place, record in enumerate(shown)}
    edges = dict.fromkeys(Edge(places[start], places[end], label) for start, label, end in ways)
    return Graph(title, [_node(program, record) for record in shown], list(edges))


def _held_within(program: Program, owner: Entry) -> Iterator[_Held]:
    for field, given in program.content.get(owner, {}).items():
        for record in t.entries_in(given.value):
            yield (held := _Held(owner, field, record))
            if held.is_written_there:
                yield from _held_within(program, record)


def _way_out(held: _Held, homes: dict[Entry, _Held], nodes: set[Entry]) -> tuple[Entry, str]:
    """The node that a reference leaves, and the path from there to the field that makes it."""
    start = held.owner
    while start not in nodes:
        start = homes[start].owner
    return start, f"{held.owner.name}.{held.field.name}".removeprefix(f"{start.name}.")


def _node(program: Program, record: Entry) -> Node:
    name = program.name_given(record)
    remarks = [
        f"{field.name}: {enum.members[held.value].name}"
        for field, held in program.content[record].items()
        if isinstance(enum := types.present(field.type), types.Enumeration)
        and held.value is not None
    ]
    return Node(name.value if name and isinstance(name.value, str) else record.id, remarks)
