"""Writes a graph for Mermaid, for Graphviz, or as a picture. An author's words stay words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rulekeep.authoring.graphs.finding import Edge, Graph

_MARKUP = re.compile(r"[^\w .,':]|:(?! )")


def mermaid(graph: Graph) -> str:
    def quoted(*lines: str) -> str:
        plain = (_MARKUP.sub(lambda mark: f"#{ord(mark[0])};", line) for line in lines)
        return f'"{"<br>".join(plain) or " "}"'

    nodes = [f"n{at}[{quoted(title, *remarks)}]" for at, (title, remarks) in enumerate(graph.nodes)]
    edges = [f"n{start} -->|{quoted(label)}| n{end}" for start, end, label in graph.edges]
    return "\n    ".join(["flowchart TD", *nodes, *edges])


def dot(graph: Graph) -> str:
    def quoted(*lines: str) -> str:
        plain = (re.sub(r'[\\"]', r"\\\g<0>", " ".join(line.split())) for line in lines)
        return '"' + "\\n".join(plain).replace("&", "&amp;") + '"'

    nodes = [
        f"n{at} [label={quoted(title, *remarks)}];"
        for at, (title, remarks) in enumerate(graph.nodes)
    ]
    edges = [f"n{start} -> n{end} [label={quoted(label)}];" for start, end, label in graph.edges]
    opening = f"digraph {quoted(graph.title)} {{", "node [shape=box];"
    return "\n    ".join([*opening, *nodes, *edges]) + "\n}"


NOTATIONS = {"mermaid": mermaid, "dot": dot}


class Box(NamedTuple):
    """A node's title and its ways out. `line` counts the texts of the boxes above it."""

    line: int
    texts: list[str]

    @property
    def longest(self) -> int:
        return max(map(len, self.texts))


class Arrow(NamedTuple):
    """It leaves its box at the text numbered `way`, and runs beside the boxes in its lane."""

    start: int
    end: int
    way: int
    lane: int


def lay_out(graph: Graph) -> tuple[list[Box], list[Arrow]]:
    """For a picture: the nodes as a column of boxes, and the edges as arrows."""
    texts = [[", ".join([title, *remarks])] for title, remarks in graph.nodes]
    arrows = []
    for (start, end, label), lane in zip(graph.edges, _lanes(graph.edges), strict=True):
        arrows.append(Arrow(start, end, len(texts[start]), lane))
        texts[start].append(f"{label} \u2192 {graph.nodes[end].title}")
    return list(map(Box, accumulate(map(len, texts), initial=0), texts)), arrows


def _lanes(edges: Sequence[Edge]) -> list[int]:
    """Short arrows run nearest. Two share a lane only if they end together or never meet."""
    lanes: dict[Edge, int] = {}
    for edge in sorted(edges, key=lambda edge: abs(edge.end - edge.start)):
        taken = {
            lane
            for other, lane in lanes.items()
            if other.end != edge.end
            and min(other[:2]) <= max(edge[:2])
            and min(edge[:2]) <= max(other[:2])
        }
        lanes[edge] = min(set(range(len(taken) + 1)) - taken)
    return [lanes[edge] for edge in edges]
