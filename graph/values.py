"""How a stored value is served."""

from typing import Any

from graph.models import ValueKind
from graph.models.observations import Statement


def served(statement: Statement) -> Any:
    """An entity value is served by its entity's name, so load `object` with the row."""
    if statement.object:
        return {"id": str(statement.object.id), "name": statement.object.name}
    if statement.kind == ValueKind.NUMBER:
        return float(statement.value) if "." in statement.value else int(statement.value)
    if statement.kind == ValueKind.BOOLEAN:
        return statement.value == "true"
    return statement.value
