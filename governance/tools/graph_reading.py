"""The reference memory server's three reading tools."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from governance.inputs import MAX_BATCH, OptionalName
from governance.memory.shapes import NodeIn, RelationIn, Shape
from governance.memory.view import Line, View
from governance.tools.tool import Reply, Tool, data_notice
from graph.access import Caller
from graph.models import NOTE, Fact


class Graph(Shape):
    entities: list[NodeIn]
    relations: list[RelationIn]


class Search(Shape):
    query: str = Field(max_length=2048, description="Text to find in names, types and observations.")


class Names(Shape):
    names: list[OptionalName] = Field(max_length=MAX_BATCH)


def read_graph(caller: Caller, given: Shape) -> Reply:
    """Read the whole knowledge graph. What is listed under `unconfirmed` is only your own claim."""
    view = View(caller)
    return _reply(view, view.nodes)


def search_nodes(caller: Caller, given: Search) -> Reply:
    """Find the entities whose name, type or observations contain a text, with their relations."""
    view, sought = View(caller), given.query.lower()
    texts = [(node, text) for node in view.nodes for text in (*view.names_of(node), view.type_of(node))]
    texts += ((line.subject, view.text_of(held[0])) for line, held in view.held.items() if _is_observation(line))
    return _reply(view, {node for node, text in texts if sought in text.lower()})


def open_nodes(caller: Caller, given: Names) -> Reply:
    """Read entities by name, with their relations."""
    view = View(caller, given.names)
    return _reply(view, {view.clusters.root(entity.id) for name in given.names for entity in view.named(name)})


def _is_observation(line: Line) -> bool:
    return line.predicate == NOTE and not line.object


def _graph(view: View, nodes: Collection[int], lines: list[Line]) -> dict[str, Any]:
    observations: dict[int, list[str]] = {node: [] for node in nodes}
    relations = []
    for line in lines:
        statement = view.held[line][0]
        if line.object:
            ends = {"from": view.name_of(line.subject), "to": view.name_of(line.object)}
            relations.append(ends | {"relationType": view.predicates[statement.predicate_id]})
        elif _is_observation(line):
            observations[line.subject].append(view.text_of(statement))
    entities = [
        {"name": view.name_of(node), "entityType": view.type_of(node), "observations": texts}
        for node, texts in observations.items()
    ]
    return {"entities": entities, "relations": relations}


def _reply(view: View, nodes: Collection[int]) -> Reply:
    """Each label holds the part of the graph that it applies to, in the same shape."""
    lines = [line for line in view.held if line.subject in nodes or line.object in nodes]
    facts = {line: [one for one in view.held[line] if isinstance(one, Fact)] for line in lines}
    parts = {
        "unconfirmed": [line for line in lines if not facts[line]],
        "contested": [line for line in lines if any(fact.contested for fact in facts[line])],
        "endProposed": [line for line in lines if line in view.endings],
    }
    notice = _("What is under `unconfirmed` is your own claim, which nobody has ratified. The rest is fact.")
    labels: dict[str, Any] = {"notice": f"{notice} {data_notice()}"}
    for label, part in parts.items():
        if part:
            labels[label] = _graph(view, dict.fromkeys(line.subject for line in part if not line.object), part)
    shown = [node for node in view.nodes if node in nodes]
    if merged := {view.name_of(node): names for node in shown if len(names := view.names_of(node)) > 1}:
        labels["merged"] = merged
    graph = _graph(view, shown, lines)
    return Reply(graph, text=graph, labels=labels)


TOOLS = [Tool(run, "reads", Graph) for run in (read_graph, search_nodes, open_nodes)]
