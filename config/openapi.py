"""Adds to the OpenAPI schema what ninja cannot see: the refusals that every endpoint shares."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from pydantic import TypeAdapter

from graph.errors import RefusalOut

_OF_READS = {
    401: "No valid token",
    403: "Not allowed",
    404: "Unknown, or another base's",
    413: "Too large",
    422: "Invalid",
    429: "Tried too often. Retry-After gives the seconds to wait.",
}
_OF_CHANGES = _OF_READS | {409: "Stale, or clashing"}
_REFUSAL = {"application/json": {"schema": {"$ref": "#/components/schemas/RefusalOut"}}}


class DescribedAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        refused = TypeAdapter(RefusalOut).json_schema(ref_template="#/components/schemas/{model}")
        schema["components"]["schemas"] |= refused.pop("$defs") | {"RefusalOut": refused}
        for operations in schema["paths"].values():
            for method, operation in operations.items():
                for status, meaning in (_OF_READS if method == "get" else _OF_CHANGES).items():
                    operation["responses"][status] = {"description": meaning, "content": _REFUSAL}
        return schema
