"""A rules reference for the players at a table, made from the packs that are played."""

from __future__ import annotations

from rulekeep.authoring.graphs import graph_of
from rulekeep.authoring.reference.audience import Audience
from rulekeep.authoring.reference.document import Chapter, Document, Section
from rulekeep.authoring.reference.passages import Passages
from rulekeep.authoring.reference.tables import Tables
from rulekeep.loading import Loaded
from rulekeep_dsl.typed.program import Program


def compose(loaded: Loaded, *, spoilers: bool = False) -> Document:
    program = loaded.runnable()
    audience = Audience(loaded, spoilers=spoilers)
    tables = Tables(program, audience)
    passages = Passages(program, audience, tables)
    chapters = [
        Chapter("Rules", passages.rules()),
        Chapter("Conditions", passages.conditions()),
        Chapter("Settings", [Section("", [table]) for table in tables.settings()]),
        Chapter("Tables", tables.collections()),
        Chapter("Graphs", _graphs(program, audience) if spoilers else []),
    ]
    shown = audience.manifests
    title = shown[0].text("title") or shown[0].name
    packs = []
    for manifest in shown:
        name = manifest.text("title") or manifest.name
        about = (
            f"{name} {manifest.version}.",
            manifest.text("description").strip(),
            manifest.credits,
        )
        packs.append(" ".join(filter(None, about)))
    return Document(title, packs, [chapter for chapter in chapters if chapter.sections])


def _graphs(program: Program, audience: Audience) -> list[Section]:
    graphs = (graph_of(program, entry.name, [entry]) for entry in audience.all_entries())
    return [Section(graph.title, [graph]) for graph in graphs if graph.edges]
