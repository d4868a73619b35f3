"""The reference memory server's entities and relations, and the claims that they amount to."""

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from governance.inputs import ClaimIn, Input, MentionIn, Name, OptionalName, Text
from graph.models import NOTE
from graph.text import fold

# It keeps an entity in the graph when nothing else is said of it.
ENTITY_TYPE = "entity_type"
UNTYPED = "entity"


class Shape(Input):
    """That server ignores unknown fields."""

    model_config = ConfigDict(extra="ignore", alias_generator=to_camel, serialize_by_alias=True)


class NodeIn(Shape):
    name: Name
    entity_type: OptionalName
    observations: list[Text] = Field(fail_fast=True)


class RelationIn(Shape):
    start: Name = Field(alias="from")
    to: Name
    relation_type: Name = Field(description="In the active voice, such as works_at.")


def type_claim(subject: MentionIn, entity_type: str) -> ClaimIn:
    return ClaimIn(subject=subject, predicate=ENTITY_TYPE, value=entity_type or UNTYPED)


def note_claims(subject: MentionIn, observations: list[str]) -> list[ClaimIn]:
    return [ClaimIn(subject=subject, predicate=NOTE, value=text) for text in observations if fold(text)]
