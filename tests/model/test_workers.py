"""Budgets and leases, with real threads and processes, on whichever database the suite runs on."""

import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest
from django.db import connection
from django.utils import timezone

from config.celery import app
from governance import tasks
from governance.adjudication import turns
from governance.endpoint import leases
from governance.endpoint.attempts import standing_of
from governance.endpoint.budgets import Budget, Purpose
from governance.endpoint.failures import OutOfBudget
from governance.models import ModelDay
from tests.model.workers import in_four_workers, kill_a_worker
from tests.scripted import calls, judges, says, verdicts


def reserve_all(base_id, purpose):
    budget = Budget(base_id, purpose)
    with pytest.raises(OutOfBudget):
        for _ in range(100):
            budget.reserve_call()
    return budget.calls


def test_second_looks_draw_on_the_model_budget_and_extraction_does_not(world):
    world.set_up(daily_model_calls=20, daily_second_look_calls=8, daily_extraction_calls=15)
    purposes = Purpose.SECOND_LOOK, Purpose.ADJUDICATION, Purpose.EXTRACTION
    assert [sum(in_four_workers(lambda one=one: reserve_all(world.id, one))) for one in purposes] == [8, 12, 15]


@pytest.mark.parametrize(("budget", "for_second_looks"), [(12, 300), (2000, 9)])
def test_four_racing_workers_never_pass_a_budget(world, model, budget, for_second_looks):
    world.set_up(daily_model_calls=budget, daily_second_look_calls=for_second_looks)
    world.hard_pairs(30)
    world.work()
    model.scripts["second_look"] = lambda request: (
        calls(("consequences", {})) if "tools" in request.body else says(verdicts(request, "unsure"))
    )

    def work_while_busy():
        deadline = time.monotonic() + 60
        while world.status()["busy"] and time.monotonic() < deadline:
            world.consult()

    in_four_workers(work_while_busy)
    assert len(model.requests) == budget or len(model.got("second_look")) == for_second_looks
    assert len(model.got("exam")) == 2
    times_asked = Counter(pair["left"]["names"][0] for asked in model.got("batch") for pair in asked.pairs)
    assert set(times_asked.values()) == {1}
    status = world.status()
    assert (status["busy"], status["cards"], "budget" in status["model"]["problem"]) == (False, 30, True)


def test_the_budget_starts_again_at_the_bases_midnight_with_or_without_beat(world, model, monkeypatch):
    def set_clock(hour, minute):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2040, 3, 1, hour, minute, tzinfo=UTC))

    world.set_up(time_zone="Asia/Shanghai", daily_model_calls=2)
    pair, model.scripts["batch"] = world.hard_pair(), judges("same")
    set_clock(15, 59)
    world.consult()
    assert (world.latest(pair)["waits_for"], world.status()["busy"]) == ("budget", False)
    set_clock(16, 0)
    world.consult()
    tasks.reset_budgets()
    assert world.joined(*pair)
    days = ModelDay.objects.filter(base_id=world.id).order_by("day")
    assert [(str(one.day), one.model_calls) for one in days] == [("2040-03-01", 2), ("2040-03-02", 1)]


def test_beat_names_each_task():
    scheduled = {entry["task"] for entry in app.conf.beat_schedule.values()}
    assert {tasks.adjudicate.name, tasks.second_look.name, tasks.reset_budgets.name} <= scheduled


def test_a_long_call_keeps_its_lease(world, model, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=2))
    pair, taken = world.hard_pair(), []

    def script(request):
        time.sleep(3)
        with closing(connection):
            taken.append((turns.adjudicate(standing_of(world.id)), world.latest(pair)["waits_for"]))
        return says(verdicts(request, "same"))

    model.scripts["batch"] = script
    world.consult()
    assert (taken, world.joined(*pair)) == ([(False, "reply")], True)


def test_a_worker_killed_in_mid_call_repeats_no_decision(world, model):
    pairs, in_call, killed = world.hard_pairs(14), Event(), Event()
    world.work()

    def script(request):
        if len(model.got("batch")) == 2:
            in_call.set()
            killed.wait(60)
        return says(verdicts(request, "same"))

    model.scripts["batch"] = script
    kill_a_worker(world, model, in_call)
    killed.set()
    world.consult()
    assert (sum(world.joined(*pair) for pair in pairs), world.status()["busy"]) == (12, True)

    world.let_time_pass()
    world.consult()
    assert [len(request.pairs) for request in model.got("batch")] == [12, 2, 2]
    assert [[row["status"] for row in world.decisions(*pair)] for pair in pairs] == [["applied", "superseded"]] * 14
    assert sum(entry["action"] == "merge" for entry in world.ledger()) == 14
    assert world.status()["model"]["calls"]["model"]["spent"] == len(model.requests)
