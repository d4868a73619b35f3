"""Every feature, each on a job of a fixed size."""

from datetime import UTC, datetime
from urllib.parse import urlencode

from benchmarks import mcp_cost, workloads
from benchmarks.commands import file_of
from benchmarks.scale.filling import FACTS_PER_ENTITY, LONG_SLOT, name_of, prose_of

BATCH, REPEATS, PER = 100, 9, 1000
LISTS = "facts entities observations predicates status ledger review review?today=true decisions rules spot-checks"
MORE_LISTS = "answers exports recalls retractions imports facts?predicate=budget observations?interpreted=false"


def in_requests(site):
    number = site.chance.randrange(site.facts // FACTS_PER_ENTITY)
    name = name_of(number)
    [entity] = site.api("entities by name", "/entities?" + urlencode({"name": name}))["items"]
    fact = site.api("an entity's facts", f"/facts?entity={entity['id']}")["items"][0]
    _writing(site)
    _reading(site, number, entity["id"], fact["id"])
    _deciding(site)
    _leaving(site, entity["id"], fact["id"])
    _tools(site, name, fact["id"])
    _pages(site, name, entity["id"])
    with site.desk.timing("Worker: all that a round leaves"):
        site.work()


def _say(site, name, source, subject, predicate, value, **more):
    claim = {"subject": {"name": subject}, "predicate": predicate, "value": value}
    said = {"source": source, "ref": f"said-{next(site.serial)}", "claims": [claim], **more}
    receipt = site.api(name, "/observations", said, token=site.agent)
    return receipt["claims"][0] | {"observation": receipt["id"]}


def _fresh(site):
    """A name that no firm has yet."""
    return name_of(site.facts + next(site.serial))


def _writing(site):
    _say(site, "write", "erp", _fresh(site), "status", "open")
    _say(site, "write to a long history", "erp", LONG_SLOT, "status", f"stage {next(site.serial)}")
    batch = [*workloads.messages(BATCH, _fresh(site))]
    site.api(f"write a batch of {BATCH}", "/observations/batch", {"observations": batch}, token=site.agent)
    site.api("send that batch again", "/observations/batch", {"observations": batch}, token=site.agent)
    claim = _say(site, "", "mail", subject := _fresh(site), "gate", "A1")
    added = {"claims": [{"subject": {"name": subject}, "predicate": "tag", "value": "late"}]}
    site.api("add a claim", f"/observations/{claim['observation']}/claims", added, token=site.agent)
    site.api("an observation", f"/observations/{claim['observation']}")
    site.api("a claim", f"/claims/{claim['id']}")
    site.api("an agent's observations", "/observations", token=site.agent)
    site.desk.send("/observations/{id}/", f"observations/{claim['observation']}/")


def _reading(site, number, entity, fact):
    name = name_of(number)
    searches = {
        "a whole name": name,
        "the start of a name": name[:7],
        "three words of a passage": " ".join(prose_of(number)[4:7]),
        "a question": f"Is the order of {name.split()[0]} open?",
        "common words": f"open order {name.split()[1]}",
    }
    for kind, words in searches.items():
        site.api(f"search for {kind}", "/search?" + urlencode({"q": words, "limit": 10}), token=site.agent)
    site.api("an entity", f"/entities/{entity}")
    site.api("neighbours to depth 3", f"/entities/{entity}/neighbours?depth=3")
    site.api("a fact", f"/facts/{fact}")
    site.api("facts as once known", "/facts?" + urlencode({"known_at": datetime.now(UTC).isoformat()}))
    for address in (*LISTS.split(), *MORE_LISTS.split()):
        site.api(f"/{address}", f"/{address}")


def _deciding(site):
    def decide(name, address, body):
        site.api(f"undo: {name}", f"/ledger/{site.api(name, address, body)['entry']}/undo", {})

    decide("answer a card", f"/review/{site.desk.cards('claim').first().id}", {"option": "accept"})
    left, right, third = (_say(site, "", "erp", _fresh(site), "status", "open") for _ in range(3))
    pair = {"left": left["subject_id"], "right": right["subject_id"]}
    decide("merge", "/pairs", pair | {"verdict": "merge"})
    site.api("propose a pair", "/pairs", pair | {"right": third["subject_id"]}, token=site.agent)
    decide("state a fact", "/statements", {"entity": left["subject_id"], "predicate": "gate", "value": "B2"})
    [fact] = site.api("", f"/facts?entity={third['subject_id']}")["items"]
    decide("correct a fact", f"/facts/{fact['id']}/correct", {"value": "shut"})

    source = workloads.SITES[next(site.serial) % len(workloads.SITES)]
    said = _say(site, "", source, _fresh(site), "gate", "A1")
    site.api("preview a rule on a small source", "/rules", {"source": source, "preview": True})
    decide("make that rule", "/rules", {"source": source})
    for scope, target in (
        ("an observation", {"observation": said["observation"]}),
        ("a small source", {"source": source}),
    ):
        site.api(f"preview retracting {scope}", "/retractions", target | {"preview": True})
        decide(f"retract {scope}", "/retractions", target)


def _leaving(site, entity, fact):
    site.api("record an answer", "/answers", {"text": "It is open.", "facts": [fact]}, token=site.agent)
    export = site.api("record an export", "/exports", {"format": "jsonl", "entities": [entity]}, token=site.agent)
    site.api("download it", f"/exports/{export['id']}", token=site.agent)


def _remembering(site):
    return {"text": f"We never ship lot {next(site.serial)} on Fridays.", "about": _fresh(site)}


def _tools(site, name, fact):
    site.tool("remember", **_remembering(site))
    site.tool("recall", query=name)
    site.tool("fact_evidence", fact=fact)
    site.tool("history", entity=name)
    site.tool("neighbours", entity=name)
    site.tool("record_answer", text="It is open.", facts=[fact])
    site.tool("list_recalls")
    site.tool("create_entities", entities=[{"name": (new := _fresh(site)), "entityType": "firm", "observations": []}])
    site.tool("create_relations", relations=[{"from": new, "to": name, "relationType": "buys_from"}])
    site.tool("add_observations", observations=[{"entityName": new, "contents": ["It pays late."]}])
    site.tool("open_nodes", names=[name])
    site.tool("delete_entities", entityNames=[new])


def _pages(site, name, entity):
    from django.contrib import admin
    from django.urls import reverse

    site.desk.play_a_round()
    for page in ("outside/", "retractions/", "upload/", "entities/{entity}/sources/", "search/?q={name}"):
        site.desk.send(f"/{page}", page.format(entity=entity, name=name))
    for address in ["index", *(f"{m._meta.app_label}_{m._meta.model_name}_changelist" for m in admin.site._registry)]:
        with site.desk.timing(reverse(f"admin:{address}")):
            assert site.staff.get(reverse(f"admin:{address}")).status_code == 200, address


def in_commands(site):
    file = file_of(site.scene.home, workloads.messages(BATCH, _fresh(site)))
    site.command(f"load --dry-run, {BATCH} rows", "load", site.slug, file, "--dry-run")
    site.command(f"load, {BATCH} rows", "load", site.slug, file)
    entity = site.api("", "/entities?limit=1")["items"][0]["id"]
    site.command("export an entity", "export", site.slug, "--entity", entity)
    imported = {"import": max((one["id"] for one in site.api("", "/imports")["items"]), key=int)}
    site.api("preview retracting a small import", "/retractions", imported | {"preview": True})
    site.api("retract a small import", "/retractions", imported)


def over_standard_input(site):
    with mcp_cost.over_stdio(site.slug) as call:
        for number in range(REPEATS):
            for tool, arguments in (("remember", _remembering(site)), ("recall", {"query": name_of(number)})):
                with site.desk.timing(f"MCP on standard input: {tool}"):
                    call(tool, arguments)


def erasing(site):
    """The oldest observations, since all that came later may hold their words."""
    from graph.models import Observation

    for observation in Observation.objects.of(site.base_id).order_by("id")[:REPEATS]:
        site.api("erase", f"/observations/{observation.id}/erase", {}, token=site.scene.staff)


def on_every_row(site):
    for words in (["verify"], ["export", site.slug]):
        site.command(name := f"{words[0]}, per {PER:,} facts", *words)
        site.desk.seconds[f"Command: {name}"][-1] *= PER / site.facts
