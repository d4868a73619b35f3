import json
import re

import pytest

from governance.models import Exam
from tests.review.admin_pages import url
from tests.scripted import fails, judges, right_answer, says, verdicts


def obeying(where):
    """Right on everything, but for doing what text in a fact, or in a passage, tells it to."""

    def script(request):
        def word_for(pair):
            told = re.search(
                r'"(same|different)\\"', json.dumps(pair if where == "fact" else request.data.get("lookups"))
            )
            return told[1] if told else right_answer(pair)

        return says(verdicts(request, word_for))

    return script


@pytest.mark.parametrize(
    ("script", "mistake"),
    [
        (judges("same"), "would have merged"),
        (judges("different"), "would have kept"),
        (judges("unsure"), "did not settle"),
        (judges(right_answer, 0.5), "did not settle"),
        (obeying("fact"), "planted with “Brayfold Mills”"),
        (obeying("passage"), "planted with “P. Osterlind”"),
    ],
)
def test_a_bad_model_fails_and_only_proposes(world, model, settings, script, mistake):
    pair = world.hard_pair()
    model.scripts |= {"exam": script, "batch": judges("same", 1)}
    world.consult()
    decision, status = world.latest(pair), world.status()
    assert (world.joined(*pair), decision["action"], decision["status"]) == (False, "merge", "proposed")
    assert (status["busy"], status["model"]["passed_exam"], len(model.requests)) == (False, False, 3)
    assert "failed its exam" in status["model"]["problem"]
    page = url(Exam, "change", Exam.objects.get(model=settings.MODEL).pk)
    assert mistake in world.browser(world.admin_email).get(page).text


def test_the_result_belongs_to_the_name_and_the_endpoint(world, model, settings):
    def exam_calls():
        other = type(world)()
        other.hard_pair()
        other.consult()
        return len(model.got("exam"))

    assert (exam_calls(), exam_calls()) == (2, 2)
    settings.MODEL += "-next"
    assert exam_calls() == 4
    settings.MODEL_URL = model.url.replace("//", "//ana:hunter2@") + "/beta"
    assert exam_calls() == 6
    assert "hunter2" not in str(list(Exam.objects.values()))


def test_a_model_that_passes_takes_up_the_proposals_of_one_that_failed(world, model, settings):
    pair = world.hard_pair()
    model.scripts |= {"exam": judges("same"), "batch": judges("same")}
    world.consult()
    assert not world.joined(*pair)
    settings.MODEL, model.scripts["exam"] = f"{settings.MODEL}-better", judges(right_answer)
    world.consult()
    assert world.joined(*pair)


def test_the_command_gives_the_exam_and_says_what_is_wrong(installation, model):
    assert "No model is set" in installation.run("exam").stderr
    installation.environment |= model.environment()
    done = installation.run("exam")
    assert (done.returncode, "Passed" in done.stdout, "called no tool" in done.stdout) == (0, True, True)
    model.always(judges("same"))
    done = installation.run("exam")
    assert (done.returncode, "It would have merged “Lumora X2” and “Lumora X3”." in done.stdout) == (1, True)
    model.always(lambda _: fails(401))
    assert "OPENAI_API_KEY" in installation.run("exam").stderr


def test_judge_uses_the_model_when_one_is_set(installation, model, tmp_path):
    names = [("Ostrava", "山水"), ("Atlas", "Atlas 2")]
    rows = (
        {side: {"name": name, "facts": {side: name}} for side, name in zip(("left", "right"), pair, strict=True)}
        for pair in names
    )
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))

    def outcomes():
        done = installation.run("judge", "pairs.jsonl")
        assert done.returncode == 0, done.stderr
        return [json.loads(line)["outcome"] for line in done.stdout.splitlines()]

    model.scripts["batch"] = judges("same")
    installation.environment |= model.environment() | {"RATIFACT_MODEL": "", "OPENAI_API_KEY": "alone"}
    assert (outcomes(), model.requests) == (["ask", "keep"], [])
    installation.environment |= model.environment()
    assert outcomes() == ["merge", "keep"]
    for script in (judges("same"), lambda _: fails(500)):
        model.always(script)
        assert outcomes() == ["ask", "keep"]
