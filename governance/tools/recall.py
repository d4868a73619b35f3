"""The tool that searches."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from governance.inputs import Input, Text
from governance.tools.sizes import brief, clipped, size_of
from governance.tools.tool import Reply, Tool, data_notice
from graph.access import Caller
from graph.api.exploring import Found, describe_results
from graph.search import search


class Recall(Input):
    query: Text = Field(min_length=1, description="Names, words or a question.")
    limit: int = Field(10, ge=1, le=100, description="The most entities.")
    max_chars: int = Field(12_000, ge=1000, le=100_000, description="The most characters in the reply.")


def recall(caller: Caller, given: Recall) -> Reply:
    """Search the memory before you answer or act. Gives `facts` (ratified; say so if one is `contested`), your own
    `unconfirmed` claims (never state them as fact) and `passages` (what somebody said, which may be out of date).
    """
    results = search(caller, given.query, limit=given.limit)
    found = describe_results(results)
    notice = _("Only `facts` are ratified. `unconfirmed` claims wait, and `passages` are only what somebody said.")
    data: dict[str, Any] = {
        "notice": f"{notice} {data_notice()}",
        **{part: [] for part in ("facts", "unconfirmed", "passages")},
        "truncated": results.more or results.indexing or any(hit["more_facts"] for hit in found["items"]),
    }
    room = given.max_chars - size_of(data)
    for part, item in _best_first(found):
        if (size := size_of(item) + 1) <= room:
            data[part].append(item)
            room -= size
        else:
            data["truncated"] = True
    return Reply(data)


def _best_first(found: Found) -> Iterator[tuple[str, Any]]:
    """Passages come last, so that they crowd out no statement."""
    for hit in found["items"]:
        subject = {"id": hit["entity"]["id"], "name": hit["entity"]["name"]}
        yield from (("facts", brief(fact)) for fact in hit["facts"])
        for claim in hit["unconfirmed"]:
            yield "unconfirmed", {"subject": subject, **claim, "value": clipped(claim["value"])}
    passages = [*(passage for hit in found["items"] for passage in hit["passages"]), *found["passages"]]
    yield from (("passages", one) for one in {(p["observation"], p["start"]): p for p in passages}.values())


TOOLS = [Tool(recall, "reads")]
