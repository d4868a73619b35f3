"""Reads the memory.jsonl of the reference MCP memory server: one entity or relation a line."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from governance.inputs import ClaimIn, MentionIn, ObservationIn, PredicateIn, SetupIn, validated
from governance.intake.jsonl import read_lines
from governance.intake.loading import Loading
from governance.intake.row import Row
from governance.intake.together import together
from governance.memory.shapes import ENTITY_TYPE, NodeIn, RelationIn, note_claims, type_claim
from governance.memory.voice import SOURCE
from governance.setup.configuring import configure
from graph.access import Caller
from graph.errors import Invalid, Refusal
from graph.models import Role
from graph.text import digest


def _is_memory_row(data: Any) -> bool:
    return isinstance(data, dict) and data.get("type") in ("entity", "relation")


def is_memory(path: Path) -> bool:
    """By its first row that is JSON. A pipe cannot be read twice, so it is never taken for one."""
    rows = (line.data for line in read_lines(path) if not isinstance(line.data, Refusal))
    return path.is_file() and _is_memory_row(next(rows, None))


def _parsed(data: Any) -> NodeIn | RelationIn | Refusal:
    if isinstance(data, Refusal):
        return data
    if not _is_memory_row(data):
        return Invalid(_("A row of a memory file is an “entity” or a “relation”."), "type")
    try:
        return validated(NodeIn, data) if data["type"] == "entity" else validated(RelationIn, data)
    except Refusal as refusal:
        return refusal


def read_memory(path: Path, loading: Loading) -> Iterator[Row]:
    """Each claim is an observation that is named by its content, so a file that has grown adds only what is new."""
    types: dict[str, str] = {}
    predicates: dict[str, PredicateIn] = {}
    for line in read_lines(path):
        match _parsed(line.data):
            case NodeIn(name=name, entity_type=entity_type):
                types.setdefault(name, entity_type)
                predicates.setdefault(ENTITY_TYPE, PredicateIn(name=ENTITY_TYPE, value="text", many=True))
            case RelationIn(relation_type=name):
                predicates.setdefault(name, PredicateIn(name=name, value="entity", many=True))
    _declare_missing(loading.caller, list(predicates.values()))

    source = loading.options.source or SOURCE
    for place, size, data in read_lines(path):
        if isinstance(item := _parsed(data), Refusal):
            yield Row(place, size, item)
            continue
        claims = _claims(item, types)
        for claim in claims:
            ref = f"memory:{digest(claim.subject.wording, claim.predicate, claim.value)}"
            yield Row(place, size // len(claims), ObservationIn(source=source, ref=ref, claims=[claim]))


def _claims(item: NodeIn | RelationIn, types: dict[str, str]) -> list[ClaimIn]:
    if isinstance(item, RelationIn):
        start, end = (MentionIn(name=name, type=types.get(name, "")) for name in (item.start, item.to))
        return [ClaimIn(subject=start, predicate=item.relation_type, value=end)]
    subject = MentionIn(name=item.name, type=item.entity_type)
    return [type_claim(subject, item.entity_type), *note_claims(subject, item.observations)]


def _declare_missing(caller: Caller, predicates: list[PredicateIn]) -> None:
    """In that graph no relation replaces another. Left unknown, a second one would make both contested."""
    # Only the command line reads this format, and it has the rights of staff.
    with together(replace(caller, role=Role.ADMIN)) as admin:
        missing = [predicate for predicate in predicates if not admin.setup.predicate(predicate.name)]
        configure(admin, validated(SetupIn, {"predicates": missing}))
