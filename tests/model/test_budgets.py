from itertools import product

import pytest

from tests.scripted import calls, fails, judges


def never_concludes(request):
    return calls(("facts", {"side": "left"})) if "tools" in request.body else judges("unsure")(request)


def takes_only_plain_requests(request):
    return fails(400) if {"tools", "response_format"} & set(request.body) else judges("unsure")(request)


@pytest.mark.parametrize(("budget", "script"), [*product((0, 1, 2), (never_concludes, takes_only_plain_requests))])
def test_the_smallest_budgets_of_second_looks_hold_and_work_goes_on_when_raised(world, model, budget, script):
    world.set_up(daily_second_look_calls=budget)
    model.scripts["second_look"], pairs = script, world.hard_pairs(3)
    world.consult()
    status = world.status()
    assert len(model.got("second_look")) == status["model"]["calls"]["second_look"]["spent"] == budget
    assert (status["busy"], status["cards"]) == (False, 3)
    world.set_up(daily_second_look_calls=100)
    world.consult()
    assert [world.latest(pair)["waits_for"] for pair in pairs] == ["person"] * 3
