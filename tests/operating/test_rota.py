"""Which rings lead to a turn."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from governance import rota, tasks
from governance.work import Left
from graph.models import Base


@pytest.fixture
def queue(world, monkeypatch):
    """The messages for a base that has just woken."""
    messages = []
    for module in ("change", "tasks"):
        monkeypatch.setattr(f"governance.{module}.ring", lambda _, *sent: sent[0] == world.id and messages.append(sent))
    world.work()
    Base.objects.filter(pk=world.id).update(awake=True)
    messages[:] = [(world.id,)]
    return messages


def in_another_worker(message):
    def work():
        with closing(connection):
            tasks.work(*message)

    with ThreadPoolExecutor(1) as other:
        other.submit(work).result(30)


def test_sweeps_do_not_multiply_the_messages_of_a_long_job(queue, monkeypatch):
    turns = []
    monkeypatch.setattr(rota, "take_turn", lambda base_id: turns.append(base_id) or Left.MUCH)
    for _ in range(10):
        tasks.sweep()
        tasks.sweep()
        for _ in range(len(queue)):
            tasks.work(*queue.pop(0))
    assert (len(turns), len(queue)) == (10, 1)


def test_a_second_worker_neither_joins_a_turn_nor_waits_for_it(world, queue, monkeypatch):
    turns = []

    def take_turn(base_id):
        turns.append(base_id)
        tasks.sweep()
        in_another_worker(queue.pop())
        return Left.MUCH

    monkeypatch.setattr(rota, "take_turn", take_turn)
    tasks.work(*queue.pop())
    assert (len(turns), len(queue)) == (1, 1)


def test_a_ring_that_is_turned_away_at_the_end_of_a_turn_is_made_up_for(world, queue, monkeypatch):
    def take_turn(base_id):
        world.work()
        Base.objects.filter(pk=base_id).update(awake=True)
        in_another_worker((base_id,))
        return Left.NOTHING

    with monkeypatch.context() as patch:
        patch.setattr(rota, "take_turn", take_turn)
        tasks.work(*queue.pop())
    tasks.work(*queue.pop())
    assert (queue, world.agent.ok("GET", "/status")["busy"]) == ([], False)


def test_the_sweep_takes_up_a_job_whose_turn_failed_or_whose_ring_was_lost(world, queue, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rota, "take_turn", lambda _: Left.MUCH)
        tasks.work(*queue.pop())
        patch.setattr(rota, "take_turn", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tasks.work(*queue.pop())
    tasks.sweep()
    in_another_worker(queue.pop())
    assert not world.agent.ok("GET", "/status")["busy"]
