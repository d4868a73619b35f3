"""`ratifact judge`. No test here may touch the database."""

import json

import pytest
from django.core.management import CommandError, call_command


def pair(name, one, other, **more):
    return json.dumps({"id": name, "left": {"name": one}, "right": {"name": other, "facts": {"staff": 12}}, **more})


def written(path, *lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return str(path)


def outcomes(printed):
    return {row["id"]: row["outcome"] for row in map(json.loads, printed.splitlines())}


def test_it_prints_a_line_a_pair_and_ignores_their_labels(tmp_path, capsys):
    rows = (
        pair("a", "Acme", "Acme Corp", same=False),
        pair(2, "Atlas", "Atlas 2", same=True),
        pair("c", "青松", "Heron"),
    )
    call_command("judge", written(tmp_path / "pairs.jsonl", *rows))
    printed = capsys.readouterr().out
    assert outcomes(printed) == {"a": "merge", 2: "keep", "c": "ask"}
    assert set(json.loads(printed.splitlines()[0])) == {"id", "outcome", "confidence", "reason"}


def test_answers_are_precedent_unless_unknown(tmp_path, capsys):
    pairs = written(tmp_path / "pairs.jsonl", pair("a", "Alder", "Birch"), pair("b", "Acme", "Acme Corp"))
    rows = pair("x", "Alder", "Birch", same=True), pair("y", "Acme", "Acme Corp", same=None)
    call_command("judge", pairs, "--teach", written(tmp_path / "answers.jsonl", *rows))
    assert outcomes(capsys.readouterr().out) == {"a": "merge", "b": "merge"}


def test_a_bad_row_is_named_and_the_others_are_judged(tmp_path, capsys):
    path = written(tmp_path / "pairs.jsonl", "{", '{"id": "x", "left": {"name": "A"}}', pair("a", "Acme", "Acme Corp"))
    with pytest.raises(CommandError):
        call_command("judge", path)
    printed = capsys.readouterr()
    assert outcomes(printed.out) == {"a": "merge"}
    assert f"{path}, line 1: " in printed.err
    assert f"{path}, line 2: right" in printed.err
