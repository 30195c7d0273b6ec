"""Writes a graph for Mermaid, for Graphviz, or as a picture. An author's words stay words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape

from rulekeep.authoring.graphs.finding import Edge, Graph

_LINE, _GAP, _LANE, _LETTER = 18, 10, 12, 7.5
"""In pixels: a line of text, the space between boxes, that between arrows, and a wide letter."""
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


def svg(graph: Graph) -> str:
    """A column of boxes. Each lists its ways out, and an arrow runs from each of those lines."""
    texts = [[", ".join([title, *remarks])] for title, remarks in graph.nodes]
    lines = []
    for start, end, label in graph.edges:
        lines.append(len(texts[start]))
        texts[start].append(f"{label} \u2192 {graph.nodes[end].title}")
    tops = [_GAP]
    for own in texts:
        tops.append(tops[-1] + _LINE * len(own) + 2 * _GAP)
    lanes = _lanes(graph.edges)
    left = _LANE * (max(lanes, default=0) + 3)
    width = round(_LETTER * max(len(text) for own in texts for text in own)) + 2 * _GAP

    def shapes() -> Iterator[str]:
        for top, own in zip(tops, texts, strict=False):
            height = _LINE * len(own) + _GAP
            yield f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="4"/>'
            for line, text in enumerate(own):
                place = f'x="{left + _GAP}" y="{top + _LINE * (line + 1)}"'
                yield f'<text {place} class="{"way" if line else "title"}">{escape(text)}</text>'
        for edge, line, lane in zip(graph.edges, lines, lanes, strict=True):
            leaves, arrives = tops[edge.start] + _LINE * line + 14, tops[edge.end] + 14
            turn = left - _LANE * (lane + 2)
            yield f'<path d="M{left} {leaves}H{turn}V{arrives}H{left}l-6 -3v6l6 -3"/>'

    size = f'width="{left + width + 1}" height="{tops[-1]}"'
    return "\n".join([f'<svg class="graph" {size}>', *shapes(), "</svg>"])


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
