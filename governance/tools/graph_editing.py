"""The reference memory server's six changing tools. Programs read their messages, so those stay in its words."""

from typing import Annotated, Any, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field

from governance.inputs import MAX_BATCH, MentionIn, OptionalName, Text
from governance.memory.editing import Edit, editing
from governance.memory.shapes import NodeIn, RelationIn, Shape
from governance.routing.terms import REJECTED
from governance.tools.sizes import clipped
from governance.tools.tool import Reply, Tool
from graph.access import Caller

_T = TypeVar("_T")
Batch = Annotated[list[_T], Field(max_length=MAX_BATCH, fail_fast=True)]


class Entities(Shape):
    entities: Batch[NodeIn]


class Relations(Shape):
    relations: Batch[RelationIn]


class Addition(Shape):
    entity_name: OptionalName
    contents: Batch[Text]


class Additions(Shape):
    observations: Batch[Addition]


class Added(Shape):
    entity_name: str
    added_observations: list[str]


class Results(Shape):
    results: list[Added]


class EntityNames(Shape):
    entity_names: Batch[OptionalName]


class Deletion(Shape):
    entity_name: OptionalName
    observations: Batch[Text]


class Deletions(Shape):
    deletions: Batch[Deletion]


class Outcome(Shape):
    success: bool
    message: str


def create_entities(caller: Caller, given: Entities) -> Reply:
    """Create entities, skipping names that exist. They are your own unconfirmed claims: for what the user said, use
    remember.
    """
    first = {node.name: node for node in reversed(given.entities)}
    with editing(caller, first) as edit:
        created = [node.model_dump() for node in given.entities if first[node.name] is node and edit.create(node)]
    return _added(edit, "entities", created)


def create_relations(caller: Caller, given: Relations) -> Reply:
    """Relate entities, skipping duplicates. The relations are your own unconfirmed claims."""
    with editing(caller, _ends(given)) as edit:
        created = [relation.model_dump() for relation in given.relations if edit.relate(relation)]
    return _added(edit, "relations", created)


def add_observations(caller: Caller, given: Additions) -> Reply:
    """Add observations to entities that exist. They are your own unconfirmed claims: for what the user said, use
    remember.
    """
    with editing(caller, [one.entity_name for one in given.observations]) as edit:
        results = [
            {"entityName": one.entity_name, "addedObservations": edit.observe(one.entity_name, one.contents)}
            for one in given.observations
        ]
    return _added(edit, "results", results)


def delete_entities(caller: Caller, given: EntityNames) -> Reply:
    """Withdraw your own claims about entities, with their relations. For facts, it only proposes an end."""
    names = given.entity_names
    with editing(caller, names) as edit:
        found = edit.delete_entities(names)
    if missing := [name for name in names if name not in found]:
        count = len(names) - len(missing)
        return _deleted(edit, f"Deleted {count} of {len(names)} entities. Not found: {', '.join(missing)}")
    return _deleted(edit, "Entities deleted successfully")


def delete_observations(caller: Caller, given: Deletions) -> Reply:
    """Withdraw observations that are your own claims. For facts, it only proposes an end."""
    names = [one.entity_name for one in given.deletions]
    with editing(caller, names) as edit:
        found = [edit.delete_observation(one.entity_name, text) for one in given.deletions for text in one.observations]
    if all(found):
        return _deleted(edit, "Observations deleted successfully")
    missing = ", ".join(name for name in names if not edit.view.named(name))
    message = f"Deleted {sum(found)} of {len(found)} observations."
    return _deleted(edit, f"{message} Entities not found: {missing}" if missing else message)


def delete_relations(caller: Caller, given: Relations) -> Reply:
    """Withdraw relations that are your own claims. For facts, it only proposes an end."""
    with editing(caller, _ends(given)) as edit:
        found = [edit.delete_relation(relation) for relation in given.relations]
    if all(found):
        return _deleted(edit, "Relations deleted successfully")
    return _deleted(edit, f"Deleted {sum(found)} of {len(found)} relations. The rest matched nothing.")


def _ends(given: Relations) -> list[str]:
    return [name for relation in given.relations for name in (relation.start, relation.to)]


def _rejections(edit: Edit) -> dict[str, Any]:
    rejected = [
        {
            "name": said.subject.name,
            "value": said.value.name if isinstance(said.value, MentionIn) else clipped(said.value),
            "explanation": _("An editor rejected this before, so it has no effect."),
        }
        for said, claim in edit.written
        if claim.status == REJECTED
    ]
    return {"rejected": rejected} if rejected else {}


def _added(edit: Edit, field: str, items: list[Any]) -> Reply:
    notice = _("This is your own claim, and stays unconfirmed until it is ratified.")
    labels = {"notice": notice, **_rejections(edit)} if edit.written else {}
    return Reply({field: items}, waits=bool(edit.written), text=items, labels=labels)


def _deleted(edit: Edit, message: str) -> Reply:
    if count := edit.proposed_ends:
        proposed = ngettext(
            "%(count)s fact still stands: its end is only proposed, for a person to decide.",
            "%(count)s facts still stand: their end is only proposed, for a person to decide.",
            count,
        ) % {"count": count}
        message = proposed if message.endswith("successfully") else f"{message} {proposed}"
    return Reply({"success": True, "message": message}, waits=bool(count), text=message, labels=_rejections(edit))


TOOLS = [
    Tool(create_entities, "adds", Entities),
    Tool(create_relations, "adds", Relations),
    Tool(add_observations, "adds", Results),
    *(Tool(run, "deletes", Outcome) for run in (delete_entities, delete_observations, delete_relations)),
]
