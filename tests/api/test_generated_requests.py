"""schemathesis over the whole API. FUZZ_EXAMPLES and FUZZ_SEED make a longer or another run."""

import os
from collections import defaultdict
from random import Random

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from config.handlers import web_application
from tests.api.expectations import API, routes
from tests.api.stock import stocked, taken_back

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 8)), int(os.environ.get("FUZZ_SEED", 0))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]

schemathesis.serializer.alias("message/rfc822", "text/plain")


@pytest.fixture
def stock(database):
    """As under Django's test client, the end of a request must not close the transaction around it."""
    world_and_ids = stocked()
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield world_and_ids
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def grafted(generated, working, chance):
    """A request that works, with some generated parts. Wholly generated ones seldom name anything real."""
    if isinstance(generated, dict) and isinstance(working, dict):
        more = {name: value for name, value in generated.items() if chance.random() < 0.5}
        return more | {name: grafted(generated.get(name, value), value, chance) for name, value in working.items()}
    if generated and isinstance(generated, list) and isinstance(working, list):
        return [grafted(one, working[0], chance) for one in generated]
    return generated if chance.random() < 0.25 else working


def fuzz(operation, route, call, world, ids):
    """The statuses of the request that works, and then of the generated ones."""
    _, body, query = call.filled(route, ids)
    named = {one.name: ids[call.using.get(one.name, one.name)] for one in operation.path_parameters}
    token = (world.staff if "staff" in call.allowed else world.agent).token
    statuses = []

    def send(case):
        with taken_back():
            response = case.call(headers={"Authorization": f"Bearer {token}"}, base_url="http://localhost")
        case.validate_response(response, checks=CHECKS)
        statuses.append(response.status_code)

    @seed(SEED)
    @settings(max_examples=EXAMPLES)
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    def generate(case):
        chance = Random(f"{SEED} {operation.label} {len(statuses)}")
        if chance.random() < 0.9:
            case.path_parameters = named
            case.query = grafted(case.query or {}, query, chance)
            case.body = grafted(case.body, body, chance) if body and case.media_type else case.body
        send(case)

    sent = {"body": body, "media_type": operation.body[0].media_type} if operation.body else {}
    send(operation.Case(path_parameters=named, query=query, **sent))
    generate()
    return statuses


def test_no_request_is_a_server_error_and_every_reply_is_as_the_schema_says(stock, subtests):
    world, ids = stock
    schema, statuses = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", web_application()), defaultdict(list)
    for name, route in routes():
        path = "/" + route.replace("<", "{").replace(">", "}")
        for call in API.get(name, []) if name.startswith("api:") else []:
            with subtests.test(name):
                working, *generated = fuzz(schema[path][call.method], route, call, world, ids)
                assert working < 300
                statuses[name] += generated

    assert len(statuses) == len(list(schema.get_all_operations()))
    everything = [status for found in statuses.values() for status in found]
    assert {404, 422} <= set(everything)
    assert sum(status < 300 for status in everything) > len(everything) / 3
    assert sum(min(found) < 300 for found in statuses.values()) > 0.85 * len(statuses)
