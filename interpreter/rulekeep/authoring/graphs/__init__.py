"""The records inside an entry and the references between them, found and then drawn."""

from rulekeep.authoring.graphs.drawing import NOTATIONS, lay_out, mermaid
from rulekeep.authoring.graphs.finding import Graph, graph_at, graph_of

__all__ = ["NOTATIONS", "Graph", "graph_at", "graph_of", "lay_out", "mermaid"]
