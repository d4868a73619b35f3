"""JSON Schemas that any client can pass to its model: no references, titles or patterns."""

from typing import Any

from pydantic import BaseModel

# They bind what a caller sends. A client would refuse a whole result for one stored value beyond them.
LIMITS = ("minLength", "maxLength", "maxItems")


def plain_schema(model: type[BaseModel], *, without: tuple[str, ...] = ()) -> dict[str, Any]:
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})
    schema.pop("description", None)

    def plain(part: dict[str, Any]) -> dict[str, Any]:
        part = definitions[part["$ref"].rpartition("/")[2]] if "$ref" in part else part
        kept = {name: value for name, value in part.items() if name not in ("title", "pattern", *without)}
        if not kept.get("default"):
            kept.pop("default", None)
        if "items" in kept:
            kept["items"] = plain(kept["items"])
        if "properties" in kept:
            kept["properties"] = {name: plain(field) for name, field in kept["properties"].items()}
        return kept

    return plain(schema)
