"""Changes that stand or fall as one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from governance.change import changing
from governance.gate.receipts import Written
from governance.gate.writing import write_observations
from governance.inputs import ObservationIn
from graph.access import Caller
from graph.errors import Refusal


@contextmanager
def together(caller: Caller) -> Iterator[Caller]:
    """Holds the base's lock around several changes, each with its own entries. Gives the set-up as it is under it."""
    with changing(caller) as change:
        yield replace(caller, setup=change.setup)


def write_together(caller: Caller, observations: Sequence[ObservationIn]) -> list[Written]:
    """For one message and all that it quotes. If any is refused, none is stored."""
    if not observations:
        return []
    written = []
    with together(caller) as caller:
        for result in write_observations(caller, observations):
            if isinstance(result, Refusal):
                raise result
            written.append(result)
    return written
