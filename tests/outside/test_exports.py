import csv
import json
from datetime import date
from decimal import Decimal
from io import StringIO

import pytest
import rdflib
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.exports import contents
from graph.models import Observation
from tests.outside.conftest import Outside, firm

AWKWARD = 'a "quote", a \\ and \\u0041,\r\na <tag> \'\'\' """ \x07 \u2028 青松 😀 .'
PROVENANCE = """
    SELECT ?value ?quote ?source ?author ?rule WHERE {
        ?fact rdf:subject/rdfs:label ?name ; rdf:object ?value ; rf:rule ?rule ; prov:wasDerivedFrom ?claim .
        ?claim prov:value ?quote ; prov:wasQuotedFrom ?observation .
        ?observation rf:source/rdfs:label ?source ; rf:author/rdfs:label ?author .
    }"""


def lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def table(text, **options):
    return list(csv.DictReader(StringIO(text, newline=""), **options))


def graph(world):
    return rdflib.Graph().parse(data=world.download(world.export("turtle")), format="turtle")


def test_json_lines_give_each_fact_as_the_api_does_across_batches(world, monkeypatch):
    monkeypatch.setattr(contents, "IDS_A_BATCH", 3)
    monkeypatch.setattr(contents, "FACTS_A_BATCH", 2)
    order = world.owner_says("budget", 900)["subject_id"]
    for source in ("mail", "carrier", "chat"):
        world.say(source, "city", "Graz")
    world.say("registry", "tag", "rush")
    world.link("Plant", "Norvik")
    world.say("mail", "tag", "unratified")
    expected = [world.agent.ok("GET", f"/facts/{fact['id']}") for fact in world.facts()]
    assert [row | {"one_token": True} for row in lines(world.download(world.export()))] == expected
    assert lines(world.download(world.export(entities=[order]))) == lines(world.download(world.export()))[:3]


def test_an_export_keeps_what_was_believed_when_it_was_recorded(world):
    world.say("erp", "status", "open")
    city = world.say("registry", "city", "Graz")
    left, right, third = (world.register(name, tag=name) for name in ("Ash", "Birch Works", "Cedar and Sons"))
    merge = world.decide(left, right, "merge")
    exports = [world.export(), world.export("csv", entities=[left]), world.export("turtle")]
    before = [world.download(export) for export in exports]
    assert [row["subject"] for row in table(before[1])] == ["Birch Works"] * 2

    world.say("erp", "status", "open", on=2)
    world.say("erp", "status", "shipped", on=3)
    world.undo(city["entry"])
    world.undo(merge)
    world.decide(left, third, "merge")
    assert [world.download(export, world.editor) for export in exports] == before


def test_an_export_shows_only_what_its_reader_may_see(world):
    claim = world.say("registry", "city", "Graz", text="It ships to Graz.")
    other = world.api(agent="other")
    export = world.export(by=other)
    assert "It ships" in world.download(export, other)
    assert world.agent.refusal("GET", f"/exports/{export['id']}")["status"] == 404
    assert (world.agent.all("/exports"), world.editor.all("/exports")) == ([], [export])
    world.undo(claim["entry"])
    assert "It ships" not in world.download(export, other) and "It ships" in world.download(export, world.editor)
    Observation.objects.filter(id=claim["observation"]).update(text="")
    assert "It ships" not in world.download(export, world.editor)


def test_a_cell_that_a_spreadsheet_would_run_stays_text(world):
    formulas = ["=1+1", "+SUM(A1)", "-2+3", "@A1", "＝2+2"]
    for formula in formulas:
        world.say("registry", "tag", formula, subject=firm(formula), author=formula, text=formula)
    world.say("registry", "budget", -12.5)
    world.say("registry", "tag", "a;=1+1")
    text = world.download(world.export("csv"))
    *guarded, number, _ = table(text)
    for row, formula in zip(guarded, formulas, strict=True):
        assert [row[column] for column in ("subject", "value", "author", "quote")] == [f"'{formula}"] * 4
    assert number["value"] == "-12.5" and ",-12.5," in text and ',"a;=1+1",' in text


def test_sparql_finds_a_facts_quote_source_author_and_rule(world):
    author, text = "Ana <ana@example.com>.", f"The city is Graz {AWKWARD}"
    world.say("registry", "city", "Graz", subject=firm(AWKWARD), author=author, text=text)
    found = graph(world).query(PROVENANCE, initBindings={"name": rdflib.Literal(AWKWARD)})
    assert [[*map(str, row)] for row in found] == [["Graz", text, "registry", author, "settled"]]


def test_turtle_keeps_the_type_of_each_value(world):
    for predicate, value in {"due": "2026-10-06", "budget": -12.5, "insured": True, "-交货 ~地.": "Graz"}.items():
        world.say("registry", predicate, value)
    world.link("Plant", "Norvik")
    parsed = graph(world)
    values = {parsed.value(one, rdflib.RDFS.label) or one for one in parsed.objects(None, rdflib.RDF.object)}
    assert {one.toPython() for one in values} == {date(2026, 10, 6), Decimal("-12.5"), True, "Graz", "Norvik"}
    assert parsed.query("ASK { predicate:has_part owl:inverseOf [ a owl:TransitiveProperty ] }").askAnswer


@settings(max_examples=8)
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=30), min_size=5, max_size=20))
def test_any_text_comes_back_from_every_format(database, texts):
    world = Outside()
    world.batch([world.observation("registry", "tag", f"x{text}x", author=f"x{text}x") for text in texts])
    values = world.values("tag")
    assert values and sorted(row["value"] for row in lines(world.download(world.export()))) == values
    assert sorted(row["value"] for row in table(world.download(world.export("csv")))) == values
    assert sorted(map(str, graph(world).objects(None, rdflib.RDF.object))) == values


def test_a_bad_export_is_refused_and_records_nothing(world):
    own, foreign = world.register("Ash"), Outside().register("Ash")
    bodies = [{"format": "pdf"}, {"entities": []}, {"entities": [own, foreign]}, {"entities": ["x"]}]
    refusals = [world.agent.refusal("POST", "/exports", {"format": "csv"} | body) for body in bodies]
    assert [(one["status"], one["field"]) for one in refusals] == [
        (422, "format"),
        (422, "entities"),
        (404, "entities[1]"),
        (404, "entities[0]"),
    ]
    assert world.editor.all("/exports") == []


def test_the_command_writes_a_recorded_export_and_overwrites_nothing(world, tmp_path):
    ash, _ = world.register("Ash"), world.register("Birch")
    words = "export", world.slug, "--format=csv", f"--entity={ash}", f"--output={tmp_path / 'ash.csv'}"
    call_command(*words, stderr=StringIO())
    for refused, cause in ((words, "exists"), (("export", "missing"), "no base")):
        with pytest.raises(CommandError, match=cause):
            call_command(*refused)
    [export] = world.editor.all("/exports")
    assert (tmp_path / "ash.csv").read_bytes().decode() == world.download(export, world.editor)
    assert world.ledger()[0]["summary"] == "Exported 1 entity as csv."
