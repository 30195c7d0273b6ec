"""A rules reference for the players at a table, made from the packs that are played."""

from __future__ import annotations

from rulekeep.authoring.graphs import graph_of
from rulekeep.authoring.reference.audience import Audience
from rulekeep.authoring.reference.document import Chapter, Document, Section
from rulekeep.authoring.reference.passages import Passages
from rulekeep.authoring.reference.tables import Tables
from rulekeep.authoring.reference.wording import credits_of
from rulekeep.loading import Loaded
from rulekeep.play.setup import title_of
from rulekeep.runtime.phrases import phrase
from rulekeep_dsl.typed.program import Program


def compose(loaded: Loaded, *, spoilers: bool = False) -> Document:
    program = loaded.runnable()
    audience = Audience(loaded, spoilers=spoilers)
    tables = Tables(program, audience)
    passages = Passages(program, audience, tables)
    chapters = [
        Chapter(phrase("Rules"), passages.rules()),
        Chapter(phrase("Conditions"), passages.conditions()),
        Chapter(phrase("Settings"), [Section("", [table]) for table in tables.settings()]),
        Chapter(phrase("Tables"), tables.collections()),
        Chapter(phrase("Graphs"), _graphs(program, audience) if spoilers else []),
    ]
    shown = audience.manifests
    title, packs = title_of(shown[0]), list(map(credits_of, shown))
    return Document(title, packs, [chapter for chapter in chapters if chapter.sections])


def _graphs(program: Program, audience: Audience) -> list[Section]:
    graphs = (graph_of(program, entry.name, [entry]) for entry in audience.all_entries())
    return [Section(graph.title, [graph]) for graph in graphs if graph.edges]
